// These tests put a team at the editor, with files, drafts and a small screen.
#include <thread>

#include "contest_in_browser.hpp"

namespace grader::testing {

using AtTheEditor = ContestInBrowser;

TEST_F(AtTheEditor, ADoubleClickSubmitsOnceAlsoWithAFileOverADraft) {
    begin();
    Tab& team = open_as("ants", "/problems/sum");
    write_program(team, wrong_sum);
    for (const char* verdict : {"wrong answer", "accepted"}) {
        team.click("#send");
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        team.evaluate("document.querySelector('#send').click()");
        await_text(team, "#latest", verdict);
        team.choose_files("[name=files]", {files.write("mine.py", right_sum)});
    }
    EXPECT_THAT(query("SELECT name FROM files"), ElementsAre("main.py", "mine.py"));
}

TEST_F(AtTheEditor, ASubmissionThatMayBeASlipIsAskedAbout) {
    begin();
    Tab& team = open_as("ants", "/problems/sum");
    write_program(team, "print('scratch')");
    const auto submit_the_file = [&] {
        team.choose_files("[name=files]", {files.write("mine.py", wrong_sum)});
        team.click("#send");
    };
    submit_the_file();
    await_text(team, "#latest", "#1");
    team.wait_until("!isBeingSent(document.getElementById('solution'))");
    team.click("#send");
    EXPECT_THAT(say_no(team), HasSubstr("You last sent mine.py"));
    team.go("/problems/sum");
    submit_the_file();
    EXPECT_THAT(say_yes(team), HasSubstr("the same as submission 1"));
    await_text(team, "#latest", "#2");
}

TEST_F(AtTheEditor, SubmitFollowsATrialThatIsStillOnItsWay) {
    begin();
    Tab& team = open_as("ants", "/problems/sum");
    write_program(team, right_sum);
    ::kill(server->pid(), SIGSTOP);
    team.click("[value=samples]");
    team.click("#send");
    ::kill(server->pid(), SIGCONT);
    await_text(team, "#latest", "accepted");
}

TEST_F(AtTheEditor, AFilesNameFillsInAProblemButNeverOverridesAChoice) {
    begin();
    Tab& team = open_as("ants", "/submit");
    team.choose_files("[name=files]", {files.write("b.py", right_sum)});
    EXPECT_EQ(value_of(team, "[name=problem]"), "double");
    team.choose_option("[name=problem]", "sum");
    team.choose_option("[name=language]", "python3");
    team.choose_files("[name=files]", {files.write("double.c", right_sum)});
    EXPECT_EQ(value_of(team, "[name=problem]"), "sum");
    team.click("#send");
    EXPECT_THAT(say_no(team), AllOf(HasSubstr("suggests problem B, but it would go to problem A"),
                                    HasSubstr("suggests C, but it would be judged as Python")));
    EXPECT_THAT(query("SELECT id FROM submissions"), IsEmpty());
    team.click("#send");
    say_yes(team);
    await_text(team, "#latest", "#1");
    EXPECT_THAT(query("SELECT problem_id || ' ' || language FROM submissions"), ElementsAre("sum python3"));
}

TEST_F(AtTheEditor, AFileThatWasSavedAgainIsNamedAsTheCause) {
    begin();
    Tab& team = open_as("ants", "/problems/sum");
    const fs::path file = files.write("mine.py", wrong_sum);
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::minutes(1));
    team.choose_files("[name=files]", {file});
    await_text(team, "[name=language]", "(detected)");
    files.write("mine.py", right_sum);
    team.click("#send");
    await_text(team, ".refusal", "mine.py has changed since you chose it");
    team.choose_files("[name=files]", {file});
    team.click("#send");
    await_text(team, "#latest", "accepted");
}

TEST_F(AtTheEditor, ADraftStaysWithItsAccountAndIsUnseenByTheNext) {
    begin();
    Tab& tab = open("/problems/sum");
    const auto log_in_from_the_problem = [&](const std::string& username) {
        tab.go("/problems/sum");
        tab.follow(".account .button");
        log_in(tab, username, username + "-password");
        EXPECT_EQ(tab.evaluate("location.pathname"), "/problems/sum");
    };
    const auto draft_of = [](Tab& one) {
        return value_of(one, "[name=source]") + "|" + value_of(one, "[name=language]") + "|" +
               value_of(one, "[name=input]");
    };
    log_in_from_the_problem("ants");
    tab.choose_option("[name=language]", "c");
    tab.click(".own-input summary");
    tab.fill("[name=input]", "1 2");
    write_program(tab, "a secret idea");
    tab.go("/problems/sum");
    EXPECT_EQ(draft_of(tab), "a secret idea|c|1 2");
    write_program(tab, "a better idea");
    tab.follow(".account button");
    EXPECT_EQ(tab.evaluate("sessionStorage.length + localStorage.length"), 0);
    log_in_from_the_problem("bees");
    EXPECT_EQ(draft_of(tab), "||");

    stop();
    serve();
    EXPECT_EQ(draft_of(open_as("ants", "/problems/sum")), "a better idea|c|1 2");
    expect_only_failed_loads(tab);
}

TEST_F(AtTheEditor, ATeammatesDraftIsOfferedAndDoesNotReplaceOnesOwn) {
    begin();
    Tab& first = open_as("ants", "/problems/sum");
    const auto write_and_save = [&](Tab& tab, const std::string& text) {
        write_program(tab, text);
        EXPECT_TRUE(
            eventually([&] { return contains(join(query("SELECT content FROM drafts"), ""), text); }));
    };
    Tab& second = open_as("ants", "/problems/sum");
    write_and_save(first, "mine");
    write_and_save(second, "theirs");
    await_text(second, "#other-draft:not([hidden])", "a different draft");
    first.go("/problems/sum");
    EXPECT_EQ(value_of(first, "[name=source]"), "mine");

    Tab& later = open_as("ants", "/problems/sum");
    EXPECT_EQ(value_of(later, "[name=source]"), "theirs");
    later.click("#open-other");
    EXPECT_EQ(value_of(later, "[name=source]"), "mine");
}

TEST_F(AtTheEditor, APastSubmissionOpensAfterAskingAboutTheDraft) {
    begin();
    as("ants").judged("sum", wrong_sum);
    Tab& team = open_as("ants", "/problems/sum");
    write_program(team, "a draft");
    team.go("/team/submission/1");
    team.follow("#sources .button");
    say_yes(team);
    team.wait_until("document.querySelector('[name=source]').value === " + js_string(wrong_sum));
    EXPECT_EQ(value_of(team, "[name=language]"), "python3");
    team.click(".CodeMirror");
    team.press("Control+z");
    EXPECT_EQ(value_of(team, "[name=source]"), "a draft");
}

TEST_F(AtTheEditor, ALaptopShowsATrialsDifferenceAndNoToastCoversAVerdict) {
    begin();
    Tab& team = open_as("ants", "/problems/sum");
    team.set_screen(laptop_screen);
    const auto await_in_sight = [&](const std::string& selector) {
        team.wait_until(
            "((part) => { const {x, width, bottom} = part.getBoundingClientRect();"
            "return part.contains(document.elementFromPoint(x + width / 2, bottom - 3)); })"
            "(document.querySelector(" +
            js_string(selector) + "))");
    };
    write_program(team, "print(input()[0])\n");
    team.press("Control+Enter");
    await_in_sight("#trial figure:last-child mark");
    team.click("#send");
    await_text(team, "#toasts", "Submission 1, problem A: wrong answer");
    await_in_sight("#latest .badge");
}

TEST_F(AtTheEditor, MessagesAreCountedAsUnreadAfterARehearsal) {
    begin();
    as("admin").act("/jury/clarifications", {{"text", "A rehearsal."}});
    Tab& team = open_as("ants", "/clarifications");
    team.go("/problems");
    EXPECT_EQ(count_matches(team, ".count"), 0);
    stop();
    fs::remove_all(files.path("contest/state"));
    begin();
    await_text(team, "#trouble", "You are logged out");
    as("admin").act("/jury/clarifications", {{"text", "The real one."}});
    team.follow("#trouble a");
    log_in(team, "ants", "ants-password");
    EXPECT_EQ(team.text(".count"), "1");
    expect_only_failed_loads(team);
}

}  // namespace grader::testing
