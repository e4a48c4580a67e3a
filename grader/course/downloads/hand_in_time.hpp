// This file works out when a student handed in, as far as that can be known.
#pragma once

#include "course/students.hpp"

namespace grader::course {

struct HandInTime {
    std::optional<Timestamp> at{};
    /// This tells the instructor where the time comes from, as in "its last commit".
    std::string source{};
    /// Canvas marks an assignment's hand-ins as late or not, by its own due date, and gives no time.
    std::optional<bool> is_marked_late{};
    /// If this is set, the time is only known to lie between `earliest` and `at`.
    std::optional<Timestamp> earliest{};
    /// Tells the instructor why `at` is unset, if there is a particular reason.
    std::string why_unknown{};
};

/// Returns the student's `submitted` if it is set, and otherwise the platform's time of the newest upload in
/// `counted`, the uploads that decide lateness. Commit times and modification times are used only if the
/// assignment asks for them.
HandInTime time_of_hand_in(const Student& student, const HandIn& hand_in,
                           const std::vector<const UploadedFile*>& counted, const Assignment& assignment);

}  // namespace grader::course
