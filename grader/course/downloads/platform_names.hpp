// What learning platforms write into the names of the files that they give out.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "course/roster/matching.hpp"

namespace grader::course {

struct PlatformName {
    Claim claim;
    /// As the platform calls the student's file; empty for a folder that holds the student's files.
    std::string file{};
    /// Higher for a later upload. Canvas numbers each file; Blackboard and Brightspace date each attempt.
    std::uint64_t serial = 0;
    /// Unset unless the platform marks late hand-ins.
    std::optional<bool> is_late{};
    /// As parse_instant reads it; empty if the name has no time.
    std::string submitted{};
    /// Keeps apart the answers to the questions of a quiz.
    std::string folder{};
};

/// Each way to read "doejane_LATE_123_4567_sum.py", "anon_a1B2c_4567_sum.py" or a quiz's
/// "doe_jane123_question_45_4567_sum.py", the likeliest first. There are several where a number may belong to
/// the name, as in "red_1_123_4567_sum.py".
std::vector<PlatformName> canvas_readings(std::string_view name);
std::optional<PlatformName> read_canvas_name(std::string_view name);
/// Only the letters and digits of ASCII, which are all that Canvas keeps of a name in every download.
std::string ascii_core(std::string_view name);
/// Whether Canvas named a folder's files. Names such as "lab_2024_1_jane.py" have the same shape, and must
/// not make one student of a whole class.
bool are_canvas_names(const std::set<std::string>& names);
/// "Jane Doe_123_assignsubmission_file", with or without "_" and a file's name. The name and number may be a
/// group's, and the default group has no number.
std::optional<PlatformName> read_moodle_name(std::string_view name);
/// "Homework 1_jdoe_attempt_2026-10-05-23-59-00_sum.py", or that attempt's receipt, which ends in "-00.txt"
/// and has no `file`. The claim's id is "Homework 1_jdoe", since only the receipt tells where the title ends.
std::optional<PlatformName> read_blackboard_name(std::string_view name);
/// "123-4567 - Jane Doe - Oct 5, 2026 1159 PM", with or without " - " and a file's name.
std::optional<PlatformName> read_brightspace_name(std::string_view name);
/// Whether it starts with Brightspace's two numbers, whatever follows.
bool starts_like_brightspace(std::string_view name);

std::optional<PlatformName> read_platform_name(std::string_view name, Platform platform);

}  // namespace grader::course
