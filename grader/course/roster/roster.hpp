// A roster says who is in a class and whose hand-in is whose. This folder also writes the files that carry
// grades back to a learning platform.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"

namespace grader::course {

enum class Platform { none, canvas, moodle, blackboard, brightspace };

struct Person {
    /// Text, so leading zeros stay. Canvas: the column ID. Moodle: the number of "Participant 123". In a
    /// roster that has only names, the name. Never empty, and no two are equal.
    std::string id;
    /// Empty in a roster that has only ids.
    std::string name;
    /// Other identifiers: SIS ids, login, e-mail address, GitHub name.
    std::vector<std::string> aliases{};
    /// The time of submission, unparsed; empty if there is none.
    std::string submitted{};
    int line = 0;
    /// The row as read, with one cell for each of the header's.
    std::vector<std::string> cells{};
    /// Until when Moodle has granted an extension, unparsed; empty if it has not.
    std::string extension{};
};

using Column = std::optional<std::size_t>;

/// What the columns of a roster hold.
struct RosterColumns {
    Column id{};
    Column name{};
    Column given_name{};
    Column surname{};
    std::vector<std::size_t> aliases{};
    Column submitted{};
    Column group{};
    // Only in Moodle's worksheet.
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
    /// Canvas's row of that name, if there is one.
    std::vector<std::string> points_possible{};
};

/// Reads a CSV file as people and platforms save it. Throws InputError for what is ambiguous or damaged.
Roster read_roster(const std::filesystem::path& path, Diagnostics& warnings);

}  // namespace grader::course
