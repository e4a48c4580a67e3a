// This file writes CSV that is safe to open in a spreadsheet.
#pragma once

#include <string>
#include <vector>

namespace grader {

struct CsvCell {
    std::string text;
    /// If this is true, a decimal number keeps its minus sign without a guard. Any other content is still
    /// written as text.
    bool is_number = false;
};

/// Returns one line by RFC 4180, in valid UTF-8 and with its CRLF. Line breaks and tabs become spaces, other
/// control characters are spelled out, and text that would be a formula gets an apostrophe in front.
std::string csv_row(const std::vector<CsvCell>& cells);

}  // namespace grader
