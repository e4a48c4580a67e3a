#include "server/routes.hpp"

#include "contest/actions/submitting.hpp"
#include "server/api/handlers.hpp"
#include "server/http/paths.hpp"
#include "server/pages/handlers.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/courses/handing_in.hpp"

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

http::BodyLimit hand_in_limit(const contest::Service& /*service*/) {
    // Base64 adds a third to the size.
    return {site::largest_hand_in / 2 * 3,
            "A hand-in may have at most " + format_size(site::largest_hand_in) + "."};
}

/// A site has these routes too, for its accounts and its archive.
std::vector<Route> shared_routes() {
    using enum contest::Access;
    using enum Pool;
    using namespace pages;
    return {
        {"GET", "/assets/*", anyone, asset_file, at_once},
        {"GET", "/assets/fonts/*", anyone, asset_file, at_once},
        {"GET", "/events", anyone, event_stream, at_once},
        {"GET", "/login", anyone, login_page},
        {"POST", "/login", anyone, post_login, password},
        {"POST", "/logout", account, post_logout, change},
        {"GET", "/password", account, password_page},
        {"POST", "/password", account, post_password, password},
        {"GET", "/problems/*", anyone, problem_page},
        {"GET", "/problems/*/*", anyone, attachment_file, at_once},
        {"GET", "/source/*/*", account, source_file},
        {"POST", "/editor/language", account, post_language_detection, page, submission_limit},
        {"POST", "/editor/draft", account, post_draft, page, draft_limit},
        {"POST", "/submit", team, post_submission, change, submission_limit},
        {"POST", "/trial", team, post_trial, page, submission_limit},
        {"GET", "/team/submissions", team, history_page},
        {"GET", "/team/submission/*", account, own_submission_page},
        {"GET", "/jury/submissions", jury, submissions_page},
        {"GET", "/jury/submission/*", jury, submission_page},
        {"GET", "/jury/judging/*/*", jury, test_case_page},
        {"GET", "/jury/judging/*/*/*", jury, test_case_file},
        {"GET", "/jury/solutions", jury, test_solutions_page},
        {"POST", "/jury/solutions", jury, post_test_solution, page, submission_limit},
        {"GET", "/jury/solution/*", jury, test_solution_page},
        {"GET", "/jury/solution/*/*", jury, test_case_page},
        {"GET", "/jury/solution/*/*/*", jury, test_case_file},
        {"GET", "/jury/queue", jury, queue_page},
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
        {"GET", "/api", anyone, api::get_information, api_read},
    };
}

std::vector<Route> contest_routes() {
    using enum contest::Access;
    using enum Pool;
    using namespace pages;
    return {
        {"GET", "/", anyone, home_page},
        {"GET", "/register", anyone, registration_page},
        {"POST", "/register", anyone, post_registration, password},
        {"GET", "/problems", anyone, overview_page},
        {"GET", "/clarifications", anyone, clarifications_page},
        {"GET", "/scoreboard", anyone, scoreboard_page, at_once},
        {"GET", "/scoreboard/projector", anyone, projector_page, at_once},
        {"GET", "/scoreboard/reveal", anyone, reveal_page},
        {"POST", "/enter", team, post_entry, change},
        {"POST", "/start", team, post_own_start, change},
        {"GET", "/virtual", team, virtual_scoreboard_page},
        {"GET", "/submit", team, submit_page},
        {"POST", "/clarifications", team, post_question, change},
        {"GET", "/jury/balloons", staff, balloons_page},
        {"POST", "/jury/balloons", staff, post_balloon, change},
        {"GET", "/jury/clarifications", jury, questions_page},
        {"POST", "/jury/clarifications", jury, post_announcement, change},
        {"POST", "/jury/clarification/*", jury, post_answer, change},
        {"GET", "/jury/scoreboard", jury, full_scoreboard_page},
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
        {"GET", "/admin/results.csv", admin, results_table},
        {"GET", "/admin/results.html", admin, results_page},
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
}

std::vector<Route> site_routes() {
    using enum contest::Access;
    using enum Pool;
    using namespace pages;
    return {
        {"GET", "/", anyone, site_home_page},
        {"GET", "/problems", anyone, archive_page},
        {"GET", "/editorials/*", anyone, editorial_page},
        {"GET", "/team/submission/*/input", team, failed_input_file},
        {"GET", "/series/*", anyone, series_page},
        {"GET", "/join/*", anyone, join_page},
        {"POST", "/join/*", anyone, post_join, password},

        {"GET", "/admin", admin, site_admin_page},
        {"POST", "/admin/reload", admin, post_site_reload, slow},
        {"POST", "/admin/courses", admin, post_new_course, slow},
        {"POST", "/admin/contests", admin, post_new_contest, slow},
        {"POST", "/admin/contest/*/archive", admin, post_archiving, change},
        {"GET", "/admin/people", admin, people_page},
        {"POST", "/admin/people", admin, post_new_person, change},
        {"POST", "/admin/person/*", admin, post_person, slow},
        {"POST", "/admin/invitations", admin, post_invitation, change},

        {"GET", "/api/contests", anyone, api::get_site_contests, api_read},
        // An account that only one of the site's contests has may use these two, so their handlers check the
        // login.
        {"POST", "/api/token", anyone, api::post_token, change},
        {"DELETE", "/api/token", anyone, api::delete_token, change},
        {"GET", "/api/courses", account, api::get_courses, api_read},
    };
}

std::vector<Route> course_routes() {
    using enum contest::Access;
    using enum Pool;
    using namespace pages;
    constexpr site::CourseRole member = site::CourseRole::student;
    constexpr site::CourseRole assistant = site::CourseRole::staff;
    return {
        {"GET", "/courses/*", account, course_page, page, nullptr, member},
        {"GET", "/courses/*/assignments/*", account, assignment_page, page, nullptr, member},
        {"GET", "/courses/*/assignments/*/problems/*", account, task_page, page, nullptr, member},
        {"GET", "/courses/*/assignments/*/problems/*/*", account, task_attachment_file, page, nullptr,
         member},
        {"POST", "/courses/*/assignments/*/hand-ins", account, post_hand_in, hand_in, hand_in_limit, member},
        {"GET", "/courses/*/hand-ins/*", account, hand_in_page, page, nullptr, member},
        {"GET", "/courses/*/hand-ins/*/files", account, hand_in_files, page, nullptr, member},
        {"POST", "/api/courses/*/assignments/*/hand-ins", account, api::post_hand_in, hand_in, hand_in_limit,
         member},
        {"GET", "/api/courses/*/hand-ins/*", account, api::get_hand_in, api_read, nullptr, member},

        {"GET", "/courses/*/assignments/*/class", account, class_page, page, nullptr, assistant},
        {"GET", "/courses/*/assignments/*/students/*", account, marking_page, page, nullptr, assistant},
        {"POST", "/courses/*/assignments/*/students/*", account, post_marking, hand_in, nullptr, assistant},
        {"POST", "/courses/*/assignments/*/comments", account, post_comment, hand_in, nullptr, assistant},
        {"POST", "/courses/*/assignments/*/release", account, post_release, slow, nullptr, assistant},
        {"GET", "/courses/*/assignments/*/regrade", account, regrade_page, slow, nullptr, assistant},
        {"POST", "/courses/*/assignments/*/regrade", account, post_regrade, slow, nullptr, assistant},
        {"GET", "/courses/*/assignments/*/similarity", account, course_similarity_page, slow, nullptr,
         assistant},
        {"GET", "/courses/*/gradebook", account, gradebook_page, page, nullptr, assistant},
        {"GET", "/courses/*/gradebook/*", account, gradebook_file, slow, nullptr, assistant},
        {"GET", "/courses/*/log", account, course_log_page, page, nullptr, assistant},

        {"GET", "/courses/*/setup", admin, course_setup_page, page, nullptr, assistant},
        {"POST", "/courses/*/setup", admin, post_course_setup, slow, package_limit, assistant},
        {"GET", "/courses/*/links.csv", admin, personal_links_file, page, nullptr, assistant},
        {"GET", "/courses/*/assignments/*/setup", admin, assignment_setup_page, page, nullptr, assistant},
        {"POST", "/courses/*/assignments/*/setup", admin, post_assignment_setup, slow, package_limit,
         assistant},
    };
}

std::vector<Route> joined_routes(std::initializer_list<std::vector<Route>> lists) {
    std::vector<Route> all;
    for (const std::vector<Route>& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

}  // namespace

std::span<const Route> routes(contest::ContestPlace place) {
    static const std::vector<Route> of_contest = joined_routes({shared_routes(), contest_routes()});
    static const std::vector<Route> of_site =
        joined_routes({shared_routes(), site_routes(), course_routes()});
    return place == contest::ContestPlace::site_itself ? of_site : of_contest;
}

const Route* find_route(const HostedContest& hosted, const http::Request& request,
                        std::vector<std::string>& arguments) {
    for (const Route& route : routes(hosted.service.folder.place)) {
        if (route.method == request.method && http::matches(route.pattern, request.path, arguments))
            return &route;
    }
    return nullptr;
}

}  // namespace grader::server
