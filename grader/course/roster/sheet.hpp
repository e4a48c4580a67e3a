// From a file's bytes to rows of cells. Only sheet.cpp sees libcsv.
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
/// More than a spreadsheet has.
inline constexpr std::size_t max_roster_columns = 20'000;
inline constexpr std::size_t max_roster_cells = 2'000'000;

struct SheetRow {
    /// Where it starts.
    int line = 0;
    /// Without the empty ones at the end.
    std::vector<std::string> cells;

    /// Empty past the end.
    const std::string& operator[](std::size_t column) const;
};

struct Sheet {
    /// Without the blank ones.
    std::vector<SheetRow> rows;
    /// The line of a row whose quote is never closed, where reading stopped; else 0.
    int unclosed_quote = 0;
    /// The line of a row with too many columns, where reading stopped; else 0.
    int overlong_row = 0;
    /// Whether reading stopped at the limit of cells.
    bool has_too_many_cells = false;
};

/// The file as UTF-8 with "\n" between lines. Throws InputError if it is not text, or is too large.
std::string read_sheet_text(const std::filesystem::path& path, Diagnostics& warnings);

/// Stops at the first row past `row_limit`, and at the limits of columns and cells.
Sheet parse_sheet(std::string_view text, char separator, std::size_t row_limit);

/// What a cell says: without a spreadsheet's guards (="007", '007), stray blanks and invisible characters.
std::string cell_value(std::string_view cell);

}  // namespace grader::course
