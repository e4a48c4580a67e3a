// This file reads course.yaml, which lists a term's assignments and has the rules that span them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace grader::course {

inline constexpr const char* course_file_name = "course.yaml";
inline constexpr const char* roster_file_name = "roster.csv";

/// Says which of a student's programs for a problem counts.
enum class Counts { last, best };

struct CourseSettings {
    std::string name;
    std::string time_zone{};
    /// Each assignment's id is the name of its folder within the course's folder.
    Words assignments{};
    Counts counts = Counts::last;
    /// This limits a student's hand-ins to one assignment within any 24 hours.
    std::int64_t submissions_per_day = 100;
    int late_days = 0;
    /// Whether an assignment that is due and was not handed in has 0 points, and not a blank.
    bool is_missing_zero = true;
    std::size_t drop_lowest = 0;
    /// These are the usernames of the assistants.
    Words staff{};
    Yaml yaml{};
};

bool is_course(const fs::path& folder);
/// Throws InputError.
CourseSettings read_course_settings(const fs::path& folder);

/// Returns course.yaml of the course that lists the assignment in `folder`, or a node without a value.
Yaml settings_of_course_around(const fs::path& folder);
/// Returns this machine's zone for a node without a value. Throws InputError.
std::string read_time_zone(const Yaml& node);

}  // namespace grader::course
