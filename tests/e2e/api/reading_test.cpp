#include <regex>

#include "base/archive.hpp"
#include "e2e/api/played_contest.hpp"

namespace grader::testing {
namespace {

Words ranking_in(const json::value& scoreboard, const char* total) {
    Words rows;
    for (const json::value& row : scoreboard.at("rows").as_array())
        rows.push_back(text_of(row.at("rank")) + " " + text_of(row.at("team_id")) + " " +
                       plain_text(row.at("score").at(total)));
    return rows;
}

/// Checks each property against the format that the specification gives for properties of that name.
void check_forms(const json::object& object) {
    static const std::regex absolute(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\+00:00)");
    static const std::regex relative(R"(-?\d+:\d\d:\d\d\.\d{3})");
    static const std::regex identifier(R"([\w][\w.-]{0,35})");
    for (const auto& field : object) {
        const std::string name(field.key());
        if (field.value().is_null() || name.ends_with("run_time")) continue;
        const std::regex* form =
            name == "id" || name.ends_with("_id") ? &identifier
            : name.ends_with("contest_time") || name.ends_with("duration") || name == "penalty_time"
                ? &relative
            : name.ends_with("time") ? &absolute
                                     : nullptr;
        EXPECT_TRUE(form == nullptr || std::regex_match(field.value().as_string().c_str(), *form))
            << name << " in " << object;
    }
}

}  // namespace

TEST_F(Api, AccessListsExactlyThePropertiesThatObjectsHaveInTheirRightForms) {
    files.write("contest/organizations.json", R"([{"id": "hill", "name": "The Hill"}])");
    begin();
    play();
    finalise();
    ApiUser admin = api("admin");
    const json::value access = admin.read("/access");
    EXPECT_EQ(access.at("endpoints").as_array().size(), 14);
    for (const json::value& endpoint : access.at("endpoints").as_array()) {
        const std::string type = text_of(endpoint.at("type"));
        const json::value answer = admin.read(type == "contest" ? "" : "/" + type);
        const json::array objects = answer.is_array() ? answer.as_array() : json::array(1, answer);
        EXPECT_THAT(objects, Not(IsEmpty())) << type;
        for (const json::value& object : objects) {
            check_forms(object.as_object());
            for (const auto& field : object.as_object())
                EXPECT_THAT(endpoint.at("properties").as_array(), Contains(json::value(field.key()))) << type;
            if (answer.is_array()) {
                EXPECT_EQ(admin.read("/" + type + "/" + text_of(object.at("id"))), object);
            }
        }
    }
}

TEST_F(Api, TellsAPassFailContest) {
    begin();
    play();
    EXPECT_EQ(json::parse(guest().page("/api/")).at("version"), "2026-01");
    EXPECT_EQ(api().read("").at("scoreboard_type"), "pass-fail");
    EXPECT_THAT(api().each("/problems", "label"), ElementsAre("A", "B"));
    EXPECT_THAT(api("judge").each("/judgements", "judgement_type_id"),
                ElementsAre("WA", "AC", "CE", "WA", "AC"));
    EXPECT_THAT(api("ants").each("/judgements", "judgement_type_id"), ElementsAre("WA", "AC", "CE", "RE"));
    EXPECT_THAT(api().each("/judgements", "judgement_type_id"), ElementsAre("RE", "AC", "CE", "RE"));
    EXPECT_THAT(api("judge").each("/runs?judgement_id=2", "ordinal"), ElementsAre("1", "2", "3"));
    EXPECT_THAT(api().each("/submissions?team_id=bees", "id"), ElementsAre("3", "4", "5"));

    const json::value frozen = api().read("/scoreboard");
    EXPECT_THAT(ranking_in(frozen, "total_time"),
                ElementsAre("1 ants 0:20:00.000", "2 bees 0:00:00.000", "2 cats 0:00:00.000"));
    EXPECT_EQ(frozen.at_pointer("/rows/1/problems/1"),
              json::parse(R"({"problem_id":"double","num_judged":1,"num_pending":1,"solved":false})"));
    EXPECT_THAT(ranking_in(api().read("/scoreboard?group_id=juniors"), "num_solved"),
                ElementsAre("1 ants 1", "2 cats 0"));
    EXPECT_EQ(text_of(api().read("/awards/first-to-solve-double").at("team_ids")), "[]");
    finalise();
    EXPECT_THAT(ranking_in(api().read("/scoreboard"), "num_solved"),
                ElementsAre("1 ants 1", "1 bees 1", "3 cats 0"));
    EXPECT_EQ(text_of(api().read("/awards/first-to-solve-double").at("team_ids")), R"(["bees"])");
}

TEST_F(Api, TellsAContestWithScores) {
    add_to("contest/contest.yaml", "scoreboard_type: score\n");
    begin();
    play();
    const json::value contest = api().read("");
    EXPECT_EQ(contest.at("scoreboard_type"), "score");
    EXPECT_FALSE(contest.as_object().contains("penalty_time"));
    EXPECT_THAT(api().each("/problems", "max_score"), ElementsAre("100", "100"));
    EXPECT_THAT(api("judge").each("/judgements", "score"), ElementsAre("0", "100", "0", "30", "100"));
    EXPECT_THAT(ranking_in(api().read("/scoreboard"), "score"),
                ElementsAre("1 ants 100", "2 bees 30", "3 cats 0"));
}

TEST_F(Api, SaysWhatIsWrongAsJson) {
    begin();
    const auto status_of = [&](const std::string& path, const server::http::Fields& headers = {}) {
        const HttpAnswer answer = api().get(path, headers);
        EXPECT_EQ(json::parse(answer.body).at("code"), answer.status);
        return answer.status;
    };
    for (const char* path : {"/api/nothing", "/api/contests/other", "/api/contests/small/persons",
                             "/api/contests/small/teams/dogs", "/api/contests/small/submissions/1",
                             "/api/contests/small/scoreboard?group_id=none"})
        EXPECT_EQ(status_of(path), 404) << path;
    EXPECT_EQ(status_of(api_of_contest + "/teams?colour_id=red"), 400);
    EXPECT_EQ(status_of(api_of_contest, basic_login("ants", "guess")), 401);
    EXPECT_EQ(status_of(api_of_contest, {{"Authorization", "Bearer x"}}), 401);
    EXPECT_THAT(api().get(api_of_contest + "/submissions/1/files").header("www-authenticate"),
                StartsWith("Basic"));
    EXPECT_EQ(api("admin").write("DELETE", "/teams/ants", {}).status, 405);
}

TEST_F(Api, TheContestPackageHoldsWhatAnAdminIsTold) {
    const Words command = {"export", "contest", "--format", "contest-package", "--output", "package.zip"};
    EXPECT_THAT(grader(command).err, HasSubstr("holds no contest"));
    begin();
    play();
    EXPECT_THAT(grader(command).err, HasSubstr("is not finalised"));
    finalise();
    const Finished exported = grader(command);
    EXPECT_THAT(exported, ExitsWith(0));
    EXPECT_EQ(exported.err, "");
    std::map<std::string, std::string> entries;
    read_archive(files.path("package.zip"), {GiB, 100},
                 [&](File file) { entries[file.name] = std::move(file.content); });
    ApiUser admin = api("admin");
    EXPECT_EQ(json::parse(entries.at("contest.json")), admin.read(""));
    for (const std::string type :
         {"judgement-types", "languages", "problems", "groups", "organizations", "teams", "accounts", "state",
          "submissions", "judgements", "runs", "clarifications", "awards"})
        EXPECT_EQ(json::parse(entries.at(type + ".json")), admin.read("/" + type)) << type;
    EXPECT_EQ(json::parse(entries.at("scoreboard.json")).at("rows"), admin.read("/scoreboard").at("rows"));
    EXPECT_EQ(without_tokens(events_in(entries.at("event-feed.ndjson"))), without_tokens(admin.events()));
    EXPECT_EQ(entries.at("submissions/5/files.zip"), admin.get(api_of_contest + "/submissions/5/files").body);
    for (const auto& [name, content] : entries) EXPECT_THAT(content, Not(HasSubstr("-password"))) << name;
}

}  // namespace grader::testing
