// Checks of what people type into a contest's forms. Each throws RuleViolation.
#pragma once

#include "contest/actions/errors.hpp"

namespace grader::contest {

inline constexpr std::size_t longest_name = 100;
inline constexpr std::size_t longest_message = 5000;

/// Trimmed, and in valid UTF-8 with "\n" between its lines. Refuses one that is empty or has more characters
/// than `longest`. `what` reads like "The question".
std::string checked_text(std::string_view typed, const std::string& what,
                         std::size_t longest = longest_message);
/// Likewise, on one line and without control characters or anything invisible.
std::string checked_name(std::string_view typed, const std::string& what);

/// Text that names no zone is in `zone`.
Timestamp typed_moment(const std::string& zone, std::string_view text);
/// Likewise, and a time without a date, such as "23:00", is the next from about `earliest` on.
Timestamp typed_moment_after(const std::string& zone, std::string_view text, Timestamp earliest);

}  // namespace grader::contest
