#include "course/roster/gradebook.hpp"

#include "class_list.hpp"

namespace grader::testing {

using Gradebooks = ClassList;

TEST_F(Gradebooks, CanvasNeedsNoRoster) {
    const course::Roster other = roster_of(moodle_worksheet);
    const course::Gradebook book{
        "Sum",
        100,
        {{"501", "=doe", nullptr, Rational(5) / 2}, {"502", "roe"}, {"", "Jane", &other.people[0], 1}}};
    EXPECT_EQ(course::canvas_import(book, &other, warnings),
              "Student,ID,Section,Sum\r\nPoints Possible,,,100\r\n'=doe,501,,2.5\r\n");
    EXPECT_THAT(warned(), HasSubstr("is not known: \"Jane\""));
}

TEST_F(Gradebooks, CanvasGetsItsOwnColumnAndNoOther) {
    const course::Roster roster = roster_of(canvas_export);
    const course::Gradebook book{"sum", 50, {{"", "Jane", &roster.people[0], 0}, {"502", "Jörg"}}};
    EXPECT_EQ(course::canvas_import(book, &roster, warnings),
              "Student,ID,SIS User ID,SIS Login ID,Section,Sum (12)\r\nPoints Possible,,,,,100\r\n"
              "\"Doe, Jane\",501,0042,jdoe,Lab A,0\r\n");
    EXPECT_THAT(warned(), HasSubstr("worth 100 in Canvas, but the grades are out of 50"));
    EXPECT_EQ(course::canvas_import({"New", {}, {}}, &roster, warnings),
              "Student,ID,SIS User ID,SIS Login ID,Section,New\r\n");
    EXPECT_THAT(warned(), HasSubstr("no assignment here is called \"New\""));
}

TEST_F(Gradebooks, PointsThatCannotBeComparedAreNamed) {
    const course::Roster roster = roster_of("Student,ID,Sum (12)\nPoints Possible,,１００\nJane,501,\n");
    EXPECT_EQ(course::canvas_import({"Sum", 50, {}}, &roster, warnings), "Student,ID,Section,Sum (12)\r\n");
    EXPECT_THAT(warned(), HasSubstr("points in Canvas are \"１００\", which is not a number"));
}

TEST_F(Gradebooks, MoodleNeedsNoRoster) {
    const course::Gradebook book{
        "Sum", 100, {{"71", "Jane Doe", nullptr, 80, "-1 <b>\na&b"}, {"72", "Rick Roe"}}};
    EXPECT_EQ(
        course::moodle_import(book, nullptr, warnings),
        "Identifier,Full name,Grade,Last modified (grade),Feedback comments\r\n"
        "Participant 71,Jane Doe,80,,\"<p>-1 &lt;b&gt;<br>a&amp;b</p>\"\r\nParticipant 72,Rick Roe,,,\r\n");
    EXPECT_EQ(warned(), "");
}

TEST_F(Gradebooks, MoodleKeepsItsTimesAndComments) {
    const course::Roster roster = roster_of(moodle_worksheet);
    const course::Gradebook book{"Sum", 100, {{"71", "", nullptr, 1, "Good"}, {"72", "", nullptr, 2}}};
    EXPECT_THAT(
        course::moodle_import(book, &roster, warnings),
        HasSubstr("\nParticipant 72,Rick Roe,rr@example.edu,2,\"Tuesday, 6 October 2026, 9:00 AM\",Hi\r\n"));
    EXPECT_EQ(warned(), "");
}

TEST_F(Gradebooks, MoodleGetsItsOwnLanguage) {
    const course::Roster roster = roster_of(german_worksheet);
    const course::Gradebook book{
        "Sum", 10, {{"71", "Jörg", &roster.people[0], 80}, {"9", "Neu", nullptr, 3}}};
    EXPECT_EQ(course::moodle_import(book, &roster, warnings),
              "ID,Vollständiger Name,E-Mail-Adresse,Bewertung,Zuletzt geändert (Bewertung)\r\n"
              "Teilnehmer/in71,Jörg Müller,jm@example.edu,80,\r\nTeilnehmer/in9,Neu,,3,\r\n");
    EXPECT_THAT(warned(), AllOf(HasSubstr("worth 20 in Moodle"), HasSubstr("it will skip: \"Jörg\";")));
}

TEST_F(Gradebooks, AreNotWrittenWhereTheyWouldGiveWrongGrades) {
    const course::Gradebook book{"Sum", 200, {{"71", "Jörg", nullptr, 15}}};
    const course::Roster canvas = roster_of(canvas_export);
    const course::Roster moodle = roster_of(german_worksheet);
    const course::Roster twice = roster_of("Student,ID,SIS Login ID,Sum (1),Sum (2)\nJane,501,j,,\n");
    EXPECT_EQ(course::canvas_import(book, &canvas, warnings) +
                  course::moodle_import(book, &moodle, warnings) +
                  course::canvas_import(book, &twice, warnings),
              "");
    EXPECT_THAT(warned(),
                AllOf(HasSubstr("out of 200, so no file"), HasSubstr("called \"Sum\", so no file")));
    EXPECT_EQ(course::canvas_import({"Sum", 50, book.rows, false}, &canvas, warnings), "");
    EXPECT_THAT(warned(), HasSubstr("out of 50, so no file"));
}

TEST_F(Gradebooks, LeaveOutTwoGradesForOnePerson) {
    const course::Gradebook book{"Sum", {}, {{"1", "a", nullptr, 1}, {"1", "b", nullptr, 2}}};
    EXPECT_EQ(course::canvas_import(book, nullptr, warnings), "Student,ID,Section,Sum\r\n");
    EXPECT_THAT(warned(), HasSubstr("the same person: \"a\", \"b\""));
}

}  // namespace grader::testing
