#include <unistd.h>

#include <set>

#include "base/archive.hpp"
#include "base/digest.hpp"
#include "grade_fixture.hpp"
#include "random_assignment.hpp"

namespace grader::testing {

class Gradescope : public GradeTest {
protected:
    /// Lays the zip out as Gradescope does, and runs setup.sh. The original problem is removed first.
    void install(const std::string& subject) {
        exported = grader({"export", subject, "--format", "gradescope", "--output", "autograder.zip"});
        ASSERT_THAT(exported, ExitsWith(0));
        fs::remove_all(files.path("add"));
        read_archive(files.path("autograder.zip"), {GiB, 1000},
                     [&](const File& file) { files.write("autograder/source/" + file.name, file.content); });
        files.write("autograder/run_autograder", files.read("autograder/source/run_autograder"), 0755);
        fs::create_directory(files.path("autograder/results"));
        ASSERT_THAT(in_container("bash source/setup.sh"), ExitsWith(0));
    }

    Finished in_container(const std::string& command) const {
        return shell("cd autograder; " + shell_command(Words{built_program("like-a-container")}) + " " +
                     command);
    }

    json::value hand_in(const std::string& name, const std::string& source) const {
        fs::remove_all(files.path("autograder/submission"));
        files.write("autograder/submission/" + name, source);
        EXPECT_THAT(in_container("./run_autograder"), ExitsWith(0));
        return json::parse(files.read("autograder/results/results.json"));
    }

    /// Returns the path at which the autograder keeps the file with this content.
    std::string path_of(const std::string& content) const {
        return files.path("autograder/source/assignment/problem1/package/" + Digest::of(content).hex());
    }

    Finished exported;
};

TEST_F(Gradescope, GradesAnExerciseWithoutItsSolution) {
    const std::string exercise = GRADER_SOURCE_DIR "/testdata/exercises/duration";
    ASSERT_NO_FATAL_FAILURE(install(exercise));
    EXPECT_THAT(files.read("autograder/source/setup.sh"),
                HasSubstr("need_library python3 python3 pytest python3-pytest"));
    const json::value results =
        hand_in("duration.py", read_file(exercise + "/wrong/keeps-zeros/duration.py"));
    EXPECT_EQ(results.at("score"), 80.0);
    EXPECT_THAT(files.read("autograder/results/results.json"),
                AllOf(HasSubstr("test_basic_hours"), Not(HasSubstr("3605"))));
}

TEST_F(Gradescope, TheAutograderRunsWithoutNamespaces) {
    files.write(
        "hw.yaml",
        "problems: [{package: add, points: 30}]\ndeadline: 2026-01-01T00:00Z\nlate_penalty: {percent: 50}\n"
        "extensions: {ann@example.org: 9 days}\n");
    ASSERT_NO_FATAL_FAILURE(install("hw.yaml"));
    EXPECT_THAT(exported.err, HasSubstr("choose at least 2.0 CPU, 3.0GB RAM"));
    EXPECT_THAT(
        in_container(shell_command(Words{built_program("grader"), "doctor", "--sandbox", "namespaces"})),
        Not(ExitsWith(0)));

    const json::value overflow = hand_in(
        "a.c",
        "#include <stdio.h>\nint main() { int a, b;\nscanf(\"%d%d\", &a, &b);\nprintf(\"%d\", a + b); }");
    EXPECT_EQ(overflow.at("score"), 20.0);
    EXPECT_THAT(each_test(overflow, "status"), ElementsAre("passed", "passed", "passed", "failed"));
    EXPECT_THAT(text_of(overflow),
                AllOf(HasSubstr("a.c, line 4: signed integer overflow"), Not(HasSubstr("195700000"))));

    const std::string answer = path_of("3\n");
    ASSERT_TRUE(fs::exists(answer));
    EXPECT_THAT(text_of(hand_in("a.py", "print(open('" + answer + "').read())")),
                HasSubstr("FileNotFoundError"));
    EXPECT_THAT(text_of(hand_in("a.pdf", "")), HasSubstr("no source file"));

    for (const auto& [user, score] : {std::pair{"ann", 30.0}, {"bob", 15.0}}) {
        files.write(
            "autograder/submission_metadata.json",
            std::string(R"({"created_at": "2026-01-02T14:22:32.365935-07:00", "users": [{"email": ")") +
                user + R"(@example.org"}]})");
        EXPECT_EQ(hand_in("src/a.py", python_sum).at("score"), score);
    }
    // This student was granted an extension on Gradescope itself.
    files.write(
        "autograder/submission_metadata.json",
        R"({"created_at": "2026-01-02T14:22:32.3-07:00", "assignment": {"due_date": "2026-01-01T00:00Z"},
                    "users": [{"email": "cy@example.org", "assignment": {"due_date": "2026-01-03T00:00Z"}}]})");
    EXPECT_EQ(hand_in("src/a.py", python_sum).at("score"), 30.0);
}

TEST_F(Gradescope, TheAutograderScoresAsGradeDoes) {
    constexpr int student_count = 3;
    const RandomAssignment made(files, 1, student_count);
    ASSERT_THAT(grade("hw"), ExitsWith(0));
    const json::value graded = results();
    ASSERT_NO_FATAL_FAILURE(install("hw"));
    EXPECT_THAT(exported.err, Not(HasSubstr("container")));
    fs::remove_all(files.path("hw"));
    std::set<std::string> totals;
    for (const json::value& student : graded.at("students").as_array()) {
        const std::string id = text_of(student.at("id"));
        fs::remove_all(files.path("autograder/submission"));
        fs::rename(files.path("in/" + id), files.path("autograder/submission"));
        ASSERT_THAT(in_container("./run_autograder"), ExitsWith(0));
        const json::value result = json::parse(files.read("autograder/results/results.json"));
        EXPECT_EQ(result.at("score").to_number<double>(), student.at("total").to_number<double>()) << id;
        totals.insert(text_of(student.at("total")));
        // These lines give each problem's and each group's points, and the count of tests that are shown.
        const std::string expected = feedback(id);
        const std::string output = text_of(result.at("output"));
        for (const std::string_view line : split_lines(output))
            EXPECT_THAT(expected, HasSubstr(std::string(line)));
    }
    EXPECT_EQ(totals.size(), student_count);
}

TEST_F(Gradescope, WithoutASandboxAProgramStillCannotReadTheTests) {
    ASSERT_NO_FATAL_FAILURE(install("add"));
    fs::permissions(files.path(), fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
    files.write("autograder/run_autograder",
                replace_all(files.read("autograder/run_autograder"), "sandbox=auto", "sandbox=none"), 0755);
    if (::geteuid() != 0) {
        EXPECT_THAT(in_container("./run_autograder").err, HasSubstr("needs root"));
        return;
    }
    EXPECT_EQ(hand_in("a.py", python_sum).at("score"), 100.0);
    const json::value cheat = hand_in("a.py", "print(open('" + path_of("-1\n") + "').read())");
    EXPECT_EQ(cheat.at("score"), 0.0);
    EXPECT_THAT(text_of(cheat), HasSubstr("PermissionError"));
}

TEST_F(Gradescope, AJudgeErrorLeavesNoScore) {
    files.write("add/output_validator/check.py", "import sys\nsys.exit(42 if sys.stdin.read() else 1)\n");
    ASSERT_NO_FATAL_FAILURE(install("add"));
    EXPECT_EQ(hand_in("a.py", "print(1)").at("score"), 100.0);
    files.write("autograder/submission/a.py", "pass");
    EXPECT_THAT(in_container("./run_autograder"), ExitsWith(3));
    EXPECT_FALSE(fs::exists(files.path("autograder/results/results.json")));
}

}  // namespace grader::testing
