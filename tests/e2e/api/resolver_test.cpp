// These tests check the results that the ICPC Resolver would compute from the feed.
#include <algorithm>
#include <map>

#include "e2e/api/played_contest.hpp"

namespace grader::testing {
namespace {

using TeamTotals = std::map<std::string, double>;

/// Computes totals by the ICPC tools' rules. A submission has the judgement that came last, and a team's
/// score on a problem is the highest among its judgements whose type is "solved".
TeamTotals totals_by_the_tools(const std::vector<json::value>& events) {
    std::map<std::string, std::map<std::string, json::value>> told;
    std::map<std::string, json::value> last_judgements;
    for (const json::value& event : events) {
        if (!event.at("id").is_string() || event.at("data").is_null()) continue;
        const json::value& data = event.at("data");
        told[text_of(event.at("type"))][text_of(event.at("id"))] = data;
        if (event.at("type") == "judgements") last_judgements[text_of(data.at("submission_id"))] = data;
    }
    std::map<std::pair<std::string, std::string>, double> cells;
    for (const auto& [id, judgement] : last_judgements) {
        if (told["judgement-types"].at(text_of(judgement.at("judgement_type_id"))).at("solved") == false)
            continue;
        const json::value& submission = told["submissions"].at(id);
        double& best = cells[{text_of(submission.at("team_id")), text_of(submission.at("problem_id"))}];
        best = std::max(best, judgement.at("score").to_number<double>());
    }
    TeamTotals totals;
    for (const auto& [cell, score] : cells) totals[cell.first] += score;
    return totals;
}

TeamTotals totals_on(const json::value& scoreboard) {
    TeamTotals totals;
    for (const json::value& row : scoreboard.at("rows").as_array()) {
        if (const auto score = row.at_pointer("/score/score").to_number<double>(); score > 0)
            totals[text_of(row.at("team_id"))] = score;
    }
    return totals;
}

}  // namespace

TEST_F(Api, TheResolversTotalsAreTheScoreboards) {
    add_to("contest/contest.yaml", "scoreboard_type: score\n");
    begin();
    ApiUser follower = api();
    std::vector<json::value> events = follower.events();
    const auto expect_totals = [&](const TeamTotals& wanted) {
        for (json::value& event : follower.events(text_of(events.back().at("token"))))
            events.push_back(std::move(event));
        EXPECT_EQ(totals_on(follower.read("/scoreboard")), wanted);
        EXPECT_EQ(totals_by_the_tools(events), wanted);
        EXPECT_EQ(totals_by_the_tools(follower.events()), wanted);
    };
    const std::string small_only = "n = int(input())\nprint(2 * n if n < 100 else 0)\n";
    const std::string large_only = "n = int(input())\nprint(2 * n if n >= 100 else 0)\n";
    Visitor ants = as("ants");
    ants.judged("double", small_only);
    ants.judged("double", large_only);
    as("bees").judged("double", large_only);
    expect_totals({{"ants", 100}, {"bees", 70}});
    EXPECT_THAT(api("judge").each("/judgements", "submission_score"), ElementsAre("30", "70", "70"));

    // The second submission's judgement loses the group that the first had won.
    as("admin").act("/admin/submission/1/override",
                    {{"verdict", "WA"}, {"score", "0"}, {"reason", "copied"}});
    expect_totals({{"ants", 70}, {"bees", 70}});

    // The team is still told the score of this submission alone.
    files.write("b.py", small_only);
    environment["GRADER_PASSWORD"] = "bees-password";
    const Finished sent =
        grader({"submit", "b.py", "--url", "127.0.0.1:" + std::to_string(port), "--user", "bees"});
    EXPECT_THAT(sent, ExitsWith(1));
    EXPECT_THAT(sent.out, HasSubstr("WA  wrong answer, score 30"));
    expect_totals({{"ants", 70}, {"bees", 100}});
}

TEST_F(Api, TheJudgementThatCountsIsToldLast) {
    begin();
    as("ants").submit("sum", "import time\ntime.sleep(0.5)\n" + wrong_sum);
    Visitor admin = as("admin");
    admin.act("/admin/submission/1/override", {{"verdict", "AC"}, {"reason", "by hand"}});
    std::vector<json::value> events = api().events();
    ASSERT_TRUE(eventually([&] { return api().each("/judgements", "id").size() == 2; }));
    for (json::value& event : api().events(text_of(events.back().at("token"))))
        events.push_back(std::move(event));
    std::erase_if(events, [](const json::value& event) { return event.at("type") != "judgements"; });
    EXPECT_EQ(events.back().at("id"), "2");
}

TEST_F(Api, MedalsGoByRankToTeamsThatHaveScored) {
    const auto winners = [&](const std::string& medal, const std::string& username = "") {
        return text_of(api(username).read("/awards/" + medal + "-medal").at("team_ids"));
    };
    begin();
    as("ants").judged("sum", right_sum);
    as("admin").clock("freeze");
    Visitor bees = as("bees");
    bees.judged("sum", wrong_sum);
    bees.judged("sum", right_sum);
    EXPECT_EQ(winners("gold"), R"(["ants"])");
    EXPECT_EQ(winners("gold", "judge"), R"(["ants","bees"])");
    EXPECT_EQ(winners("silver", "judge"), "[]");

    stop();
    add_to("contest/contest.yaml", "medals: {gold: 1, bronze: 2}\n");
    serve();
    EXPECT_EQ(winners("gold", "judge"), R"(["ants"])");
    EXPECT_EQ(winners("bronze", "judge"), R"(["bees"])");
    EXPECT_THAT(api().each("/awards", "id"), Not(Contains("silver-medal")));
}

}  // namespace grader::testing
