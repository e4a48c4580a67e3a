// This file checks what people type into a contest's forms. Each function throws RuleViolation for bad input.
#pragma once

#include "contest/actions/errors.hpp"

namespace grader::contest {

inline constexpr std::size_t longest_name = 100;
inline constexpr std::size_t longest_message = 5000;

/// Returns the text trimmed, as valid UTF-8, with "\n" as its line end. Refuses text that is empty or has
/// more than `longest` characters. `what` starts the error message, as in "The question".
std::string checked_text(std::string_view typed, const std::string& what,
                         std::size_t longest = longest_message);
/// Works like checked_text(), but also refuses line breaks, control characters and invisible characters.
std::string checked_name(std::string_view typed, const std::string& what);

/// Parses a date and time. Text that names no time zone is read in `zone`.
Timestamp typed_time(const std::string& zone, std::string_view text);
/// Works like typed_time(), but also accepts a time without a date, such as "23:00". Such a time means its
/// first occurrence at or after three hours before `earliest`.
Timestamp typed_time_after(const std::string& zone, std::string_view text, Timestamp earliest);

}  // namespace grader::contest
