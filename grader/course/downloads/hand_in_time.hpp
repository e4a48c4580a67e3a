// When a student handed in, as far as that can be known.
#pragma once

#include "course/students.hpp"

namespace grader::course {

struct HandInTime {
    std::optional<Instant> at{};
    /// Whose word that is: "its last commit".
    std::string source{};
    /// What Canvas says of an assignment's hand-ins, by its own due date. It tells no time.
    std::optional<bool> is_marked_late{};
    /// Set if the time is only known to lie between this and `at`.
    std::optional<Instant> earliest{};
    /// Tells the instructor why `at` is unset, if there is a particular reason.
    std::string why_unknown{};
};

/// The student's `submitted` comes first, then the platform's time of the newest `counted` upload. Commits
/// and file times count only if the assignment asks for them.
HandInTime time_of_hand_in(const Student& student, const HandIn& hand_in,
                           const std::vector<const UploadedFile*>& counted, const Assignment& assignment);

}  // namespace grader::course
