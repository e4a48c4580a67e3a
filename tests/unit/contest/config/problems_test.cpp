#include "folder_fixture.hpp"

namespace grader::testing {

using ProblemsYaml = ContestFolderTest;

TEST_F(ProblemsYaml, GivesLimitsColoursOrderAndLabels) {
    files.write("maze/1.in", "");
    const contest::ContestFolder contest =
        read_with("problems.yaml",
                  "- {id: sum, label: A, ordinal: 7, name: {de: Summe, en: Sum}, "
                  "color: red, rgb: '#F0a', time_limit: 1.5,\n"
                  "   memory_limit: 64, output_limit: 2, code_limit: 16, "
                  "test_data_count: 3}\n- {id: maze, ordinal: 0}\n");
    ASSERT_EQ(contest.problems.size(), 2);
    EXPECT_EQ(contest.problems[0].problem, (contest::ContestProblem{"maze", "B", "", 1}));
    const contest::ListedProblem& sum = contest.problems[1];
    EXPECT_EQ(sum.problem, (contest::ContestProblem{"sum", "A", "Sum", 2, "red", "#ff00aa"}));
    EXPECT_EQ(sum.time_limit, from_seconds(1.5));
    EXPECT_EQ(sum.memory_limit, 64 * MiB);
    EXPECT_EQ(sum.output_limit, 2 * MiB);
    EXPECT_EQ(sum.code_limit, 16 * KiB);
    EXPECT_EQ(warned(), "");
}

TEST_F(ProblemsYaml, FindsAPackageInEachPlace) {
    files.write("problems/p/p.pdf", "");
    for (const char* place : {"p.kpp", "problems/p.zip", "problems/p/p.zip"}) {
        files.write(place, "");
        EXPECT_EQ(read_with("problems.yaml", "- id: p").problems.at(0).package, files.path(place));
    }
    files.write("p/problem.yaml", "");
    EXPECT_EQ(read().problems.at(0).package, files.path("p"));
}

TEST_F(ProblemsYaml, NamesThePackagesThatItLeavesOut) {
    for (const char* file : {"listed.zip", "README.md", ".git/HEAD"})
        files.write(fs::path("problems") / file, "");
    read_with("problems.yaml", "- id: sum\n- id: listed");
    EXPECT_EQ(warned(), "");
    for (const char* file : {"spare.v2/1.in", "zipped.zip"}) files.write(fs::path("problems") / file, "");
    read();
    EXPECT_THAT(warned(),
                AllOf(HasSubstr("problems/spare.v2: is not in the contest; add \"- id: spare.v2\""),
                      HasSubstr("problems/zipped.zip: is not in the contest; add \"- id: zipped\"")));
}

TEST_F(ProblemsYaml, MayBeAnOldProblemset) {
    fs::remove(files.path("problems.yaml"));
    EXPECT_EQ(read_with("problemset.yaml", "problems:\n- letter: Q\n  short-name: sum\n  rgb: #ff0000\n")
                  .problems.at(0)
                  .problem,
              (contest::ContestProblem{"sum", "Q", "", 1}));
    EXPECT_THAT(warned(), HasSubstr(":4: rgb has no value; put it in quotes"));
    EXPECT_EQ(read_with("problemset.yaml", "- {id: sum, color: '#6f0', rgb: '#6f0'}").problems.at(0).problem,
              (contest::ContestProblem{"sum", "A", "", 1, "", "#66ff00"}));
}

TEST_F(ProblemsYaml, RefusesRepeatsAndPaths) {
    EXPECT_THAT(
        refusal_with("problems.yaml", "- {id: sum, label: A}\n- {id: sum, label: a}\n- id: ../sum\n- sum\n"),
        AllOf(HasSubstr(":2: the id \"sum\" is also on line 1"), HasSubstr(":2: the label \"a\""),
              HasSubstr(":3: id cannot be"), HasSubstr(":4: each problem must be")));
    EXPECT_THAT(refusal_with("problems.yaml", "# none\n"), StartsWith("problems.yaml: lists no problem"));
}

}  // namespace grader::testing
