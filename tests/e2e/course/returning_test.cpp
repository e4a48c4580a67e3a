#include <map>

#include "base/archive.hpp"
#include "grade_fixture.hpp"

namespace grader::testing {

using ::testing::Key;

class Returning : public GradeTest {
protected:
    std::map<std::string, std::string> entries(const std::string& zip) const {
        std::map<std::string, std::string> found;
        read_archive(files.path(zip), {GiB, 100}, [&](const File& file) { found[file.name] = file.content; });
        return found;
    }

    void mark(const std::string& rows, const std::string& settings = "") const {
        files.write("assignment.yaml", "problems: [{package: add, points: 90}]\n" + settings);
        files.write("marks.csv", "student,item,points,comment\n" + rows);
    }
};

TEST_F(Returning, MarksReachEveryOutputAndSurviveRegrading) {
    files.write("roster.csv",
                "Identifier,Full name,Status,Grade,Last modified (submission)\n"
                "Participant 7,Ann Lee,,,2026-10-06 08:00\nParticipant 8,Bo Berg,,,2026-10-05 "
                "08:00\nParticipant 9,Cy Fox,,,-\n");
    files.write("in/Ann Lee_7_assignsubmission_file/a.py", python_sum);
    files.write("in/Bo Berg_8_assignsubmission_file/a.py", python_sum);
    mark("Ann Lee,style,7,Name your <b>variables.\n7,add,-2,No comments.\n7,bonus,5,\n",
         "rubric: {style: 10}\ndeadline: 2026-10-05\nlate_penalty: {percent: 10}\n");
    const std::string marks = files.read("marks.csv");
    for (int run = 0; run < 2; ++run) {
        ASSERT_THAT(grade(".", {"--roster", "roster.csv", "--strict"}), ExitsWith(1));
        EXPECT_THAT(rows(),
                    ElementsAre(AllOf(StartsWith("7,Ann Lee,88,7,90,1,"),
                                      HasSubstr("add -2 (No comments.), bonus +5")),
                                "8,Bo Berg,90,,,,not marked yet: style", "9,Cy Fox,,,,,nothing handed in"));
    }
    EXPECT_EQ(files.read("marks.csv"), marks);
    EXPECT_THAT(
        files.read("out/feedback/7.txt"),
        AllOf(HasSubstr("Total: 90 of 100 points\n  add            88 of 90\n  style           7 of 10\n"
                        "  bonus                +5\n  Late, 10% off       -10\n"),
              HasSubstr("The tests earned 90 of 90 points"), HasSubstr("-2 points: No comments.")));
    for (const char* name : {"feedback/7.html", "index.html", "moodle.csv"})
        EXPECT_THAT(files.read(std::string("out/") + name), HasSubstr("Name your &lt;b&gt;variables."))
            << name;
    EXPECT_THAT(feedback("8"), AllOf(HasSubstr("not marked yet"), Not(HasSubstr("variables"))));
    const json::value ann = results().at("students").at(0);
    EXPECT_EQ(text_of(ann.at("marks").at(1).at("comment")), "No comments.");
    EXPECT_EQ(ann.at("rubric").at(0).at("points").to_number<double>(), 7);
    EXPECT_EQ(ann.at("problems").at(0).at("test_points").to_number<double>(), 90);
    EXPECT_THAT(rows("marks-blank.csv"), Contains("8,Bo Berg,style,,"));
    EXPECT_THAT(entries("out/moodle-feedback.zip"),
                ElementsAre(std::pair("Participant_7_assignsubmission_file_feedback.html",
                                      files.read("out/feedback/7.html")),
                            std::pair("Participant_8_assignsubmission_file_feedback.html",
                                      files.read("out/feedback/8.html"))));

    mark("Anne Lee,,1,\n");
    const Finished refused = grade(".", {"--roster", "roster.csv"});
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, HasSubstr("marks.csv:2: no one student is called \"Anne Lee\""));
}

TEST_F(Returning, AMoodleGroupGetsNothingPersonalAndNoParticipantsNumber) {
    files.write("roster.csv",
                "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann,,Red,\n"
                "Participant 2,Bob,,Red,\nParticipant 3,Cy,,Blue,\n");
    files.write("in/Red_30_assignsubmission_file/a.py", python_sum);
    files.write("in/Blue_1_assignsubmission_file/a.py", python_sum);
    mark("Red,add,-4,Untidy.\nAnn,add,-20,Absent.\n",
         "overrides: [{student: Ann, points: +1, comment: Was ill.}]");
    EXPECT_THAT(grade(".", {"--roster", "roster.csv"}).err,
                HasSubstr("groups whose number is also a participant's: \"Blue\""));
    EXPECT_THAT(rows(), ElementsAre(StartsWith("1,Ann,66,67,"), StartsWith("2,Bob,86,86,"),
                                    StartsWith("3,Cy,90,90,")));
    EXPECT_THAT(
        entries("out/moodle-feedback.zip"),
        ElementsAre(::testing::Pair("Group_30_assignsubmission_file_feedback.html",
                                    AllOf(HasSubstr("86 of 90"), HasSubstr("Untidy."), Not(HasSubstr("Ann")),
                                          Not(HasSubstr("Absent")), Not(HasSubstr("Was ill"))))));
}

TEST_F(Returning, AnonymousParticipantsGetTheirOwn) {
    files.write("roster.csv",
                "Identifier,Status,Grade,Maximum Grade,Grade can be changed\nParticipant "
                "5,,,100,Yes\nParticipant 6,,,100,Yes\n");
    files.write("in/Participant_5_assignsubmission_file/a.py", python_sum);
    files.write("in/Participant_6_assignsubmission_file/a.py", "print(3)");
    ASSERT_THAT(grade("add", {"--roster", "roster.csv"}), ExitsWith(0));
    EXPECT_THAT(entries("out/moodle-feedback.zip").at("Participant_6_assignsubmission_file_feedback.html"),
                HasSubstr("passed 1 of 4"));

    fs::remove_all(files.path("in"));
    files.write("in/anon_a1B2c_41_a.py", python_sum);
    files.write("in/LATE_anon_77777_42_a.py", "print(3)");
    ASSERT_THAT(grade(), ExitsWith(0));
    EXPECT_THAT(entries("out/canvas-feedback.zip"),
                ElementsAre(std::pair("anon_77777_42_feedback.txt", files.read("out/feedback/77777.txt")),
                            std::pair("anon_a1B2c_41_feedback.txt", files.read("out/feedback/a1B2c.txt"))));
    EXPECT_FALSE(fs::exists(files.path("out/moodle-feedback.zip")));
}

TEST_F(Returning, CanvasGetsAFileThatOpensUnderTheUploadsName) {
    files.write(
        "roster.csv",
        "Student,ID,SIS User ID\n\"Lee, Ann\",11,\n\"Berg, Bo\",12,\n\"Fox, Cy\",13,\n\"Roe, Di\",14,\n");
    files.write("in/leeann_LATE_11_501_a.py", python_sum);
    files.write("in/leeann_LATE_11_502_report.pdf", "");
    files.zip("in/bergbo_12_503_work.zip", {{"a.py", python_sum}});
    files.write("in/foxcy_13_504_a.pdf", "");
    files.write("in/teamred_14_505_a.py", python_sum);
    mark("11,,,For Ann.\n14,,,For Di.\n");
    EXPECT_THAT(grade(".", {"--roster", "roster.csv"}).err,
                HasSubstr("no source, text or zip file: \"Fox, Cy\""));
    const auto returned = entries("out/canvas-feedback.zip");
    ASSERT_THAT(returned, ElementsAre(Key("user_11_501_feedback.txt"), Key("user_12_503_feedback.zip"),
                                      Key("user_14_505_feedback.txt")));
    EXPECT_THAT(returned.at("user_11_501_feedback.txt"), HasSubstr("For Ann."));
    // Canvas gives this file to all of Di's group, although the roster does not list the group.
    EXPECT_THAT(returned.at("user_14_505_feedback.txt"), AllOf(HasSubstr("90 of 90"), Not(HasSubstr("Di"))));
    files.write("inner.zip", returned.at("user_12_503_feedback.zip"));
    EXPECT_EQ(entries("inner.zip").at("feedback.html"), files.read("out/feedback/12.html"));
}

}  // namespace grader::testing
