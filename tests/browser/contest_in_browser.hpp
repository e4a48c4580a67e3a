// This file serves the small contest to a browser. A test fails if any tab reports a problem that the test
// did not take.
#pragma once

#include "chromium.hpp"
#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

class ContestInBrowser : public ContestTest {
protected:
    void TearDown() override;

    /// Opens a tab as a guest. The server must be running.
    Tab& open(const std::string& path);
    /// Opens a tab, and logs in through the form with the password from accounts.yaml.
    Tab& open_as(const std::string& username, const std::string& path = "/");
    /// Opens a tab that shares its cookies, and therefore its login, with `other`.
    Tab& open_beside(const Tab& other, const std::string& path);
    /// Takes the tab's problems, which must all be refusals or failed connections.
    static void expect_only_failed_loads(Tab& tab);

private:
    std::optional<Chromium> browser_;
};

void log_in(Tab& tab, const std::string& username, const std::string& password);

/// Waits until some match of `selector` shows `text`.
void await_text(Tab& tab, const std::string& selector, const std::string& text);
std::int64_t count_matches(Tab& tab, const std::string& selector);

/// Waits for a dialog, confirms it, and returns its text.
std::string say_yes(Tab& tab);
std::string say_no(Tab& tab);
std::string value_of(Tab& tab, const std::string& selector);

/// Replaces the editor's text.
void write_program(Tab& tab, const std::string& source);

/// Marks the page, so that `is_same_page` can tell that it was not loaded again.
void mark_page(Tab& tab);
bool is_same_page(Tab& tab);

/// Returns the scoreboard's ranks and teams, as in "1 Ants, 2 Bees".
std::string ranking(Tab& tab);
void await_ranking(Tab& tab, const std::string& expected);
/// Waits until each row of the scoreboard, with its colours, equals the row that the server sends at `path`.
void await_board_of(Tab& tab, const std::string& path);

}  // namespace grader::testing
