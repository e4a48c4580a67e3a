#include "cli/contest_summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/timestamp.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {
namespace {

std::string start_in_words(const contest::ContestFolder& contest) {
    const std::optional<Timestamp>& start = contest.schedule.start;
    if (!start) return contest.starts_when_served ? "when it is first served" : "when the admin starts it";
    return format_timestamp(*start, contest.settings.time_zone);
}

std::string accounts_in_words(const contest::ContestFolder& contest) {
    std::vector<std::string> parts;
    for (const contest::Role role :
         {contest::Role::team, contest::Role::staff, contest::Role::judge, contest::Role::admin}) {
        const auto count = std::ranges::count(
            contest.accounts, role, [](const contest::ListedAccount& listed) { return listed.account.role; });
        if (count > 0) parts.push_back(fmt::format("{} {}", count, to_string(role)));
    }
    return parts.empty() ? "none" : join(parts, ", ");
}

}  // namespace

std::string render_contest(const contest::ContestFolder& contest, const Style& style) {
    const contest::ContestSettings& settings = contest.settings;
    const contest::Milliseconds freeze = contest.schedule.freeze_duration;
    Table table("ll");
    table.add({{"starts"}, {start_in_words(contest)}});
    table.add({{"lasts"},
               {contest::format_span(contest.schedule.duration) +
                (freeze == contest::Milliseconds::zero()
                     ? ", with no freeze"
                     : ", frozen for the last " + contest::format_span(freeze))}});
    table.add({{"ranks by"},
               {settings.scoring == contest::Scoring::ioi
                    ? "score"
                    : "problems solved, with a penalty of " + contest::format_span(settings.penalty)}});
    table.add({{"teams"},
               {std::to_string(contest.teams.size()) +
                (settings.allows_registration ? ", and more may register" : "")}});
    table.add({{"accounts"}, {accounts_in_words(contest)}});
    return style.line(settings.name, Tone::strong) + "\n" + table.render(style, "  ");
}

json::object json_of(const contest::ContestFolder& contest) {
    const contest::ContestSettings& settings = contest.settings;
    const contest::Schedule& schedule = contest.schedule;
    json::value start = contest.starts_when_served ? json_text("now") : json::value();
    if (schedule.start) start = iso_timestamp(*schedule.start);
    return {{"id", settings.id},
            {"name", settings.name},
            {"start_time", start},
            {"time_zone", settings.time_zone},
            {"duration", contest::format_span(schedule.duration)},
            {"scoreboard_freeze_duration", contest::format_span(schedule.freeze_duration)},
            {"scoreboard_type", settings.scoring == contest::Scoring::ioi ? "score" : "pass-fail"},
            {"penalty_time", contest::format_span(settings.penalty)},
            {"teams", contest.teams.size()},
            {"accounts", contest.accounts.size()}};
}

}  // namespace grader::cli
