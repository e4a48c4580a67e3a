// This file writes the zips with which Canvas and Moodle give every student their feedback in one upload.
//
// Each entry is addressed only by the numbers in the platform's own download, so the feedback goes back to
// where the hand-in came from. Whoever cannot be addressed for certain is left out, with a warning.
#pragma once

#include "course/reports/class_reports.hpp"

namespace grader::course {

inline constexpr const char* canvas_zip_name = "canvas-feedback.zip";
inline constexpr const char* moodle_zip_name = "moodle-feedback.zip";

/// These two functions return a zip's bytes, or an empty string if the zip would have no entry. `folder` is
/// the output folder, which must already hold the students' feedback.
std::string canvas_feedback_zip(const ClassReport& report, const fs::path& folder, Diagnostics& warnings);
std::string moodle_feedback_zip(const ClassReport& report, const fs::path& folder, Diagnostics& warnings);

}  // namespace grader::course
