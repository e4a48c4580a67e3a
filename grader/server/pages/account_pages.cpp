#include <algorithm>

#include "base/secrets.hpp"
#include "base/url.hpp"
#include "contest/actions/teams.hpp"
#include "server/callers.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/responses.hpp"

namespace grader::server::pages {
namespace {

/// Returns `wanted` if it is a plain local path, and otherwise "/", so that a login never leads to another
/// site.
std::string local_target(const std::string& wanted) {
    const bool is_plain =
        std::ranges::all_of(wanted, [](char c) { return c > ' ' && c <= '~' && c != '\\'; });
    return is_plain && wanted.starts_with('/') && !wanted.starts_with("//") ? wanted : "/";
}

void require_open_registration(const RequestContext& context) {
    if (!may_register(context, context.repository.read()))
        throw contest::Forbidden("Registration is closed.");
}

}  // namespace

void check_both_passwords(const RequestContext& context) {
    if (context.form.text("password") != context.form.text("again"))
        throw contest::RuleViolation("The two passwords differ. Type them again.");
}

void begin_session(RequestContext& context, const std::string& username) {
    std::optional<Identity> identity;
    for (Logins* logins : logins_with(context.hosted.all_logins, username)) {
        const bool is_known = secrets_are_equal(context.request.cookie(logins->cookie_name() + "-mark"),
                                                logins->device_token_of(username));
        if (!identity)
            identity = logins->verify({username, context.form.text("password"),
                                       is_known ? "a known browser" : context.request.peer});
    }
    if (!identity) throw contest::Forbidden("The username or the password is wrong.");
    if (caller_of(context.hosted, *identity).account_id.empty())
        throw contest::Forbidden("Your account does not take part in this contest.");
    // The earlier session ends, since a session of the contest's own would hide one of the site's.
    Logins& earlier = *std::exchange(context.logins, identity->issuer);
    const Identity previous = earlier.identify(context.token);
    context.token = context.logins->begin_session(*identity, SessionKind::browser);
    context.device_token = context.logins->device_token_of(username);
    context.sets_cookie = true;
    context.caller = caller_of(context.hosted, context.logins->identify(context.token));
    if (&earlier == context.logins || &earlier == &context.hosted.logins) earlier.log_out(previous);
}

HandlerResult login_page(RequestContext& context) {
    ensure_cookie(context);
    const contest::ReadView read_view = context.repository.read();
    View view{"login",
              "Log in",
              {{"next", local_target(context.query("next"))},
               {"encoded_next", percent_encoded(local_target(context.query("next")))},
               {"may_register", may_register(context, read_view)}}};
    view.is_live = read_view->settings.is_public;
    return view;
}

HandlerResult post_login(RequestContext& context) {
    begin_session(context, context.form.text("username"));
    return Redirect{local_target(context.form.text("next"))};
}

HandlerResult post_logout(RequestContext& context) {
    context.logins->log_out(context.caller);
    context.hosted.flash_messages.take(context.caller.session_id);
    context.token.clear();
    context.sets_cookie = true;
    return Redirect{"/login"};
}

HandlerResult registration_page(RequestContext& context) {
    require_open_registration(context);
    ensure_cookie(context);
    return View{"register",
                "Register a team",
                {{"shortest", contest::shortest_password}, {"next", local_target(context.query("next"))}}};
}

HandlerResult post_registration(RequestContext& context) {
    require_open_registration(context);
    check_both_passwords(context);
    contest::register_team(context.repository,
                           {context.form.text("name"), "", context.form.text("organization")},
                           context.form.text("username"), context.form.text("password"));
    begin_session(context, context.form.text("username"));
    return Redirect{local_target(context.form.text("next")), "Your team is registered."};
}

HandlerResult password_page(RequestContext& context) {
    return View{"password",
                context.caller.must_change_password ? "Choose your password" : "Change your password",
                {{"is_first", context.caller.must_change_password},
                 {"is_from_proxy", context.caller.is_from_proxy},
                 {"username", context.viewer().username},
                 {"shortest", contest::shortest_password}}};
}

HandlerResult post_password(RequestContext& context) {
    check_both_passwords(context);
    context.logins->change_password(context.caller, context.form.text("old"), context.form.text("password"),
                                    context.caller.session_id);
    context.device_token = context.logins->device_token_of(context.viewer().username);
    return Redirect{"/", "Your password is changed."};
}

}  // namespace grader::server::pages
