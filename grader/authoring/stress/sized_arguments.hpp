// The numbers in a generator's arguments, which mostly say how large its input is to be.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace grader::authoring {

/// In order. Seeds, fractions and digits within names are left out.
std::vector<std::int64_t> numbers_in(const std::vector<std::string>& arguments);

/// With these in their places. A number that stays the same keeps its spelling.
std::vector<std::string> with_numbers(std::vector<std::string> arguments,
                                      const std::vector<std::int64_t>& numbers);

}  // namespace grader::authoring
