// Whose work a hand-in is, and which deadline and overrides are theirs.
#include "class_fixture.hpp"
#include "course/gradescope/gradescope.hpp"
#include "course/points.hpp"

namespace grader::testing {

class ClassLists : public ClassTest {
protected:
    void read_class(const std::string& roster_text, const std::string& settings = "") {
        files.write("sum/1.in", "");
        files.write("hw.yaml", "problems: [sum]\ntime_zone: UTC\n" + settings);
        assignment = course::load_assignment(files.path("hw.yaml"));
        course::HandInOptions options{.problem_ids = {"sum", "max"}};
        if (!roster_text.empty()) {
            files.write("roster.csv", roster_text);
            roster = course::read_roster(files.path("roster.csv"), warnings);
            options.is_on_roster = roster_test(roster);
            options.roster = &roster;
        }
        students =
            course::list_students(find("in", options).all, options.roster, warnings, options.problem_ids);
        course::apply_assignment(students, assignment, options.roster, true, warnings);
        warnings.throw_if_errors();
    }

    /// Each student's penalty, or "?".
    std::string penalties() const {
        Words all;
        for (const course::Student& student : students) {
            const course::Lateness late =
                course::lateness_of(course::time_of_hand_in(student, student.hand_in, {}, assignment),
                                    student.extended_deadline, assignment);
            all.push_back(late.percent ? late.percent->to_string() : "?");
        }
        return join(all, " ");
    }

    std::string hand_in_ids() const {
        Words all;
        for (const course::Student& student : students) all.push_back(student.hand_in.claim.id);
        return join(all, ",");
    }

    course::Roster roster;
    course::Assignment assignment;
    std::vector<course::Student> students;
    const std::string due_at_noon =
        "deadline: 2026-10-05 12:00\nlate_penalty: {percent_per_day: 10, most_percent: 30}\n";
};

TEST_F(ClassLists, TwoNamesUnderOneIdAreRefused) {
    for (const auto& [first, second] :
         Contents{{"doejane_20261005_1915_sum.py", "roerick_20261005_2130_sum.py"},
                  {"Jo_7_assignsubmission_file/a.py", "Al_7_assignsubmission_file/a.py"},
                  {"7-70 - Jo - Oct 9, 2026 1159 AM/a.py", "7-70 - Al - Oct 9, 2026 101 PM/a.py"}}) {
        fs::remove_all(files.path("in"));
        put({{first, ""}, {second, ""}});
        EXPECT_THROW(find(), InputError) << first;
        EXPECT_EQ(find("in", {course::Layout::plain}).all.size(), 2);
    }
}

TEST_F(ClassLists, NamesThatDifferOnlyInSpellingMayBeOneStudents) {
    put({{"Di_sum.py", ""}, {"di_max.py", ""}, {"al_sum.py", ""}});
    read_class("");
    ASSERT_EQ(students.size(), 3);
    for (const course::Student& student : students)
        EXPECT_EQ(student.hand_in.may_have_more, student.id != "al");
}

TEST_F(ClassLists, APlainFolderMayBeAGroups) {
    put({{"team-red/sum.py", ""}});
    read_class("id,group\n1,Team Red\n2,Team Red\n3,Blue\n");
    EXPECT_EQ(hand_in_ids(), "team-red,team-red,");

    fs::remove_all(files.path("in"));
    const std::string numbered = "id,group\n1,2\n2,2\n3,1\n4,1\n";
    put({{"1/sum.py", ""}, {"2/sum.py", ""}, {"3/sum.py", ""}});
    read_class(numbered);
    EXPECT_EQ(hand_in_ids(), "1,2,3,");
    fs::remove_all(files.path("in/3"));
    EXPECT_THROW(read_class(numbered), InputError);
}

TEST_F(ClassLists, FoldersOfSectionsAreRefused) {
    put({{"A/ann/sum.py", ""}, {"B/cy/sum.py", ""}});
    EXPECT_THROW(read_class("id\nann\ncy\n"), InputError);
}

TEST_F(ClassLists, MoodlesExtensionCounts) {
    put({{"Wei Li_13_assignsubmission_file/sum.py", ""}});
    const std::string rest = ",,100.00,Yes,\"Wednesday, 7 October 2026, 2:00 AM\",-\n";
    const std::string sheet =
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),"
        "Last modified (grade)\n"
        "Participant 13,Wei Li,\"Submitted - Extension granted until: Friday, 9 October 2026, 11:59 PM\"" +
        rest +
        "Participant 14,Al Bo,\"Abgegeben - Verlängertes Abgabeende bis: Dienstag, 6. Oktober 2026, 12:00\"" +
        rest + "Participant 15,Cy Do,Submitted - 1 day 14 hours late" + rest;
    read_class(sheet, due_at_noon);
    EXPECT_EQ(penalties(), "0 10 20");
    read_class(
        "Identifier,Full name,Status,Due date,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade)\n"
        "Participant 13,Wei Li,Submitted,\"Friday, 9 October 2026, 11:59 PM\"" +
            rest + "Participant 15,Cy Do,Submitted,\"Monday, 5 October 2026, 12:00 PM\"" + rest,
        due_at_noon);
    EXPECT_EQ(penalties(), "0 20");
    read_class("id,submitted,status\n13,2026-10-07 10:00,Extension granted until: 9 October 2026\n",
               due_at_noon);
    EXPECT_THAT(penalties(), ::testing::StartsWith("0 "));
}

TEST_F(ClassLists, ADateAloneGivesAPenaltyOnlyIfItHoldsAllDay) {
    put({{"a/sum.py", ""}});
    const std::string dates =
        "id,submitted\na,2026-10-04\nb,2026-10-05\nc,2026-10-06 UTC\nd,2026-10-20\ne,\n";
    read_class(dates, due_at_noon + "overrides: [{student: e, submitted: 2026-10-05}]");
    EXPECT_EQ(penalties(), "0 ? ? 30 ?");
    read_class(dates, "deadline: 2026-10-05 23:59\nlate_penalty: {percent_per_day: 1}");
    EXPECT_EQ(penalties(), "0 0 1 15 ?");
}

TEST_F(ClassLists, AnExtensionNamesItsStudentOrIsAnError) {
    put({{"0044/sum.py", ""}});
    read_class("id,email,submitted\n0044,,2026-10-06 10:00\n45,dd@example.org,2026-10-06 10:00\n",
               due_at_noon + "extensions: {44: 3 days, dd: 3 days}");
    EXPECT_EQ(penalties(), "0 0");
    EXPECT_THROW(read_class("", due_at_noon + "extensions: {0404: 3 days}"), InputError);
}

TEST_F(ClassLists, TheAutograderExportListsStudentsGivenByName) {
    put({{"a/sum.py", ""}});
    read_class("id,name\na,Cy Dee\nb,Al Bo\n", due_at_noon + "extensions: {Cy Dee: 3 days, b: 3 days}");
    EXPECT_THAT(course::gradescope_autograder(assignment, {}, {}).losses,
                ::testing::ElementsAre(::testing::HasSubstr("the extension for \"Cy Dee\"")));
}

}  // namespace grader::testing
