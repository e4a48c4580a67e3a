#include "course/marks/marks.hpp"

#include "class_fixture.hpp"

namespace grader::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The class has two students called Ann Lee, and a group. Each program earns 30 of the 40 points for "sum".
class Marks : public ClassTest {
protected:
    Marks() {
        put({{"0042.py", ""}, {"43.py", ""}, {"team-red/a.py", ""}});
        files.write("hw/sum/1.in", "");
        files.write("roster.csv",
                    "id,name,group\n0042,Ann Lee,\n43,Ann Lee,\n44,Bo Berg,Team Red\n45,Cy Fox,Team "
                    "Red\n46,Di Roe,\n");
        roster = course::read_roster(files.path("roster.csv"), warnings);
    }

    void read(const std::string& sheet, const std::string& settings = "") {
        files.write("hw/marks.csv", sheet);
        assignment = course::load_assignment(
            files.write("hw/assignment.yaml", "problems: [{package: sum, points: 40}]\n" + settings));
        warnings = {};
        students = course::list_students(find().all, &roster, warnings);
        course::apply_assignment(students, assignment, &roster, true, warnings);
        course::apply_marks(students, course::read_marks(assignment, warnings), assignment, &roster,
                            warnings);
        warnings.throw_if_errors();
    }

    std::string refusal(const std::string& sheet) {
        try {
            read(sheet, "rubric: {style: 10}");
        } catch (const InputError& error) {
            return to_string(error.diagnostics().front());
        }
        return "accepted";
    }

    /// Returns each student's total, or "-".
    Words totals(const Rational& late_percent = 0) {
        Words all;
        for (const course::Student& student : students) {
            course::StudentResult result{.tasks = {{.points = 30}}, .lateness = {.percent = late_percent}};
            if (student.hand_in.claim.id.empty()) result.tasks = {{course::GradingStatus::nothing_handed_in}};
            course::add_up(result, student, assignment);
            course::warn_of_odd_marks(student, result, assignment, warnings);
            all.push_back(result.total ? result.total->to_string() : "-");
        }
        return all;
    }

    const std::string header = "student,item,points,comment\n";
    course::Roster roster;
    course::Assignment assignment;
    std::vector<course::Student> students;
};

TEST_F(Marks, AddToAProblemOrToTheTotalBeforeTheLatePenalty) {
    read(header +
         "42,SUM,-2,Long lines.\n42,bonus,+4,\n43,sum,-99,\n43,,,Well done.\nTeam Red,,2,\nCy Fox,,-1,\n");
    EXPECT_THAT(totals(), ElementsAre("32", "0", "32", "31", "-"));
    EXPECT_THAT(totals(50), ElementsAre("16", "0", "16", "15.5", "-"));
    read(header + "46,,,Come and see me.\n");
    EXPECT_EQ(totals().back(), "-");
    read(header + "46,sum,20,Shown on paper.\n");
    EXPECT_EQ(totals().back(), "20");
    EXPECT_TRUE(warnings.all().empty());
}

TEST_F(Marks, ARubricRaisesTheMaximumAndTheTotalWaitsForIt) {
    read(header + "42,style,0,\n43,style,,Later.\nteam red,style,8,\n45,style,-1.5,\n",
         "rubric: {style: 10}");
    EXPECT_EQ(assignment.worth(), Rational(50));
    EXPECT_THAT(totals(), ElementsAre("30", "-", "38", "36.5", "-"));
}

TEST_F(Marks, AnOverrideHasTheLastWord) {
    read(header + "42,sum,-5,\n44,style,5,\n45,style,5,\n",
         "rubric: {style: 10}\noverrides:\n- {student: 42, problem: sum, points: 35, comment: c}\n"
         "- {student: 43, points: 50, comment: c}\n- {student: 44, points: +1, comment: c}\n");
    EXPECT_THAT(totals(50), ElementsAre("-", "50", "18.5", "17.5", "-"));
    EXPECT_THAT(to_string(warnings.all().at(0)), HasSubstr("marks.csv:2: these points do not count"));
}

TEST_F(Marks, AreReadAsSpreadsheetsSaveThem) {
    for (const char* sheet :
         {"\xEF\xBB\xBFStudent;Item;Points;Comment\r\n=\"0042\";Style;7,5;\"Schön, aber\r\nlang\"\r\n;;;\r\n",
          "sep=;\nstudent;item;points;comment\n42;style;7,50;\"Sch\xF6n, aber\nlang\"",
          "Homework 1\n\ncomments\tname\tpoints\tstudent\titem\tby\n\"Schön, aber\nlang\"\tAnn Lee\t 7.5 "
          "\t42.0\tstyle\tme\n"
          "\tNobody\t\t99\tstyle\n"}) {
        read(sheet, "rubric: {style: 10}");
        ASSERT_EQ(students.at(0).marks.size(), 1) << sheet;
        EXPECT_EQ(students.at(0).marks.at(0).comment, "Schön, aber\nlang");
        EXPECT_EQ(totals().at(0), "37.5");
    }
    read(header + "42,Sum.,\u2212\uFF12,\n");
    EXPECT_EQ(students.at(0).marks.at(0).item, "sum");
    EXPECT_EQ(totals().at(0), "28");
}

TEST_F(Marks, ADoubtfulRowIsRefusedWithItsLineAndTheFix) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"Ann Lee,style,1,",
         R"(:2: no one student is called "Ann Lee"; give the id of the one you mean: "0042" or "43")"},
        {"\n99,style,1,", R"(:3: no one student is called "99")"},
        {",style,1,", ":2: this mark is for nobody"},
        {"42,style,8/10,", R"(:2: the points "8/10" are not a number)"},
        {"42,style,7,5", R"(:2: "7,5" may be one number)"},
        {"42,style,7,5,Good.", ":2: this row has 5 cells"},
        {"42,,\"1,250\",", "or be in thousands"},
        {"42,style,11,", "comes to 11 points, which is not from 0 to 10"},
        {"42,style,-2,", "since the item starts at 0"},
        {"Team Red,style,4,\n44,style,5,", ":3: line 2 already gives points"},
        {"42,sum,-1,x\n0042,sum,-1,x", ":3: this row repeats line 2"},
        {"42,total,40,", "cannot set the total"},
        {"42,sum,-1,#NAME?", "for a formula"},
        {"42,sum,-1,\"Oh\n43,sum,-1,", ":2: a quote opens"}};
    for (const auto& [rows, message] : cases) EXPECT_THAT(refusal(header + rows), HasSubstr(message));
    EXPECT_THAT(refusal("student,item,pionts,comment\n"),
                HasSubstr(R"(:1: the header has no column "points")"));
    EXPECT_THAT(refusal("42,style,1,\n"), HasSubstr("there is no header"));
    EXPECT_THAT(refusal("42,style,1,\n" + header), HasSubstr(":1: this row is above the header"));
    EXPECT_THAT(refusal("student,name,item,points,comment\n42,Cy Fox,style,1,\n"),
                HasSubstr("but the row has the name"));
}

TEST_F(Marks, TheBlankSheetCanBeFilledIn) {
    read("", "rubric: {style: 10}");
    const std::string blank = course::blank_marks_csv(students, assignment);
    read(blank, "rubric: {style: 10}");
    EXPECT_THAT(totals(), ElementsAre("-", "-", "-", "-", "-"));
    read(replace_all(blank, "style,,", "style,3,"), "rubric: {style: 10}");
    EXPECT_THAT(totals(), ElementsAre("33", "33", "33", "33", "3"));
}

TEST_F(Marks, AFileUnderAnotherNameIsPointedOut) {
    files.write("hw/marks.csv", header + "42,,1,\n");
    const course::Assignment other =
        course::load_assignment(files.write("hw/second.yaml", "problems: [sum]"));
    EXPECT_TRUE(course::read_marks(other, warnings).empty());
    EXPECT_THAT(to_string(warnings.all().at(0)), HasSubstr("second.marks.csv"));
}

}  // namespace grader::testing
