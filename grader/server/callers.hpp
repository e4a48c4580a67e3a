// This file turns an identity into a role: in a contest, in a site, and in a course.
#pragma once

#include <string_view>
#include <vector>

#include "server/request_context.hpp"
#include "server/routes.hpp"

namespace grader::server {

/// Returns the user whom a proxy names, or else the owner of the request's session cookie, or else a guest.
Identity browser_identity(const HostedContest& hosted, const http::Request& request);

/// Returns the logins that have a password for this username, or the last of them if none has. Checking a
/// password there takes as long as for a real account.
std::vector<Logins*> logins_with(std::vector<Logins*> all, std::string_view username);

/// Returns the identity with its role in the contest, or a guest if it has none.
Caller caller_of(const HostedContest& hosted, const Identity& identity);
bool may_see_contest(const HostedContest& hosted, const contest::Viewer& viewer);
/// Makes the caller's team, if the caller is an account of the site that has not sent anything to this
/// contest yet.
void enter_contest(const RequestContext& context);

/// Returns the caller's role in the course that the route names.
site::CourseRole role_in_course(const RequestContext& context, const Route& route);
/// Sets the context's course, if the route is within one. Throws unless the caller's role there admits them.
void enter_course(RequestContext& context, const Route& route);

}  // namespace grader::server
