#include "e2e/api/played_contest.hpp"

namespace grader::testing {

TEST_F(Api, KnownAndUnknownUsernamesAreAnsweredAlike) {
    add_to("contest/accounts.yaml", "- {username: newcomer}\n");
    serve();
    EXPECT_EQ(api("ants").get(api_of_contest).status, 200);
    // The pages and the API share one count of failures, and the last two attempts exceed its limit.
    const auto answers_to = [&](const std::string& username) {
        Words answers;
        Visitor visitor = guest();
        visitor.default_headers = {{"Accept", "application/json"}};
        for (int number = 0; number < 12; ++number) {
            const HttpAnswer answer = number % 2 == 0
                                          ? api().get(api_of_contest, basic_login(username, "guess"))
                                          : visitor.log_in(username, "guess");
            answers.push_back(std::to_string(answer.status) + " " + answer.body);
        }
        return answers;
    };
    const Words unknown = answers_to("nobody");
    EXPECT_THAT(unknown[8], StartsWith("401"));
    EXPECT_THAT(unknown[9], StartsWith("403"));
    EXPECT_THAT(unknown[10], StartsWith("429"));
    EXPECT_THAT(unknown[11], StartsWith("429"));
    for (const char* username : {"ants", "somebody", "newcomer"})
        EXPECT_EQ(answers_to(username), unknown) << username;
    EXPECT_EQ(api("bees").get(api_of_contest).status, 200);
}

TEST_F(Api, ATokenServesOnlyTheApiAndEndsWithItsFeeds) {
    serve();
    const HttpAnswer issued = api("judge").request("POST", "/api/token", {}, "{}");
    ASSERT_EQ(issued.status, 201);
    const std::string token = text_of(json::parse(issued.body).at("token"));
    ApiUser holder = api();
    holder.default_headers = {{"Authorization", "Bearer " + token}};
    EXPECT_EQ(holder.read("/account").at("username"), "judge");
    EXPECT_EQ(holder.request("POST", "/api/token", {}, "{}").status, 403);
    EXPECT_EQ(guest().get("/jury/submissions", {{"Cookie", "grader-small=" + token}}).status, 303);
    EXPECT_THAT(query("SELECT id FROM sessions"), ElementsAre(Not(HasSubstr(token))));

    HttpConnection feed = api().open_stream(api_of_contest + "/event-feed", holder.default_headers);
    ASSERT_TRUE(feed.wait_for(R"("type":"state")"));
    EXPECT_EQ(holder.request("DELETE", "/api/token", {}, "").status, 204);
    EXPECT_TRUE(eventually(
        [&] { return feed.read_more(std::chrono::milliseconds(100)).empty() && feed.is_complete(); }));
    EXPECT_EQ(holder.get(api_of_contest).status, 401);
}

TEST_F(Api, ARostersStudentNumbersAreForTheAdminAlone) {
    files.write("contest/roster.csv", "id,name\n20481024,Dora\n");
    add_to("contest/accounts.yaml", "- {username: dora, password: dora-password, team_id: 20481024}\n");
    begin();
    as("dora").judged("sum", right_sum);
    const Words ids = api().each("/teams", "id");
    stop();
    serve();
    EXPECT_EQ(api().each("/teams", "id"), ids);
    for (const std::string& path : Words{"/scoreboard", api_of_contest + "/event-feed?stream=false"})
        EXPECT_THAT(guest().page(path), AllOf(HasSubstr("Dora"), Not(HasSubstr("20481024")))) << path;
    EXPECT_THAT(as("admin").page("/admin/results.csv"), HasSubstr("1,20481024,Dora"));
}

TEST_F(Api, ATeamThatAContestHasUnderItsRostersIdKeepsIt) {
    const std::string teams = files.read("contest/teams.json");
    files.write("contest/teams.json",
                replace_all(teams, R"({"id": "ants")", R"({"id": "7"}, {"id": "ants")"));
    serve();
    stop();
    files.write("contest/teams.json", teams);
    files.write("contest/roster.csv", "id,name\n7,Dora\n");
    serve();
    EXPECT_EQ(api().read("/teams/7").at("name"), "Dora");
    EXPECT_EQ(api().each("/teams", "id").size(), 4);
}

}  // namespace grader::testing
