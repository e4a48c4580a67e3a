// Writing CSV that is safe to open in a spreadsheet.
#pragma once

#include <string>
#include <vector>

namespace grader {

struct CsvCell {
    std::string text;
    /// Lets a decimal number keep its minus sign. Anything else is still written as text.
    bool is_number = false;
};

/// One line by RFC 4180, with its CRLF, in valid UTF-8. Line breaks and tabs become spaces, other control
/// characters are spelled out, and text that would be a formula gets an apostrophe in front.
std::string csv_row(const std::vector<CsvCell>& cells);

}  // namespace grader
