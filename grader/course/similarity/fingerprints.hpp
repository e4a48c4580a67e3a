// Hashes of small parts of a work. None reaches beyond its unit, so the order of functions cannot matter.
#pragma once

#include "course/similarity/token_stream.hpp"

namespace grader::course {

using Fingerprint = std::uint32_t;
/// Sorted, and each once.
using Fingerprints = std::vector<Fingerprint>;

inline constexpr std::size_t gram_length = 10;

/// Tokens in a row: gram_length of them, or the whole of a shorter unit.
struct Gram {
    Fingerprint print = 0;
    std::uint32_t start = 0;
    std::uint32_t length = 0;

    auto operator<=>(const Gram&) const = default;
};

/// In the order of the tokens.
std::vector<Gram> grams_of(const std::vector<NormalToken>& tokens);

/// Those of the grams, and one for each link between a use of a name and its previous use. Grams see that
/// statements have the same shape, and links that the same values flow through them.
Fingerprints fingerprints_of(const std::vector<NormalToken>& tokens);

void sort_uniquely(Fingerprints& prints);

}  // namespace grader::course
