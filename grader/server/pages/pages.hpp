// This file admits a browser's request and runs its handler. A contest's pages are rendered on the server,
// work without scripts, and are each kept current by one stream of server-sent events.
#pragma once

#include "server/routes.hpp"

namespace grader::server::pages {

/// Sets the context's caller, and the cookie that its forms are tied to.
void identify(RequestContext& context);

/// Checks the caller's role and the form's origin, runs the handler and sends its result. `route` is null for
/// an unknown page. Throws if the request is refused.
void serve(RequestContext& context, const Route* route);

}  // namespace grader::server::pages
