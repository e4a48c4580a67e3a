#include <rapidcheck.h>

#include "problem/model.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

/// Returns a problem whose root adds up these groups, each of which has `tests_each` tests.
problem::Problem scored_problem(const std::vector<problem::TestGroup>& groups, std::size_t tests_each) {
    problem::Problem problem{"p"};
    problem.is_scored = true;
    problem.groups[0].aggregation = problem::Aggregation::sum;
    for (problem::TestGroup group : groups) {
        group.parent = 0;
        problem.groups.push_back(group);
        problem.tests.insert(problem.tests.end(), tests_each, {"t", problem.groups.size() - 1});
    }
    return problem;
}

/// Makes results from one character for each test: "+" passes with its full score, "-" fails, and " " was not
/// run.
std::vector<problem::TestResult> results_for(const problem::Problem& problem, std::string_view letters) {
    const auto most = problem::max_test_scores(problem);
    std::vector<problem::TestResult> results;
    for (std::size_t index = 0; index < letters.size(); ++index) {
        if (letters[index] == ' ') continue;
        results.push_back({index, "t" + std::to_string(index),
                           letters[index] == '+' ? problem::Verdict::AC : problem::Verdict::WA});
        results.back().score = letters[index] == '+' ? most[index] : 0;
    }
    return results;
}

std::string score_for(const problem::Problem& problem, std::string_view letters) {
    return problem::grade_groups(problem, results_for(problem, letters)).front().score.to_string();
}

problem::Judgement judgement_of(const std::vector<problem::Verdict>& verdicts) {
    problem::Judgement judgement;
    for (const problem::Verdict verdict : verdicts) judgement.tests.push_back({0, "t", verdict});
    judgement.verdict = verdicts.back();
    return judgement;
}

}  // namespace

TEST(Scoring, AddsPointsExactly) {
    // In doubles, 58 / 7 added seven times is not 58.
    const problem::Problem problem = scored_problem({{"g", {}, problem::Aggregation::sum, 58}}, 7);
    EXPECT_TRUE(problem::grade_groups(problem, results_for(problem, "+++++++")).front().score == 58);
    EXPECT_EQ(score_for(problem, "+++---+"), "33.142857");
}

TEST(Scoring, FollowsEachAggregationAndRequirement) {
    const problem::Problem problem = scored_problem({{"all", {}, problem::Aggregation::pass_fail, 1},
                                                     {"least", {}, problem::Aggregation::min, 20},
                                                     {"sum", {}, problem::Aggregation::sum, 600, {1}}},
                                                    2);
    EXPECT_EQ(score_for(problem, "++++++"), "621");
    EXPECT_EQ(score_for(problem, "+++--+"), "301");
    EXPECT_EQ(score_for(problem, "+-++++"), "20");
    EXPECT_EQ(score_for(problem, "+ ++++"), "20");
}

TEST(Scoring, SkipsOnlyTestsThatCannotMatterWhateverTheOrder) {
    EXPECT_TRUE(rc::check([] {
        std::vector<problem::TestGroup> groups;
        for (std::size_t index = 0; index < 4; ++index) {
            groups.push_back({"g",
                              {},
                              *rc::gen::element(problem::Aggregation::pass_fail, problem::Aggregation::sum,
                                                problem::Aggregation::min),
                              30});
            if (index > 0 && *rc::gen::arbitrary<bool>())
                groups.back().required = {*rc::gen::inRange<std::size_t>(1, index + 1)};
        }
        const problem::Problem problem = scored_problem(groups, 3);
        const auto letters = *rc::gen::container<std::string>(12, rc::gen::elementOf(std::string("++++-")));

        problem::TestSchedule in_order(problem);
        problem::TestSchedule all_at_once(problem);
        std::string run = letters;
        for (std::size_t test = 0; test < letters.size(); ++test) {
            if (!in_order.is_needed(test)) run[test] = ' ';
            if (run[test] == '-') in_order.record_failure(test);
            if (letters[test] == '-') all_at_once.record_failure(test);
        }
        RC_ASSERT(score_for(problem, run) == score_for(problem, letters));
        for (std::size_t test = 0; test < letters.size(); ++test)
            RC_ASSERT(all_at_once.is_needed(test) == (run[test] != ' '));
    }));
}

TEST(Scoring, FollowsTheLegacyDefaultGradersFlags) {
    const std::vector<problem::Grade> parts = {
        {problem::Verdict::WA, 0}, {problem::Verdict::AC, 6}, {problem::Verdict::TLE, 3}};
    const auto graded = [&](const std::vector<std::string>& flags) {
        const problem::Grade grade = problem::grade_by_default(parts, flags);
        return std::string(to_string(grade.verdict)) + " " + grade.score.to_string();
    };
    EXPECT_EQ(graded({}), "TLE 9");
    EXPECT_EQ(graded({"first_error", "avg"}), "WA 3");
    EXPECT_EQ(graded({"always_accept", "min", "max"}), "AC 6");
    EXPECT_EQ(graded({"always_accept", "no_errors", "min"}), "TLE 0");
    EXPECT_EQ(graded({"accept_if_any_accepted"}), "AC 9");
    EXPECT_EQ(graded({"ignore_sample"}), "TLE 3");
}

TEST(Patterns, MatchFoldersWildcardsAndAlternatives) {
    EXPECT_TRUE(problem::is_selected_by("secret/g1/07", "secret/g{1,2}"));
    EXPECT_TRUE(problem::is_selected_by("secret/17", "secret/*{1,3}{,7}"));
    EXPECT_FALSE(problem::is_selected_by("secret/g1/07", "secret/*7"));
    EXPECT_FALSE(problem::is_selected_by("secret/g10/07", "secret/g1"));
}

TEST(Expectation, HoldsEveryTestToTheFoldersName) {
    using enum problem::Verdict;
    const auto missed = [](const char* folder, const std::vector<problem::Verdict>& verdicts) {
        return problem::shortfall(problem::Expectation{{problem::rule_of_folder(folder).value()}},
                                  judgement_of(verdicts))
            .value_or("");
    };
    EXPECT_EQ(missed("accepted", {AC, AC}), "");
    EXPECT_EQ(missed("run_time_error", {AC, MLE}), "");
    EXPECT_EQ(missed("wrong_answer", {OLE}), "");
    EXPECT_EQ(missed("rejected", {TLE, WA}), "");
    EXPECT_EQ(missed("wrong_answer", {WA, TLE}), "it should get only AC or WA, but gets TLE on t");
    EXPECT_EQ(missed("time_limit_exceeded", {AC}), "it should get TLE on some test, but does on none");
    EXPECT_NE(missed("rejected", {WA, JE}), "");
}

}  // namespace grader::testing
