// This file has the pages by which people join a site, and those on which an admin looks after them.
#include <algorithm>

#include <fmt/format.h>

#include "base/csv.hpp"
#include "contest/actions/accounts.hpp"
#include "contest/actions/errors.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/templates.hpp"
#include "server/site.hpp"
#include "server/site_pages/course_parts.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/courses/editing.hpp"

namespace grader::server::pages {
namespace {

constexpr const char* no_such_link =
    "This link has been used, has run out or was revoked. Ask for a new one.";

std::string joining_url(const RequestContext& context, const std::string& token) {
    return fmt::format("{}://{}{}", context.request.is_secure ? "https" : "http",
                       context.request.header("host"), context.hosted.mount.url("/join/" + token));
}

std::string personal_url(const RequestContext& context, const contest::ReadView& read_view,
                         const std::string& account_id) {
    return joining_url(context, site::personal_token(read_view.state, context.service.store.secret(),
                                                     account_id, read_view.now));
}

Redirect with_personal_link(const RequestContext& context, const std::string& account_id) {
    const contest::ReadView read_view = context.repository.read();
    const std::string& username = contest::existing(read_view->accounts, account_id, "account").username;
    return {"/admin/people", fmt::format("Give this link to {} alone. It sets their password, once:\n{}",
                                         username, personal_url(context, read_view, account_id))};
}

/// Returns the course that an invitation is for, or null for one to the site alone.
site::CourseService* course_of(const RequestContext& context, const site::Invitation& invitation) {
    site::CourseService* service = context.hosted.site->course(invitation.course_id);
    if (service == nullptr && !invitation.course_id.empty())
        throw contest::NotFound("This invitation is for a course that is not being served.");
    return service;
}

}  // namespace

HandlerResult join_page(RequestContext& context) {
    ensure_cookie(context);
    const std::string& token = context.arguments.front();
    const contest::ReadView read_view = context.repository.read();
    View view{
        .name = "join",
        .title = "Choose your password",
        .values = {{"token", token}, {"shortest", contest::shortest_password}, {"needs_password", true}},
        .is_live = false};
    if (const auto account = site::account_of_personal_token(read_view.state, context.service.store.secret(),
                                                             token, read_view.now)) {
        view.values["username"] = account->username;
        return view;
    }
    const std::optional<site::Invitation> invitation = site::find_invitation(read_view.state, token);
    if (!invitation) throw contest::NotFound(no_such_link);
    const site::CourseService* course = course_of(context, *invitation);
    view.title = "Join " + (course != nullptr ? course->course()->settings.name : read_view->settings.name);
    const bool is_guest = context.viewer().role == contest::Role::guest;
    view.values["is_invitation"] = true;
    view.values["is_guest"] = is_guest;
    view.values["username"] = is_guest ? context.request.proxy_user : context.viewer().username;
    view.values["needs_password"] = is_guest && context.request.proxy_user.empty();
    return view;
}

HandlerResult post_join(RequestContext& context) {
    const std::string& token = context.arguments.front();
    check_both_passwords(context);
    const std::optional<site::Invitation> invitation =
        site::find_invitation(context.repository.read().state, token);
    if (!invitation) {
        if (!site::account_of_personal_token(context.repository.read().state, context.service.store.secret(),
                                             token, current_time()))
            throw contest::NotFound(no_such_link);
        begin_session(
            context,
            site::use_personal_token(context.repository, token, context.form.text("password")).username);
        return Redirect{"/", "Your password is set."};
    }
    site::CourseService* course = course_of(context, *invitation);
    const std::string& vouched = context.request.proxy_user;
    const site::Joiner joiner{
        context.viewer().id,
        {vouched.empty() ? context.form.text("username") : vouched, context.form.text("name")},
        vouched.empty() ? std::optional(context.form.text("password")) : std::nullopt};
    const contest::Account account = site::accept_invitation(context.repository, token, joiner);
    if (course != nullptr) site::add_invited_member(*course, account, invitation->role);
    if (joiner.account_id.empty() && joiner.password) begin_session(context, account.username);
    return Redirect{course != nullptr ? "/courses/" + course->part.id : "/", "You have joined."};
}

std::string invitations_markup(const RequestContext& context, const std::string& course_id) {
    json::array links;
    for (const site::Invitation& invitation :
         site::invitations_to(context.repository.read().state, course_id))
        links.push_back({{"token", invitation.token},
                         {"url", joining_url(context, invitation.token)},
                         {"is_staff", invitation.role == site::CourseRole::staff}});
    return render_part(
        context.hosted.mount, "invitations",
        {{"links", std::move(links)}, {"course", course_id}, {"hidden_fields", hidden_fields(context)}});
}

HandlerResult post_invitation(RequestContext& context) {
    const std::string course_id = context.form.text("course");
    course_of(context, {"", course_id});
    const std::string path = course_id.empty() ? "/admin/people" : "/courses/" + course_id + "/setup";
    if (const std::string token = context.form.text("revoke"); !token.empty()) {
        site::revoke_invitation(context.repository, context.viewer(), token);
        return Redirect{path, "The invitation is revoked."};
    }
    using enum site::CourseRole;
    site::add_invitation(context.repository, context.viewer(), course_id,
                         course_id.empty()                      ? none
                         : context.form.text("role") == "staff" ? staff
                                                                : student);
    return Redirect{path, "Anyone who has the new link can join, until you revoke it."};
}

HandlerResult people_page(RequestContext& context) {
    View view{.name = "people",
              .title = "People",
              .values = {{"invitations", invitations_markup(context, "")}},
              .extras = {"course.css"},
              .is_live = false};
    const contest::ReadView read_view = context.repository.read();
    std::vector<const contest::Account*> accounts;
    for (const auto& [id, account] : read_view->accounts) accounts.push_back(&account);
    std::ranges::sort(accounts, {}, &contest::Account::username);
    const ListPage list = page_of_list(context, accounts.size(), [&](std::size_t index) {
        return accounts[index]->username + " " + site::name_of(read_view.state, *accounts[index]);
    });
    json::array rows;
    for (const std::size_t index : list.indices) {
        const contest::Account& account = *accounts[index];
        rows.push_back({{"account", account.id},
                        {"username", account.username},
                        {"name", site::name_of(read_view.state, account)},
                        {"role", account.role == contest::Role::team ? "" : to_string(account.role)},
                        {"has_password", read_view->credentials.contains(account.id)},
                        {"is_confirmed", site::is_confirmed(read_view.state, account)},
                        {"may_remove", account.id != context.viewer().id &&
                                           !read_view->imports.contains("account/" + account.id)}});
    }
    view.values["rows"] = std::move(rows);
    view.values["pages"] = list.markup;
    return view;
}

HandlerResult post_new_person(RequestContext& context) {
    const std::string role = context.form.text("role");
    return with_personal_link(context,
                              site::add_person(context.repository, context.viewer(),
                                               {context.form.text("username"), context.form.text("name"),
                                                role == "admin"   ? contest::Role::admin
                                                : role == "judge" ? contest::Role::judge
                                                                  : contest::Role::team}));
}

HandlerResult post_person(RequestContext& context) {
    const std::string& id = context.arguments.front();
    const std::string action = context.form.text("action");
    if (action == "link") {
        Redirect redirect = with_personal_link(context, id);
        context.repository.change([&](contest::Transaction& transaction) {
            transaction.note(context.viewer().username,
                             "made a personal link for " +
                                 contest::existing(transaction.state.accounts, id, "account").username);
        });
        return redirect;
    }
    if (action != "confirm" && action != "remove") throw contest::RuleViolation("There is no such action.");
    action == "confirm" ? site::confirm_person(context.repository, context.viewer(), id)
                        : site::remove_person(context.repository, context.viewer(), id);
    // The files give roles by username, so they may now mean another account.
    context.hosted.site->load(context.viewer().username);
    return Redirect{"/admin/people",
                    action == "confirm" ? "The account is confirmed." : "The account is removed."};
}

HandlerResult personal_links_file(RequestContext& context) {
    const std::shared_ptr<const site::LoadedCourse> course = context.course->course();
    const contest::ReadView read_view = context.repository.read();
    std::string text = csv_row({{"id"}, {"name"}, {"username"}, {"link"}});
    for (const site::Member& member : course->students) {
        if (read_view->accounts.contains(member.account_id) &&
            !read_view->credentials.contains(member.account_id))
            text += csv_row({{member.student.id},
                             {member.student.name},
                             {member.username},
                             {personal_url(context, read_view, member.account_id)}});
    }
    return spreadsheet_download(course->id + "-links.csv", text);
}

}  // namespace grader::server::pages
