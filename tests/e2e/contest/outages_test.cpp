// In these tests, the server is down while the contest's clock runs.
#include "base/url.hpp"
#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

class Outages : public ContestTest {
protected:
    /// Kills the server ten minutes into the contest, and starts it again `minutes` later.
    void go_down_for(int minutes) {
        begin();
        as("ants").judged("sum", right_sum);
        stop(SIGKILL);
        // All stored times are moved into the past, so that the test does not have to wait.
        const std::string gap = std::to_string(minutes * 60'000);
        query("UPDATE schedule SET start = start - 600000 - " + gap);
        query("UPDATE submissions SET time = time - 600000 - " + gap);
        query("UPDATE heartbeat SET time = (SELECT start FROM schedule) + 600000");
        serve();
    }

    static std::string outage_path(Visitor& admin) {
        return "/admin/outage/" + between(admin.page("/admin"), "/admin/outage/", "\"");
    }
};

TEST_F(Outages, AContestThatWouldHaveEndedComesBackPaused) {
    go_down_for(180);
    Visitor admin = as("admin");
    EXPECT_THAT(server->printed_so_far(), HasSubstr("so it is paused"));
    EXPECT_THAT(admin.page("/jury/submissions"),
                AllOf(HasSubstr("was down for 3:00:"), HasSubstr("1:50:00</b> paused")));
    admin.clock("resume");
    EXPECT_EQ(as("bees").judged("sum", right_sum), "accepted");
    EXPECT_EQ(guest().board().at(1), "2|Bees|1|10|10 1 try|");
    EXPECT_THAT(admin.page("/jury/submissions"), Not(HasSubstr("was down")));
}

TEST_F(Outages, AContestThatCameBackPausedCanBeEndedThere) {
    go_down_for(180);
    end_contest();
    EXPECT_THAT(as("admin").page("/jury/submissions"), AllOf(HasSubstr("Ended"), Not(HasSubstr("was down"))));
}

TEST_F(Outages, AnAdminIsToldTheLengthAndCanCountItAsAPauseAndTakeThatBack) {
    go_down_for(30);
    Visitor admin = as("admin");
    EXPECT_THAT(admin.page("/jury/submissions"), HasSubstr("was down for 0:30:"));
    EXPECT_THAT(as("judge").page("/jury/submissions"), Not(HasSubstr("was down")));
    as("bees").judged("sum", right_sum);
    EXPECT_EQ(guest().board().at(1), "2|Bees|1|40|40 1 try|");
    const std::string feed = "/api/contests/small/event-feed?stream=false";
    const std::string token =
        between(split(std::string(trim(guest().page(feed))), '\n').back(), R"("token":")", "\"");

    EXPECT_THAT(admin.send(outage_path(admin), {{"action", "count"}, admin.seen_on("/admin")}).body,
                HasSubstr("Bees: rank 2 (1 solved, 40 min) → rank 2 (1 solved, 10 min)"));
    admin.act(outage_path(admin), {{"action", "count"}});
    EXPECT_THAT(guest().board(),
                ElementsAre("1|Ants|1|0|★ 0 1 try|", "2|Bees|1|10|10 1 try|", "3|Cats|0|0||"));
    EXPECT_THAT(between(guest().page(feed + "&since_token=" + percent_encoded(token)),
                        R"("type":"submissions")", "\n"),
                HasSubstr(R"("contest_time":"0:10:)"));
    EXPECT_THAT(admin.page("/jury/submissions"), Not(HasSubstr("was down")));
    admin.act(outage_path(admin), {{"action", "uncount"}});
    EXPECT_EQ(guest().board().at(1), "2|Bees|1|40|40 1 try|");
}

TEST_F(Outages, CountingOneShowsNoFrozenResult) {
    go_down_for(30);
    Visitor admin = as("admin");
    admin.clock("freeze");
    as("bees").judged("sum", right_sum);
    const Words frozen = guest().board();
    EXPECT_THAT(frozen.at(1), HasSubstr("|Bees|0|0|"));
    for (const char* action : {"count", "uncount"}) {
        EXPECT_THAT(admin.send(outage_path(admin), {{"action", action}, admin.seen_on("/admin")}).body,
                    AllOf(HasSubstr("Freeze: the last"), Not(HasSubstr("Everyone sees"))));
        admin.act(outage_path(admin), {{"action", action}});
        EXPECT_EQ(guest().board(), frozen);
    }
}

TEST_F(Outages, ThereIsNoneWhileTheClockStandsStill) {
    begin();
    as("admin").clock("pause");
    stop(SIGKILL);
    serve();
    as("admin").clock("resume");
    end_contest();
    stop(SIGKILL);
    serve();
    EXPECT_THAT(as("admin").page("/admin"), AllOf(HasSubstr("Ended"), Not(HasSubstr("was down"))));
}

}  // namespace grader::testing
