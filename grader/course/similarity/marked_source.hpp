#pragma once

#include <string>
#include <vector>

#include "course/similarity/similarity.hpp"

namespace grader::course {

/// A work's files as markup with numbered lines, in which range N of `matched` is marked as match N, counted
/// from 1. If that takes more than about `max_bytes`, lines far from any match are left out, and then the
/// end.
std::string marked_source(const Files& files, const std::vector<SourceRange>& matched,
                          const std::vector<SourceRange>& discounted, std::size_t max_bytes);

/// The class that colours a match.
std::string match_colour(std::size_t number);

}  // namespace grader::course
