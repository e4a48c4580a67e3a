#include "server/pages/pages.hpp"

#include "base/secrets.hpp"
#include "base/url.hpp"
#include "server/callers.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/responses.hpp"

namespace grader::server::pages {
namespace {

/// Guards against cross-site request forgery (CSRF). Another site's page can send a form, but cannot read the
/// cookie from which the form's token is derived.
void check_form_is_ours(const RequestContext& context) {
    if (http::comes_from_another_site(context.request))
        throw contest::Forbidden("This form came from another site.");
    if (context.token.empty())
        throw contest::Forbidden("Your browser sent no cookie. Allow cookies here, and reload the page.");
    if (!secrets_are_equal(context.form.text("csrf"), form_token(context.token)))
        throw contest::Forbidden("This page is from an earlier login. Copy what you typed, and reload it.");
}

/// Returns nothing if the viewer may use the route. Otherwise it returns a redirect, or throws Forbidden.
std::optional<HandlerResult> check_access(const RequestContext& context, const Route& route) {
    const bool is_page = route.method == "GET";
    const bool leads_in =
        route.pattern == "/login" || route.pattern == "/register" || route.handler == asset_file;
    if (!contest::admits(route.access, context.viewer().role) ||
        (!leads_in && !may_see_contest(context.hosted, context.viewer()))) {
        if (context.viewer().role != contest::Role::guest)
            throw contest::Forbidden("Your account may not do this.");
        if (!is_page) throw contest::Forbidden("You are logged out, so this was not sent. Log in again.");
        return Redirect{"/login?next=" + percent_encoded(context.request.target)};
    }
    const bool allows_one_time_password = route.pattern == "/password" || route.pattern == "/logout" ||
                                          route.handler == asset_file || route.handler == event_stream;
    if (!context.caller.must_change_password || allows_one_time_password) return std::nullopt;
    if (!is_page) throw contest::Forbidden("Choose your own password first.");
    return Redirect{"/password"};
}

HandlerResult run_handler(RequestContext& context, const Route* route) {
    // The caller is identified again here, because the session may have ended while the request waited in a
    // pool.
    identify(context);
    context.last_audit_entry = context.repository.read().last_audit_entry;
    if (route == nullptr) throw contest::NotFound("There is no such page.");
    if (std::optional<HandlerResult> instead = check_access(context, *route)) return std::move(*instead);
    enter_course(context, *route);
    // A proxy's user has never had the login page, which gives the cookie that forms need.
    if (context.caller.is_from_proxy && route->method == "GET" && route->handler != asset_file)
        ensure_cookie(context);
    if (route->method != "POST") return route->handler(context);
    context.form = http::parse_form(context.request);
    context.request.body = std::string();
    check_form_is_ours(context);
    if (route->access == contest::Access::team || route->pattern.starts_with("/editor/"))
        enter_contest(context);
    // Only redirects are remembered for a repeated form. The editor's routes answer with JSON, so they bypass
    // that mechanism.
    const bool redirects = !route->pattern.starts_with("/editor/");
    if (context.caller.session_id.empty() || context.form.text("nonce").empty() || !redirects)
        return route->handler(context);
    return context.hosted.repeated_forms.once(
        RepeatedForms::key_of(context.caller.session_id, context.request.target, context.form),
        [&] { return std::get<Redirect>(route->handler(context)); });
}

}  // namespace

void identify(RequestContext& context) {
    const Identity identity = browser_identity(context.hosted, context.request);
    context.logins = identity.issuer != nullptr ? identity.issuer : context.hosted.all_logins.back();
    context.token = context.request.cookie(context.logins->cookie_name());
    context.caller = caller_of(context.hosted, identity);
}

void serve(RequestContext& context, const Route* route) {
    try {
        send_result(context, run_handler(context, route));
    } catch (const contest::NeedsConfirmation& need) {
        send_question(context, need);
    }
}

}  // namespace grader::server::pages
