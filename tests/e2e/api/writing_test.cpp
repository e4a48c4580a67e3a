#include "base/timestamp.hpp"
#include "e2e/api/played_contest.hpp"

namespace grader::testing {
namespace {

std::string in_seconds(int seconds) {
    return iso_timestamp(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) +
                         std::chrono::seconds(seconds));
}

json::object posted_sum() {
    return {{"problem_id", "sum"}, {"language_id", "python3"}, {"files", posted_files("a.py", right_sum)}};
}

}  // namespace

TEST_F(Api, TakesASubmissionAsJson) {
    begin();
    const HttpAnswer answer = api("ants").write("POST", "/submissions", posted_sum());
    ASSERT_EQ(answer.status, 201) << answer.body;
    EXPECT_EQ(answer.header("location"), api_of_contest + "/submissions/1");
    EXPECT_EQ(json::parse(answer.body), api("ants").read("/submissions/1"));
    EXPECT_EQ(as("ants").verdict("1"), "accepted");
    EXPECT_EQ(as("ants").page("/source/1/1"), right_sum);
}

TEST_F(Api, GivesDomjudgesClientWhatItNeeds) {
    begin();
    ApiUser ants = api("ants");
    EXPECT_EQ(json::parse(ants.get("/api/contests").body).at(0).at("shortname"), "small");
    EXPECT_EQ(ants.read("/languages/python3").at("entry_point_required"), false);
    EXPECT_THAT(ants.read("/languages/python3").at("extensions").as_array(), Contains("py"));
    const HttpAnswer answer =
        ants.post(api_of_contest + "/submissions",
                  multipart({{"problem", "sum"}, {"language", "python3"}, {"entry_point", "start.py"}},
                            {{"code[]", "start.py", "import adding\n"}, {"code[]", "adding.py", right_sum}}));
    ASSERT_EQ(answer.status / 100, 2) << answer.body;
    EXPECT_EQ(json::parse(answer.body).at("id"), "1");
    EXPECT_EQ(as("ants").verdict("1"), "accepted");
}

TEST_F(Api, RefusesABadSubmissionAndSaysWhy) {
    serve();
    ApiUser ants = api("ants");
    EXPECT_EQ(ants.write("POST", "/submissions", posted_sum()).status / 100, 4) << "before the start";
    as("admin").clock("start");
    const std::vector<std::tuple<const char*, json::value, int, const char*>> faults = {
        {"team_id", "bees", 403, "that team"},
        {"time", "2026-01-01T00:00:00Z", 400, "set by the server"},
        {"problem_id", nullptr, 400, "is missing"},
        {"problem_id", 7, 400, "must be a string"},
        {"problem_id", "other", 404, "problem"},
        {"language_id", "cobol", 400, "Use one of"},
        {"files", json::array(), 400, "a list of one"},
        {"files", json::parse(R"([{"data": "???"}])"), 400, "not base64"},
        {"files", json::parse(R"([{"data": "aGVsbG8="}])"), 400, "zip"},
        {"files", posted_files("../a.py", right_sum), 400, "nothing to run"}};
    for (const auto& [name, value, status, words] : faults) {
        json::object posted = posted_sum();
        posted[name] = value;
        const HttpAnswer answer = ants.write("POST", "/submissions", posted);
        EXPECT_EQ(answer.status, status) << name << " " << value;
        EXPECT_THAT(answer.body, HasSubstr(words));
    }
    EXPECT_EQ(ants.request("POST", api_of_contest + "/submissions", {}, "{").status, 400);
    EXPECT_EQ(ants.request("POST", api_of_contest + "/submissions", {{"Origin", "http://elsewhere.invalid"}},
                           json::serialize(posted_sum()))
                  .status,
              403);
    EXPECT_THAT(query("SELECT id FROM submissions"), IsEmpty());
}

TEST_F(Api, ASubmissionThatIsSentAgainWithItsKeyCountsOnce) {
    begin();
    ApiUser ants = api("ants");
    for (const char* key : {"one", "one", "two"})
        EXPECT_EQ(ants.request("POST", api_of_contest + "/submissions", {{"Idempotency-Key", key}},
                               json::serialize(posted_sum()))
                      .status,
                  201);
    EXPECT_THAT(ants.each("/submissions", "id"), ElementsAre("1", "2"));
}

TEST_F(Api, TakesQuestionsAndAnswers) {
    begin();
    EXPECT_EQ(api("ants").write("POST", "/clarifications", {{"text", "Why?"}, {"problem_id", "sum"}}).status,
              201);
    EXPECT_EQ(
        api("judge")
            .write("POST", "/clarifications", {{"text", "So."}, {"reply_to_id", "1"}, {"to_team_id", "ants"}})
            .status,
        201);
    EXPECT_EQ(api("judge").write("POST", "/clarifications", {{"text", "Lunch."}}).status, 201);
    EXPECT_EQ(
        api("ants").write("POST", "/clarifications", {{"text", "Psst."}, {"to_team_id", "bees"}}).status,
        403);
    EXPECT_THAT(api("ants").each("/clarifications", "text"), ElementsAre("Why?", "So.", "Lunch."));
    EXPECT_THAT(api("bees").each("/clarifications", "text"), ElementsAre("Lunch."));
}

TEST_F(Api, AnAdminSetsTheStart) {
    serve();
    ApiUser admin = api("admin");
    const auto patch = [&](const json::value& start, const char* id = "small") {
        return admin.write("PATCH", "", {{"id", id}, {"start_time", start}}).status;
    };
    for (const char* start :
         {"2099-06-01T12:00:00.250+02:00", "2099-06-01T11:00:00.250+01", "2099-06-01T10:00:00.25Z"}) {
        EXPECT_EQ(patch(start), 200) << start;
        EXPECT_EQ(api().read("").at("start_time"), "2099-06-01T10:00:00.250+00:00");
    }
    EXPECT_EQ(patch(in_seconds(10).c_str()), 403);
    EXPECT_EQ(patch("soon"), 400);
    EXPECT_EQ(patch(nullptr, "other"), 409);
    EXPECT_EQ(admin
                  .write("PATCH", "",
                         {{"id", "small"}, {"start_time", nullptr}, {"countdown_pause_time", "0:05:00"}})
                  .status,
              200);
    EXPECT_EQ(api().read("").at("start_time"), nullptr);
    EXPECT_EQ(api().read("").at("countdown_pause_time"), "0:05:00.000");
    as("admin").clock("start");
    EXPECT_EQ(patch(in_seconds(100).c_str()), 403);
    EXPECT_EQ(api().read("").at("countdown_pause_time"), nullptr);
}

TEST_F(Api, AnAdminThawsAtOnceOrLater) {
    begin();
    play();
    const auto thaw = [&](int seconds) {
        return api("admin")
            .write("PATCH", "", {{"id", "small"}, {"scoreboard_thaw_time", in_seconds(seconds)}})
            .status;
    };
    EXPECT_EQ(thaw(5), 403) << "before the end";
    end_contest();
    EXPECT_EQ(thaw(3600), 204);
    EXPECT_EQ(api().each("/judgements", "id").size(), 4);
    EXPECT_EQ(api().read("/state").at("thawed"), nullptr);
    EXPECT_EQ(thaw(2), 204);
    EXPECT_TRUE(eventually([&] { return api().each("/judgements", "id").size() == 5; }));
    EXPECT_THAT(guest().board(), Contains(HasSubstr("Bees|1|")));
    EXPECT_EQ(thaw(5), 403) << "after the thaw";
}

}  // namespace grader::testing
