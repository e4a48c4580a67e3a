#include "base/secrets.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "base/digest.hpp"

namespace grader {
namespace {

constexpr int in_urls = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
constexpr std::size_t sealing_overhead = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES;

const unsigned char* bytes_in(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

std::array<unsigned char, crypto_secretbox_KEYBYTES> key_from(std::string_view secret) {
    start_sodium();
    std::array<unsigned char, crypto_secretbox_KEYBYTES> key{};
    crypto_generichash(key.data(), key.size(), bytes_in(secret), secret.size(), nullptr, 0);
    return key;
}

}  // namespace

std::string hash_password(std::string_view password) {
    // These costs are the lowest that OWASP advises, so that one laptop can log a whole room in at once.
    constexpr unsigned passes = 2;
    constexpr std::size_t memory = 19 * MiB;
    start_sodium();
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (crypto_pwhash_str_alg(hash.data(), std::string(password).c_str(), password.size(), passes, memory,
                              crypto_pwhash_ALG_ARGON2ID13) != 0)
        throw std::runtime_error("there is not enough memory to hash a password");
    return hash.data();
}

bool password_matches(const std::string& hash, std::string_view password) {
    start_sodium();
    return crypto_pwhash_str_verify(hash.c_str(), std::string(password).c_str(), password.size()) == 0;
}

std::string new_token() {
    return fmt::format("{:016x}{:016x}{:016x}{:016x}", random_number(), random_number(), random_number(),
                       random_number());
}

std::string new_password() {
    constexpr std::string_view unmistakable = "abcdefghjkmnpqrstuvwxyz23456789";
    std::string password = "xxxx-xxxx-xxxx";
    for (char& c : password) {
        if (c == 'x') c = unmistakable[random_number() % unmistakable.size()];
    }
    return password;
}

bool secrets_are_equal(std::string_view left, std::string_view right) {
    return left.size() == right.size() &&
           (left.empty() || sodium_memcmp(left.data(), right.data(), left.size()) == 0);
}

std::string encrypt_with(std::string_view secret, std::string_view text) {
    const auto key = key_from(secret);
    std::vector<unsigned char> box(sealing_overhead + text.size());
    randombytes_buf(box.data(), crypto_secretbox_NONCEBYTES);
    crypto_secretbox_easy(&box[crypto_secretbox_NONCEBYTES], bytes_in(text), text.size(), box.data(),
                          key.data());
    std::vector<char> sealed(sodium_base64_encoded_len(box.size(), in_urls));
    return sodium_bin2base64(sealed.data(), sealed.size(), box.data(), box.size(), in_urls);
}

std::optional<std::string> decrypt_with(std::string_view secret, std::string_view sealed) {
    const auto key = key_from(secret);
    std::vector<unsigned char> box(sealed.size() + 1);
    std::size_t size = 0;
    if (sodium_base642bin(box.data(), box.size(), sealed.data(), sealed.size(), nullptr, &size, nullptr,
                          in_urls) != 0 ||
        size < sealing_overhead)
        return std::nullopt;
    std::string text(size - sealing_overhead, '\0');
    if (crypto_secretbox_open_easy(reinterpret_cast<unsigned char*>(text.data()),
                                   &box[crypto_secretbox_NONCEBYTES], size - crypto_secretbox_NONCEBYTES,
                                   box.data(), key.data()) != 0)
        return std::nullopt;
    return text;
}

}  // namespace grader
