// This file defines what the handler of a route receives and returns, for pages and the API alike.
#pragma once

#include <variant>

#include "base/json.hpp"
#include "server/accounts/membership.hpp"
#include "server/hosted_contest.hpp"
#include "server/http/forms.hpp"
#include "site/courses/course_service.hpp"

namespace grader::server {

struct RequestContext {
    HostedContest& hosted;
    /// The request's target and path do not include the contest's prefix.
    http::Request request;
    std::shared_ptr<http::Reply> reply;
    contest::Service& service = hosted.service;
    contest::Repository& repository = service.repository;
    /// The time of arrival, taken before any state was read for this request.
    Timestamp began = current_time();
    Caller caller{};
    /// The parts of the path that match a "*" in the route. For the API, the first is the contest's id.
    std::vector<std::string> arguments{};
    std::stop_token stop{};
    /// A route within a course has that course, and the caller's role in it.
    site::CourseService* course = nullptr;
    site::CourseRole course_role = site::CourseRole::none;

    // Only pages use the remaining fields.

    http::Form form{};
    /// The session cookie is that of these logins.
    Logins* logins = &hosted.logins;
    /// The value of the session cookie. A guest may have one too, to protect the login and registration
    /// forms.
    std::string token{};
    /// Whether the response sets the session cookie to `token`.
    bool sets_cookie = false;
    /// A result of Logins::device_token_of(), which the response stores in a cookie unless it is empty.
    std::string device_token{};
    /// The last entry of the audit log, taken before the handler read any other state.
    contest::Id last_audit_entry = 0;

    const contest::Viewer& viewer() const { return caller.viewer; }
    /// Returns the viewer, together with what the form says they have seen and confirmed.
    contest::Actor actor() const;
    /// Returns an opaque key for the account, or an empty string for a guest. The key depends on the
    /// contest's secret, so it changes when the state folder is recreated, as after a rehearsal.
    std::string account_key() const;
    /// Names the sender for fair queueing and for limits: the account, or the IP address of a guest.
    std::string client() const {
        return viewer().id.empty() ? "@" + request.peer : hosted.id + "/" + viewer().id;
    }
    std::string query(std::string_view name) const {
        return std::string(http::value_of(request.query, name));
    }
    /// Returns the first of `arguments` as an id. If it is not a number, the result is 0, which no record
    /// has.
    contest::Id id_argument() const { return contest::parse_id(arguments.at(0)); }
    /// Returns whether an open page's script is fetching the page again to update it.
    bool is_refresh() const { return !request.header("x-refresh").empty(); }
    /// Returns whether a script sent the form. The answer is then JSON, so a refused form stays on the
    /// screen.
    bool is_from_script() const { return request.header("accept") == "application/json"; }
    /// Returns whether the response must include the elements marked "data-keep". An ordinary refresh leaves
    /// those elements as they are, so it does not need them.
    bool needs_kept_parts() const { return !is_refresh() || request.header("x-refresh") == "all"; }
};

/// A page that is still to be rendered inside the layout.
struct View {
    /// The name of a file in pages/templates/, without its extension.
    std::string name;
    std::string title;
    json::object values{};
    /// Markup that follows the template's output and is sent without being copied.
    http::Chunk appended{};
    /// The styles and scripts that this page needs in addition to those of every page.
    std::vector<std::string> extras{};
    /// A bare page is meant for a projector. It has no menu, and shows what a guest would see.
    bool is_bare = false;
    bool has_statement = false;
    /// Whether fetching the same URL gives this page again, so that a script can keep it current.
    bool is_live = true;
    int status = 200;
};

/// The handler has already turned the reply into a stream.
struct Streaming {};

/// The API's handlers return only responses and streams.
using HandlerResult = std::variant<View, pages::Redirect, http::Response, Streaming>;

}  // namespace grader::server
