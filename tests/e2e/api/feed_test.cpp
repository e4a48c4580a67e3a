#include "e2e/api/played_contest.hpp"

namespace grader::testing {
namespace {

/// Holds what a client knows after it has read some events.
class Mirror {
public:
    /// Applies the events, and checks that each refers only to objects that are already known.
    void apply(const std::vector<json::value>& events) {
        for (const json::value& event : events) {
            const std::string type = text_of(event.at("type"));
            const json::value& data = event.at("data");
            if (data.is_array()) {
                known_[type].clear();
                for (const json::value& object : data.as_array()) put(type, object);
            } else if (data.is_null()) {
                known_[type].erase(text_of(event.at("id")));
            } else {
                put(type, data);
            }
            token = text_of(event.at("token"));
        }
    }

    void expect_same_as(ApiUser& user) {
        const json::value access = user.read("/access");
        for (const json::value& endpoint : access.at("endpoints").as_array()) {
            const std::string type = text_of(endpoint.at("type"));
            const json::value answer = user.read(type == "contest" ? "" : "/" + type);
            std::map<std::string, json::value> told;
            for (const json::value& object : answer.is_array() ? answer.as_array() : json::array(1, answer))
                told[id_of(object)] = object;
            EXPECT_EQ(known_[type], told) << type;
        }
    }

    std::string token;

private:
    static std::string id_of(const json::value& object) {
        return object.as_object().contains("id") ? text_of(object.at("id")) : "";
    }

    void put(const std::string& type, const json::value& object) {
        static const std::map<std::string, std::string> references = {
            {"team_id", "teams"},
            {"from_team_id", "teams"},
            {"problem_id", "problems"},
            {"language_id", "languages"},
            {"submission_id", "submissions"},
            {"judgement_id", "judgements"},
            {"judgement_type_id", "judgement-types"},
            {"reply_to_id", "clarifications"},
            {"organization_id", "organizations"}};
        for (const auto& [property, target] : references) {
            const json::value* id = object.as_object().if_contains(property);
            EXPECT_TRUE(id == nullptr || id->is_null() || known_[target].contains(text_of(*id)))
                << property << " in " << object;
        }
        known_[type][id_of(object)] = object;
    }

    std::map<std::string, std::map<std::string, json::value>> known_;
};

}  // namespace

TEST_F(Api, WhoeverFollowsTheFeedFromTokenToTokenKnowsWhatTheEndpointsTell) {
    serve();
    std::map<std::string, Mirror> mirrors;
    const auto catch_up = [&](const char* moment) {
        for (const std::string username : {"", "bees", "admin"}) {
            SCOPED_TRACE(username + " " + moment);
            ApiUser user = api(username);
            Mirror& mirror = mirrors[username];
            mirror.apply(user.events(mirror.token));
            mirror.expect_same_as(user);
        }
    };
    catch_up("before the start");
    Visitor admin = as("admin");
    admin.clock("start");
    catch_up("at the start");
    play();
    catch_up("in the freeze");
    admin.act("/admin/submission/1/override", {{"verdict", "AC"}, {"reason", "a test"}});
    catch_up("after an override");
    admin.act("/admin/team/ants/disqualify", {{"reason", "a test"}});
    EXPECT_THAT(api().each("/teams", "id"), ElementsAre("bees", "cats"));
    catch_up("without a team");
    stop();
    serve();
    catch_up("after a restart");
    finalise();
    catch_up("at the end");
}

TEST_F(Api, TheFeedGoesOnFromAnyOfItsTokens) {
    begin();
    play();
    finalise();
    ApiUser judge = api("judge");
    const std::vector<json::value> all = judge.events();
    ASSERT_GT(all.size(), 40);
    EXPECT_FALSE(all.back().at("data").at("end_of_updates").is_null());
    for (auto next = all.begin() + 1; next < all.end(); next += 3)
        EXPECT_EQ(without_tokens(judge.events(text_of(next[-1].at("token")))),
                  without_tokens({next, all.end()}));
    std::string altered = text_of(all.front().at("token"));
    altered[40] = altered[40] == 'A' ? 'B' : 'A';
    for (const std::string& token : Words{"x", "1", altered, "%00"})
        EXPECT_EQ(judge.get(api_of_contest + "/event-feed?since_token=" + token).status, 400) << token;
}

TEST_F(Api, AnOpenFeedTellsWhatHappensAndEndsWithTheContest) {
    begin();
    HttpConnection feed = api().open_stream(api_of_contest + "/event-feed");
    EXPECT_EQ(feed.answer().header("content-type"), "application/x-ndjson");
    ASSERT_TRUE(feed.wait_for(R"("type":"state")"));
    play();
    ASSERT_TRUE(feed.wait_for(R"("type":"submissions","id":"5")"));
    end_contest();
    ASSERT_TRUE(feed.wait_for(R"("ended":"2)"));
    EXPECT_THAT(feed.answer().body, Not(HasSubstr(R"("submission_id":"5")")));
    as("admin").clock("thaw");
    as("admin").clock("finalise");
    ASSERT_TRUE(eventually(
        [&] { return feed.read_more(std::chrono::milliseconds(100)).empty() && feed.is_complete(); }));
    Mirror mirror;
    mirror.apply(events_in(feed.answer().body));
    ApiUser user = api();
    mirror.expect_same_as(user);
}

TEST_F(Api, TheFeedDoesNotTellOfAHiddenTeamOrOfWhenAFrozenJudgingEnds) {
    files.write("contest/teams.json", replace_all(files.read("contest/teams.json"), R"("name": "Cats")",
                                                  R"("name": "Cats", "hidden": true)"));
    begin();
    const std::string token = text_of(api().events().back().at("token"));
    EXPECT_NE(text_of(api().events().back().at("token")), token);
    as("cats").judged("sum", right_sum);
    as("admin").act("/admin/team/cats/disqualify", {{"reason", "a test"}});
    for (const json::value& event : api().events(token)) EXPECT_EQ(event.at("type"), "awards") << event;
}

TEST_F(Api, ANewPasswordEndsTheAccountsFeeds) {
    begin();
    HttpConnection feed = api("judge").open_stream(api_of_contest + "/event-feed");
    as("admin").send("/admin/account/judge/password");
    EXPECT_TRUE(eventually(
        [&] { return feed.read_more(std::chrono::milliseconds(100)).empty() && feed.is_complete(); }));
    EXPECT_EQ(api("judge").get(api_of_contest).status, 401);
}

}  // namespace grader::testing
