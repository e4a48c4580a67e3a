// This file finds and changes the numbers in a generator's arguments, which mostly say how large the input is
// to be.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace grader::authoring {

/// Returns the numbers in order. Seeds, fractions and digits within names are left out.
std::vector<std::int64_t> numbers_in(const std::vector<std::string>& arguments);

/// Returns the arguments with these numbers in place of those that numbers_in() finds. An unchanged number
/// keeps its spelling.
std::vector<std::string> with_numbers(std::vector<std::string> arguments,
                                      const std::vector<std::int64_t>& numbers);

}  // namespace grader::authoring
