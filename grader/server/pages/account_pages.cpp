#include <algorithm>

#include "base/secrets.hpp"
#include "base/url.hpp"
#include "contest/actions/teams.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

/// A guest's form needs a cookie too, to tell it from one on another site.
void ensure_cookie(Visit& visit) {
    if (!visit.token.empty()) return;
    visit.token = new_token();
    visit.sets_cookie = true;
}

/// Never another site.
std::string local_target(const std::string& wanted) {
    const bool is_plain =
        std::ranges::all_of(wanted, [](char c) { return c > ' ' && c <= '~' && c != '\\'; });
    return is_plain && wanted.starts_with('/') && !wanted.starts_with("//") ? wanted : "/";
}

void begin_session(Visit& visit) {
    Logins& logins = visit.service.logins;
    const std::string username = visit.form.text("username");
    const bool is_known =
        secrets_are_equal(visit.request.cookie(visit.site.cookie_name + "-mark"), logins.mark_of(username));
    visit.token = logins.log_in(username, visit.form.text("password"),
                                is_known ? "a known browser" : visit.request.peer);
    visit.mark = logins.mark_of(username);
    visit.sets_cookie = true;
    logins.log_out(std::exchange(visit.caller, logins.identify(visit.token)));
}

void check_both_passwords(const Visit& visit) {
    if (visit.form.text("password") != visit.form.text("again"))
        throw Refusal("The two passwords differ. Type them again.");
}

}  // namespace

Answer login_page(Visit& visit) {
    ensure_cookie(visit);
    const Reading reading = visit.service.ledger.read();
    return View{"login",
                "Log in",
                {{"next", local_target(visit.query("next"))},
                 {"encoded_next", percent_encoded(local_target(visit.query("next")))},
                 {"may_register", is_registration_open(reading.state, reading.now)}}};
}

Answer log_in(Visit& visit) {
    begin_session(visit);
    return Redirect{local_target(visit.form.text("next"))};
}

Answer log_out(Visit& visit) {
    visit.service.logins.log_out(visit.caller);
    visit.site.notices.take(visit.caller.session_id);
    visit.token.clear();
    visit.sets_cookie = true;
    return Redirect{"/login"};
}

Answer registration_page(Visit& visit) {
    if (const Reading reading = visit.service.ledger.read();
        !is_registration_open(reading.state, reading.now))
        throw Forbidden("Registration is closed.");
    ensure_cookie(visit);
    return View{"register",
                "Register a team",
                {{"shortest", shortest_password}, {"next", local_target(visit.query("next"))}}};
}

Answer register_a_team(Visit& visit) {
    if (const Reading reading = visit.service.ledger.read();
        !is_registration_open(reading.state, reading.now))
        throw Forbidden("Registration is closed.");
    check_both_passwords(visit);
    register_team(visit.service, {visit.form.text("name"), "", visit.form.text("organization")},
                  visit.form.text("username"), visit.form.text("password"));
    begin_session(visit);
    return Redirect{local_target(visit.form.text("next")), "Your team is registered."};
}

Answer password_page(Visit& visit) {
    return View{"password",
                visit.caller.must_change_password ? "Choose your password" : "Change your password",
                {{"is_first", visit.caller.must_change_password},
                 {"username", visit.viewer().username},
                 {"shortest", shortest_password}}};
}

Answer change_password(Visit& visit) {
    check_both_passwords(visit);
    visit.service.logins.change_password(visit.caller, visit.form.text("old"), visit.form.text("password"),
                                         visit.caller.session_id);
    visit.mark = visit.service.logins.mark_of(visit.viewer().username);
    return Redirect{"/", "Your password is changed."};
}

}  // namespace grader::web
