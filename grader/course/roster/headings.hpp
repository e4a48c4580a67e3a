// What the usual names of columns mean.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "course/roster/roster.hpp"

namespace grader::course {

/// Those up to `alias` identify someone, in the order in which they are preferred as the id.
enum class Heading {
    id,
    system_id,
    login,
    email,
    github,
    alias,
    /// A name, unless another column has that.
    student,
    full_name,
    /// A whole name, or the part that no other column has.
    name,
    given_name,
    surname,
    submitted,
    group,
    unknown
};

/// Without case, accents, spaces and punctuation: "E-Mail" becomes "email".
std::string heading_key(std::string_view text);
Heading heading_of(std::string_view text);
/// The first column whose heading has this key.
Column column_with_key(std::span<const std::string> header, std::string_view key);

}  // namespace grader::course
