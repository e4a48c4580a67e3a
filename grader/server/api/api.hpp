// This file admits a request to the ICPC Contest API, release 2026-01, and runs its handler. The API uses the
// same actions and visibility rules as the pages.
//
// collections.cpp lists the types of objects. The handlers, the event feed and the contest package all take
// those objects from setup_objects.cpp, live_objects.cpp and standings.cpp.
#pragma once

#include "server/failure.hpp"
#include "server/routes.hpp"

namespace grader::server::api {

/// Sets the context's caller from the Authorization header, if that needs no password hashing. Otherwise
/// returns the login attempt, which must be passed to check_password() on a thread that may wait. Throws if
/// the request is refused.
std::optional<LoginAttempt> identify(RequestContext& context);
/// Sets the context's caller. Throws if the login is refused.
void check_password(RequestContext& context, const LoginAttempt& attempt);

/// Throws unless the route exists, the path names this contest, and the caller may use the route.
void check_access(const RequestContext& context, const Route* route);
void serve(RequestContext& context, const Route& route);
void send_failure(RequestContext& context, const Failure& failure);

}  // namespace grader::server::api
