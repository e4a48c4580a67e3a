#pragma once

#include <span>

#include "server/pages/context.hpp"

namespace grader::web {

/// `at_once` is on the server's own threads, and so never waits for the disk.
enum class Pace { at_once, page, change, password, slow };

struct Route {
    std::string_view method;
    /// "*" stands for any one part.
    std::string_view pattern;
    Access access = Access::admin;
    Answer (*answer)(Visit&) = nullptr;
    Pace pace = Pace::page;
    /// The largest body, if that is not the usual.
    http::BodyLimit (*body_limit)(Site&) = nullptr;

    /// Whether it is a form, and not a call from the editor's script.
    bool redirects() const { return method == "POST" && !pattern.starts_with("/editor/"); }
};

std::span<const Route> routes();

// The routes' functions, by the file that has them.

// account_pages.cpp
Answer login_page(Visit& visit);
Answer log_in(Visit& visit);
Answer log_out(Visit& visit);
Answer registration_page(Visit& visit);
Answer register_a_team(Visit& visit);
Answer password_page(Visit& visit);
Answer change_password(Visit& visit);

// problem_pages.cpp
Answer home_page(Visit& visit);
Answer overview_page(Visit& visit);
Answer problem_page(Visit& visit);
Answer attachment_file(Visit& visit);

// team_pages.cpp
Answer submit_page(Visit& visit);
Answer take_submission(Visit& visit);
Answer take_trial(Visit& visit);
Answer history_page(Visit& visit);
Answer own_submission_page(Visit& visit);
Answer source_file(Visit& visit);

// editor_calls.cpp
Answer tell_language(Visit& visit);
Answer save_draft(Visit& visit);

// test_solutions.cpp
Answer test_solutions_page(Visit& visit);
Answer take_test_solution(Visit& visit);
Answer test_solution_page(Visit& visit);

// test_case_pages.cpp
Answer test_case_page(Visit& visit);
Answer test_case_file(Visit& visit);

// clarification_pages.cpp
Answer clarifications_page(Visit& visit);
Answer take_question(Visit& visit);
Answer questions_page(Visit& visit);
Answer take_answer(Visit& visit);
Answer take_announcement(Visit& visit);

// board_pages.cpp
Answer scoreboard_page(Visit& visit);
Answer projector_page(Visit& visit);
Answer full_scoreboard_page(Visit& visit);
Answer results_table(Visit& visit);
Answer results_page(Visit& visit);

// reveal_page.cpp
Answer reveal_page(Visit& visit);

// stream_page.cpp
Answer event_stream(Visit& visit);

// jury_pages.cpp
Answer submissions_page(Visit& visit);
Answer submission_page(Visit& visit);
Answer balloons_page(Visit& visit);
Answer mark_balloon(Visit& visit);
Answer similarity_page(Visit& visit);

// queue_page.cpp
Answer queue_page(Visit& visit);

// control_pages.cpp
Answer control_page(Visit& visit);
Answer control_the_clock(Visit& visit);
Answer take_switches(Visit& visit);
Answer take_outage_choice(Visit& visit);
Answer audit_page(Visit& visit);

// package_pages.cpp
Answer packages_page(Visit& visit);
Answer take_new_problem(Visit& visit);
Answer take_package(Visit& visit);
Answer change_problem(Visit& visit);
Answer review_page(Visit& visit);
Answer decide_on_review(Visit& visit);

// roster_pages.cpp
Answer teams_page(Visit& visit);
Answer team_page(Visit& visit);
Answer take_new_team(Visit& visit);
Answer take_team(Visit& visit);
Answer take_disqualification(Visit& visit);
Answer take_new_account(Visit& visit);
Answer remove_an_account(Visit& visit);
Answer reset_a_password(Visit& visit);
Answer log_an_account_out(Visit& visit);

// rejudge_pages.cpp
Answer rejudges_page(Visit& visit);
Answer rejudge_page(Visit& visit);
Answer take_rejudge(Visit& visit);
Answer decide_on_rejudge(Visit& visit);
Answer take_override(Visit& visit);
Answer take_a_verdict_back(Visit& visit);

// assets.cpp
Answer asset_file(Visit& visit);

}  // namespace grader::web
