// This file regrades an assignment. A regrade finds the programs in every hand-in again, and judges them with
// the packages that the files have now. No grade changes until the regrade is applied.
#pragma once

#include <string>
#include <vector>

#include "contest/actions/actor.hpp"
#include "site/courses/course_service.hpp"

namespace grader::site {

struct RegradeProgress {
    bool is_open = false;
    std::int64_t programs = 0;
    std::int64_t waiting = 0;
    /// This counts the programs that have a judge error in the regrade, and had none before.
    std::int64_t new_judge_errors = 0;
};

struct GradeChange {
    std::size_t student = 0;
    /// Another assignment's grade changes if the regrade moves a late day.
    std::string assignment_id;
    std::string before;
    std::string after;
};

RegradeProgress regrade_progress(const CourseView& view, const std::string& assignment_id);
/// Returns what applying the regrade would change.
std::vector<GradeChange> regrade_changes(const CourseView& view, const std::string& assignment_id);
/// Returns the token that apply_regrade() needs, which shows that the changes were seen.
std::string token_of_changes(const std::vector<GradeChange>& changes);

void start_regrade(CourseService& service, const contest::Viewer& staff, const std::string& assignment_id,
                   const std::stop_token& stop);
/// Throws Conflict if the changes are no longer those of `token`. Returns how many grades changed.
std::size_t apply_regrade(CourseService& service, const contest::Viewer& staff,
                          const std::string& assignment_id, const std::string& token);
/// Call this within CourseService::change().
void cancel_regrade(const CourseView& view, const std::string& who, const std::string& assignment_id);

}  // namespace grader::site
