// These tests check that judging an export gives the same results as judging the original package.
#include "grader_fixture.hpp"

namespace grader::testing {

class Exporting : public GraderTest, public ::testing::WithParamInterface<std::string> {
protected:
    /// Returns the time limit, and each test's verdict and the overall result for a right and a wrong
    /// submission. If there is a score, it stands for the result, because the legacy format accepts whatever
    /// gets points.
    std::string outcome_on(const std::string& problem) const {
        const Finished finished = grader(
            {"judge", problem, "submissions/sum.c", "submissions/overflow.c", "--json", "--all-tests"});
        std::string outcome = text_of(finished.json().at("problems").at(0).at("time_limit"));
        for (std::size_t index = 0; index < 2; ++index) {
            const json::value submission = finished.submission(index);
            outcome += ::testing::PrintToString(each_test(submission, "verdict")) +
                       text_of(submission.at(submission.at("score").is_null() ? "verdict" : "score"));
        }
        return outcome;
    }

    void expect_faithful_export(const std::string& problem, int status = 0) {
        const Words command = {"export", problem, "--format", GetParam(), "--output", "out.zip"};
        ASSERT_THAT(grader(command), ExitsWith(status));
        const std::string first = files.read("out.zip");
        environment["TZ"] = "UTC-9";
        grader(command);
        EXPECT_TRUE(files.read("out.zip") == first);
        const std::string expected = outcome_on(problem);
        fs::remove_all(files.path(problem));
        EXPECT_EQ(outcome_on("out.zip"), expected);
        EXPECT_THAT(grader({"verify", "out.zip"}), ExitsWith(0));
    }
};

INSTANTIATE_TEST_SUITE_P(, Exporting, ::testing::Values("2025-09", "legacy", "domjudge"),
                         [](const auto& format) { return format.index == 0 ? "modern" : format.param; });

TEST_P(Exporting, APlainFolder) {
    files.write("sum/1.ans", "3.0001\n");
    files.write("sum/test_group.yaml", "output_validator_args: [float_tolerance, 0.001]\n");
    expect_faithful_export("sum");
}

TEST_P(Exporting, AScoredPackageWithGeneratedTests) {
    files.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\nname: {en: 'a: b'}\ntype: scoring\nlimits: {time_limit: 1.5}\n");
    files.write("p/submissions/accepted/sum.c", files.read("submissions/sum.c"));
    files.write("p/generators/generators.yaml", R"(solution: /submissions/accepted/sum.c
data:
  sample: {data: {a: {in: 1 1}}}
  secret:
    data:
      all: {test_group.yaml: {max_score: 30}, data: {a: {in: 1 2}, b: {in: 1 3}}}
      each: {test_group.yaml: {max_score: 70, score_aggregation: sum}, data: {a: {in: 2000000000 2000000000}, b: {in: 2 2}}}
)");
    // No release of DOMjudge gives scores.
    expect_faithful_export("p", GetParam() == "domjudge" ? 1 : 0);
}

TEST_P(Exporting, AnInteractivePolygonPackage) {
    files.write(
        "p/problem.xml",
        R"(<problem><judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern><tests><test/><test/></tests></testset></judging>
        <assets><checker><source path="check.c"/></checker><interactor><source path="talk.py"/></interactor>
        <validators><validator><source path="valid.py"/></validator></validators>
        <solutions><solution tag="main"><source path="sum.c"/></solution></solutions></assets></problem>)");
    files.write("p/1", "1 2\n");
    files.write("p/2", "2000000000 2000000000\n");
    files.write("p/sum.c", files.read("submissions/sum.c"));
    files.write("p/valid.py", "a, b = map(int, input().split())\n");
    files.write(
        "p/check.c",
        "#include <stdio.h>\nint main(int n, char** w) { return fgetc(fopen(w[2], \"r\")) != '0'; }\n");
    files.write("p/talk.py",
                "import sys\na, b = map(int, open(sys.argv[1]).read().split())\nprint(a, b, flush=True)\n"
                "print(int(input()) - a - b, file=open(sys.argv[2], 'w'), flush=True)\n");
    expect_faithful_export("p");
}

TEST_P(Exporting, SaysWhatTheTargetCannotExpress) {
    files.write("sum/1.yaml", "args: [x]\n");
    const Finished finished = grader({"export", "sum", "--format", GetParam(), "--output", "out.zip"});
    const bool can = GetParam() == "2025-09";
    EXPECT_THAT(finished, ExitsWith(can ? 0 : 1));
    EXPECT_EQ(finished.err.find("cannot express a test's arguments") == std::string::npos, can);
}

}  // namespace grader::testing
