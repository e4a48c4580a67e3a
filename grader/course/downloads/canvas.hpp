// This file reads the names in Canvas's downloads of assignments and quizzes.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "course/downloads/platform_name.hpp"

namespace grader::course {

/// Reads "doejane_LATE_123_4567_sum.py", "anon_a1B2c_4567_sum.py" or a quiz's
/// "doe_jane123_question_45_4567_sum.py". Where a number may belong to the name, as in
/// "red_1_123_4567_sum.py", this returns the likeliest interpretation.
std::optional<PlatformName> read_canvas_name(std::string_view name);

/// Keeps only the ASCII letters and digits, which are all that Canvas keeps of a name in every download.
std::string ascii_core(std::string_view name);

/// Returns whether a folder's file names come from Canvas. Names such as "lab_2024_1_jane.py" have the same
/// shape, but parsing them as Canvas's would give a whole class the one user id 2024.
bool are_canvas_names(const std::set<std::string>& names);

/// Uses Canvas's gradebook to settle which number in a name is the user's id.
class CanvasUsers {
public:
    /// If the roster is null or not from Canvas, read_name() equals read_canvas_name().
    explicit CanvasUsers(const Roster* roster);

    /// Works like read_canvas_name. Throws InputError about `path` if two users fit equally well.
    std::optional<PlatformName> read_name(const std::string& name, const fs::path& path) const;

private:
    /// This maps each user's id to the ascii_core of their name.
    std::map<std::string, std::string> names_;
};

}  // namespace grader::course
