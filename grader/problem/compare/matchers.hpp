// This file compares a command's output with what a case of an exercise expects.
//
// `exact` compares bytes. `text` ignores white space at the ends of lines and of the text. `contains`,
// `lacks` and `lines` look for whole words and numbers, and ignore the case of letters and the amount of
// white space. `regex` looks for a match anywhere. `last_number` compares the value of the output's last
// number.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "problem/exercise.hpp"

namespace grader::problem {

struct Mismatch {
    /// The message follows the subject's name, as in: stdout does not contain "usage"
    std::string message;
    /// These are the parts of the expected text and of the output that show the mismatch. `expected` is unset
    /// if the message says all that was expected.
    std::optional<std::string> expected{};
    std::string got{};
};

std::optional<Mismatch> mismatch_of(const Matcher& matcher, std::string_view output);

}  // namespace grader::problem
