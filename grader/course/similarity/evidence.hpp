// This file finds the matching code that is shown for a pair of documents.
#pragma once

#include "course/similarity/rarity_index.hpp"

namespace grader::course {

/// Fills in the pair's matches, shares and discounted ranges (starter code, and code that most documents
/// share). Returns false if the two documents share too little to be a pair.
bool add_evidence(SimilarPair& pair, const std::vector<Document>& documents, const RarityIndex& index);

}  // namespace grader::course
