// This file renders a document for the similarity page, with its matches highlighted.
#pragma once

#include <string>
#include <vector>

#include "course/similarity/similarity.hpp"

namespace grader::course {

/// Renders a document's files as markup with numbered lines. Range N of `matched` is marked as match N,
/// counted from 1. If the markup would take more than about `max_bytes`, lines far from any match are left
/// out, and then the end is cut off.
std::string marked_source(const Files& files, const std::vector<SourceRange>& matched,
                          const std::vector<SourceRange>& discounted, std::size_t max_bytes);

/// Returns the CSS class that colours a match.
std::string match_colour(std::size_t number);

}  // namespace grader::course
