// This file provides hashes and random numbers, through libsodium.
#pragma once

#include <array>
#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/wire.hpp"

namespace grader {

/// A Digest is a BLAKE2b-256 hash, the same that `b2sum -l 256` prints.
class Digest {
public:
    static Digest of(std::string_view data);
    /// Hashes the pieces that `next` returns, joined together. An empty piece marks the end.
    static Digest of_pieces(const std::function<std::string_view()>& next);
    static std::optional<Digest> from_hex(std::string_view hex);

    /// Hashes several values. Each string and list is hashed with its length, so ("ab", "c") and ("a", "bc")
    /// have different digests.
    template <class... Parts>
    static Digest of_parts(const Parts&... parts) {
        std::string encoded;
        (wire::put(encoded, parts), ...);
        return of(encoded);
    }

    std::string hex() const;
    auto operator<=>(const Digest&) const = default;

    static auto fields(auto& self) {
        return std::tie(self.words_[0], self.words_[1], self.words_[2], self.words_[3]);
    }

private:
    std::array<std::uint64_t, 4> words_{};
};

std::array<unsigned char, 64> sha512(std::string_view data);

/// Returns the SHA-256 hash in hexadecimal digits, as other tools record it.
std::string sha256_hex(std::string_view data);

/// Returns an unpredictable number, for names that must not collide or be guessed.
std::uint64_t random_number();

/// Initializes libsodium, which then chooses the fastest code for this processor. Call this before any other
/// use of libsodium. Further calls are harmless.
void start_sodium();

}  // namespace grader
