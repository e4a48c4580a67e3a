// This file tests whose work a hand-in is, and which deadline and overrides apply to that student.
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

    /// Returns each student's penalty in percent, or "?" if it is not known.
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

TEST_F(ClassLists, SectionsAreRefused) {
    const auto refusal = [&](const Contents& contents, const std::string& list) {
        fs::remove_all(files.path("in"));
        put(contents);
        return refusal_of([&] { read_class(list); });
    };
    const std::string list = "id\nann\nbob\ncy\ndi\n";
    const auto names_section = HasSubstr("seems to hold the work of several students, such as \"ann");
    EXPECT_THAT(refusal({{"A/ann/sum.py", ""}, {"B/cy/sum.py", ""}}, list), names_section);
    EXPECT_THAT(refusal({{"A.zip", zipped({{"ann.py", "1"}})}, {"B.zip", zipped({{"cy.py", "1"}})}}, list),
                names_section);
    for (const Contents& sections : std::vector<Contents>{
             {{"A.zip", zipped({{"ann/a.py", "1"}, {"bob/a.py", "1"}})},
              {"B.zip", zipped({{"B/cy/a.py", "1"}, {"B/di/a.py", "1"}})},
              {"ed.py", "1"}},
             {{"A/ann/a.py", "1"}, {"A/bob/a.py", "1"}, {"B/cy/a.py", "1"}, {"B/di/a.py", "1"}}}) {
        EXPECT_THAT(refusal(sections, list), names_section);
        EXPECT_THAT(refusal(sections, ""), names_section);
    }
    const std::string project = zipped({{"client/a.py", "1"}, {"server/a.py", "1"}});
    EXPECT_EQ(refusal({{"ann.zip", project}, {"bob.zip", project}}, ""), "");
    EXPECT_EQ(refusal({{"ann/x.py", "1"}, {"ann/y.py", "1"}, {"bob/u.py", "1"}, {"bob/v.py", "1"}}, ""), "");
}

TEST_F(ClassLists, LooseFilesThatMayBelongTogetherAreInDoubt) {
    const auto in_doubt = [&](const Contents& contents, const std::string& list = "") {
        fs::remove_all(files.path("in"));
        put(contents);
        put({{"bob.py", "# I talked to jane.\nprint(1)"}});
        read_class(list);
        Words ids;
        for (const course::Student& student : students) {
            if (student.hand_in.may_have_more) ids.push_back(student.id);
        }
        return join(ids, " ");
    };
    EXPECT_EQ(in_doubt({{"jane.py", "1"}, {"jane_helper.py", "1"}}), "jane jane_helper");
    EXPECT_EQ(in_doubt({{"jane/a.py", "1"}, {"Jane-notes.txt", "1"}}), "jane Jane-notes");
    EXPECT_EQ(in_doubt({{"jane.py", "import util"}, {"util.py", "1"}}), "jane util");
    EXPECT_EQ(in_doubt({{"jane.c", "#include \"util.h\""}, {"util.h", ""}, {"util.c", ""}}), "jane util");
    EXPECT_EQ(in_doubt({{"Jane.java", "class Jane { Util u; }"}, {"Util.java", "class Util {}"}}),
              "Jane Util");
    EXPECT_EQ(in_doubt({{"jane.py", "open('words.txt')"}, {"words.txt", ""}}), "jane words");
    EXPECT_EQ(in_doubt({{"jane.py", "1"}, {"jane_lee.py", "1"}}, "id\njane\njane_lee\n"), "");
}

TEST_F(ClassLists, MoodlesDueDateCountsInAnyLanguage) {
    put({{"Wei Li_13_assignsubmission_file/sum.py", ""}});
    const auto sheet = [](const std::string& headings, const std::string& first, const std::string& second) {
        const std::string rest = ",,\"100,00\",Ja,\"Mittwoch, 7. Oktober 2026, 02:00\",-\n";
        return "ID,Name,Status," + headings +
               ",Bewertung,Bestwertung,Änderbar,Zeit (Abgabe),Zeit (Bewertung)\n" +
               "Teilnehmer/in13,Wei Li,Abgegeben," + first + rest + "Teilnehmer/in15,Cy Do,Abgegeben," +
               second + rest;
    };
    const std::string monday = "\"Montag, 5. Oktober 2026, 12:00\"";
    const std::string friday = "\"Freitag, 9. Oktober 2026, 23:59\"";
    read_class(sheet("Beginn,Fällig,Ende", "," + friday + ",", "," + monday + ","), due_at_noon);
    EXPECT_EQ(penalties(), "0 20");
    read_class(sheet("Beginn,Fällig,Ende,Gruppe", monday + "," + friday + "," + friday + ",Rot",
                     monday + "," + monday + "," + friday + ",Blau"),
               due_at_noon);
    EXPECT_EQ(penalties(), "0 20");
    // A cut-off date is no extension.
    read_class(sheet("Beginn,Fällig,Ende", ",," + friday, ",,"), due_at_noon);
    EXPECT_EQ(penalties(), "20 20");
    EXPECT_THAT(refusal_of([&] { read_class(sheet("Ende", friday, friday), due_at_noon); }),
                HasSubstr("cannot tell whether the column \"Ende\" holds due dates"));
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

TEST_F(ClassLists, TimesWithoutAZoneNeedTheTimeZoneIfTheDeadlineHasItsOwn) {
    put({{"a/sum.py", ""}});
    const auto refusal = [&](const std::string& submitted) {
        read_class("id,submitted\na," + submitted + "\n");
        // No place has this offset, so it differs from that of any machine.
        files.write("hw.yaml", "problems: [sum]\ndeadline: 2026-10-05 12:00 +02:10");
        assignment = course::load_assignment(files.path("hw.yaml"));
        course::apply_assignment(students, assignment, &roster, true, warnings);
        return refusal_of([&] { warnings.throw_if_errors(); });
    };
    EXPECT_EQ(refusal("2026-10-05 11:00Z"), "");
    EXPECT_THAT(refusal("2026-10-05 11:00"), HasSubstr("add the platform's zone"));
}

TEST_F(ClassLists, AnExtensionNamesItsStudentOrIsAnError) {
    put({{"0044/sum.py", ""}});
    read_class("id,email,submitted\n0044,,2026-10-06 10:00\n45,dd@example.org,2026-10-06 10:00\n",
               due_at_noon + "extensions: {44: 3 days, dd: 3 days}");
    EXPECT_EQ(penalties(), "0 0");
    EXPECT_THROW(read_class("", due_at_noon + "extensions: {0404: 3 days}"), InputError);
}

TEST_F(ClassLists, TheAutograderExportListsStudentsWithoutAnAddress) {
    put({{"a/sum.py", ""}});
    read_class("id,name,email\n1,Cy Dee,\n2,Kim,\n3,Al Bo,al@example.org\n",
               due_at_noon + "extensions: {Kim: 3 days, al@example.org: 3 days}\n" +
                   "overrides: [{student: 1, comment: Shown.}]");
    EXPECT_THAT(course::gradescope_autograder(assignment, {}, {}, {}).losses,
                ElementsAre(HasSubstr("the extension for \"Kim\""), HasSubstr("the override for \"1\"")));
}

}  // namespace grader::testing
