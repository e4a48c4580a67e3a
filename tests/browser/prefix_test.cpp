// This test runs the pages' scripts in a contest that is served under a path prefix.
#include "contest_in_browser.hpp"

namespace grader::testing {

using UnderAPrefix = ContestInBrowser;

TEST_F(UnderAPrefix, ATeamWritesSubmitsAndHearsItsVerdict) {
    add_to("contest/contest.yaml", "start_time: now\n");
    serve({"--base-path", "/spring"});
    Tab& team = open("/spring/problems/sum");
    team.follow("header a.button");
    log_in(team, "ants", "ants-password");
    write_program(team, right_sum);
    await_text(team, "#detected", "(detected)");
    team.click("#send");
    await_text(team, "#latest", "accepted");
    team.wait_until(R"(document.querySelector('#toasts [href="/spring/team/submission/1"]'))");
    team.follow("#logout button");
    EXPECT_EQ(text_of(team.evaluate("location.pathname + sessionStorage.length")), "/spring/login0");
}

}  // namespace grader::testing
