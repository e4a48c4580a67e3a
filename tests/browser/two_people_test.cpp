// In these tests, someone else acts while a user is choosing, typing or clicking.
#include <thread>

#include "contest_in_browser.hpp"

namespace grader::testing {

class TwoPeople : public ContestInBrowser {
protected:
    /// Clicks twice, slowly enough for the first response to arrive, and without marking the clicks as a
    /// double click.
    static void double_click(Tab& tab, const std::string& selector) {
        tab.click(selector);
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        tab.click_in_place();
    }

    void ask_three_questions() const {
        for (const char* team : {"ants", "bees", "cats"}) as(team).act("/clarifications", {{"text", "Why?"}});
    }
};

TEST_F(TwoPeople, AChosenTeamStaysChosenWhenTheListChanges) {
    begin();
    Tab& judge = open_as("judge", "/jury/clarifications");
    judge.choose_option("[name=team]", "bees");
    judge.choose_option("[name=problem]", "double");
    judge.fill("#announce textarea", "Only for");
    Visitor admin = as("admin");
    admin.act("/admin/teams", {{"name", "Aardvarks"}, {"username", "aardvarks"}});
    admin.act("/admin/team/bees", {{"name", "Zebras"}});
    await_text(judge, "[name=team]", "Zebras");
    judge.type(" you.");
    judge.click("#announce button");
    await_text(judge, "#toasts", "sent to Zebras");
    EXPECT_THAT(query("SELECT to_team_id || ' ' || problem_id || ' ' || text FROM clarifications"),
                ElementsAre("bees double Only for you."));
}

TEST_F(TwoPeople, AChosenProblemThatIsWithdrawnIsNotReplacedByAnother) {
    begin();
    Tab& team = open_as("ants", "/clarifications");
    team.choose_option("#ask select", "sum");
    team.fill("#ask textarea", "Why?");
    Visitor admin = as("admin");
    admin.act("/admin/problem/sum/change", {{"action", "withdraw"}});
    admin.act("/jury/clarifications", {{"text", "A is gone."}});
    await_text(team, "#read", "A is gone.");
    team.click("#ask button");
    await_text(team, ".refusal", "withdrawn");
    expect_only_failed_loads(team);
}

TEST_F(TwoPeople, TheSlowerJudgeKeepsTheirTextAndIsToldOfTheOtherAnswer) {
    begin();
    ask_three_questions();
    Tab& slower = open_as("judge", "/jury/clarifications");
    Tab& faster = open_as("admin", "/jury/clarifications");
    slower.fill("#q1 textarea", "Because it");
    faster.fill("#q1 textarea", "No comment.");
    faster.click("#q1 [value=team]");
    await_text(slower, "#q1 .refusal", "Your text is kept");
    slower.type(" is so.");
    slower.click("#q1 [value=team]");
    EXPECT_THAT(say_yes(slower), HasSubstr("Someone else has dealt with this question"));
    await_text(faster, "#q1", "Because it is so.");
    EXPECT_THAT(query("SELECT text FROM clarifications WHERE reply_to_id = 1"),
                ElementsAre("No comment.", "Because it is so."));
    EXPECT_EQ(count_matches(faster, ".refusal"), 0);
}

TEST_F(TwoPeople, ADoubleClickClosesOneQuestionAndDeliversOneBalloon) {
    begin();
    ask_three_questions();
    for (const char* team : {"ants", "bees", "cats"}) as(team).judged("sum", right_sum);
    Tab& judge = open_as("judge", "/jury/clarifications");
    double_click(judge, "#q1 [value=nobody]");
    await_text(judge, "#toasts", "Question 1, from Ants, is closed.");
    judge.go("/jury/balloons");
    double_click(judge, "[id='ants/sum'] button");
    await_text(judge, "#toasts", "The balloon of Ants for A is delivered.");
    EXPECT_THAT(query("SELECT id FROM clarifications WHERE is_answered UNION ALL SELECT id FROM balloons"),
                ElementsAre("1", "ants/sum"));
}

TEST_F(TwoPeople, DeliveringABalloonOnAPhoneMovesNoOtherRow) {
    begin();
    for (const char* team : {"ants", "bees"}) as(team).judged("sum", right_sum);
    Tab& judge = open_as("judge", "/jury/balloons");
    judge.set_screen({280, 640, true});
    const std::string place =
        R"(document.querySelector("[id='bees/sum'] button").getBoundingClientRect().top)";
    const auto before = judge.evaluate(place);
    judge.click("[id='ants/sum'] button");
    await_text(judge, ".delivered", "Undo");
    EXPECT_EQ(judge.evaluate(place), before);
}

TEST_F(TwoPeople, WhatIsPointedAtStaysUnderThePointerOrTakesNoClick) {
    begin();
    ask_three_questions();
    Visitor other = as("admin");
    Tab& judge = open_as("judge", "/jury/clarifications");
    judge.point_at("#q1 [value=nobody]");
    other.act("/jury/clarification/1", {{"to", "nobody"}});
    await_text(judge, "#q1", "closed");
    judge.click_in_place();
    await_text(judge, "#toasts", "that click did nothing");

    judge.point_at("#q3 [value=nobody]");
    other.act("/jury/clarification/2", {{"to", "nobody"}});
    await_text(judge, "#q2", "closed");
    judge.click_in_place();
    await_text(judge, "#toasts", "Question 3, from Cats, is closed.");
}

TEST_F(TwoPeople, AMessageThatIsBegunOutlastsASlowAnswerAndAReload) {
    begin();
    Tab& judge = open_as("judge", "/jury/clarifications");
    judge.choose_option("[name=team]", "bees");
    judge.fill("#announce textarea", "The first.");
    ::kill(server->pid(), SIGSTOP);
    judge.click("#announce button");
    judge.fill("#announce textarea", "The second");
    ::kill(server->pid(), SIGCONT);
    await_text(judge, "#earlier", "The first.");
    judge.go("/jury/clarifications");
    EXPECT_EQ(value_of(judge, "[name=team]") + " " + value_of(judge, "#announce textarea"),
              "bees The second");
    judge.click("#announce button");
    await_text(judge, "#earlier", "The second");
    judge.go("/jury/clarifications");
    EXPECT_EQ(value_of(judge, "#announce textarea"), "");
}

TEST_F(TwoPeople, ACheckboxFollowsAnotherAdminUnlessItWasChanged) {
    begin();
    Tab& admin = open_as("admin", "/admin");
    admin.click("[name=registration]");
    admin.click("#switches button");
    await_text(admin, "#toasts", "saved");
    admin.wait_until("document.querySelector('[name=registration]').defaultChecked");
    admin.click("[name=practice]");
    as("admin").act("/admin/switches", {{"trials", "on"}});
    admin.wait_until("!document.querySelector('[name=registration]').checked");
    admin.click("#switches button");
    await_text(admin, ".refusal", "turned registration off");
    admin.click("#switches button");
    admin.wait_until("document.querySelector('[name=practice]').defaultChecked");
    EXPECT_THAT(query("SELECT allows_registration || allows_trials || allows_practice FROM settings"),
                ElementsAre("011"));
    expect_only_failed_loads(admin);
}

TEST_F(TwoPeople, TheRevealNeverEndsOnAnOldResult) {
    begin();
    Visitor admin = as("admin");
    as("ants").judged("sum", right_sum);
    admin.clock("freeze");
    Visitor bees = as("bees");
    bees.judged("sum", right_sum);
    bees.judged("double", "print(2 * int(input()))");
    end_contest();
    Tab& screen = open_as("judge", "/scoreboard/reveal");
    screen.click("#next");
    screen.click("#back");
    for (int step = 0; step < 3; ++step) screen.press(" ");
    await_ranking(screen, "1 Bees, 2 Ants, 3 Cats");

    admin.act("/admin/team/bees/disqualify", {{"reason", "x"}});
    await_text(screen, "#controls", "A result has changed");
    screen.press("End");
    await_text(screen, "#controls", "That is the result.");
    EXPECT_EQ(ranking(screen), "1 Ants, 2 Cats");
    admin.act("/admin/team/bees/disqualify", {{"action", "reinstate"}, {"reason", "x"}});
    await_ranking(screen, "1 Bees, 2 Ants, 3 Cats");
    for (int step = 0; step < 3; ++step) screen.press("ArrowLeft");
    await_text(screen, "#controls", "1 to reveal");

    const std::string rejudge = admin.act("/admin/rejudges");
    screen.press("End");
    await_text(screen, "#controls", "This is not the result yet. A rejudge is open.");
    admin.act(rejudge, {{"action", "cancel"}});
    await_text(screen, "#controls", "That is the result.");
    stop();
    await_text(screen, "#controls", "This may not be the current result.");
    expect_only_failed_loads(screen);
}

TEST_F(TwoPeople, APageSaysThatItIsLoggedOutAndGoesOnAfterALogin) {
    begin();
    Tab& team = open_as("ants", "/clarifications");
    team.fill("#ask textarea", "Still here?");
    as("admin").act("/admin/account/ants/logout");
    await_text(team, "#trouble", "You are logged out");
    log_in(open_beside(team, "/login"), "ants", "ants-password");
    team.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
    team.wait_until("!document.querySelector('#trouble').innerText");
    as("admin").act("/jury/clarifications", {{"text", "Welcome back."}});
    await_text(team, "#read", "Welcome back.");
    team.click("#ask button");
    await_text(team, "#read", "Still here?");
}

TEST_F(TwoPeople, AProblemsPageSaysThatItsProblemHasChangedOrIsGone) {
    begin();
    Tab& team = open_as("ants", "/problems/sum");
    mark_page(team);
    write_program(team, right_sum);
    Visitor admin = as("admin");
    add_to("contest/sum/statement/problem.en.md", "\nThey may be negative.\n");
    admin.replace_package("sum");
    await_text(team, "#trouble", "The problem has changed.");
    EXPECT_TRUE(is_same_page(team));
    team.follow("#trouble a");
    EXPECT_THAT(team.text(), HasSubstr("They may be negative."));
    EXPECT_EQ(value_of(team, "[name=source]"), right_sum);
    admin.act("/admin/problem/sum/change", {{"action", "withdraw"}});
    await_text(team, "#trouble", "The jury has withdrawn this problem.");
    expect_only_failed_loads(team);
}

}  // namespace grader::testing
