// This file recognises Moodle's offline grading worksheet, whose headings and whose word "Participant" are in
// the teacher's language.
#pragma once

#include <optional>
#include <span>

#include "course/roster/roster.hpp"
#include "course/roster/sheet.hpp"

namespace grader::course {

/// Returns the number in "Participant 123" or "Teilnehmer/in123", or an empty string for text of another
/// shape.
std::string participant_number(std::string_view identifier);

/// Returns whether a roster that was read as a plain list may be a worksheet whose columns were moved.
bool resembles_worksheet(const Roster& roster);

/// Returns the date in "Submitted for grading - Extension granted until: DATE", in any language. Returns an
/// empty string if the status has no extension.
std::string extension_in_status(const SheetRow& row, const RosterColumns& columns);

/// Finds the column of each student's own due date, which a worksheet has if any user or group has an
/// override in Moodle. Throws InputError about `path` if there are dates in a place where Moodle puts none.
Column due_date_column(const SheetRow& header, std::span<const SheetRow> rows, const RosterColumns& columns,
                       const std::string& path);

/// Returns nothing unless these rows are a worksheet.
std::optional<RosterColumns> worksheet_columns(const SheetRow& header, std::span<const SheetRow> rows);

}  // namespace grader::course
