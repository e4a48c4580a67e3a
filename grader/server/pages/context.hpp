// What the pages share, and what a page's function is given and gives back.
#pragma once

#include <variant>

#include "base/html.hpp"
#include "base/json.hpp"
#include "server/http/fair_thread_pool.hpp"
#include "server/http/forms.hpp"
#include "server/pages/downloads.hpp"
#include "server/pages/repeated_forms.hpp"
#include "server/pages/streams.hpp"

namespace grader::server::pages {

/// A sentence for a session's next page.
class FlashMessages {
public:
    void put(const std::string& session_id, std::string text);
    std::string take(const std::string& session_id);

private:
    std::mutex mutex_;
    std::map<std::string, std::string> texts_;
};

struct AppContext {
    explicit AppContext(contest::Service& running);

    contest::Service& service;
    std::string cookie_name;
    FlashMessages flash_messages;
    RepeatedForms repeated_forms;
    Downloads downloads{service.problem_store};
    LiveBoard public_board{service, LiveBoard::View::everyone};
    LiveBoard full_board{service, LiveBoard::View::jury};
    Streams streams{service, public_board, full_board};
    /// Last, so that they stop first.
    http::FairThreadPool page_pool;
    http::FairThreadPool change_pool;
    http::FairThreadPool password_pool;
    http::FairThreadPool slow_pool;
};

struct RequestContext {
    AppContext& app;
    contest::Service& service;
    http::Request request;
    std::shared_ptr<http::Reply> reply;
    /// Before any state was read for it.
    contest::Timestamp began;
    /// The cookie. A guest may have one too, for the forms that come before logging in.
    std::string token{};
    contest::Caller caller{};
    /// The parts of the path that the route leaves open.
    std::vector<std::string> arguments{};
    http::Form form{};
    std::stop_token stop{};
    /// If not, the cookie stays as it is.
    bool sets_cookie = false;
    /// From Logins::mark_of(), for the browser to keep.
    std::string mark{};
    /// The audit log's last entry, before any other state was read for the visit.
    contest::Id last_audit_entry = 0;

    const contest::Viewer& viewer() const { return caller.viewer; }
    /// The viewer, with what the form says that they have seen and confirmed.
    contest::Actor actor() const;
    /// Stands for the account in this contest's state, so it differs after a rehearsal. Empty for a guest.
    std::string account_key() const;
    std::string query(std::string_view name) const {
        return std::string(http::value_of(request.query, name));
    }
    /// The first argument as an id; 0, which nothing has, if it is no number.
    contest::Id id_argument() const;
    /// A page's script asks for it again. It needs nothing that is marked "data-keep".
    bool is_refresh() const { return !request.header("x-refresh").empty(); }
    /// A form that a page's script sends stays on the screen if it is refused, with all that was typed.
    bool is_from_script() const { return request.header("accept") == "application/json"; }
    bool needs_kept_parts() const { return !is_refresh() || request.header("x-refresh") == "all"; }
};

struct View {
    /// Names a file of templates/.
    std::string name;
    std::string title;
    json::object values{};
    /// Goes after the template's text, and is not copied.
    http::Chunk appended{};
    /// Files of the assets, beyond those of every page.
    std::vector<std::string> extras{};
    /// For a projector: without the menu, and as a guest sees it.
    bool is_bare = false;
    bool has_statement = false;
    /// Whether its address gives it again, so that a script can keep it current.
    bool is_live = true;
    int status = 200;
};

/// The reply has become a stream.
struct Streaming {};

using HandlerResult = std::variant<View, Redirect, http::Response, Streaming>;

}  // namespace grader::server::pages
