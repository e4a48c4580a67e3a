#include <algorithm>

#include "base/secrets.hpp"
#include "base/url.hpp"
#include "contest/actions/teams.hpp"
#include "server/pages/routes.hpp"

namespace grader::server::pages {
namespace {

/// A guest's form needs a cookie too, to tell it from one on another site.
void ensure_cookie(RequestContext& context) {
    if (!context.token.empty()) return;
    context.token = new_token();
    context.sets_cookie = true;
}

/// Never another site.
std::string local_target(const std::string& wanted) {
    const bool is_plain =
        std::ranges::all_of(wanted, [](char c) { return c > ' ' && c <= '~' && c != '\\'; });
    return is_plain && wanted.starts_with('/') && !wanted.starts_with("//") ? wanted : "/";
}

void begin_session(RequestContext& context) {
    contest::Logins& logins = context.service.logins;
    const std::string username = context.form.text("username");
    const bool is_known = secrets_are_equal(context.request.cookie(context.app.cookie_name + "-mark"),
                                            logins.mark_of(username));
    context.token = logins.log_in(username, context.form.text("password"),
                                  is_known ? "a known browser" : context.request.peer);
    context.mark = logins.mark_of(username);
    context.sets_cookie = true;
    logins.log_out(std::exchange(context.caller, logins.identify(context.token)));
}

void check_both_passwords(const RequestContext& context) {
    if (context.form.text("password") != context.form.text("again"))
        throw contest::RuleViolation("The two passwords differ. Type them again.");
}

}  // namespace

HandlerResult login_page(RequestContext& context) {
    ensure_cookie(context);
    const contest::ReadView read_view = context.service.repository.read();
    return View{"login",
                "Log in",
                {{"next", local_target(context.query("next"))},
                 {"encoded_next", percent_encoded(local_target(context.query("next")))},
                 {"may_register", contest::is_registration_open(read_view.state, read_view.now)}}};
}

HandlerResult log_in(RequestContext& context) {
    begin_session(context);
    return Redirect{local_target(context.form.text("next"))};
}

HandlerResult log_out(RequestContext& context) {
    context.service.logins.log_out(context.caller);
    context.app.flash_messages.take(context.caller.session_id);
    context.token.clear();
    context.sets_cookie = true;
    return Redirect{"/login"};
}

HandlerResult registration_page(RequestContext& context) {
    if (const contest::ReadView read_view = context.service.repository.read();
        !contest::is_registration_open(read_view.state, read_view.now))
        throw contest::Forbidden("Registration is closed.");
    ensure_cookie(context);
    return View{"register",
                "Register a team",
                {{"shortest", contest::shortest_password}, {"next", local_target(context.query("next"))}}};
}

HandlerResult post_registration(RequestContext& context) {
    if (const contest::ReadView read_view = context.service.repository.read();
        !contest::is_registration_open(read_view.state, read_view.now))
        throw contest::Forbidden("Registration is closed.");
    check_both_passwords(context);
    contest::register_team(context.service,
                           {context.form.text("name"), "", context.form.text("organization")},
                           context.form.text("username"), context.form.text("password"));
    begin_session(context);
    return Redirect{local_target(context.form.text("next")), "Your team is registered."};
}

HandlerResult password_page(RequestContext& context) {
    return View{"password",
                context.caller.must_change_password ? "Choose your password" : "Change your password",
                {{"is_first", context.caller.must_change_password},
                 {"username", context.viewer().username},
                 {"shortest", contest::shortest_password}}};
}

HandlerResult change_password(RequestContext& context) {
    check_both_passwords(context);
    context.service.logins.change_password(context.caller, context.form.text("old"),
                                           context.form.text("password"), context.caller.session_id);
    context.mark = context.service.logins.mark_of(context.viewer().username);
    return Redirect{"/", "Your password is changed."};
}

}  // namespace grader::server::pages
