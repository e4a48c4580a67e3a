// This file declares the handlers of the API's routes, which server/routes.cpp lists.
#pragma once

#include "server/api/view.hpp"
#include "server/request_context.hpp"

namespace grader::server::api {

/// Returns the contest as the caller may see it.
ApiView view_of(const RequestContext& context);
ApiView view_of(contest::Service& service, const contest::Viewer& viewer);
http::Response json_answer(std::string text, int status = 200);
/// Adds the headers that every response of the API has.
http::Response with_api_headers(http::Response response);

// handlers.cpp
HandlerResult get_information(RequestContext& context);
HandlerResult post_token(RequestContext& context);
HandlerResult delete_token(RequestContext& context);
HandlerResult get_contests(RequestContext& context);
HandlerResult get_site_contests(RequestContext& context);
HandlerResult get_contest(RequestContext& context);
HandlerResult get_access(RequestContext& context);
HandlerResult get_own_account(RequestContext& context);
HandlerResult get_state(RequestContext& context);
HandlerResult get_scoreboard(RequestContext& context);
HandlerResult get_feed(RequestContext& context);
HandlerResult get_files(RequestContext& context);
HandlerResult get_compile_errors(RequestContext& context);
HandlerResult get_collection(RequestContext& context);
HandlerResult get_object(RequestContext& context);

// courses.cpp
HandlerResult get_courses(RequestContext& context);
HandlerResult post_hand_in(RequestContext& context);
HandlerResult get_hand_in(RequestContext& context);

// changes.cpp
HandlerResult post_submission(RequestContext& context);
HandlerResult post_clarification(RequestContext& context);
HandlerResult patch_contest(RequestContext& context);

}  // namespace grader::server::api
