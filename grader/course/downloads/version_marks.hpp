// The marks that platforms and file managers put into a file's name when that name is taken.
#pragma once

#include <string>
#include <vector>

#include "course/roster/roster.hpp"

namespace grader::course {

/// Canvas stops counting after 7, and takes a random UUID instead. Such a mark counts as this number.
inline constexpr int uuid_mark_number = 1000;

struct UnmarkedName {
    std::string name;
    /// The sum of the marks' numbers; 0 without a mark, and below 0 for a copy that was put aside.
    int number = 0;
};

/// The name as it is, and then after each of its marks is taken off, the latest first. Marks are those of
/// "sum (2).py" and "sum - Copy.py"; from Canvas also those of "sum-2.py" and "sum-<uuid>.py".
std::vector<UnmarkedName> names_before_marks(const std::string& name, Platform platform);

UnmarkedName without_version_marks(const std::string& name, Platform platform);

}  // namespace grader::course
