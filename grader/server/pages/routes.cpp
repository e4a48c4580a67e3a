#include "server/pages/routes.hpp"

#include "contest/actions/submitting.hpp"

namespace grader::server::pages {
namespace {

/// Room for an editor's line ends, and for the form around it.
http::BodyLimit submission_limit(AppContext& app) {
    const Bytes largest = contest::largest_submission(app.service);
    return {largest + 2 * contest::largest_trial_input + 1 * MiB, contest::size_advice(largest)};
}

http::BodyLimit draft_limit(AppContext& /*site*/) {
    return {2 * MiB};
}

http::BodyLimit package_limit(AppContext& /*site*/) {
    return {512 * MiB};
}

}  // namespace

std::span<const Route> routes() {
    using enum contest::Access;
    using enum Pool;
    static const std::vector<Route> all = {
        {"GET", "/", anyone, home_page},
        {"GET", "/assets/*", anyone, asset_file, at_once},
        {"GET", "/assets/fonts/*", anyone, asset_file, at_once},
        {"GET", "/events", anyone, event_stream, at_once},
        {"GET", "/login", anyone, login_page},
        {"POST", "/login", anyone, log_in, password},
        {"POST", "/logout", account, log_out, change},
        {"GET", "/register", anyone, registration_page},
        {"POST", "/register", anyone, post_registration, password},
        {"GET", "/password", account, password_page},
        {"POST", "/password", account, change_password, password},
        {"GET", "/problems", anyone, overview_page},
        {"GET", "/problems/*", anyone, problem_page},
        {"GET", "/problems/*/*", anyone, attachment_file, at_once},
        {"GET", "/clarifications", anyone, clarifications_page},
        {"GET", "/scoreboard", anyone, scoreboard_page, at_once},
        {"GET", "/scoreboard/projector", anyone, projector_page, at_once},
        {"GET", "/scoreboard/reveal", anyone, reveal_page},
        {"GET", "/source/*/*", account, source_file},
        {"POST", "/editor/language", account, tell_language, page, submission_limit},
        {"POST", "/editor/draft", account, save_draft, page, draft_limit},

        {"GET", "/submit", team, submit_page},
        {"POST", "/submit", team, post_submission, change, submission_limit},
        {"POST", "/trial", team, post_trial, page, submission_limit},
        {"POST", "/clarifications", team, post_question, change},
        {"GET", "/team/submissions", team, history_page},
        {"GET", "/team/submission/*", account, own_submission_page},

        {"GET", "/jury/balloons", staff, balloons_page},
        {"POST", "/jury/balloons", staff, post_balloon, change},
        {"GET", "/jury/submissions", jury, submissions_page},
        {"GET", "/jury/submission/*", jury, submission_page},
        {"GET", "/jury/judging/*/*", jury, test_case_page},
        {"GET", "/jury/judging/*/*/*", jury, test_case_file},
        {"GET", "/jury/solutions", jury, test_solutions_page},
        {"POST", "/jury/solutions", jury, post_test_solution, page, submission_limit},
        {"GET", "/jury/solution/*", jury, test_solution_page},
        {"GET", "/jury/solution/*/*", jury, test_case_page},
        {"GET", "/jury/solution/*/*/*", jury, test_case_file},
        {"GET", "/jury/clarifications", jury, questions_page},
        {"POST", "/jury/clarifications", jury, post_announcement, change},
        {"POST", "/jury/clarification/*", jury, post_answer, change},
        {"GET", "/jury/scoreboard", jury, full_scoreboard_page},
        {"GET", "/jury/queue", jury, queue_page},
        {"GET", "/jury/similarity", jury, similarity_page, slow},

        {"GET", "/admin", admin, control_page},
        {"POST", "/admin/clock", admin, post_clock, change},
        {"POST", "/admin/switches", admin, post_options, change},
        {"POST", "/admin/outage/*", admin, post_outage_choice, change},
        {"GET", "/admin/teams", admin, teams_page},
        {"POST", "/admin/teams", admin, post_new_team, password},
        {"GET", "/admin/team/*", admin, team_page},
        {"POST", "/admin/team/*", admin, post_team, change},
        {"POST", "/admin/team/*/disqualify", admin, post_disqualification, change},
        {"POST", "/admin/accounts", admin, post_new_account, password},
        {"POST", "/admin/account/*/remove", admin, post_account_removal, change},
        {"POST", "/admin/account/*/password", admin, post_password_reset, password},
        {"POST", "/admin/account/*/logout", admin, post_account_logout, change},
        {"GET", "/admin/problems", admin, packages_page},
        {"POST", "/admin/problems", admin, post_new_problem, slow, package_limit},
        {"POST", "/admin/problem/*", admin, post_package, slow, package_limit},
        {"POST", "/admin/problem/*/change", admin, change_problem, change},
        {"GET", "/admin/review/*", admin, review_page},
        {"POST", "/admin/review/*", admin, decide_on_review, change},
        {"GET", "/admin/rejudges", admin, rejudges_page},
        {"POST", "/admin/rejudges", admin, post_rejudge, change},
        {"GET", "/admin/rejudge/*", admin, rejudge_page},
        {"POST", "/admin/rejudge/*", admin, decide_on_rejudge, change},
        {"POST", "/admin/submission/*/override", admin, post_override, change},
        {"POST", "/admin/submission/*/restore", admin, post_earlier_verdict, change},
        {"GET", "/admin/audit", admin, audit_page},
        {"GET", "/admin/results.csv", admin, results_table},
        {"GET", "/admin/results.html", admin, results_page},
    };
    return all;
}

}  // namespace grader::server::pages
