#include "server/pages/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.hpp"
#include "base/template.hpp"
#include "base/url.hpp"
#include "contest/actions/outages.hpp"
#include "contest/actions/teams.hpp"
#include "server/pages/assets.hpp"
#include "server/pages/messages.hpp"
#include "server/pages/responses.hpp"

namespace grader {
std::map<std::string, std::string_view> web_templates();
}

namespace grader::web {
namespace {

struct Link {
    std::string_view text;
    std::string_view path;
    /// The start of the other paths that belong to it.
    std::string_view family = "?";
};

const std::vector<Link>& menu_of(Role role) {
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
    return role == Role::guest ? guest : role == Role::team ? team : role == Role::staff ? staff : jury;
}

const std::vector<Link> admin_menu = {{"Control", "/admin"},
                                      {"Teams and jury", "/admin/teams", "/admin/team/"},
                                      {"Packages", "/admin/problems", "/admin/review/"},
                                      {"Rejudges", "/admin/rejudges", "/admin/rejudge/"},
                                      {"Audit log", "/admin/audit"}};

/// A phone has room for a team's menu only with shorter words.
std::string link_text(std::string_view text) {
    static const std::map<std::string_view, std::string_view> short_texts = {{"Clarifications", "Messages"},
                                                                             {"Scoreboard", "Scores"}};
    const auto found = short_texts.find(text);
    if (found == short_texts.end()) return std::string(text);
    return fmt::format(R"(<span class="long">{}</span><span class="short">{}</span>)", text, found->second);
}

std::string link_markup(const Link& link, std::string_view path, std::ptrdiff_t count = 0) {
    return fmt::format(R"(<a href="{}"{}>{}{}</a>)", link.path,
                       path == link.path || path.starts_with(link.family) ? R"( aria-current="page")" : "",
                       link_text(link.text),
                       count > 0 ? fmt::format(R"( <span class="count">{}</span>)", count) : "");
}

/// For the jury, the open questions; for a team, the messages that it has not had on its screen.
std::ptrdiff_t waiting_messages(const Visit& visit, const Reading& reading) {
    const Moment read_until{Span(serial_in(visit.request.cookie(read_cookie_name(visit))))};
    return std::ranges::count_if(reading->clarifications, [&](const auto& entry) {
        const Clarification& message = entry.second;
        if (is_jury(visit.viewer())) return message.is_question() && !message.is_answered;
        return message.time > read_until && !message.is_question() &&
               may_see(visit.viewer(), message, reading->schedule, reading.now);
    });
}

void add_menus(json::object& values, const Visit& visit, const Reading& reading) {
    const std::string_view path =
        std::string_view(visit.request.target).substr(0, visit.request.target.find('?'));
    const Viewer& viewer = visit.viewer();
    std::string menu;
    if (viewer.role == Role::admin) menu = link_markup({"Admin", "/admin", "/admin/"}, path);
    for (const Link& link : menu_of(viewer.role)) {
        const bool counts = link.path.ends_with("/clarifications") && path != "/clarifications";
        menu += link_markup(link, path, counts ? waiting_messages(visit, reading) : 0);
    }
    std::string submenu;
    if (viewer.role == Role::admin && path.starts_with("/admin")) {
        for (const Link& link : admin_menu) submenu += link_markup(link, path);
    }
    const Team* team = reading->teams.get(viewer.team_id);
    values["menu"] = visit.caller.must_change_password ? "" : menu;
    values["submenu"] = submenu;
    values["account"] = team != nullptr ? team->name : viewer.username;
    values["team_id"] = viewer.team_id;
    values["may_register"] = is_registration_open(reading.state, reading.now);
}

/// Each of an admin's pages tells of the last outage until an admin has decided on it.
json::value outage_values(const Reading& reading) {
    const Schedule& schedule = reading->schedule;
    if (schedule.outages.empty() || schedule.finalised || schedule.is_thawed(reading.now) ||
        schedule.outages.back().is_acknowledged)
        return nullptr;
    const Outage& outage = schedule.outages.back();
    const bool is_counted = schedule.counts_as_pause(outage);
    if (is_counted && schedule.pauses.back() != Pause{outage.from}) return nullptr;
    return {{"from", outage.from.time_since_epoch().count()},
            {"text", outage_text(reading.state, outage)},
            {"is_counted", is_counted}};
}

std::string head_markup(const View& view) {
    std::string markup;
    std::vector<std::string> names = {"site.css", "site.js"};
    names.insert(names.end(), view.extras.begin(), view.extras.end());
    for (const std::string& name : names) {
        markup += name.ends_with(".css")
                      ? fmt::format(R"(<link rel="stylesheet" href="{}">)", asset_url(name))
                      : fmt::format(R"(<script defer src="{}"></script>)", asset_url(name));
    }
    return markup;
}

}  // namespace

std::string render_part(const std::string& name, const json::value& values) {
    static const std::map<std::string, std::string_view> templates = web_templates();
    return render_template(templates.at(name + ".mustache"), values);
}

std::string hidden_fields(const Visit& visit) {
    const auto field = [](std::string_view name, const std::string& value) {
        return fmt::format(R"(<input type="hidden" name="{}" value="{}">)", name, value);
    };
    return field("csrf", form_token(visit.token)) + field("nonce", new_token().substr(0, 16)) +
           (is_jury(visit.viewer()) ? field("seen", std::to_string(visit.last_audit_entry)) : "");
}

json::object clock_values(const Reading& reading) {
    const Schedule& schedule = reading->schedule;
    const Phase phase = schedule.phase(reading.now);
    const Span time = schedule.contest_time(reading.now);
    const Span left = phase == Phase::before ? -time : schedule.duration - time;
    const bool counts_down = phase == Phase::running || (phase == Phase::before && schedule.start);
    const char* caption = phase == Phase::running  ? "left"
                          : phase == Phase::paused ? "paused"
                          : phase == Phase::before ? (schedule.start ? "to the start" : "Not started")
                          : schedule.finalised     ? "Final"
                                                   : "Ended";
    return {
        {"digits", counts_down || phase == Phase::paused
                       ? format_span(std::chrono::ceil<std::chrono::seconds>(left))
                       : ""},
        {"until", counts_down ? json::value((reading.now + left).time_since_epoch().count()) : json::value()},
        {"caption", caption}};
}

std::vector<http::Chunk> render_view(Visit& visit, const View& view) {
    const std::string fields = hidden_fields(visit);
    json::object frame = {
        {"title", view.title},       {"page", view.name},
        {"head", head_markup(view)}, {"hidden_fields", fields},
        {"is_bare", view.is_bare},   {"began", visit.began.time_since_epoch().count()},
        {"is_live", view.is_live},   {"account_key", view.name == "projector" ? "" : visit.account_key()}};
    // Logging in leads back to this page.
    if (view.is_live && view.name != "login" && view.name != "register")
        frame["next"] = "?next=" + percent_encoded(visit.request.target);
    if (!visit.is_refresh() && !view.is_bare)
        frame["notice"] = visit.site.notices.take(visit.caller.session_id);
    {
        const Reading reading = visit.service.ledger.read();
        frame["contest"] = reading->settings.name;
        frame["clock"] = clock_values(reading);
        if (!view.is_bare) add_menus(frame, visit, reading);
        if (!view.is_bare && visit.viewer().role == Role::admin && !visit.caller.must_change_password)
            frame["outage"] = outage_values(reading);
    }
    json::object values = view.values;
    values["hidden_fields"] = fields;
    values["title"] = view.title;
    static const http::Chunk ending = http::chunk_of("</main>\n</body>\n</html>\n");
    std::vector<http::Chunk> chunks = {
        http::chunk_of(render_part("frame", std::move(frame)) + render_part(view.name, std::move(values)))};
    if (view.appended) chunks.push_back(view.appended);
    chunks.push_back(ending);
    return chunks;
}

}  // namespace grader::web
