// Moodle's offline grading worksheet, whose headers and "Participant" are in the teacher's language.
#pragma once

#include <optional>
#include <span>

#include "course/roster/roster.hpp"
#include "course/roster/sheet.hpp"

namespace grader::course {

/// The number of "Participant 123" or "Teilnehmer/in123"; empty for text of another shape.
std::string participant_number(std::string_view identifier);

/// Whether what was read as a plain roster may be a worksheet whose columns were moved.
bool resembles_worksheet(const Roster& roster);

/// The date of "Submitted for grading - Extension granted until: DATE", in any language; or else empty.
std::string extension_in_status(const SheetRow& row, const RosterColumns& columns);

/// Finds the column of each student's own due date, which a worksheet has if any user or group has an
/// override. Throws InputError about `path` if there are dates in a place where Moodle puts none.
Column due_date_column(const SheetRow& header, std::span<const SheetRow> rows, const RosterColumns& columns,
                       const std::string& path);

/// Nothing unless these rows are a worksheet.
std::optional<RosterColumns> worksheet_columns(const SheetRow& header, std::span<const SheetRow> rows);

}  // namespace grader::course
