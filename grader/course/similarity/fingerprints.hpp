// This file computes fingerprints, which are hashes of small parts of a document. No fingerprint reaches
// beyond its unit (see outline.hpp), so the order of functions cannot matter.
#pragma once

#include "course/similarity/token_stream.hpp"

namespace grader::course {

using Fingerprint = std::uint32_t;
/// The list is sorted, and has no duplicates.
using Fingerprints = std::vector<Fingerprint>;

inline constexpr std::size_t gram_length = 10;

/// A gram (an n-gram) is gram_length consecutive tokens, or the whole of a shorter unit.
struct Gram {
    Fingerprint print = 0;
    std::uint32_t start = 0;
    std::uint32_t length = 0;

    auto operator<=>(const Gram&) const = default;
};

/// Returns the grams in the order of the tokens.
std::vector<Gram> grams_of(const std::vector<NormalToken>& tokens);

/// Returns the fingerprints of the grams, and one for each link between a use of a name and its previous use.
/// Grams show that statements have the same shape, and links show that the same values flow through them.
Fingerprints fingerprints_of(const std::vector<NormalToken>& tokens);

void sort_uniquely(Fingerprints& prints);

}  // namespace grader::course
