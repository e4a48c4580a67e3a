#include "server/routes.hpp"

#include "contest/actions/submitting.hpp"
#include "server/api/handlers.hpp"
#include "server/http/paths.hpp"
#include "server/pages/handlers.hpp"

namespace grader::server {
namespace {

/// The limit leaves room for a notebook's outputs, for a trial run's input, for the CRLF line ends that
/// browsers send, and for the form itself.
http::BodyLimit submission_limit(const contest::Service& service) {
    const Bytes largest = contest::largest_submission(service.repository, service.problem_store);
    return {largest + contest::room_for_notebooks + 2 * contest::largest_trial_input + 1 * MiB,
            contest::size_advice(largest)};
}

http::BodyLimit api_submission_limit(const contest::Service& service) {
    const Bytes largest = contest::largest_submission(service.repository, service.problem_store);
    // Base64 adds a third to the size.
    return {(largest + contest::room_for_notebooks) / 2 * 3 + 1 * MiB, contest::size_advice(largest)};
}

http::BodyLimit draft_limit(const contest::Service& /*service*/) {
    return {2 * MiB};
}

http::BodyLimit package_limit(const contest::Service& /*service*/) {
    return {512 * MiB};
}

}  // namespace

std::span<const Route> routes() {
    using enum contest::Access;
    using enum Pool;
    using namespace pages;
    static const std::vector<Route> all = {
        {"GET", "/", anyone, home_page},
        {"GET", "/assets/*", anyone, asset_file, at_once},
        {"GET", "/assets/fonts/*", anyone, asset_file, at_once},
        {"GET", "/events", anyone, event_stream, at_once},
        {"GET", "/login", anyone, login_page},
        {"POST", "/login", anyone, post_login, password},
        {"POST", "/logout", account, post_logout, change},
        {"GET", "/register", anyone, registration_page},
        {"POST", "/register", anyone, post_registration, password},
        {"GET", "/password", account, password_page},
        {"POST", "/password", account, post_password, password},
        {"GET", "/problems", anyone, overview_page},
        {"GET", "/problems/*", anyone, problem_page},
        {"GET", "/problems/*/*", anyone, attachment_file, at_once},
        {"GET", "/clarifications", anyone, clarifications_page},
        {"GET", "/scoreboard", anyone, scoreboard_page, at_once},
        {"GET", "/scoreboard/projector", anyone, projector_page, at_once},
        {"GET", "/scoreboard/reveal", anyone, reveal_page},
        {"GET", "/source/*/*", account, source_file},
        {"POST", "/editor/language", account, post_language_detection, page, submission_limit},
        {"POST", "/editor/draft", account, post_draft, page, draft_limit},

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
        {"POST", "/admin/problem/*/change", admin, post_problem_change, change},
        {"GET", "/admin/review/*", admin, review_page},
        {"POST", "/admin/review/*", admin, post_review_decision, change},
        {"GET", "/admin/rejudges", admin, rejudges_page},
        {"POST", "/admin/rejudges", admin, post_rejudge, change},
        {"GET", "/admin/rejudge/*", admin, rejudge_page},
        {"POST", "/admin/rejudge/*", admin, post_rejudge_decision, change},
        {"POST", "/admin/submission/*/override", admin, post_override, change},
        {"POST", "/admin/submission/*/restore", admin, post_earlier_verdict, change},
        {"GET", "/admin/audit", admin, audit_page},
        {"GET", "/admin/results.csv", admin, results_table},
        {"GET", "/admin/results.html", admin, results_page},

        {"GET", "/api", anyone, api::get_information, api_read},
        {"POST", "/api/token", account, api::post_token, change},
        {"DELETE", "/api/token", account, api::delete_token, change},
        {"GET", "/api/contests", anyone, api::get_contests, api_read},
        {"GET", "/api/contests/*", anyone, api::get_contest, api_read},
        {"PATCH", "/api/contests/*", admin, api::patch_contest, change},
        {"GET", "/api/contests/*/access", anyone, api::get_access, api_read},
        {"GET", "/api/contests/*/account", anyone, api::get_own_account, api_read},
        {"GET", "/api/contests/*/state", anyone, api::get_state, api_read},
        {"GET", "/api/contests/*/scoreboard", anyone, api::get_scoreboard, api_read},
        {"GET", "/api/contests/*/event-feed", anyone, api::get_feed, api_read},
        {"POST", "/api/contests/*/submissions", team, api::post_submission, change, api_submission_limit},
        {"GET", "/api/contests/*/submissions/*/files", account, api::get_files, api_read},
        {"GET", "/api/contests/*/submissions/*/compile-errors", account, api::get_compile_errors, api_read},
        {"POST", "/api/contests/*/clarifications", account, api::post_clarification, change},
        {"GET", "/api/contests/*/*", anyone, api::get_collection, api_read},
        {"GET", "/api/contests/*/*/*", anyone, api::get_object, api_read},
    };
    return all;
}

const Route* find_route(const http::Request& request, std::vector<std::string>& arguments) {
    for (const Route& route : routes()) {
        if (route.method == request.method && http::matches(route.pattern, request.path, arguments))
            return &route;
    }
    return nullptr;
}

}  // namespace grader::server
