// This file recognises the usual headings of a roster's columns.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "course/roster/roster.hpp"

namespace grader::course {

/// The headings up to `alias` identify a person. They are in the order in which they are preferred as the id.
enum class Heading {
    id,
    system_id,
    login,
    email,
    github,
    alias,
    /// A column "Student" holds the name, unless another column does.
    student,
    full_name,
    /// A column "Name" holds the whole name, or the part of the name that no other column has.
    name,
    given_name,
    surname,
    submitted,
    group,
    unknown
};

/// Drops case, accents, spaces and punctuation, so that "E-Mail" becomes "email".
std::string heading_key(std::string_view text);
Heading heading_of(std::string_view text);
/// Returns the first column whose heading has this key.
Column column_with_key(std::span<const std::string> header, std::string_view key);

}  // namespace grader::course
