#pragma once

#include <optional>
#include <string>

#include "site/courses/attempts.hpp"
#include "site/courses/records.hpp"

namespace grader::site {

inline constexpr Bytes largest_hand_in = 20 * MiB;
inline constexpr std::size_t max_hand_in_files = 500;
inline constexpr std::ptrdiff_t max_untested_programs = 20;

struct HandInRequest {
    std::string account_id;
    std::string assignment_id;
    Upload upload;
    /// The editor's text is used only if the upload has no files.
    std::string text{};
    /// The time at which the request's last byte arrived decides whether it is late.
    Timestamp arrived{};
    /// A request that arrives again with the same nonce is stored only once.
    std::string nonce{};
    /// If this is true, a hand-in that would use a late day or get a penalty throws NeedsConfirmation.
    bool asks_if_late = false;
};

/// Returns why the student cannot hand in at that moment, or nothing if they can.
std::optional<std::string> why_no_hand_in(const LoadedCourse& course, const StudentRecord& record,
                                          std::size_t assignment, Timestamp moment);

/// Stores and queues a hand-in, and returns its id. The hand-in is on disk when this returns. One without any
/// program is refused with the reason, and uses no attempt.
Id hand_in(CourseService& service, HandInRequest request);

/// Returns the hand-in as it was sent. Throws NotFound.
Upload upload_of(Database& database, Id hand_in);

}  // namespace grader::site
