#include "grade_fixture.hpp"

namespace grader::testing {

using Grading = GradeTest;

TEST_F(Grading, TheMadeUpClassFromCanvas) {
    const Finished finished = grader({"grade", example_class, example_class + "/canvas", "--roster",
                                      example_class + "/gradebook.csv", "--output", "out"});
    ASSERT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(files.read("out/grades.csv"), StartsWith("id,name,addup,climb,total,late,note\r\n"));
    EXPECT_THAT(
        rows(),
        ElementsAre(
            R"(101,"Abara, Ada",40,60,100,,)", R"(102,"Berg, Bo",32,45,77,,)",
            R"(103,"Cruz, Carmen",40,0,40,,)",
            R"(104,"Das, Dev",40,45,85,,"addup: graded addup-1.py, the latest upload")",
            AllOf(StartsWith(R"(105,"Ege, Emre",32,45,,,"marked late by Canvas)"), HasSubstr("submitted")),
            R"(106,"Faure, Félix",40,60,100,,)", R"(107,"Иванова, Вера",32,60,92,,)",
            R"(108,"Gal, Gil",0,30,30,,"addup: does not compile; climb: nothing handed in for it; set by hand: Shown on paper.")",
            R"(109,"Hall, Hana",,,,,"no source file, only homework.pdf")",
            StartsWith(R"(110,"Ito, Iko",,,,,broken archive: homework.zip)"),
            R"(111,"Jones, Jo",,60,,,"addup: unclear which file is meant: addup_a.py, addup_b.py")",
            R"(112,"Kim, Kai",40,0,40,,)", R"(113,"Lund, Liv",,,,,nothing handed in)"));
    EXPECT_THAT(files.read("out/canvas.csv"),
                AllOf(HasSubstr("Homework 1 (880)"), HasSubstr("104,004213,s4213,Programming 1,85\r\n"),
                      Not(HasSubstr("\",105,"))));
    EXPECT_THAT(feedback("102"), HasSubstr("addup.c, line 9: signed integer overflow, on hidden test 5"));
    EXPECT_THAT(feedback("102"),
                AllOf(HasSubstr("  >   9 |         total += x;"), HasSubstr("Try a larger type")));
    EXPECT_THAT(feedback("103"), AllOf(HasSubstr("climb.py, line 5: IndexError"),
                                       HasSubstr("Traceback (most recent call last)")));
    EXPECT_THAT(feedback("106"), HasSubstr("Devoir été"));
    EXPECT_THAT(feedback("107"), HasSubstr("<mark>16</mark>"));
    EXPECT_THAT(feedback("108"), HasSubstr("line 5, column 11 has a typographic quote"));
    const json::value problems = results().at("problems");
    EXPECT_EQ(text_of(problems.at(0).at("failure_groups").at(0).at("students")), R"(["102","105"])");
    EXPECT_EQ(text_of(problems.at(1).at("failure_groups").at(0).at("students")), R"(["102","104"])");
    const json::value pair = problems.at(1).at("similar_pairs").at(0);
    EXPECT_EQ(text_of(pair.at("first")) + " " + text_of(pair.at("second")), "101 107");
    EXPECT_THAT(finished.out, HasSubstr("5 without a score"));
}

TEST_F(Grading, TheMadeUpClassFromMoodle) {
    const Words command = {"grade", example_class, example_class + "/moodle.zip", "--output", "out"};
    Words with_roster = command;
    with_roster.insert(with_roster.end(), {"--roster", example_class + "/worksheet.csv", "--strict"});
    ASSERT_THAT(grader(with_roster), ExitsWith(1));
    EXPECT_THAT(rows().at(1), AllOf(StartsWith("72,Félix Faure,40,60,80,2,"),
                                    HasSubstr("2 days late (handed in 2026-10-07 08:30 CEST")));
    EXPECT_THAT(rows("moodle.csv"), Contains(AllOf(HasSubstr("Participant 72"), HasSubstr(",80,"))));
    EXPECT_FALSE(fs::exists(files.path("out/canvas.csv")));

    // Without the roster, the overrides name students who handed in nothing.
    EXPECT_THAT(grader(command), ExitsWith(2));
    const std::string settings = read_file(example_class + "/assignment.yaml");
    files.write("hw/assignment.yaml", settings.substr(0, settings.find("extensions:")));
    fs::copy(example_class + "/problems", files.path("hw/problems"), fs::copy_options::recursive);
    EXPECT_THAT(grader({"grade", "hw", example_class + "/moodle.zip", "--output", "out"}).err,
                HasSubstr("give Moodle's grading worksheet as --roster"));
    EXPECT_THAT(rows(), Contains(StartsWith("72,Félix Faure,40,60,,,")));
    EXPECT_FALSE(fs::exists(files.path("out/moodle.csv")));
}

TEST_F(Grading, EachMemberGetsTheGroupsGradeAndIsNoCopier) {
    files.write("roster.csv",
                "Identifier,Full name,Status,Group,Grade\nParticipant 1,Ann,,Red,\nParticipant "
                "2,Bob,,Red,\nParticipant 3,Cy,,Blue,\n");
    files.write("in/Red_3_assignsubmission_file/a.py",
                python_sum + "exit()\n" + read_file(example_class + "/canvas/abaraada_101_5002_climb.py"));
    files.write("in/Blue_1_assignsubmission_file/a.py", "print(0)");
    ASSERT_THAT(grade("add", {"--roster", "roster.csv"}), ExitsWith(0));
    EXPECT_THAT(rows("moodle.csv"),
                ElementsAre(StartsWith("Participant 1,Ann,100,"), StartsWith("Participant 2,Bob,100,"),
                            StartsWith("Participant 3,Cy,0,")));
    EXPECT_EQ(text_of(results().at("problems").at(0).at("similar_pairs")), "[]");
}

TEST_F(Grading, BlackboardsLastAttemptCountsWithItsTime) {
    files.write("hw.yaml",
                "problems: [add]\ntime_zone: Asia/Tokyo\ndeadline: 2026-10-01\nlate_penalty: "
                "{percent_per_day: 10}\n");
    files.write("in/HW_ann_attempt_2026-10-01-10-00-00_a.py", "print(0)");
    files.write("in/HW_ann_attempt_2026-10-03-00-00-01_a.py", python_sum);
    ASSERT_THAT(grade("hw.yaml"), ExitsWith(0));
    EXPECT_THAT(rows(), ElementsAre(StartsWith("ann,,100,80,2,")));
}

TEST_F(Grading, CanvassRandomNamesStillBuild) {
    files.write(
        "in/doe_1_10_main-0f8fad5b-d9cb-469f-a165-70867728950e.c",
        "#include \"util.h\"\nint main() { long a, b; scanf(\"%ld%ld\", &a, &b); printf(\"%ld\", a + b); }");
    files.write("in/doe_1_11_util-7c9e6679-7425-40de-944b-e07fc1f90ae7.h", "#include <stdio.h>\n");
    ASSERT_THAT(grade(), ExitsWith(0));
    EXPECT_THAT(rows(), ElementsAre("1,doe,100,100,,"));
}

TEST_F(Grading, AChoiceInDoubtCountsOnlyWithFullPointsAndAnOutgrownTotalIsFlagged) {
    const std::string wrong = "print(input())";
    files.write("hw.yaml", "problems: [add]\noverrides: [{student: cy, points: 80, comment: Shown.}]\n");
    files.write("in/ann/add.py", python_sum);
    files.write("in/ann/mine.py", wrong);
    files.write("in/bob/add.py", wrong);
    files.write("in/bob/mine.py", python_sum);
    files.write("in/cy/add.py", python_sum);
    EXPECT_THAT(grade("hw.yaml").err,
                HasSubstr("hw.yaml:2: this override sets 80 points, but the hand-in earns 100"));
    EXPECT_THAT(rows(), ElementsAre(StartsWith("ann,ann,100,100,"),
                                    "bob,bob,,,,\"unclear which file is meant: add.py, mine.py\"",
                                    AllOf(StartsWith("cy,cy,100,80,"), HasSubstr("the problems earn 100"))));
}

TEST_F(Grading, AMissingLanguageOrAJudgeErrorIsNeverAZero) {
    files.write("config/grader/languages/rust.yaml", "tool: no-such-compiler\n");
    environment["XDG_CONFIG_HOME"] = files.path("config");
    files.write("in/ann.py", python_sum);
    files.write("in/bob.rs", "fn main() {}");
    files.write("in/cy.py", "print('crash')");
    files.write(
        "check.py",
        "import sys\nif 'crash' in sys.stdin.read(): sys.exit(open(sys.argv[1]).read())\nsys.exit(42)\n");
    const Finished finished = grade("add", {"--checker", "check.py", "-q"});
    EXPECT_THAT(finished, ExitsWith(3));
    EXPECT_THAT(finished.err,
                AllOf(HasSubstr("NOT GRADED: 1 student (bob)"), HasSubstr("NOT GRADED: 1 student (cy)")));
    EXPECT_THAT(rows(), ElementsAre("ann,ann,100,100,,", StartsWith("bob,bob,,,,\"Rust is not installed"),
                                    StartsWith("cy,cy,,,,\"judge error")));
    EXPECT_THAT(feedback("cy"), AllOf(HasSubstr("no fault of yours"), Not(HasSubstr("checker"))));

    files.write("check.py", "import sys\nsys.exit(43)\n");
    grade("add", {"--checker", "check.py"});
    EXPECT_THAT(rows(), Contains("cy,cy,0,0,,"));
}

TEST_F(Grading, APackageThatScoresItselfIsScaledToItsPoints) {
    files.write("add/problem.yaml",
                "problem_format_version: 2025-09\nname: Add\ntype: scoring\nlimits: {time_limit: 2}\n");
    fs::remove_all(files.path("add/data/secret"));
    for (const auto& [group, score] : {std::pair{"a", "20"}, {"b", "80"}})
        files.write(std::string("add/data/secret/") + group + "/test_group.yaml",
                    std::string("max_score: ") + score);
    add_test("secret/a/1", "2 2", "4");
    add_test("secret/b/1", "3 3", "6");
    files.write("in/ann.py", "print(4)");
    ASSERT_THAT(grade(), ExitsWith(0));
    EXPECT_THAT(rows(), ElementsAre("ann,ann,20,20,,"));
    EXPECT_THAT(feedback("ann"), HasSubstr("Group 2 scores 0 of 80, since all of its tests must pass."));
    files.write("assignment.yaml", "problems: [{package: add, points: 5}]");
    ASSERT_THAT(grade("."), ExitsWith(0));
    EXPECT_THAT(rows(), ElementsAre("ann,ann,1,1,,"));
}

TEST_F(Grading, CommitsAndFileTimesCountOnlyWhereTheAssignmentAsksForThem) {
    const auto rows_with = [&](const std::string& source, const std::string& hand_ins = "in") {
        files.write("hw.yaml",
                    "problems: [add]\ndeadline: 2020-01-01T12:00Z\nlate_penalty: {percent_per_day: 10}\n"
                    "overrides: [{student: cy, submitted: 2020-01-04T11:00Z}]\n" +
                        source);
        EXPECT_THAT(grader({"grade", "hw.yaml", hand_ins, "--output", "out"}), ExitsWith(0));
        return rows();
    };
    for (const char* name : {"ann", "bob", "cy"})
        files.write(std::string("in/") + name + "/a.py", python_sum);
    ASSERT_THAT(shell(R"(touch -d 2020-01-02T13:00Z in/*/a.py; cd in/bob; git init -q; touch README.md
        commit() { git add "$1"; GIT_COMMITTER_DATE=$2 git -c user.name=x -c user.email=x commit -qm x; }
        commit a.py 2020-01-01T12:30Z; commit README.md 2020-01-09T12:30Z
        git gc -q; echo '[broken' >> .git/config; cd ../..; tar czf in.tgz in)"),
                ExitsWith(0));
    const auto by_override = StartsWith("cy,cy,100,70,3,");
    EXPECT_THAT(rows_with(""), ElementsAre(AllOf(StartsWith("ann,ann,100,,,"), HasSubstr("hand_in_time")),
                                           StartsWith("bob,bob,100,,,"), by_override));
    EXPECT_THAT(rows_with("hand_in_time: files"),
                ElementsAre(StartsWith("ann,ann,100,80,2,"), StartsWith("bob,bob,100,80,2,"), by_override));
    for (const char* hand_ins : {"in", "in.tgz"})
        EXPECT_THAT(rows_with("hand_in_time: commit", hand_ins),
                    ElementsAre(StartsWith("ann,ann,100,,,"), StartsWith("bob,bob,100,90,1,"), by_override));
    files.write("in/bob/a.py", replace_all(python_sum, "\n", "\r\n"));
    EXPECT_THAT(rows_with("hand_in_time: commit").at(1), StartsWith("bob,bob,100,90,1,"));
    const auto is_open_for = [](const std::string& name) {
        return AllOf(StartsWith("bob,bob,100,,,"),
                     HasSubstr(name + " has changes that were never committed"));
    };
    files.write("in/bob/a.py", "import extra\n" + python_sum);
    files.write("in/bob/extra.py", "unused = 1\n");
    EXPECT_THAT(rows_with("hand_in_time: commit").at(1), is_open_for("a.py"));
    ASSERT_THAT(shell("cd in/bob; rm .git/config; git -c user.name=x -c user.email=x commit -qam x"),
                ExitsWith(0));
    EXPECT_THAT(rows_with("hand_in_time: commit").at(1), is_open_for("extra.py"));
    ASSERT_THAT(shell("cd in/bob; git reset -q --hard HEAD~"), ExitsWith(0));
    ASSERT_THAT(shell("cd in; mv bob whole; git clone -q --no-local --depth 1 whole bob; "
                      "rm -rf whole"),
                ExitsWith(0));
    EXPECT_THAT(rows_with("hand_in_time: commit").at(1),
                AllOf(StartsWith("bob,bob,100,,,"), HasSubstr("git fetch --unshallow")));
}

TEST_F(Grading, CanvasGetsNoIdsThatTheRosterContradicts) {
    files.write("in/doejane_20261005_1915_add.py", python_sum);
    files.write("roster.csv", "id,name\n1,Jane Doe\n");
    EXPECT_THAT(grade("add", {"--roster", "roster.csv"}).err, HasSubstr("canvas.csv is not written"));
    EXPECT_FALSE(fs::exists(files.path("out/canvas.csv")));
}

TEST_F(Grading, ARosterAddsThoseWhoHandedInNothingAndDropsNobody) {
    files.write(
        "roster.csv",
        as_utf16(
            "Class list;;\r\n\r\nStudent ID;Name;E-mail\r\n007;Ann Lee;ann@example.org\r\n008;Bob Ray;\r\n"));
    files.write("in/ann.py", python_sum);
    files.write("in/ann-zed.py", python_sum);
    ASSERT_THAT(grade("add", {"--roster", "roster.csv"}), ExitsWith(0));
    EXPECT_THAT(rows(), ElementsAre("007,Ann Lee,100,100,,", "008,Bob Ray,,,,nothing handed in",
                                    "ann-zed,ann-zed,100,100,,not on the roster"));
    EXPECT_THAT(feedback("008"), HasSubstr("nothing handed in"));

    files.write("hw.yaml", "problems: [add]\noverrides:\n- {student: 0077, points: 1, comment: x}\n");
    const Finished mistyped = grade("hw.yaml", {"--roster", "roster.csv"});
    EXPECT_THAT(mistyped, ExitsWith(2));
    EXPECT_THAT(mistyped.err,
                HasSubstr("hw.yaml:3: no one student is called \"0077\"; did you mean \"007\"?"));
}

TEST_F(Grading, ANewAssignmentWorksAsItIs) {
    fs::create_directory(files.path("hw"));
    fs::rename(files.path("add"), files.path("hw/add"));
    ASSERT_THAT(grader({"new", "assignment", "hw"}), ExitsWith(0));
    EXPECT_THAT(grader({"new", "assignment", "hw"}), ExitsWith(2));
    files.write("in/ann.py", python_sum);
    const Finished finished = grade("hw", {"--json"});
    ASSERT_THAT(finished, ExitsWith(0));
    EXPECT_EQ(finished.json(), results());
    EXPECT_THAT(rows(), ElementsAre("ann,ann,100,100,,"));
    ASSERT_THAT(grader({"new", "assignment", "fresh"}), ExitsWith(0));
    EXPECT_TRUE(fs::exists(files.path("fresh/problem1/problem.yaml")));
}

TEST_F(Grading, SimilarDiscountsStarterCodeAndKnowsEarlierYears) {
    const std::string original = read_file(example_class + "/canvas/abaraada_101_5002_climb.py");
    files.write("in/ann.py", original);
    files.write("in/bob.py", python_sum);
    files.write("old/cy.py", replace_all(original, "heights", "h"));
    EXPECT_THAT(grader({"similar", "in"}), ExitsWith(0));
    const Finished finished = grader({"similar", "in", "--earlier", "old", "--json", "--html", "pairs.html"});
    ASSERT_THAT(finished, ExitsWith(1));
    EXPECT_EQ(text_of(finished.json().at("pairs").at(0).at("second")), "old/cy");
    EXPECT_THAT(files.read("pairs.html"), HasSubstr("pair-1-1"));
    EXPECT_THAT(grader({"similar", "in", "--earlier", "old", "--base", "old/cy.py"}), ExitsWith(0));
}

}  // namespace grader::testing
