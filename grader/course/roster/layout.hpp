// Finding a roster's separator, its header and what its columns hold.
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

/// Throws InputError if there is no header, or it leaves open which column is the id.
RosterLayout find_roster_layout(std::string text, const std::string& path);

/// Canvas's row of each assignment's points.
bool is_points_possible(const SheetRow& row);

}  // namespace grader::course
