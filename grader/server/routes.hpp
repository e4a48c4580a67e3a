// routes.cpp lists every route of a contest and of a site, with the roles that may use it. Access that
// depends on the record being asked for is decided in contest/rules/visibility.hpp, and nowhere else.
#pragma once

#include <span>

#include "server/request_context.hpp"

namespace grader::server {

/// The threads that run a route's handler. `at_once` means the HTTP server's own threads, so such a handler
/// must never wait for the disk.
enum class Pool { at_once, page, api_read, change, hand_in, password, slow };

struct Route {
    std::string_view method;
    /// A path within the contest, in which "*" matches any one segment.
    std::string_view pattern;
    contest::Access access = contest::Access::admin;
    HandlerResult (*handler)(RequestContext&) = nullptr;
    Pool pool = Pool::page;
    /// Returns the largest body to accept. It is null where the default limit applies.
    http::BodyLimit (*body_limit)(const contest::Service&) = nullptr;
    /// For a route within a course, this is the least role that may use it. The course's id is the first "*".
    site::CourseRole course_role = site::CourseRole::none;
};

/// Returns the routes of a contest, or those of a site itself.
std::span<const Route> routes(contest::ContestPlace place = contest::ContestPlace::alone);

/// Returns the first route that matches, and sets `arguments`. Returns null if no route matches.
const Route* find_route(const HostedContest& hosted, const http::Request& request,
                        std::vector<std::string>& arguments);

}  // namespace grader::server
