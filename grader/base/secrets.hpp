// This file hashes passwords, makes tokens and encrypts short texts, through libsodium.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// Returns an Argon2id hash, which includes its salt and cost parameters. Hashing takes 19 MiB and some tens
/// of milliseconds.
std::string hash_password(std::string_view password);
bool password_matches(const std::string& hash, std::string_view password);

/// Returns 256 random bits in hexadecimal.
std::string new_token();
/// Returns a password that is easy to type from paper, such as "kfx7-2mpa-9tue". It has 59 random bits.
std::string new_password();

/// Compares two secrets in a time that does not reveal where they differ.
bool secrets_are_equal(std::string_view left, std::string_view right);

/// Encrypts and authenticates `text` with `secret`, and returns characters that a URL can hold. Each call
/// gives a different result, even for the same text.
std::string encrypt_with(std::string_view secret, std::string_view text);
/// Decrypts a result of encrypt_with(). Returns nothing if `sealed` was altered or made with another secret.
std::optional<std::string> decrypt_with(std::string_view secret, std::string_view sealed);

}  // namespace grader
