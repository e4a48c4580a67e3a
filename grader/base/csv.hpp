// This file writes CSV that is safe to open in a spreadsheet.
#pragma once

#include <string>
#include <vector>

namespace grader {

struct CsvCell {
    std::string text;
    /// If this is true, a decimal number such as -5 is written without the apostrophe that guards against
    /// formulas. Any other content is still guarded.
    bool is_number = false;
};

/// Returns one RFC 4180 record, in valid UTF-8 and with its CRLF. Line breaks and tabs become spaces, other
/// control characters are escaped as in \x1B, and text that would be a formula gets an apostrophe in front.
std::string csv_row(const std::vector<CsvCell>& cells);

}  // namespace grader
