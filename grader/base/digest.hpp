#pragma once

#include <array>
#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/wire.hpp"

namespace grader {

/// A BLAKE2b-256 hash, as `b2sum -l 256` prints it.
class Digest {
public:
    static Digest of(std::string_view data);
    /// Of all that `next` returns before an empty piece.
    static Digest of_pieces(const std::function<std::string_view()>& next);
    static std::optional<Digest> from_hex(std::string_view hex);

    /// Hashes several values so that no two different lists give the same bytes.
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

/// Unpredictable, for names that must not collide or be guessed.
std::uint64_t random_number();

/// Before any other use of libsodium. Also makes it choose the fastest code for this processor.
void start_sodium();

}  // namespace grader
