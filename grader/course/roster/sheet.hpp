// This file turns the bytes of a CSV file into rows of cells. Only sheet.cpp includes libcsv.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/units.hpp"

namespace grader::course {

inline constexpr Bytes max_roster_size = 16 * MiB;
inline constexpr Bytes max_roster_line = MiB;
inline constexpr std::size_t max_roster_rows = 100'000;
/// This is more columns than a spreadsheet has.
inline constexpr std::size_t max_roster_columns = 20'000;
inline constexpr std::size_t max_roster_cells = 2'000'000;

struct SheetRow {
    /// The row starts on this line.
    int line = 0;
    /// Empty cells at the end of the row are left out.
    std::vector<std::string> cells;

    /// Returns an empty string for a column past the end.
    const std::string& operator[](std::size_t column) const;
};

struct Sheet {
    /// Blank rows are left out.
    std::vector<SheetRow> rows;
    /// If reading stopped at a row whose quote is never closed, this is that row's line. Otherwise it is 0.
    int unclosed_quote = 0;
    /// If reading stopped at a row with too many columns, this is that row's line. Otherwise it is 0.
    int overlong_row = 0;
    /// This is true if reading stopped at the limit of cells.
    bool has_too_many_cells = false;
};

struct SheetText {
    /// The text is in UTF-8, with "\n" between lines.
    std::string text;
    /// This names the encoding that was guessed, and is empty for a file in Unicode.
    std::string code_page;
};

/// Throws InputError if the file is not text, or is too large.
SheetText read_sheet_text(const std::filesystem::path& path, Diagnostics& warnings);

/// Parses CSV text. Parsing stops at the first row past `row_limit`, and at the limits of columns and cells.
Sheet parse_sheet(std::string_view text, char separator, std::size_t row_limit);

/// Returns a cell's value without stray blanks, invisible characters, and the guards with which a spreadsheet
/// keeps leading zeros (="007" and '007).
std::string cell_value(std::string_view cell);

}  // namespace grader::course
