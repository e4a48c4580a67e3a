// These tests add a task type whose one run yields many named results, as a suite of unit tests does.
#include "judge/tasks/task_type.hpp"

#include <atomic>

#include "base/text.hpp"
#include "jobs/problem_store.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

/// Runs the submission once for each folder of tests. Each line that it prints, "NAME ok" or "NAME bad", is a
/// result.
class SuiteTask : public judge::TaskType {
public:
    std::string run_of(const judge::TaskContext& /*context*/, const problem::TestCase& test) const override {
        return split(test.name, '/').front();
    }

    std::vector<judge::TestOutcome> run(const judge::TaskContext& context,
                                        std::span<const problem::TestCase> tests,
                                        const std::stop_token& stop) const override {
        ++runs;
        const runner::Action action =
            action_for(context, tests.front(), {Blob(run_of(context, tests.front())), Blob()});
        const runner::ActionResult run = context.executor.run(action, stop);
        std::vector<judge::TestOutcome> outcomes;
        for (const std::string_view line : split_lines(run.output.view())) {
            const Words words = split_words(line);
            outcomes.push_back(
                {{.name = words.at(0),
                  .verdict = words.at(1) == "ok" ? problem::Verdict::AC : problem::Verdict::WA}});
        }
        return outcomes;
    }

    mutable std::atomic<int> runs = 0;
};

class TaskTypes : public ::testing::Test {
protected:
    TaskTypes() {
        judge::task_types().emplace("suite", &suite);
        problem.groups.front() = {.name = "", .aggregation = problem::Aggregation::sum, .max_score = 100};
        for (const char* name : {"a/1", "a/2", "b/1", "a/3"}) problem.tests.push_back({name});
    }
    ~TaskTypes() override { judge::task_types().erase("suite"); }

    /// Judges a Bash script, and returns "NAME VERDICT" for each test that counts.
    Words results_of(const std::string& script, const judge::Policy& policy = {}) {
        judge::Observer observer;
        judgement = judge::judge(problem, {"s.sh", {{"s.sh", false, "read suite\n" + script}}}, policy,
                                 {executor, languages}, observer, {});
        Words results;
        for (const problem::TestResult& test : judgement.tests)
            results.push_back(test.name + " " + std::string(to_string(test.verdict)));
        return results;
    }

    TestFolder files;
    runner::Host host;
    runner::Cache cache{files.path("cache")};
    runner::Executor executor{host, cache, 1};
    runner::Languages languages{runner::load_recipes(std::nullopt), executor};
    SuiteTask suite;
    problem::Problem problem{.name = "p", .is_scored = true, .task_type = "suite"};
    problem::Judgement judgement;
};

TEST_F(TaskTypes, OneRunYieldsSeveralNamedResults) {
    EXPECT_THAT(results_of("echo $suite/3 ok; echo $suite/2 bad; echo $suite/1 ok"),
                ElementsAre("a/1 AC", "a/2 WA", "b/1 AC", "a/3 AC"));
    EXPECT_EQ(suite.runs, 2);
    EXPECT_EQ(judgement.verdict, problem::Verdict::WA);
    EXPECT_EQ(judgement.score, Rational(75));
}

TEST_F(TaskTypes, AMissingRepeatedOrForeignResultEarnsNothing) {
    EXPECT_THAT(
        results_of("[ $suite = a ] && printf '%s\\n' 'a/1 bad' 'a/1 ok' 'a/2 ok' 'a/2 bad' 'b/1 ok' 'c ok'"),
        ElementsAre("a/1 WA", "a/2 WA", "b/1 RTE", "a/3 RTE"));
    EXPECT_EQ(judgement.score, Rational(0));
}

TEST_F(TaskTypes, NeedlessRunsAreSkipped) {
    const std::string script = "echo $suite/1 ok; echo $suite/2 bad; echo $suite/3 ok";
    EXPECT_THAT(results_of(script, {.only = {"a/3"}}), ElementsAre("a/3 AC"));
    problem.is_scored = false;
    problem.groups.front() = {};
    EXPECT_THAT(results_of(script), ElementsAre("a/1 AC", "a/2 WA"));
    EXPECT_EQ(suite.runs, 2);
}

TEST_F(TaskTypes, AFaultOfTheTaskTypeOrAnUnknownOneIsAJudgeError) {
    EXPECT_THAT(results_of("echo half"), ElementsAre("a/1 JE", "a/2 JE", "b/1 JE", "a/3 JE"));
    problem.task_type = "quiz";
    EXPECT_THAT(results_of(""), IsEmpty());
    EXPECT_EQ(judgement.verdict, problem::Verdict::JE);
    EXPECT_THAT(judgement.message, HasSubstr("task type quiz"));
}

TEST_F(TaskTypes, AProblemThatWasStoredWithFlagsKeepsItsTaskType) {
    jobs::ProblemStore store(files.path("store"));
    const auto type_of = [&](const problem::Problem& old, const std::string& takes_answers) {
        std::string text(store.file(store.put({.version = 1, .problem = old})).view());
        text = replace_all(text, R"("task_type":"batch")", R"("takes_answers":)" + takes_answers);
        return store.get(store.put_file(text)).problem.task_type;
    };
    EXPECT_EQ(type_of({.name = "p"}, "false"), "batch");
    EXPECT_EQ(type_of({.name = "p"}, "true"), "output-only");
    EXPECT_EQ(type_of({.name = "p", .interactor = runner::Submission()}, "false"), "interactive");
    EXPECT_EQ(type_of({.name = "p", .max_passes = 2}, "false"), "multi-pass");
}

}  // namespace grader::testing
