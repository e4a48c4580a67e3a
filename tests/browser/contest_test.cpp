// This test plays one contest from the first login to the final results. An admin, a team and a spectator
// each have a screen, and the other teams act without a browser.
#include "base/timestamp.hpp"
#include "contest_in_browser.hpp"

namespace grader::testing {

class WholeContest : public ContestInBrowser {
protected:
    void press_clock_button(const std::string& action) const {
        admin->click("#clock [value=" + action + "]");
        say_yes(*admin);
    }

    void set_time(const std::string& form, const std::string& value) const {
        admin->fill(form + " [name=value]", value);
        admin->press("Enter");
        say_yes(*admin);
    }

    void choose_the_admins_password() {
        const std::string one_time = text_of(greeting.at("admin").at("password"));
        admin = &open("/admin");
        log_in(*admin, text_of(greeting.at("admin").at("username")), one_time);
        EXPECT_EQ(admin->text("h1"), "Choose your password");
        admin->fill("[name=password]", "admin-password");
        admin->fill("[name=again]", "admin-password");
        admin->follow("main .primary");
        EXPECT_EQ(admin->text("#notice"), "Your password is changed.");
        EXPECT_GE(guest().log_in("admin", one_time).status, 400);
    }

    void count_down_and_start() {
        spectator = &open("/scoreboard");
        team = &open("/");
        team->set_time_zone("Pacific/Kiritimati");
        team->follow(".hero .button");
        log_in(*team, "ants", "ants-password");
        await_text(*team, ".countdown", "Not started");
        for (Tab* tab : {team, spectator}) mark_page(*tab);

        const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        set_time("#set-start", iso_timestamp(now + std::chrono::minutes(30)));
        await_text(*team, ".countdown", "0:29:");
        const std::string digits = js_string(team->text(".countdown b"));
        team->wait_until("document.querySelector('.countdown b').innerText < " + digits);
        EXPECT_THAT(team->text(), Not(HasSubstr("Adding Up")));
        EXPECT_EQ(count_matches(*spectator, ".board .problem"), 0);

        press_clock_button("start");
        await_text(*team, ".problems", "Adding Up");
        await_text(*team, ".clock", "1:59:");
        await_text(*spectator, ".board .problem", "B");
        EXPECT_TRUE(is_same_page(*team));
    }

    void read_and_try() const {
        team->follow(".problems a");
        mark_page(*team);
        team->wait_until("document.querySelectorAll('.statement .katex').length === 3");
        write_program(*team, "print(len(input().split()))\n");
        await_text(*team, "[name=language]", "(detected)");
        EXPECT_THAT(team->text("[name=language] option"), StartsWith("Python"));
        team->press("Control+Enter");
        await_text(*team, "#trial h2", "wrong answer");

        write_program(*team, right_sum);
        team->press("Escape");
        EXPECT_EQ(team->text(":focus"), "Submit");
        team->press("Tab");
        team->press("Enter");
        await_text(*team, "#trial h2", "passed");

        team->click(".own-input summary");
        team->fill("[name=input]", "1200 34\n");
        team->click("[name=on][value=input]");
        await_text(*team, "#trial pre", "1234");
        EXPECT_THAT(query("SELECT id FROM submissions"), IsEmpty());
    }

    void submit_from_the_editor_and_by_file() {
        EXPECT_EQ(as("bees").judged("sum", right_sum), "accepted");
        await_ranking(*spectator, "1 Bees, 2 Ants, 2 Cats");

        write_program(*team, wrong_sum);
        team->click("#send");
        await_text(*team, "#latest", "wrong answer");
        await_text(*team, "#toasts", "Submission 2, problem A: wrong answer");

        team->choose_files("[name=files]", {files.write("mine.py", right_sum)});
        team->click("#send");
        await_text(*team, "#latest", "accepted");
        EXPECT_TRUE(is_same_page(*team));
        await_ranking(*spectator, "1 Bees, 2 Ants, 3 Cats");
        await_board_of(*spectator, "/scoreboard");
    }

    void pause_and_resume() const {
        team->follow(".tabs [href='/problems/double']");
        write_program(*team, "print(2 * int(input()) % 1000)\n");
        press_clock_button("pause");
        await_text(*team, ".clock", "paused");
        team->click("#send");
        await_text(*team, ".refusal", "paused");
        EXPECT_THAT(team->take_problems(), ElementsAre(HasSubstr("/submit 40")));
        EXPECT_THAT(team->text(".CodeMirror"), HasSubstr("% 1000"));

        press_clock_button("resume");
        await_text(*team, ".clock", "left");
        EXPECT_EQ(count_matches(*team, ".refusal"), 0);
        team->click("#send");
        await_text(*team, "#latest", "wrong answer");
    }

    void ask_and_announce() const {
        admin->follow(".bar [href='/jury/clarifications']");
        admin->fill("#announce textarea", "Lunch is");
        team->follow(".bar [href='/clarifications']");
        team->choose_option("#ask select", "sum");
        team->fill("#ask textarea", "Can a be 0?");
        team->click("#ask button");
        await_text(*team, ".messages", "waiting for an answer");
        team->fill("#ask textarea", "And can");

        await_text(*admin, "form .message", "Can a be 0?");
        admin->type(" at noon.");
        admin->fill("[action^='/jury/clarification/'] textarea", "Yes, it can.");
        admin->click("[name=to][value=team]");
        await_text(*team, ".messages", "Yes, it can.");
        await_text(*admin, "#none-open", "No question");
        admin->click("#announce button");
        say_yes(*admin);
        await_text(*team, ".messages", "Lunch is at noon.");
        await_text(*spectator, "#toasts", "Lunch is at noon.");
        team->type(" b?");
        EXPECT_EQ(team->evaluate("document.querySelector('#ask textarea').value"), "And can b?");
    }

    void register_a_team() {
        admin->follow(".bar [href='/admin']");
        admin->click("[name=registration]");
        admin->click("#switches button");
        await_text(*admin, "#toasts", "saved");

        Tab& newcomer = open("/register");
        newcomer.set_screen(phone_screen);
        newcomer.fill("[name=name]", "Doves");
        newcomer.fill("[name=username]", "doves");
        newcomer.fill("[name=password]", "doves-password");
        newcomer.fill("[name=again]", "doves-passwort");
        newcomer.press("Enter");
        await_text(newcomer, ".refusal", "passwords differ");
        EXPECT_THAT(newcomer.take_problems(), ElementsAre(HasSubstr("/register 400")));
        newcomer.fill("[name=again]", "doves-password");
        newcomer.follow("main .primary");
        await_ranking(*spectator, "1 Bees, 2 Ants, 3 Cats, 3 Doves");
        newcomer.follow(".account button");
        EXPECT_EQ(newcomer.text("h1"), "Log in");
    }

    void deliver_a_balloon() const {
        admin->follow(".bar [href='/jury/balloons']");
        await_text(*admin, "h1", "2 to deliver");
        admin->click("[id='bees/sum'] button");
        await_text(*admin, "h1", "1 to deliver");
        EXPECT_EQ(admin->text(":focus"), "Undo");
    }

    void look_for_copies() const {
        admin->follow(".bar [href='/jury/similarity']");
        admin->follow(".subject a");
        await_text(*admin, "#list", "4 submissions");
    }

    void rejudge_with_other_tests() {
        team->follow(".bar [href='/scoreboard']");
        team->follow(".tabs [href$=juniors]");
        EXPECT_EQ(ranking(*team), "1 Ants, 2 Cats");

        files.write("contest/double/data/secret/2-large/1.in", "400\n");
        files.write("contest/double/data/secret/2-large/1.ans", "800\n");
        admin->go("/admin/problems");
        admin->follow("#package-double [value=folder]");
        admin->click("[value=accept]");
        admin->load_by([&] { say_yes(*admin); });
        admin->follow("#package-double .actions a");
        admin->follow("#start button");
        await_text(*admin, "#verdicts", "1 result would change");
        await_text(*admin, "#ranks", "2 → 1");
        EXPECT_THAT(ranking(*spectator), StartsWith("1 Bees"));
        admin->click("[value=apply]");
        say_yes(*admin);
        await_ranking(*spectator, "1 Ants, 2 Bees, 3 Cats, 3 Doves");
        await_board_of(*spectator, "/scoreboard");
        await_board_of(*team, "/scoreboard?group=juniors");
    }

    void freeze_and_end() {
        admin->follow(".bar [href='/admin']");
        press_clock_button("freeze");
        await_text(*spectator, ".frozen", "Frozen");
        Visitor cats = as("cats");
        EXPECT_EQ(cats.judged("sum", right_sum), "accepted");
        EXPECT_EQ(cats.judged("double", "print(2 * int(input()))"), "accepted");
        EXPECT_EQ(as("bees").judged("double", "print(0)"), "wrong answer");
        spectator->wait_until("document.querySelectorAll('.board .pending').length === 3");
        EXPECT_EQ(ranking(*spectator), "1 Ants, 2 Bees, 3 Cats, 3 Doves");
        end_contest();
        await_text(*spectator, ".clock", "Ended");
    }

    void reveal() const {
        admin->follow("#clock [href$=reveal]");
        const std::string frozen = admin->text(".board");
        for (const char* key : {" ", "ArrowRight", " "}) admin->press(key);
        EXPECT_EQ(ranking(*admin), "1 Cats, 2 Ants, 3 Bees, 4 Doves");
        await_text(*admin, "#controls", "1 to reveal");
        for (int step = 0; step < 3; ++step) admin->press("ArrowLeft");
        EXPECT_EQ(admin->text(".board"), frozen);

        constexpr int teams_and_cells = 4 + 3;
        for (int step = 0; step < teams_and_cells; ++step) admin->press(" ");
        await_text(*admin, "#controls", "That is the result.");
        await_board_of(*admin, "/jury/scoreboard");
        EXPECT_EQ(count_matches(*spectator, ".board .pending"), 3);
    }

    void thaw_and_finalise() const {
        const std::string revealed = admin->text(".board tbody");
        admin->go("/admin");
        press_clock_button("thaw");
        await_ranking(*spectator, "1 Cats, 2 Ants, 3 Bees, 4 Doves");
        await_board_of(*spectator, "/scoreboard");
        EXPECT_EQ(trim(spectator->text(".board tbody")), trim(revealed));
        await_ranking(*team, "1 Cats, 2 Ants");
        press_clock_button("finalise");
        await_text(*spectator, "main", "These results are final.");
        EXPECT_TRUE(is_same_page(*spectator));
    }

    Tab* admin = nullptr;
    Tab* team = nullptr;
    Tab* spectator = nullptr;
};

TEST_F(WholeContest, IsPlayedFromTheFirstLoginToTheFinalResults) {
    const std::string accounts = files.read("contest/accounts.yaml");
    files.write("contest/accounts.yaml", accounts.substr(0, accounts.find("- {id: admin")));
    serve();
    choose_the_admins_password();
    count_down_and_start();
    read_and_try();
    submit_from_the_editor_and_by_file();
    pause_and_resume();
    ask_and_announce();
    register_a_team();
    deliver_a_balloon();
    look_for_copies();
    rejudge_with_other_tests();
    freeze_and_end();
    reveal();
    thaw_and_finalise();
}

}  // namespace grader::testing
