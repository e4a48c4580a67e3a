#include "server/pages/layout.hpp"

#include <algorithm>

#include "base/secrets.hpp"
#include "base/url.hpp"
#include "contest/actions/outages.hpp"
#include "contest/actions/teams.hpp"
#include "contest/rules/participation.hpp"
#include "server/pages/assets.hpp"
#include "server/pages/messages.hpp"
#include "server/pages/responses.hpp"
#include "server/site.hpp"

namespace grader::server::pages {
namespace {

struct Link {
    std::string_view text;
    std::string_view path;
    /// The link is also marked as current on every page whose path starts with this prefix.
    std::string_view family = "?";
};

const std::vector<Link>& menu_of(contest::Role role) {
    static const std::vector<Link> guest = {{"Problems", "/problems", "/problems/"},
                                            {"Scoreboard", "/scoreboard"},
                                            {"Announcements", "/clarifications"}};
    static const std::vector<Link> team = {{"Problems", "/problems", "/problems/"},
                                           {"Submit", "/submit"},
                                           {"Submissions", "/team/submissions", "/team/"},
                                           {"Clarifications", "/clarifications"},
                                           {"Scoreboard", "/scoreboard"}};
    static const std::vector<Link> staff = {{"Balloons", "/jury/balloons"}, {"Scoreboard", "/scoreboard"}};
    static const std::vector<Link> jury = {{"Submissions", "/jury/submissions", "/jury/submission/"},
                                           {"Clarifications", "/jury/clarifications"},
                                           {"Scoreboard", "/jury/scoreboard", "/scoreboard"},
                                           {"Problems", "/problems", "/problems/"},
                                           {"Test", "/jury/solutions", "/jury/solution/"},
                                           {"Balloons", "/jury/balloons"},
                                           {"Queue", "/jury/queue"},
                                           {"Similarity", "/jury/similarity"}};
    return role == contest::Role::guest   ? guest
           : role == contest::Role::team  ? team
           : role == contest::Role::staff ? staff
                                          : jury;
}

const std::vector<Link> admin_menu = {{"Control", "/admin"},
                                      {"Teams and jury", "/admin/teams", "/admin/team/"},
                                      {"Packages", "/admin/problems", "/admin/review/"},
                                      {"Rejudges", "/admin/rejudges", "/admin/rejudge/"},
                                      {"Audit log", "/admin/audit"}};

const std::vector<Link> site_admin_menu = {{"Site", "/admin"},
                                           {"People", "/admin/people"},
                                           {"Archive", "/admin/problems", "/admin/review/"},
                                           {"Rejudges", "/admin/rejudges", "/admin/rejudge/"},
                                           {"Audit log", "/admin/audit"},
                                           {"Queue", "/jury/queue"}};

json::object link_values(const Link& link, std::string_view path, std::ptrdiff_t count = 0) {
    // A phone has room for a team's menu only with shorter words.
    const char* short_text = link.text == "Clarifications" ? "Messages"
                             : link.text == "Scoreboard"   ? "Scores"
                                                           : "";
    return {{"path", link.path},
            {"text", link.text},
            {"short_text", short_text},
            {"is_current", path == link.path || path.starts_with(link.family)},
            {"count", count > 0 ? json::value(count) : json::value()}};
}

/// Counts the open questions for the jury, and the unread messages for anyone else.
std::ptrdiff_t waiting_messages(const RequestContext& context, const contest::ReadView& read_view) {
    const Timestamp read_until{
        contest::Milliseconds(contest::parse_id(context.request.cookie(read_cookie_name(context))))};
    return std::ranges::count_if(read_view->clarifications, [&](const auto& entry) {
        const contest::Clarification& message = entry.second;
        if (contest::is_jury(context.viewer())) return message.is_question() && !message.is_answered;
        return message.time > read_until && !message.is_question() &&
               contest::may_see(context.viewer(), message, read_view.state, read_view.now);
    });
}

std::vector<Link> site_menu(const RequestContext& context, const contest::ReadView& read_view) {
    std::vector<Link> links = {{"Home", "/", "/courses/"}};
    if (read_view->problems.empty()) return links;
    links.push_back({"Practice", "/problems", "/problems/"});
    if (context.viewer().role == contest::Role::team)
        links.push_back({"Practice submissions", "/team/submissions", "/team/"});
    if (contest::is_jury(context.viewer()))
        links.push_back({"Submissions", "/jury/submissions", "/jury/submission/"});
    return links;
}

void add_menus(json::object& values, const RequestContext& context, const contest::ReadView& read_view) {
    const std::string_view path =
        std::string_view(context.request.target).substr(0, context.request.target.find('?'));
    const contest::Viewer& viewer = context.viewer();
    json::array menu;
    if (viewer.role == contest::Role::admin)
        menu.push_back(link_values({"Admin", "/admin", "/admin/"}, path));
    const bool is_site = context.hosted.is_site();
    for (const Link& link : is_site ? site_menu(context, read_view) : menu_of(viewer.role)) {
        const bool counts = link.path.ends_with("/clarifications") && path != "/clarifications";
        menu.push_back(link_values(link, path, counts ? waiting_messages(context, read_view) : 0));
    }
    json::array submenu;
    if (viewer.role == contest::Role::admin && path.starts_with("/admin")) {
        for (const Link& link : is_site ? site_admin_menu : admin_menu)
            submenu.push_back(link_values(link, path));
    }
    const contest::Team* team = read_view->teams.get(viewer.team_id);
    values["has_menu"] = !context.caller.must_change_password;
    values["menu"] = std::move(menu);
    values["has_submenu"] = !submenu.empty();
    values["submenu"] = std::move(submenu);
    values["account"] = team != nullptr ? team->name : viewer.username;
    values["team_id"] = viewer.team_id;
    values["is_from_proxy"] = context.caller.is_from_proxy;
    if (context.hosted.site != nullptr && !is_site)
        values["site"] = {{"link", context.hosted.top.url("/")},
                          {"name", context.hosted.site->settings()->name}};
    values["may_register"] = may_register(context, read_view);
}

/// Describes the last outage, which every page shows to an admin until an admin has decided whether it counts
/// as a pause.
json::value outage_values(const contest::ReadView& read_view) {
    const contest::Schedule& schedule = read_view->schedule;
    if (schedule.outages.empty() || schedule.finalised || schedule.is_thawed(read_view.now) ||
        schedule.outages.back().is_acknowledged)
        return nullptr;
    const contest::Outage& outage = schedule.outages.back();
    const bool is_counted = schedule.counts_as_pause(outage);
    if (is_counted && schedule.pauses.back() != contest::Pause{outage.from}) return nullptr;
    return {{"from", outage.from.time_since_epoch().count()},
            {"text", contest::outage_text(read_view.state, outage)},
            {"is_counted", is_counted}};
}

json::array asset_values(const View& view) {
    std::vector<std::string> names = {"site.css", "site.js"};
    names.insert(names.end(), view.extras.begin(), view.extras.end());
    json::array assets;
    for (const std::string& name : names)
        assets.push_back({{"path", asset_path(name)}, {"is_style", name.ends_with(".css")}});
    return assets;
}

}  // namespace

bool may_register(const RequestContext& context, const contest::ReadView& read_view) {
    return !context.hosted.is_site() && contest::is_registration_open(read_view.state, read_view.now);
}

std::string hidden_fields(const RequestContext& context) {
    return render_part(
        "hidden_fields",
        {{"csrf", form_token(context.token)},
         {"nonce", new_token().substr(0, 16)},
         {"seen", contest::is_jury(context.viewer()) ? std::to_string(context.last_audit_entry) : ""}});
}

json::object clock_values(const contest::ReadView& read_view, const contest::Viewer& viewer) {
    const contest::Schedule& schedule = read_view->schedule;
    const contest::Phase phase = schedule.phase(read_view.now);
    const contest::Milliseconds own = contest::own_time_left(read_view.state, viewer.team_id, read_view.now)
                                          .value_or(contest::Milliseconds());
    if (own > contest::Milliseconds::zero() && phase != contest::Phase::paused)
        return {{"digits", contest::format_span(std::chrono::ceil<std::chrono::seconds>(own))},
                {"until", (read_view.now + own).time_since_epoch().count()},
                {"caption", "left for you"}};
    const contest::Milliseconds time = schedule.contest_time(read_view.now);
    const contest::Milliseconds left = phase == contest::Phase::before ? -time : schedule.duration - time;
    const bool counts_down =
        phase == contest::Phase::running || (phase == contest::Phase::before && schedule.start);
    const char* caption = phase == contest::Phase::running  ? "left"
                          : phase == contest::Phase::paused ? "paused"
                          : phase == contest::Phase::before
                              ? (schedule.start ? "to the start" : "Not started")
                          : schedule.finalised ? "Final"
                                               : "Ended";
    return {{"digits", counts_down || phase == contest::Phase::paused
                           ? contest::format_span(std::chrono::ceil<std::chrono::seconds>(left))
                           : ""},
            {"until",
             counts_down ? json::value((read_view.now + left).time_since_epoch().count()) : json::value()},
            {"caption", caption}};
}

std::vector<http::Chunk> render_view(RequestContext& context, const View& view) {
    const std::string fields = hidden_fields(context);
    json::object layout = {{"title", view.title},
                           {"page", view.name},
                           {"assets", asset_values(view)},
                           {"hidden_fields", fields},
                           {"is_bare", view.is_bare},
                           {"began", context.began.time_since_epoch().count()},
                           {"is_live", view.is_live},
                           {"account_key", view.name == "projector" ? "" : context.account_key()}};
    // Logging in leads back to this page.
    if (view.is_live && view.name != "login" && view.name != "register")
        layout["next"] = "?next=" + percent_encoded(context.request.target);
    if (!context.is_refresh() && !view.is_bare)
        layout["notice"] = context.hosted.flash_messages.take(context.caller.session_id);
    {
        const contest::ReadView read_view = context.repository.read();
        layout["contest"] = read_view->settings.name;
        if (!context.hosted.is_site())
            layout["clock"] = clock_values(read_view, view.is_bare ? contest::Viewer() : context.viewer());
        if (!view.is_bare) add_menus(layout, context, read_view);
        if (!view.is_bare && context.viewer().role == contest::Role::admin &&
            !context.caller.must_change_password)
            layout["outage"] = outage_values(read_view);
    }
    json::object values = view.values;
    values["hidden_fields"] = fields;
    values["title"] = view.title;
    static const http::Chunk ending = http::chunk_of(render_part("layout_end", json::object()));
    std::vector<http::Chunk> chunks = {
        http::chunk_of(render_part(context.hosted.mount, "layout", std::move(layout)) +
                       render_part(context.hosted.mount, view.name, std::move(values)))};
    if (view.appended) chunks.push_back(view.appended);
    chunks.push_back(ending);
    return chunks;
}

}  // namespace grader::server::pages
