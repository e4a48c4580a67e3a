// These tests open a contest's pages with hostile text, with a server that goes away, and on a small screen.
#include "contest_in_browser.hpp"

namespace grader::testing {

TEST_F(ContestInBrowser, HostileTextStaysText) {
    const std::string trap = "\"'></textarea><img class=trap src=x onerror=alert(1)>";
    files.write("contest/sum/statement/problem.en.md", "<script class=trap>alert(1)</script> $" + trap + "$");
    begin();
    Tab& team = open_as("ants", "/problems/sum");
    Tab& jury = open_as("admin", "/jury/submissions");
    Tab& spectator = open("/scoreboard");
    const auto expect_as_text = [&](Tab& tab, const std::string& selector) {
        await_text(tab, selector, trap);
        EXPECT_EQ(count_matches(tab, ".trap"), 0) << selector;
        EXPECT_THAT(tab.dialogs, IsEmpty());
    };
    await_text(team, ".statement", "<script class=trap>");
    EXPECT_EQ(count_matches(team, ".trap"), 0);

    Visitor admin = as("admin");
    admin.act("/admin/team/ants", {{"name", trap}, {"organization", trap}});
    expect_as_text(spectator, ".board");
    expect_as_text(team, ".account");

    write_program(team, "#include <stdio.h>\n#error " + trap + "\n");
    team.choose_option("[name=language]", "c");
    team.click("[value=samples]");
    expect_as_text(team, "#trial");
    team.click("#send");
    await_text(team, "#latest", "compile error");
    expect_as_text(jury, "#list");

    write_program(team, "print('''" + trap + "''')\n");
    team.choose_option("[name=language]", "python3");
    team.click("#send");
    await_text(spectator, ".board", "1 try");
    expect_as_text(spectator, ".board");

    as("ants").act("/clarifications", {{"text", trap}});
    expect_as_text(jury, "#toasts");
    admin.act("/jury/clarifications", {{"text", trap}, {"problem", "sum"}});
    expect_as_text(team, "#toasts");
    expect_as_text(team, ".messages");

    team.go("/team/submission/1");
    expect_as_text(team, "#compiler");
    expect_as_text(team, "#sources");
    jury.go("/jury/submission/2");
    expect_as_text(jury, "#changes");
    for (const char* path : {"/jury/clarifications", "/admin/teams", "/admin/team/ants", "/admin/audit"}) {
        jury.go(path);
        expect_as_text(jury, "main");
    }
}

TEST_F(ContestInBrowser, PagesRecoverAfterARestart) {
    begin();
    Tab& team = open_as("ants", "/problems/sum");
    Tab& spectator = open("/scoreboard");
    EXPECT_EQ(as("cats").judged("sum", wrong_sum), "wrong answer");
    await_text(spectator, ".board", "1 try");
    for (Tab* tab : {&team, &spectator}) mark_page(*tab);
    write_program(team, right_sum);

    stop(SIGKILL);
    team.click("#send");
    await_text(team, ".refusal", "No answer came");
    await_text(spectator, "#trouble", "The server does not answer");
    serve();
    spectator.wait_until("!document.querySelector('#trouble').innerText");
    EXPECT_EQ(as("bees").judged("double", "print(2 * int(input()))"), "accepted");
    await_ranking(spectator, "1 Bees, 2 Ants, 2 Cats");
    team.click("#send");
    await_text(team, "#latest", "accepted");
    await_text(spectator, "[data-team=ants] .first", "1 try");
    await_board_of(spectator, "/scoreboard");
    for (Tab* tab : {&team, &spectator}) {
        EXPECT_TRUE(is_same_page(*tab));
        EXPECT_THAT(tab->take_problems(), ::testing::Each(HasSubstr(" net::ERR_")));
    }
}

TEST_F(ContestInBrowser, EveryPageFitsAPhone) {
    begin();
    Visitor admin = as("admin");
    admin.act("/admin/team/ants", {{"name", std::string(60, 'W')}});
    Visitor ants = as("ants");
    EXPECT_EQ(ants.judged("sum", wrong_sum + "#" + std::string(200, 'W')), "wrong answer");
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
    ants.act("/clarifications", {{"text", std::string(200, 'W')}});
    admin.act("/admin/rejudges", {{"problem", "sum"}});
    const auto expect_fit = [&](const std::string& username, const Words& paths) {
        Tab& tab = open_as(username);
        tab.set_screen(phone_screen);
        for (const std::string& path : paths) {
            tab.go(path);
            EXPECT_EQ(tab.evaluate("document.documentElement.scrollWidth"), phone_screen.width) << path;
            EXPECT_LT(tab.evaluate("document.querySelector('.bar nav')?.offsetHeight ?? 0").to_number<int>(),
                      50)
                << path;
        }
    };
    expect_fit("ants", {"/problems", "/problems/sum", "/submit", "/team/submissions", "/team/submission/1",
                        "/clarifications", "/scoreboard", "/scoreboard/projector", "/password"});
    expect_fit("admin", {"/jury/submissions", "/jury/submission/2", "/jury/clarifications", "/jury/balloons",
                         "/jury/queue", "/jury/similarity", "/jury/judging/1/2", "/jury/solutions",
                         "/jury/scoreboard", "/admin", "/admin/teams", "/admin/team/ants", "/admin/problems",
                         "/admin/rejudges", "/admin/rejudge/1", "/admin/audit"});
}

}  // namespace grader::testing
