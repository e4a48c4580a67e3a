// This file declares the handlers of the pages' routes, which server/routes.cpp lists. They are grouped by
// the file that defines them.
#pragma once

#include "server/request_context.hpp"

namespace grader::server::pages {

// account_pages.cpp
/// Logs the browser in with the form's password. Throws Forbidden.
void begin_session(RequestContext& context, const std::string& username);
void check_both_passwords(const RequestContext& context);
HandlerResult login_page(RequestContext& context);
HandlerResult post_login(RequestContext& context);
HandlerResult post_logout(RequestContext& context);
HandlerResult registration_page(RequestContext& context);
HandlerResult post_registration(RequestContext& context);
HandlerResult password_page(RequestContext& context);
HandlerResult post_password(RequestContext& context);

// problem_pages.cpp
HandlerResult home_page(RequestContext& context);
HandlerResult overview_page(RequestContext& context);
HandlerResult problem_page(RequestContext& context);
HandlerResult attachment_file(RequestContext& context);

// own_clock_pages.cpp
HandlerResult post_entry(RequestContext& context);
HandlerResult post_own_start(RequestContext& context);
HandlerResult virtual_scoreboard_page(RequestContext& context);

// team_pages.cpp
HandlerResult submit_page(RequestContext& context);
HandlerResult post_submission(RequestContext& context);
HandlerResult post_trial(RequestContext& context);
HandlerResult history_page(RequestContext& context);
HandlerResult own_submission_page(RequestContext& context);
HandlerResult source_file(RequestContext& context);

// editor_requests.cpp
HandlerResult post_language_detection(RequestContext& context);
HandlerResult post_draft(RequestContext& context);

// test_solutions.cpp
HandlerResult test_solutions_page(RequestContext& context);
HandlerResult post_test_solution(RequestContext& context);
HandlerResult test_solution_page(RequestContext& context);

// test_case_pages.cpp
HandlerResult test_case_page(RequestContext& context);
HandlerResult test_case_file(RequestContext& context);

// clarification_pages.cpp
HandlerResult clarifications_page(RequestContext& context);
HandlerResult post_question(RequestContext& context);
HandlerResult questions_page(RequestContext& context);
HandlerResult post_answer(RequestContext& context);
HandlerResult post_announcement(RequestContext& context);

// scoreboard_pages.cpp
HandlerResult scoreboard_page(RequestContext& context);
HandlerResult projector_page(RequestContext& context);
HandlerResult full_scoreboard_page(RequestContext& context);
HandlerResult results_table(RequestContext& context);
HandlerResult results_page(RequestContext& context);

// reveal_page.cpp
HandlerResult reveal_page(RequestContext& context);

// stream_page.cpp
HandlerResult event_stream(RequestContext& context);

// jury_pages.cpp
HandlerResult submissions_page(RequestContext& context);
HandlerResult submission_page(RequestContext& context);
HandlerResult balloons_page(RequestContext& context);
HandlerResult post_balloon(RequestContext& context);
HandlerResult similarity_page(RequestContext& context);

// queue_page.cpp
HandlerResult queue_page(RequestContext& context);

// control_pages.cpp
HandlerResult control_page(RequestContext& context);
HandlerResult post_clock(RequestContext& context);
HandlerResult post_options(RequestContext& context);
HandlerResult post_outage_choice(RequestContext& context);
HandlerResult audit_page(RequestContext& context);

// package_pages.cpp
HandlerResult packages_page(RequestContext& context);
HandlerResult post_new_problem(RequestContext& context);
HandlerResult post_package(RequestContext& context);
HandlerResult post_problem_change(RequestContext& context);
HandlerResult review_page(RequestContext& context);
HandlerResult post_review_decision(RequestContext& context);

// roster_pages.cpp
HandlerResult teams_page(RequestContext& context);
HandlerResult team_page(RequestContext& context);
HandlerResult post_new_team(RequestContext& context);
HandlerResult post_team(RequestContext& context);
HandlerResult post_disqualification(RequestContext& context);
HandlerResult post_new_account(RequestContext& context);
HandlerResult post_account_removal(RequestContext& context);
HandlerResult post_password_reset(RequestContext& context);
HandlerResult post_account_logout(RequestContext& context);

// rejudge_pages.cpp
HandlerResult rejudges_page(RequestContext& context);
HandlerResult rejudge_page(RequestContext& context);
HandlerResult post_rejudge(RequestContext& context);
HandlerResult post_rejudge_decision(RequestContext& context);
HandlerResult post_override(RequestContext& context);
HandlerResult post_earlier_verdict(RequestContext& context);

// assets.cpp
HandlerResult asset_file(RequestContext& context);

}  // namespace grader::server::pages
