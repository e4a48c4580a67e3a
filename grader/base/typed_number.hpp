// This file reads a number that a user typed.
#pragma once

#include <fmt/core.h>

#include <charconv>

#include "base/base.hpp"
#include "base/display.hpp"

namespace grader {

/// Parses the value of a flag or of an environment variable. Throws InputError, whose message starts with
/// `name`.
template <class Number>
Number read_number(const std::string& name, const std::string& text, Number least, Number most) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most)
        return value;
    throw InputError(name, "cannot be " + in_quotes(text),
                     fmt::format("give a {}number from {} to {}, with no unit",
                                 std::is_integral_v<Number> ? "whole " : "", least, most));
}

}  // namespace grader
