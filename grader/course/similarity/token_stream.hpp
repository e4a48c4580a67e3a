// This file reduces a document to the tokens that remain when names, literals, layout and comments are taken
// away.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "course/similarity/similarity.hpp"

namespace grader::course {

/// The rest of a longer document is not read.
inline constexpr std::size_t max_tokens_per_document = 100'000;

struct NormalToken {
    /// The symbol is a hash that is the same for all names, and differs between families of languages.
    std::uint32_t symbol = 0;
    /// For a name, this is a hash of its spelling. For any other token it is 0.
    std::uint32_t name = 0;
    std::uint32_t file = 0;
    /// `begin` and `end` are byte offsets into the file's text.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool starts_unit = false;
};

struct TokenStream {
    std::vector<NormalToken> tokens;
    /// This has the source_text() of each file that was read.
    std::vector<std::string> texts;
    /// This is the language family of the file with the most tokens.
    std::string_view family;
};

TokenStream token_stream(const Files& files);

/// Extends a hash by one value.
constexpr std::uint64_t hash_with(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ (hash >> 29);
}

}  // namespace grader::course
