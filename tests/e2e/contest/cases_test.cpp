// These tests play small contests that other judging systems have got wrong.
#include "base/timestamp.hpp"
#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

class ContestCases : public ContestTest {
protected:
    /// Sets the contest's start this far in the past.
    void started_before(std::chrono::minutes time) const {
        const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        add_to("contest/contest.yaml", "start_time: " + iso_timestamp(now - time) + "\n");
    }

    /// Runs a rejudge, and returns its preview.
    static std::string rejudge(Visitor& admin, const server::http::Fields& filter) {
        const std::string place = admin.act("/admin/rejudges", filter);
        EXPECT_TRUE(eventually([&] { return !contains(admin.page(place), " disabled>Apply"); }));
        std::string preview = admin.page(place);
        admin.act(place, {{"action", "apply"}});
        return preview;
    }
};

TEST_F(ContestCases, AnExerciseIsAProblemLikeAnyOther) {
    fs::copy(GRADER_SOURCE_DIR "/testdata/exercises/duration", files.path("contest/duration"),
             fs::copy_options::recursive);
    files.write("contest/problems.yaml", "- {id: duration, label: A}\n");
    begin();
    Visitor ants = as("ants");
    EXPECT_THAT(ants.page("/problems/duration"), HasSubstr("Write two functions"));
    EXPECT_THAT(ants.judged("duration", files.read("contest/duration/starter/duration.py"), "duration.py"),
                HasSubstr("wrong answer"));
    EXPECT_THAT(ants.judged("duration", files.read("contest/duration/solution/duration.py"), "duration.py"),
                HasSubstr("accepted"));
    EXPECT_THAT(refusal_in(ants.send("/submit", {{"problem", "duration"}}, {{"files", "a.py", right_sum}})),
                HasSubstr("This exercise needs duration.py"));
}

TEST_F(ContestCases, ARejudgeThatAcceptsTheFirstTryGivesItsTimeAndNoPenalty) {
    started_before(std::chrono::minutes(7));
    files.write("contest/problems.yaml", "- {id: sum, label: A, time_limit: 0.1}\n");
    serve();
    Visitor ants = as("ants");
    const std::string slow = "import time\nwhile time.process_time() < 0.4: pass\n" + right_sum;
    EXPECT_EQ(ants.judged("sum", slow), "time limit exceeded");
    // The first try moves back to minute 3, so that the test need not wait for the minutes to differ.
    stop();
    query("UPDATE submissions SET contest_time = 3 * 60000");
    serve();
    EXPECT_EQ(ants.judged("sum", "while True: pass"), "time limit exceeded");
    EXPECT_EQ(ants.judged("sum",
                          "#include <stdio.h>\nint main(){int a,b;scanf(\"%d%d\",&a,&b);printf(\"%d\",a+b);}",
                          "a.c"),
              "accepted");
    EXPECT_THAT(ants.board().front(), ::testing::MatchesRegex(R"(1\|Ants\|1\|4[78]\|★ [78] 3 tries)"));

    files.write("contest/problems.yaml", "- {id: sum, label: A, time_limit: 1}\n");
    Visitor admin = as("admin");
    admin.replace_package("sum");
    EXPECT_THAT(rejudge(admin, {{"problem", "sum"}}),
                AllOf(HasSubstr("1 result would change"), HasSubstr("1 solved, 3 min")));
    EXPECT_EQ(ants.board().front(), "1|Ants|1|3|★ 3 1 try");
}

TEST_F(ContestCases, ARejudgeThatAcceptsAnEarlierTeamLeavesOneFirstSolve) {
    files.write("contest/sum/data/secret/tiny-pair.ans", "12\n");
    begin();
    EXPECT_EQ(as("bees").judged("sum", right_sum), "wrong answer");
    EXPECT_EQ(as("ants").judged("sum", "s = sum(map(int, input().split()))\nprint(s + (s == 11))"),
              "accepted");
    EXPECT_THAT(guest().board(), ElementsAre("1|Ants|1|0|★ 0 1 try|", "2|Bees|0|0|– 1 try|", "2|Cats|0|0||"));

    files.write("contest/sum/data/secret/tiny-pair.ans", "11\n");
    Visitor admin = as("admin");
    admin.replace_package("sum");
    rejudge(admin, {{"team", "bees"}});
    EXPECT_THAT(guest().board(), ElementsAre("1|Ants|1|0|0 1 try|", "1|Bees|1|0|★ 0 1 try|", "3|Cats|0|0||"));
}

TEST_F(ContestCases, AFrozenCompileErrorIsPendingAndThenFree) {
    begin();
    as("admin").clock("freeze");
    Visitor ants = as("ants");
    EXPECT_EQ(ants.judged("sum", broken_c, "a.c"), "compile error");
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
    EXPECT_EQ(guest().board().front(), "1|Ants|0|0|? 2 pending|");
    end_contest();
    EXPECT_EQ(guest().board().front(), "1|Ants|0|0|? 2 pending|");
    as("admin").clock("thaw");
    EXPECT_EQ(guest().board().front(), "1|Ants|1|0|★ 0 1 try|");
}

TEST_F(ContestCases, AFrozenFirstSolveShowsNowhereInPublic) {
    begin();
    as("admin").clock("freeze");
    Visitor bees = as("bees");
    Visitor staff = as("staff");
    std::vector<HttpConnection> streams;
    for (Visitor* visitor : {&bees, &staff}) streams.push_back(visitor->open_stream("/events?board=public"));
    streams.push_back(guest().open_stream("/events?board=public"));
    HttpConnection jurys = as("judge").open_stream("/events?board=jury");
    ASSERT_TRUE(jurys.wait_for("event: board"));
    Visitor ants = as("ants");
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
    EXPECT_TRUE(jurys.wait_for("★"));

    for (const char* path : {"/scoreboard", "/scoreboard?group=juniors", "/scoreboard/projector"}) {
        for (Visitor* visitor : {&ants, &bees})
            EXPECT_THAT(visitor->page(path), AllOf(HasSubstr("<td>0 / 1</td>"), Not(HasSubstr("★")),
                                                   Not(HasSubstr(R"(class="solved")"))));
    }
    for (const char* path : {"/problems", "/team/submissions", "/team/submission/1"})
        EXPECT_THAT(ants.page(path), Not(HasSubstr("★")));
    EXPECT_THAT(staff.page("/jury/balloons"), HasSubstr("Nothing is solved yet"));
    EXPECT_EQ(
        staff.send("/jury/balloons", {{"team", "ants"}, {"problem", "sum"}, {"delivered", "yes"}}).status,
        404);
    // An announcement arrives after every event that the accepted submission could have caused.
    as("judge").act("/jury/clarifications", {{"text", "the marker"}});
    for (HttpConnection& stream : streams) {
        EXPECT_TRUE(stream.wait_for("the marker") && stream.wait_for("1 pending"));
        EXPECT_THAT(stream.answer().body,
                    AllOf(Not(HasSubstr("★")), Not(HasSubstr("accepted")), Not(HasSubstr("1 / 1"))));
    }
    as("admin").clock("thaw");
    EXPECT_THAT(staff.page("/jury/balloons"), HasSubstr("★ first"));
    EXPECT_TRUE(streams.back().wait_for("★"));
}

TEST_F(ContestCases, ExportedResultsLeaveNothingPending) {
    begin();
    Visitor admin = as("admin");
    admin.clock("freeze");
    as("ants").judged("sum", right_sum);
    as("bees").judged("sum", wrong_sum);
    end_contest();
    EXPECT_EQ(admin.page("/admin/results.csv"),
              "\xef\xbb\xbfrank,id,name,organization,groups,solved,penalty,A minute,A tries,B minute,B "
              "tries,pending\r\n"
              "1,ants,Ants,,Juniors,1,0,0,1,,0,0\r\n2,bees,Bees,,,0,0,,1,,0,0\r\n2,cats,Cats,,Juniors,0,0,,0,"
              ",0,0\r\n");
    EXPECT_THAT(admin.board("/admin/results.html"),
                ElementsAre("1|Ants|1|0|★ 0 1 try|", "2|Bees|0|0|– 1 try|", "2|Cats|0|0||"));
}

TEST_F(ContestCases, TimesInDifferentZonesAreTheRightInstantsAndNameTheirZone) {
    environment["TZ"] = "America/Los_Angeles";
    serve();
    Visitor admin = as("admin");
    admin.clock("set_start", "2090-01-10 18:00 Asia/Tokyo");
    admin.clock("set_end", "2090-01-10T07:30-05:00");
    EXPECT_THAT(admin.page("/admin"), AllOf(HasSubstr("2090-01-10 10:00 CET"),
                                            HasSubstr("2090-01-10 13:30 CET"), HasSubstr("3:30:00")));
    admin.clock("set_start", "2090-01-10 11:00");
    EXPECT_THAT(query("SELECT datetime(start / 1000, 'unixepoch') FROM schedule"),
                ElementsAre("2090-01-10 10:00:00"));

    const auto milliseconds = [] {
        return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    };
    const auto before = milliseconds();
    admin.clock("start");
    EXPECT_THAT(std::stoll(query("SELECT start FROM schedule").front()),
                AllOf(::testing::Ge(before), ::testing::Le(milliseconds())));
    EXPECT_THAT(between(guest().page("/problems"), "<dt>Start</dt><dd>", "<"),
                ::testing::ContainsRegex(" CES?T$"));
}

}  // namespace grader::testing
