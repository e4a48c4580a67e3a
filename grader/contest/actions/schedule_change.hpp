// Every change that an admin makes to the clock goes through this file, which shows the effect and asks for
// confirmation.
#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

inline constexpr const char* clock_subject = "clock";
/// The audit log has an entry with this subject once a site has published the contest's problems.
inline constexpr const char* archive_subject = "archive";

/// Throws RuleViolation if `wanted` would open or freeze a contest whose tests the archive has shown.
void refuse_if_archived(const Transaction& transaction, const Schedule& wanted);

/// The button "Take it back" undoes an admin's last change of the length or the freeze. It does not undo a
/// change caused by an outage, which is reverted by no longer counting that outage as a pause.
enum class ScheduleCause { admin, outage };

/// Calls `step`, which changes the schedule, may add to the transaction, and returns the text for the audit
/// log. The question's effects are computed by comparing the old schedule with the new. Returns a sentence
/// that says what was done.
std::string change_schedule(Repository& repository, const Actor& admin, Question question,
                            const std::function<std::string(Schedule&, Transaction&)>& step,
                            ScheduleCause cause = ScheduleCause::admin);

}  // namespace grader::contest
