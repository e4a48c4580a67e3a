// These tests check what the whole `grader` command keeps from a submission, at each isolation level.
#include <unistd.h>

#include "grader_fixture.hpp"

namespace grader::testing {

class Confinement : public GraderTest, public ::testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        const Finished trial = grader({"exec", "true", "--sandbox", GetParam()});
        if (is_refused_by_kernel(trial.err)) GTEST_SKIP() << trial.err;
        ASSERT_THAT(trial, ExitsWith(0));
        use_empty_cache();
    }

    /// Opens everything to everyone, so that only the sandbox stands in the way.
    void open_all_files() const {
        fs::permissions(files.path(), fs::perms::all);
        for (const fs::path& path : fs::recursive_directory_iterator(files.path()))
            fs::permissions(path, fs::perms::all);
    }

    static std::string reader_of(const std::string& path) {
        return c_sum("if (fopen(\"" + path + "\", \"r\")) return 1;");
    }
};

INSTANTIATE_TEST_SUITE_P(, Confinement, ::testing::Values("namespaces", "landlock"),
                         [](const auto& level) { return std::string(level.param); });

TEST_P(Confinement, HidesTheAnswersThePackageTheCacheTheHomeAndOtherSubmissions) {
    files.write("sum/problem.yaml", "name: Sum\n");
    files.write("home/diary", "");
    files.write("cache/entry", "");
    open_all_files();
    for (const char* secret :
         {"sum/1.ans", "sum/problem.yaml", "cache/entry", "home/diary", "submissions/sum.c"}) {
        EXPECT_EQ(verdict_of("a.c", reader_of(files.path(secret)), {"--sandbox", GetParam()}), "AC")
            << secret;
        EXPECT_THAT(verdict_of_path("sum", "a.c", {"--sandbox", "none"}), StartsWith("RTE")) << secret;
    }
}

using WithoutIsolation = GraderTest;

TEST_F(WithoutIsolation, AProgramMayRemoveFilesWhileItsFolderIsMeasured) {
    const std::string churn = R"(import os, shutil, time
end = time.time() + 0.3
while time.time() < end:
    for number in range(20):
        os.makedirs(f"d/{number}")
        open(f"d/{number}/f", "w").close()
    shutil.rmtree("d")
print(sum(map(int, input().split())))
)";
    EXPECT_EQ(verdict_of("a.py", churn, {"--sandbox", "none"}), "AC");
}

TEST_P(Confinement, HidesThemEvenInsideAFolderThatProgramsMayRead) {
    files.write("home/.config/grader/languages/c.yaml", "expose: ['" + files.path().string() + "']\n");
    files.write("home/diary", "");
    files.write("cache/entry", "");
    files.write("elsewhere/linked.ans", "3\n");
    fs::remove(files.path("sum/1.ans"));
    fs::create_symlink("../elsewhere/linked.ans", files.path("sum/1.ans"));
    open_all_files();
    const Words level = {"--sandbox", GetParam()};
    EXPECT_THAT(verdict_of("a.c", reader_of(files.path("submissions/sum.c")), level), StartsWith("RTE"));
    for (const char* secret : {"sum/2.ans", "cache/entry", "home/diary", "elsewhere/linked.ans"}) {
        const std::string source = c_sum(
            "FILE* f = fopen(\"" + files.path(secret).string() + "\", \"r\"); if (f && (fgetc(f) != EOF || " +
            (std::string(secret).ends_with("linked.ans") ? "0" : "1") + ")) return 1;");
        EXPECT_EQ(verdict_of("a.c", source, level), "AC") << secret;
    }
}

TEST_P(Confinement, HidesTheEnvironment) {
    environment["COURSE_TOKEN"] = "secret";
    EXPECT_EQ(
        verdict_of("a.c", c_sum("if (getenv(\"COURSE_TOKEN\") || getenv(\"GRADER_CACHE_DIR\")) return 1;"),
                   {"--sandbox", GetParam()}),
        "AC");
}

TEST_P(Confinement, IncludingTheAnswerIsACompileErrorThatShowsNoneOfIt) {
    files.write("sum/1.ans", "zebra zebra zebra;\n");
    open_all_files();
    const std::string answer = files.path("sum/1.ans");
    for (const std::string& source :
         {"#include \"" + answer + "\"\n", "#line 1 \"" + answer + "\"\nerror here\n",
          "__asm__(\".include \\\"" + answer + "\\\"\");\nint main(void) {}\n"}) {
        files.write("a.c", source);
        const Finished finished = grader({"judge", "sum", "a.c", "-v", "--sandbox", GetParam()});
        EXPECT_THAT(finished.out, HasSubstr("compile error"));
        EXPECT_THAT(finished.out + finished.err, Not(HasSubstr("zebra")));
        EXPECT_THAT(grader({"judge", "sum", "a.c", "--sandbox", "none"}).out, HasSubstr("zebra"));
    }
}

TEST_P(Confinement, RunsEveryLanguage) {
    const Finished finished =
        grader({"judge", "sum", "submissions/sum.c", "submissions/sum.cpp", "submissions/sum.py",
                "submissions/Sum.java", "--sandbox", GetParam(), "--limits", "watch", "--json"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_EQ(finished.json().at("sandbox"), (json::value{{"isolation", GetParam()}, {"limits", "watch"}}));
}

TEST_P(Confinement, APythonInAPrivateFolderWorksOrIsRefusedWithTheFix) {
    ASSERT_THAT(shell("mkdir -m 700 private; /usr/bin/python3 -m venv --without-pip private/env; "
                      "touch \"$(echo private/env/lib/python3*)/site-packages/mylib.py\"; "
                      "site=$(python3 -m site --user-site); mkdir -p \"$site\"; touch \"$site/mylib.py\""),
                ExitsWith(0));
    const auto expect_works_or_refusal = [&](const std::string& closed) {
        const auto verdict = [&] {
            return verdict_of("a.py", "import mylib\nprint(sum(map(int, input().split())))\n",
                              {"--sandbox", GetParam()});
        };
        fs::permissions(files.path(closed), fs::perms::owner_all);
        if (::geteuid() == 0 && std::string(GetParam()) == "landlock") {
            EXPECT_THAT(verdict(),
                        AllOf(StartsWith("JE"), HasSubstr("chmod o+x " + files.path(closed).string())));
            fs::permissions(files.path(closed), fs::perms::others_exec, fs::perm_options::add);
        }
        EXPECT_EQ(verdict(), "AC") << closed;
    };
    // The system's Python has its library in the user's own site-packages.
    expect_works_or_refusal("home");
    environment["PATH"].insert(0, files.path("private/env/bin:"));
    expect_works_or_refusal("private");
}

TEST_P(Confinement, PythonImportsFromAProjectFolderAndSeesOnlyItsModules) {
    files.write("course/mylib.py", "");
    files.write("course/marks.csv", "");
    ASSERT_THAT(
        shell(
            R"(site=$(python3 -m site --user-site); mkdir -p "$site"; echo "$PWD/course" >"$site/course.pth")"),
        ExitsWith(0));
    EXPECT_EQ(
        verdict_of("a.py",
                   "import mylib, os\nassert os.listdir(os.path.dirname(mylib.__file__)) == ['mylib.py']\n"
                   "print(sum(map(int, input().split())))\n",
                   {"--sandbox", GetParam()}),
        "AC");
}

TEST_P(Confinement, RefusesASubmissionThatIsALinkIntoTheProblemAndJudgesTheRest) {
    files.write("sum/submissions/accepted/sum.c", c_sum(""));
    fs::create_directory(files.path("class"));
    fs::create_symlink("../sum/10.ans", files.path("class/a.c"));
    fs::create_symlink("../sum/submissions/accepted/sum.c", files.path("class/b.c"));
    fs::create_symlink("../sum/submissions/accepted", files.path("class/c"));
    const Finished finished = grader({"judge", "sum", "class/a.c", "class/b.c", "class/c/sum.c",
                                      "submissions/sum.c", "--json", "--sandbox", GetParam()});
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_THAT(finished.out + finished.err, Not(HasSubstr("4000000000")));
    EXPECT_EQ(finished.json().at("problems").at(0).at("diagnostics").as_array().size(), 3);
    EXPECT_EQ(finished.submission().at("name"), "submissions/sum.c");
}

TEST_P(Confinement, LeavesTheProblemOutOfASubmissionThatHoldsIt) {
    files.write("hw/tests/1.in", "1 2\n");
    files.write("hw/tests/1.ans", "3\n");
    files.write("hw/solution.c", reader_of("tests/1.ans"));
    for (const char* problem : {"hw/tests", "hw"})
        EXPECT_EQ(verdict_of_path(problem, "hw", {"--sandbox", GetParam()}), "AC");
}

TEST_P(Confinement, RefusesASubmissionThatLinksToTheAnswer) {
    files.write("hw/a.c", "#include \"answer.h\"\n");
    fs::create_symlink("../sum/10.ans", files.path("hw/answer.h"));
    const Finished finished = grader({"judge", "sum", "hw", "--sandbox", GetParam()});
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_THAT(finished.err, AllOf(HasSubstr("hw/answer.h: is a link that leaves the submission"),
                                    Not(HasSubstr("4000000000"))));
}

}  // namespace grader::testing
