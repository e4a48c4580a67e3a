// These tests load the olympiads' formats, and check what is read and what is refused.
#include <map>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "loading_fixture.hpp"

namespace grader::testing {

class LoadingOlympiads : public Loading {
protected:
    void write_anew(const Texts& texts) {
        fs::remove_all(files.path("p"));
        for (const auto& [name, text] : texts) files.write("p/" + name, text);
    }

    /// Makes a task of task-maker with these settings and this list of tests.
    void write_task(const std::string& settings_name, const std::string& settings,
                    const std::string& list_name, const std::string& list) {
        write_anew({{settings_name, settings},
                    {"gen/" + list_name, list},
                    {"gen/generator.py", ""},
                    {"gen/line.py", ""},
                    {"gen/validator.py", ""},
                    {"sol/solution.py", ""},
                    {"statement/p.input0.txt", "1\n"},
                    {"gen/hard.txt", "9\n"}});
    }

    /// Returns a line for each test: its name, its generator's command or its text, and its validator's
    /// arguments.
    std::vector<std::string> plan() {
        const problem::Package package = load();
        std::vector<std::string> lines;
        for (const problem::TestCase& test : package.problem.tests) {
            const problem::TestRecipe& recipe = package.plan.recipe_of(test.name);
            lines.push_back(test.name + (test.is_sample ? " sample " : " ") +
                            (recipe.generator ? recipe.generator->program.name + " " +
                                                    join(recipe.generator->arguments, ",")
                                              : recipe.given.at(".in").substr(0, 1)) +
                            "; " + package.plan.validator_calls.at(test.name).at(0).arguments.back());
        }
        return lines;
    }
};

TEST_F(LoadingOlympiads, CasesGenChoosesGeneratorsAndChecksConstraints) {
    const std::string cases = R"(: GEN default gen/generator.py N
: GEN line gen/line.py
: VAL default gen/validator.py
: VAL named gen/validator.py $INPUT $ST_NAME
: CONSTRAINT 1 <= $N <= 100
: SUBTASK 0 examples
: COPY statement/p.input0.txt
: SUBTASK 30 in a line # a comment
: VAL named
: CONSTRAINT $N<10
9
: GEN line
500 "a b"
: SUBTASK 70
: STDEP examples
: COPY gen/hard.txt
50
: RUN line 7
)";
    write_task("task.yaml.orig", "time_limit: 1\n", "cases.gen", cases);
    EXPECT_THAT(plan(), ElementsAre("examples/000 sample 1; 0", "inaline/001 gen/generator.py 9; inaline",
                                    "inaline/002 gen/line.py 500,a b; inaline", "subtask3/000 1; 2",
                                    "subtask3/003 9; 2", "subtask3/004 gen/generator.py 50; 2",
                                    "subtask3/005 gen/line.py 7; 2"));
    EXPECT_EQ(load().problem.input_file, "");
    files.write("p/gen/cases.gen", replace_all(cases, "\n9\n", "\n10\n"));
    EXPECT_THAT(refusal(), HasSubstr("cases.gen:11: this test breaks the constraint \"$N<10\""));
}

TEST_F(LoadingOlympiads, GenTomlKeepsItsOrderAndFillsInConstants) {
    write_task("task.toml", "title = 'T'\ntime_limit = 1.5\nmemory_limit = 64\n", "gen.toml", R"(samples = 1
MAXN = 1e3
[group.lines]
generator = "line"
testcases = [{args = ["$MAXN", "$#"], repeat = 2}]
[subtask.small]
score = 30
MAXN = 5
include = ["samples"]
testcases = ["$MAXN"]
[subtask.all]
score = 70
include = ["*"]
)");
    EXPECT_THAT(plan(), ElementsAre("small/000 sample 1; small", "small/003 gen/generator.py 5; small",
                                    "all/000 1; all", "all/001 gen/line.py 1000,1; all",
                                    "all/002 gen/line.py 1000,2; all", "all/003 gen/generator.py 5; all"));
    for (const std::string line : {"time_limit: 1", "name = é", "[="}) {
        files.write("p/task.toml", "title = 'T'\n" + line + "\n");
        EXPECT_THAT(refusal(), HasSubstr("task.toml:2: is not valid TOML")) << line;
    }
}

TEST_F(LoadingOlympiads, GenMayBeSavedOnWindows) {
    write_task("task.yaml", "time_limit: 1\n", "GEN", as_utf16("#ST: 100\r\n#COPY: gen/hard.txt\r\n1 2\r\n"));
    EXPECT_THAT(plan(), ElementsAre("subtask1/000 9; 1", "subtask1/001 gen/generator.py 1,2; 1"));
    EXPECT_EQ(load().problem.groups.back().aggregation, problem::Aggregation::min);
}

TEST_F(LoadingOlympiads, HydroFindsSubtasksInTheFilesNames) {
    write_anew({{"config.yaml", "time: 500ms\nmemory: 1g\nfilename: sum\nlangs: [cc.cc17, cc, py.py3]\n"}});
    for (const char* name : {"b2-10", "b2-9", "b1-1", "b3_1"}) add_test(name);
    const problem::Package package = load();
    EXPECT_THAT(names_of(package),
                ElementsAre("subtask1/b1-1", "subtask2/b2-9", "subtask2/b2-10", "subtask3/b3_1"));
    EXPECT_EQ(package.problem.groups.back().max_score, Rational(34));
    EXPECT_EQ(package.problem.limits.time, std::chrono::milliseconds(500));
    EXPECT_EQ(package.problem.limits.memory, GiB);
    EXPECT_EQ(package.problem.output_file, "sum.out");
    EXPECT_THAT(package.problem.languages, ElementsAre("cpp", "python3"));
}

TEST_F(LoadingOlympiads, WhatCanChangeAVerdictAndIsNotReadIsRefusedByName) {
    const Texts cms = {
        {"input/input0.txt", "1"}, {"output/output0.txt", "1"}, {"task.yaml", "time_limit: 1\n"}};
    const Texts hydro = {{"1.in", "1"}, {"1.out", "1"}, {"config.yaml", "time: 1s\n"}};
    const std::vector<std::tuple<Texts, Texts, std::string>> cases = {
        {cms, {{"check/controller.cpp", ""}}, "controller.cpp: is a controller"},
        {cms, {{"managers/checker.py", ""}}, "Terry task"},
        {cms, {{"task.yaml", "output_only_testcases: 0\n"}}, "task.yaml:1: output_only_testcases"},
        {cms, {{"task.yaml", ""}}, "task.yaml: has no settings"},
        {cms, {{"task.yaml", "stack_limit: 8\n"}}, "stack_limit"},
        {cms, {{"task.yaml", "n_input: 1\nscore_type: GroupSum\nscore_type_parameters: 1\n"}}, "GroupSum"},
        {cms, {{"task.yaml", "score_type_parameters: [[100, 1]]\n"}}, "CMS ignores score_type_parameters"},
        {cms, {{"task.yaml", "infile: ../x\n"}}, "is no plain file name"},
        {cms, {{"input/input2.txt", "1"}}, "input2.txt: would not be judged"},
        {cms,
         {{"gen/GEN", "#COPY: ../../secret\n"}, {"input/input0.txt", "1"}, {"task.yaml", "n_input: 2\n"}},
         "n_input is 2"},
        {cms, {{"gen/GEN", "1\n#COPY: ../secret\n"}}, "GEN:2: the task has no file"},
        {cms, {{"gen/GEN", "1\n#ST: 100\n2\n"}}, "GEN:2: the tests above this line are in no subtask"},
        {cms, {{"sol/a.cpp", "// @check-acepted: *\n"}}, "a.cpp:1: \"@check-acepted\" is no label"},
        {hydro,
         {{"config.yaml", "time: 1s\ntime_limit_rate: {java: 2}\n"}},
         "config.yaml:2: time_limit_rate can change a verdict"},
        {hydro, {{"config.yaml", "type: objective\n"}}, "objective"},
        {hydro,
         {{"config.yaml", "time: 1s\nuser_extra_files: [compile.sh]\n"}, {"compile.sh", ""}},
         "compile.sh replaces"},
        {hydro,
         {{"config.yaml", "checker_type: testlib\nchecker: c.cc\n"}, {"c.cc", "getenv(\"HYDRO_LANG\")"}},
         "uses HYDRO_"},
        {hydro, {{"config.yaml", "time: 1 minute\n"}}, "is no limit"}};
    for (const auto& [base, changes, words] : cases) {
        write_anew(base);
        EXPECT_EQ(refusal(), "");
        for (const auto& [name, text] : changes) files.write("p/" + name, text);
        EXPECT_THAT(refusal(), HasSubstr(words));
    }
}

TEST_F(LoadingOlympiads, AnyProblemCanNameItsFiles) {
    lay_out("1", {{"problem.yaml", "input_file: sum.in\noutput_file: sum.out\n"}});
    EXPECT_EQ(load().problem.input_file, "sum.in");
    lay_out("data/secret/1", {{"problem.yaml", "problem_format_version: 2025-09\noutput_file: sum.out\n"}});
    EXPECT_TRUE(load().problem.allows_file_writing);
    EXPECT_EQ(load().problem.output_file, "sum.out");
}

}  // namespace grader::testing
