// This file removes version marks. Platforms and file managers put such a mark into a file's name if the name
// is taken, as in "sum (2).py".
#pragma once

#include <string>
#include <vector>

#include "course/roster/roster.hpp"

namespace grader::course {

/// Canvas numbers duplicate names only up to 7, and then appends a random UUID instead. A UUID mark is
/// treated as this number.
inline constexpr int uuid_mark_number = 1000;

struct UnmarkedName {
    std::string name;
    /// This is the sum of the numbers in the removed marks. It is 0 without a mark, and negative for a copy
    /// such as "sum - Copy.py".
    int number = 0;
};

/// Returns the name as it is, and then the name after each of its marks is removed, starting with the last
/// mark. The marks are those in "sum (2).py" and "sum - Copy.py", and for Canvas also those in "sum-2.py" and
/// "sum-<uuid>.py".
std::vector<UnmarkedName> names_before_marks(const std::string& name, Platform platform);

UnmarkedName without_version_marks(const std::string& name, Platform platform);

}  // namespace grader::course
