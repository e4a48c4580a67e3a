// This file finds a roster's separator, its header, and what each of its columns holds.
#pragma once

#include <string>
#include <vector>

#include "course/roster/roster.hpp"
#include "course/roster/sheet.hpp"

namespace grader::course {

struct RosterLayout {
    Platform platform = Platform::none;
    std::vector<SheetRow> above_header;
    SheetRow header;
    std::vector<SheetRow> rows;
    RosterColumns columns;
};

/// Throws InputError if there is no header, or if the header leaves open which column is the id.
RosterLayout find_roster_layout(std::string text, const std::string& path);

/// Returns the separators to try. If Excel's first line "sep=;" names the separator, that line is blanked, so
/// that the other lines keep their numbers.
std::string take_separators(std::string& text);

/// Returns whether this is the row in which Canvas gives each assignment's points.
bool is_points_possible(const SheetRow& row);

}  // namespace grader::course
