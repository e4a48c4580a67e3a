// The one way in which an admin changes the clock: each change shows its effect and asks first.
#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

inline constexpr const char* clock_subject = "clock";

/// "Take it back" undoes an admin's last change of the length or the freeze. It does not undo a change caused
/// by an outage, which is reverted by no longer counting that outage as a pause.
enum class ScheduleCause { admin, outage };

/// `step` changes the schedule, and gives the words for the audit log. It may add to the edit. The question's
/// effects are worked out from the difference. Gives a sentence on what was done.
std::string change_schedule(Repository& repository, const Actor& admin, Question question,
                            const std::function<std::string(Schedule&, Transaction&)>& step,
                            ScheduleCause cause = ScheduleCause::admin);

}  // namespace grader::contest
