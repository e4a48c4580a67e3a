#include <rapidcheck.h>

#include <algorithm>

#include "contest/database/repository.hpp"
#include "contest/rules/outcome.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

using std::chrono::minutes;

int below(int bound) {
    return *rc::gen::resize(100, rc::gen::inRange(0, bound));
}

/// One team's results, computed from the rules in the simplest way.
struct Plain {
    int solved = 0;
    std::int64_t penalty = 0;
    std::int64_t last = 0;
    Rational score{};

    auto key(contest::Scoring scoring) const {
        return scoring == contest::Scoring::ioi ? std::tuple(0 - score, 0, 0L, 0L)
                                                : std::tuple(Rational(), -solved, penalty, last);
    }
};

std::vector<std::pair<contest::Arrival, contest::Outcome>> known_results(
    const contest::ContestState& state, const std::string& team, const std::string& problem,
    const contest::Viewpoint& viewpoint) {
    std::vector<std::pair<contest::Arrival, contest::Outcome>> results;
    for (const auto& [id, one] : state.submissions) {
        const contest::Judging& judging = state.judgings.at(one.judging_id);
        if (one.team_id != team || one.problem_id != problem || one.is_practice || !judging.has_result())
            continue;
        if (one.contest_time < viewpoint.hidden_from.value_or(contest::Milliseconds::max()))
            results.push_back({{one.contest_time, id}, *judging.outcome});
    }
    std::ranges::sort(results, {}, [](const auto& result) { return result.first; });
    return results;
}

Plain plain_total(const contest::ContestState& state, const std::string& team,
                  const contest::Viewpoint& viewpoint) {
    Plain total;
    for (const auto& [problem, unused] : state.problems) {
        const auto results = known_results(state, team, problem, viewpoint);
        std::map<std::string, Rational> best;
        for (const auto& [arrival, outcome] : results) {
            for (const contest::ScorePart& part : outcome.parts)
                best[part.name] = std::max(best[part.name], part.score);
        }
        for (const auto& [name, score] : best) total.score = total.score + score;
        const auto first =
            std::ranges::find_if(results, [](const auto& result) { return result.second.passed_all; });
        if (first == results.end()) continue;
        const std::int64_t minute = first->first.first / minutes(1);
        ++total.solved;
        total.last = std::max(total.last, minute);
        total.penalty += minute + 20 * std::count_if(results.begin(), first, [](const auto& result) {
                                      return result.second.verdict != problem::Verdict::CE;
                                  });
    }
    return total;
}

contest::Outcome any_outcome() {
    const int passed = below(6);
    if (passed > 3) return {passed == 4 ? problem::Verdict::CE : problem::Verdict::JE};
    const std::vector<contest::ScorePart> parts = {{"easy", passed % 2 == 1 ? 30 : 0},
                                                   {"hard", passed >= 2 ? 70 : 0}};
    return {passed == 3 ? problem::Verdict::AC : problem::Verdict::WA, passed == 3,
            parts[0].score + parts[1].score, parts};
}

void make_any_change(contest::Transaction& edit) {
    const contest::ContestState& state = edit.state;
    const int kind = state.submissions.empty() ? 0 : below(10);
    const contest::Id fresh = state.judgings.next_id();
    if (kind < 4) {
        const contest::Id id = state.submissions.next_id();
        edit.put = {contest::ContestSubmission{id,
                                               "t" + std::to_string(below(4)),
                                               below(2) == 0 ? "p" : "q",
                                               "c",
                                               "",
                                               {},
                                               std::chrono::seconds(below(12) * 25),
                                               below(9) == 0,
                                               fresh},
                    contest::Judging{
                        fresh, id, 0, {}, {}, below(3) == 0 ? std::nullopt : std::optional(any_outcome())}};
        return;
    }
    contest::ContestSubmission submission =
        state.submissions.at(1 + below(static_cast<int>(state.submissions.size())));
    if (kind < 6) {
        edit.put = {contest::Judging{submission.judging_id, submission.id, 0, {}, {}, any_outcome()}};
    } else if (kind < 8) {
        submission.judging_id = fresh;
        edit.put = {contest::Judging{fresh, submission.id, 0, {}, {}, any_outcome()}, submission};
    } else if (kind == 8) {
        edit.put = {contest::Team{
            .id = submission.team_id, .name = std::to_string(below(3)), .is_disqualified = below(2) == 0}};
    } else {
        edit.put = {contest::Schedule{Timestamp(), minutes(5), minutes(below(4))}};
    }
}

void check_against_the_rules(const contest::Scoreboard& rows, const contest::ContestState& state,
                             const contest::Viewpoint& viewpoint) {
    const contest::Scoring scoring = state.settings.scoring;
    RC_ASSERT(std::ssize(rows) ==
              std::ranges::count_if(state.teams, [](const auto& entry) { return entry.second.is_ranked(); }));
    for (const contest::ScoreRow& row : rows) {
        const Plain own = plain_total(state, row.team_id, viewpoint);
        const auto better = std::ranges::count_if(rows, [&](const contest::ScoreRow& other) {
            return plain_total(state, other.team_id, viewpoint).key(scoring) < own.key(scoring);
        });
        RC_ASSERT(std::cmp_equal(row.rank, better + 1));
        RC_ASSERT((scoring == contest::Scoring::ioi
                       ? row.total.score == own.score
                       : row.total.solved == own.solved && row.total.penalty == minutes(own.penalty)));
    }
    RC_ASSERT(
        std::ranges::count_if(rows, [](const contest::ScoreRow& row) { return row.cells[0].is_first; }) <= 1);
}

void put_submission(contest::ContestState& state, const std::string& team, int second,
                    const std::optional<contest::Outcome>& outcome) {
    const contest::Id id = state.submissions.next_id();
    state.put(contest::Team{team, team});
    state.put(
        contest::ContestSubmission{id, team, "p", "c", "", {}, std::chrono::seconds(second), false, id});
    state.put(contest::Judging{id, id, 0, {}, {}, outcome});
}

}  // namespace

TEST(Scoreboard, TheLiveOneEqualsOneWorkedOutFromTheStoreAndFromTheRules) {
    rc::detail::TestParams parameters = rc::detail::configuration().testParams;
    parameters.maxSuccess = 25;
    const auto property = [] {
        const TestFolder files;
        std::optional<contest::Store> store(std::in_place, files.path("state"));
        std::optional<contest::Repository> repository(std::in_place, *store);
        repository->change([](contest::Transaction& edit) {
            edit.put = {
                contest::ContestSettings{
                    .id = "c", .scoring = below(2) == 0 ? contest::Scoring::icpc : contest::Scoring::ioi},
                contest::ContestProblem{.id = "p", .max_score = 100},
                contest::ContestProblem{.id = "q", .max_score = 100}};
            for (const char* id : {"t0", "t1", "t2", "t3"}) edit.put.emplace_back(contest::Team{id, id});
        });
        for (int step = 0; step < 40; ++step) {
            repository->change(make_any_change);
            const contest::ReadView live = repository->read();
            contest::ContestState stored;
            store->load(stored);
            const contest::Viewpoint frozen = contest::public_viewpoint(stored.schedule, live.now);
            RC_ASSERT(repository->public_scoreboard(live) == contest::scoreboard_of(stored, frozen));
            RC_ASSERT(repository->full_scoreboard(live) == contest::scoreboard_of(stored, {}));
            check_against_the_rules(repository->public_scoreboard(live), stored, frozen);
        }
    };
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
    std::ostringstream words;
    rc::detail::printResultMessage(result, words);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << words.str();
}

TEST(Scoreboard, AFirstSolveWaitsForEarlierSubmissionsThatAreNotJudged) {
    contest::ContestState state;
    state.put(contest::ContestProblem{"p"});
    put_submission(state, "early", 10, std::nullopt);
    put_submission(state, "late", 20, contest::Outcome{problem::Verdict::AC, true});
    EXPECT_FALSE(contest::scoreboard_of(state, {}).front().cells[0].is_first);
    state.put(contest::Judging{1, 1, 0, {}, {}, contest::Outcome{problem::Verdict::JE}});
    EXPECT_FALSE(contest::scoreboard_of(state, {}).front().cells[0].is_first);
    state.put(contest::Judging{1, 1, 0, {}, {}, contest::Outcome{problem::Verdict::WA}});
    EXPECT_TRUE(contest::scoreboard_of(state, {}).front().cells[0].is_first);
}

TEST(Scoreboard, GroupsOfDifferentPackagesDoNotAddUp) {
    contest::ContestState state;
    state.put(contest::ContestSettings{.id = "c", .scoring = contest::Scoring::ioi});
    state.put(contest::ContestProblem{.id = "p", .max_score = 100});
    put_submission(state, "t", 1,
                   contest::Outcome{problem::Verdict::WA, false, 60, {{"a", 60, 60}, {"b", 0, 40}}});
    put_submission(state, "t", 2,
                   contest::Outcome{problem::Verdict::WA, false, 65, {{"a", 0, 35}, {"b", 65, 65}}});
    put_submission(state, "t", 2,
                   contest::Outcome{problem::Verdict::WA, false, 70, {{"a", 0}, {"b", 70}, {"c", 0}}});
    EXPECT_EQ(contest::scoreboard_of(state, {}).front().total.score, 70);
}

TEST(Outcomes, PartsAreTheGroupsThatAreAddedUp) {
    problem::Problem problem{.name = "p", .is_scored = true};
    problem.groups = {{"", {}, problem::Aggregation::sum},
                      {"a", 0, problem::Aggregation::min},
                      {"a/x", 1},
                      {"b", 0, problem::Aggregation::sum},
                      {"b/y", 3}};
    problem::Judgement judgement{.verdict = problem::Verdict::WA, .score = 30};
    const auto parts = [&](const std::vector<int>& scores) {
        judgement.groups.clear();
        for (const int score : scores) judgement.groups.push_back({"", problem::Verdict::AC, score});
        std::string text;
        for (const contest::ScorePart& part : contest::outcome_of(problem, judgement).parts)
            text += part.name + "=" + part.score.to_string() + " ";
        return text;
    };
    EXPECT_EQ(parts({30, 10, 10, 20, 20}), "a=10 b/y=20 ");
    // Group b gets no score, because a group that it requires has failed.
    EXPECT_EQ(parts({10, 10, 10, 0, 20}), "a=10 b/y=0 ");
}

}  // namespace grader::testing
