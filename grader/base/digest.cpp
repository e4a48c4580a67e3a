#include "base/digest.hpp"

#include <sodium.h>

#include <stdexcept>

namespace grader {
namespace {

const unsigned char* unsigned_data(std::string_view data) {
    return reinterpret_cast<const unsigned char*>(data.data());
}

}  // namespace

void start_sodium() {
    static const int status = sodium_init();
    if (status < 0) throw std::runtime_error("cannot start libsodium");
}

Digest Digest::of(std::string_view data) {
    start_sodium();
    Digest digest;
    crypto_generichash(reinterpret_cast<unsigned char*>(digest.words_.data()), sizeof digest.words_,
                       unsigned_data(data), data.size(), nullptr, 0);
    return digest;
}

Digest Digest::of_pieces(const std::function<std::string_view()>& next) {
    start_sodium();
    Digest digest;
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, sizeof digest.words_);
    for (std::string_view piece = next(); !piece.empty(); piece = next())
        crypto_generichash_update(&state, unsigned_data(piece), piece.size());
    crypto_generichash_final(&state, reinterpret_cast<unsigned char*>(digest.words_.data()),
                             sizeof digest.words_);
    return digest;
}

std::optional<Digest> Digest::from_hex(std::string_view hex) {
    Digest digest;
    std::size_t size = 0;
    const int status = sodium_hex2bin(reinterpret_cast<unsigned char*>(digest.words_.data()),
                                      sizeof digest.words_, hex.data(), hex.size(), nullptr, &size, nullptr);
    if (status != 0 || size != sizeof digest.words_) return std::nullopt;
    return digest;
}

std::string Digest::hex() const {
    std::array<char, 2 * sizeof words_ + 1> text{};
    return sodium_bin2hex(text.data(), text.size(), reinterpret_cast<const unsigned char*>(words_.data()),
                          sizeof words_);
}

std::array<unsigned char, 64> sha512(std::string_view data) {
    start_sodium();
    std::array<unsigned char, 64> hash{};
    crypto_hash_sha512(hash.data(), unsigned_data(data), data.size());
    return hash;
}

std::string sha256_hex(std::string_view data) {
    start_sodium();
    std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
    crypto_hash_sha256(hash.data(), unsigned_data(data), data.size());
    std::array<char, 2 * crypto_hash_sha256_BYTES + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), hash.data(), hash.size());
}

std::uint64_t random_number() {
    start_sodium();
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    return number;
}

}  // namespace grader
