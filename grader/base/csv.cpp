#include "base/csv.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

bool could_be_formula(const std::string& text) {
    // NFKC folding turns full-width signs and unusual blanks into ASCII, and drops what is invisible.
    const std::string plain = folded(text);
    return trim(plain).find_first_of("=+-@") == 0;
}

std::string csv_field(const CsvCell& cell) {
    if (cell.is_number && is_decimal_number(cell.text)) return cell.text;
    std::string text = replace_all(cell.text, "\r\n", " ");
    std::ranges::replace_if(text, is_space, ' ');
    text = printable_line(text);
    if (could_be_formula(text)) text.insert(0, "'");
    // A semicolon is quoted too, because some importers guess whether commas or semicolons separate the
    // cells.
    if (text.find_first_of(",;\"") == std::string::npos && trim(text) == text) return text;
    return '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

std::string csv_row(const std::vector<CsvCell>& cells) {
    std::vector<std::string> fields(cells.size());
    std::ranges::transform(cells, fields.begin(), csv_field);
    // A lone empty cell is quoted, because a blank line would not count as a row.
    if (fields.size() == 1 && fields[0].empty()) return "\"\"\r\n";
    return join(fields, ",") + "\r\n";
}

}  // namespace grader
