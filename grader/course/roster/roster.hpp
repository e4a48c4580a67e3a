// This file reads a roster, which says who is in a class. The rest of this folder matches hand-ins to the
// roster, and writes the files that carry grades back to a learning platform.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"

namespace grader::course {

enum class Platform { none, canvas, moodle, blackboard, brightspace };

struct Person {
    /// The id is text, so leading zeros stay. It is the column "ID" of Canvas, the number in Moodle's
    /// "Participant 123", or the name in a roster that has only names. An id is never empty, and no two ids
    /// are equal.
    std::string id;
    /// The name is empty in a roster that has only ids.
    std::string name;
    /// Aliases are a person's other identifiers: SIS ids, a login, an e-mail address or a GitHub name.
    std::vector<std::string> aliases{};
    /// This is the time of handing in as it was written, or is empty.
    std::string submitted{};
    int line = 0;
    /// This is the row as it was read, with one cell for each cell of the header.
    std::vector<std::string> cells{};
    /// This is the end of an extension that the platform has granted, as it was written, or is empty.
    std::string extension{};
};

using Column = std::optional<std::size_t>;

/// This says which column of a roster holds what.
struct RosterColumns {
    Column id{};
    Column name{};
    Column given_name{};
    Column surname{};
    std::vector<std::size_t> aliases{};
    Column submitted{};
    Column group{};
    // Only Moodle's offline grading worksheet has the following columns.
    Column due_date{};
    Column grade{};
    Column maximum_grade{};
    Column graded{};
    Column comments{};
};

struct Roster {
    std::filesystem::path path;
    Platform platform = Platform::none;
    std::vector<Person> people;
    std::vector<std::string> header{};
    RosterColumns columns{};
    /// This is Canvas's row "Points Possible", if the roster has that row.
    std::vector<std::string> points_possible{};
    /// This names the encoding that was guessed, and is empty for a file in Unicode.
    std::string code_page{};
};

/// Reads a CSV file as people and platforms save it. Throws InputError if the file is ambiguous or damaged.
Roster read_roster(const std::filesystem::path& path, Diagnostics& warnings);

}  // namespace grader::course
