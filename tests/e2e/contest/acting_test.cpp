// These tests check that a change is made once, on the state that the user saw, and only after the user has
// seen its effect. They also check that it can be taken back.
#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

class Acting : public ContestTest {
protected:
    /// Sends a form as a page would, confirms the server's question, and returns that question.
    std::string confirm(Visitor& admin, const std::string& path, server::http::Fields fields) const {
        fields.push_back(admin.seen_on("/admin"));
        const Words before = query("SELECT count(*) FROM events UNION ALL SELECT count(*) FROM audit");
        const std::string question = between(admin.send(path, fields).body, "<h1>", "</form>");
        EXPECT_EQ(query("SELECT count(*) FROM events UNION ALL SELECT count(*) FROM audit"), before);
        fields.emplace_back("confirmed", between(question, R"(name="confirmed" value=")", "\""));
        admin.act(path, fields);
        return between(question, "<ul", "</ul>");
    }
};

TEST_F(Acting, ARepeatedFormDoesNothingMore) {
    begin();
    Visitor admin = as("admin");
    Visitor ants = as("ants");
    for (int time = 0; time < 2; ++time) {
        ants.act("/clarifications", {{"text", "Why?"}, {"nonce", "1"}});
        admin.act("/jury/clarifications", {{"text", "Lunch."}, {"nonce", "1"}});
        admin.act("/admin/clock", {{"action", "extend"}, {"value", "10"}, {"nonce", "1"}});
    }
    const auto reset = [&] {
        return between(admin.page(admin.act("/admin/account/bees/password", {{"nonce", "1"}})),
                       "The password of bees is ", " ");
    };
    const std::string password = reset();
    EXPECT_EQ(reset(), password);
    EXPECT_EQ(guest().log_in("bees", password).status, 303);
    EXPECT_THAT(query("SELECT text FROM clarifications"), ElementsAre("Why?", "Lunch."));
    EXPECT_THAT(admin.page("/admin"), HasSubstr("<dd>2:10:00"));
    admin.act("/admin/clock", {{"action", "extend"}, {"value", "10"}, {"nonce", "2"}});
    EXPECT_THAT(admin.page("/admin"), HasSubstr("<dd>2:20:00"));
}

TEST_F(Acting, AFormFromAStaleViewIsRefusedWithWhatChanged) {
    begin();
    Visitor admin = as("admin");
    as("ants").judged("sum", wrong_sum);
    as("ants").act("/clarifications", {{"text", "Why?"}});
    const auto expect_refusal = [&](const std::string& path, server::http::Fields fields,
                                    const std::string& change) {
        const auto seen = admin.seen_on("/admin");
        as("admin").act(path, fields);
        fields.push_back(seen);
        const HttpAnswer answer = admin.send(path, fields);
        EXPECT_EQ(answer.status, 409) << path;
        EXPECT_THAT(refusal_in(answer), HasSubstr("meanwhile admin " + change));
    };
    expect_refusal("/admin/clock", {{"action", "extend"}, {"value", "10"}}, "changed the length by 0:10:00");
    expect_refusal("/admin/switches", {{"practice", "on"}, {"trials", "on"}}, "turned practice on");
    expect_refusal("/admin/team/bees", {{"name", "Wasps"}}, "edited the team &quot;Bees&quot;, now called");
    expect_refusal("/jury/clarification/1", {{"text", "Because."}, {"to", "team"}},
                   "answered question 1 with &quot;Because.");
    expect_refusal("/admin/submission/1/override", {{"verdict", "AC"}, {"reason", "x"}},
                   "changed submission 1 from WA to AC");
    expect_refusal("/admin/problem/double/change", {{"action", "withdraw"}}, "withdrew problem B");
    expect_refusal("/admin/account/cats/password", {}, "reset the password of cats");

    // A change to something else is no reason to refuse.
    const auto seen = admin.seen_on("/admin");
    as("admin").clock("pause");
    admin.act("/jury/clarification/1", {{"to", "reopen"}, seen});
}

TEST_F(Acting, AnOverrideShowsItsEffectOnTheRanksAndCanBeTakenBack) {
    begin();
    Visitor admin = as("admin");
    as("bees").judged("sum", wrong_sum);
    const Words board = guest().board();
    EXPECT_THAT(
        confirm(admin, "/admin/submission/1/override", {{"verdict", "AC"}, {"reason", "x"}}),
        AllOf(HasSubstr("by Bees to A: WA → AC"), HasSubstr("Ants: rank 1 (0 solved, 0 min) → rank 2")));
    EXPECT_THAT(guest().board().front(), StartsWith("1|Bees|1"));
    EXPECT_THAT(confirm(admin, "/admin/submission/1/restore", {}), HasSubstr("AC → WA"));
    EXPECT_EQ(guest().board(), board);
    EXPECT_THAT(admin.page("/jury/submission/1"), HasSubstr("judging 1, restored"));
    EXPECT_EQ(admin.page("/jury/judging/3/2/output"), "3\n");
    EXPECT_THAT(confirm(admin, "/admin/team/bees/disqualify", {{"reason", "x"}}),
                HasSubstr("Bees: rank 1 (0 solved, 0 min) → not ranked"));
}

TEST_F(Acting, ARejudgeListsWhatItChangedAndCanBeTakenBack) {
    begin();
    Visitor admin = as("admin");
    for (const char* team : {"ants", "bees", "cats"}) as(team).judged("sum", right_sum);
    admin.act("/admin/submission/3/override", {{"verdict", "AC"}, {"reason", "x"}});
    const Words board = guest().board();
    files.write("contest/sum/data/secret/tiny-pair.ans", "12\n");
    admin.replace_package("sum");
    const std::string cancelled = admin.act(admin.act("/admin/rejudges"), {{"action", "cancel"}});
    EXPECT_THAT(admin.page(cancelled), HasSubstr("It was cancelled"));
    EXPECT_THAT(admin.page("/jury/submission/1"), HasSubstr("rejudge 1, cancelled"));

    const std::string rejudge = admin.act("/admin/rejudges");
    ASSERT_TRUE(eventually([&] { return contains(admin.page(rejudge), "2 of 2 judged"); }));
    EXPECT_THAT(confirm(admin, rejudge, {{"action", "apply"}}), HasSubstr("It changes 2 results"));
    EXPECT_THAT(admin.page(rejudge), AllOf(HasSubstr("2 results changed"),
                                           HasSubstr("except 1 overridden verdict"), HasSubstr("#2<")));
    admin.act("/admin/submission/2/override", {{"verdict", "AC"}, {"reason", "x"}});
    EXPECT_THAT(confirm(admin, rejudge, {{"action", "take_back"}}), HasSubstr("restores 1 result"));
    EXPECT_EQ(guest().board(), board);
    EXPECT_THAT(refusal_in(admin.send(rejudge, {{"action", "take_back"}})), HasSubstr("only once"));
}

TEST_F(Acting, EachChangeOfTheClockShowsItsEffect) {
    add_to("contest/contest.yaml", "scoreboard_freeze_duration: 1:00:00\n");
    serve();
    Visitor admin = as("admin");
    const auto change = [&](const char* action, const char* value = "") {
        return confirm(admin, "/admin/clock", {{"action", action}, {"value", value}});
    };
    EXPECT_THAT(refusal_in(admin.send("/admin/clock", {{"action", "set_start"}, {"value", " "}})),
                HasSubstr("Give the start"));
    EXPECT_THAT(change("set_start", "Now"), HasSubstr("starts at once"));
    EXPECT_THAT(change("extend", "-110"),
                AllOf(HasSubstr("freezes at once"), HasSubstr("Length: 2:00:00 → 0:10:00")));
    EXPECT_THAT(change("extend", "170"), HasSubstr("→ the last 1:00:00"));
    EXPECT_THAT(change("set_end", "now"), HasSubstr("ends at once"));
    EXPECT_EQ(as("ants").send("/submit", {{"problem", "sum"}, {"source", right_sum}}).status, 400);
    EXPECT_THAT(change("take_back"), HasSubstr("opens it again"));
    EXPECT_THAT(admin.page("/admin"),
                AllOf(HasSubstr("<dd>3:00:00"), HasSubstr("the last 1:00:00"), Not(HasSubstr("take_back"))));
}

TEST_F(Acting, AYesHoldsOnlyForTheEffectThatWasShown) {
    begin();
    Visitor admin = as("admin");
    // Returns the response to a confirmation that is sent after `meanwhile` has run.
    const auto late_yes = [&](const std::string& path, server::http::Fields form,
                              const std::function<void()>& meanwhile) {
        form.push_back(admin.seen_on("/admin"));
        const std::string token = between(admin.send(path, form).body, R"(name="confirmed" value=")", "\"");
        meanwhile();
        form.back() = admin.seen_on("/admin");
        form.emplace_back("confirmed", token);
        return admin.send(path, form).body;
    };
    const auto asks_again = HasSubstr("The effect has changed");
    const auto solve = [&](const char* team) { return [this, team] { as(team).judged("sum", right_sum); }; };
    EXPECT_THAT(late_yes("/admin/problem/sum/change", {{"action", "withdraw"}}, solve("ants")), asks_again);
    // Another team's verdict moves the ranks, but does not change the override's effect.
    EXPECT_EQ(late_yes("/admin/submission/1/override", {{"verdict", "WA"}, {"reason", "x"}}, solve("bees")),
              "");
    EXPECT_THAT(late_yes("/admin/clock", {{"action", "extend"}, {"value", "10"}}, [&] { end_contest(); }),
                AllOf(asks_again, HasSubstr("opens it again")));
    EXPECT_THAT(late_yes("/admin/clock", {{"action", "finalise"}},
                         [&] { admin.act("/admin/team/bees/disqualify", {{"reason", "x"}}); }),
                AllOf(asks_again, HasSubstr("Rank 1: Ants")));
    EXPECT_THAT(admin.page("/admin"), HasSubstr("Ended"));
}

TEST_F(Acting, NothingThatAffectsAnAwardChangesAfterFinalising) {
    begin();
    Visitor admin = as("admin");
    end_contest();
    admin.clock("finalise");
    const std::vector<std::pair<std::string, server::http::Fields>> forms = {
        {"/admin/clock", {{"action", "start"}}},
        {"/admin/clock", {{"action", "clear_start"}}},
        {"/admin/clock", {{"action", "set_start"}, {"value", "2090-01-01 10:00"}}},
        {"/admin/team/bees", {{"name", "Bees"}, {"group", "juniors"}}},
        {"/admin/team/ants", {{"name", "Ants"}}},
        {"/admin/problem/sum/change", {{"action", "withdraw"}}},
        {"/admin/problems", {{"problem", "third"}}}};
    for (const auto& [path, fields] : forms)
        EXPECT_THAT(refusal_in(admin.send(path, fields)), HasSubstr("The results are final")) << path;
    admin.act("/admin/team/ants", {{"name", "Red Ants"}, {"group", "juniors"}});
    stop();
    add_to("contest/contest.yaml", "start_time: 2090-01-01 10:00\n");
    serve();
    EXPECT_THAT(admin.page("/admin"), HasSubstr("Final since"));
}

TEST_F(Acting, AnAnswerCanBeFollowedUpAndAQuestionReopened) {
    begin();
    Visitor judge = as("judge");
    Visitor ants = as("ants");
    ants.act("/clarifications", {{"text", "Is a > 0?"}, {"problem", "sum"}});
    judge.act("/jury/clarification/1", {{"text", "It is."}, {"to", "everyone"}});
    const auto shows_answer = AllOf(HasSubstr(">Is a &gt; 0?</blockquote>"), HasSubstr(">It is.</p>"));
    EXPECT_THAT(ants.page("/clarifications"), AllOf(shows_answer, HasSubstr("asked by you")));
    EXPECT_THAT(as("bees").page("/clarifications"),
                AllOf(shows_answer, Not(HasSubstr("Ants")), Not(HasSubstr("Follow up"))));
    EXPECT_THAT(judge.page("/jury/clarifications"), HasSubstr("Answer to everyone, asked by Ants"));

    judge.act("/jury/clarification/1", {{"to", "reopen"}});
    EXPECT_THAT(ants.page("/clarifications"), HasSubstr("waiting for an answer"));
    judge.act("/jury/clarification/1", {{"text", "Only for you."}, {"to", "team"}});
    EXPECT_EQ(judge.send("/jury/clarification/1", {{"to", "nobody"}}).status, 409);
    EXPECT_EQ(as("bees").send("/clarifications", {{"text", "What?"}, {"reply_to", "3"}}).status, 404);
    ants.act("/clarifications", {{"text", "And b?"}, {"reply_to", "3"}});
    EXPECT_THAT(between(judge.page("/jury/clarifications"), R"(id="q4")", "</form>"),
                AllOf(HasSubstr("Follow-up from Ants"), HasSubstr("Only for you.</blockquote>"),
                      HasSubstr(">A</span>")));
}

}  // namespace grader::testing
