// What learning platforms and students give to `grade`.
#include "base/csv.hpp"
#include "base/display.hpp"
#include "course/marks/marks.hpp"
#include "course/roster/gradebook.hpp"
#include "course/roster/sheet.hpp"
#include "course/selection/file_selection.hpp"
#include "course/students.hpp"
#include "fuzz/targets.hpp"

namespace grader::fuzz {
namespace {

void check_written_cell(std::string_view cell) {
    const course::Sheet sheet =
        course::parse_sheet(csv_row({{"a"}, {std::string(cell.substr(0, 100))}, {"b"}}), ',', 10);
    require(sheet.rows.size() == 1 && sheet.rows[0].cells.size() == 3, "any text is written as one cell");
    require(sheet.rows[0][1].find_first_of("=@") != 0, "no cell is written as a formula");
}

}  // namespace

void csv(std::string_view input) {
    check_written_cell(input);
    const fs::path path = lay_out({{"roster.csv", false, std::string(input)}}) / "roster.csv";
    refusable<InputError>([&] {
        Diagnostics diagnostics;
        for (const course::MarkRow& row : course::read_marks({.name = "", .marks_file = path}, diagnostics))
            require(!row.student.empty() && (row.mark.points || !row.mark.comment.empty()),
                    "each mark gives someone something");
    });
    refusable<InputError>([&] {
        Diagnostics warnings;
        const course::Roster roster = course::read_roster(path, warnings);
        course::Gradebook gradebook{"Homework", 100, {}};
        std::set<std::string> ids;
        std::vector<course::Claim> claims;
        for (const course::Person& person : roster.people) {
            require(!person.id.empty() && ids.insert(person.id).second, "each person has an id of their own");
            require(person.cells.size() == roster.header.size(), "each row is as wide as the header");
            gradebook.rows.push_back({"", person.name, &person, 50, person.name});
            claims.push_back({person.name, person.name});
        }
        course::match_to_roster(claims, roster, warnings);
        for (const auto write : {course::canvas_import, course::moodle_import}) {
            const std::string written = write(gradebook, &roster, warnings);
            require(valid_utf8(written) == written, "an import is valid UTF-8");
        }
    });
}

void hand_ins(std::string_view input) {
    static const std::vector<runner::Recipe> recipes = runner::load_recipes(std::nullopt);
    static const course::FileKinds kinds(recipes, "");
    static const course::Roster roster{
        "roster.csv", course::Platform::none, {{"12", "Doe, Jane", {"jdoe"}}, {"0042", "Bo Berg"}}};
    const fs::path folder = lay_out(files_in(input));
    const bool has_roster = input.starts_with("roster");
    refusable<InputError>([&] {
        Diagnostics warnings;
        course::HandInOptions options{.problem_ids = {"sum", "climb"}};
        if (has_roster) options.is_on_roster = roster_test(roster);
        const course::HandIns found = course::find_hand_ins(folder, kinds, options, warnings);
        std::set<std::string> feedback_names;
        for (const course::Student& student :
             course::list_students(found.all, has_roster ? &roster : nullptr, warnings)) {
            require(is_safe_relative_path(student.file_name) && !contains(student.file_name, "/") &&
                        feedback_names.insert(ascii_lower(student.file_name)).second,
                    "each student has a feedback file of their own");
            const std::vector<course::HandedFile> handed = course::unpack_hand_in(student.hand_in, kinds);
            for (const course::Choice& choice : course::choose_programs(
                     handed, {{"sum", ""}, {"climb", ""}}, Words(2), kinds, student.hand_in.claim.platform)) {
                if (choice.program) unpack(pack(choice.program->submission.files));
            }
        }
    });
}

}  // namespace grader::fuzz
