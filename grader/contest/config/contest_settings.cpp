#include <algorithm>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/timestamp.hpp"
#include "contest/config/readers.hpp"

namespace grader::contest {
namespace {

constexpr RecordKeys contest_keys = {
    "contest",
    "id name formal_name start_time duration end_time scoreboard_freeze_duration scoreboard_type "
    "penalty_time "
    "time_zone languages registration trial_runs practice medals window virtual",
    // These older names are still read.
    "short_name shortname title penalty scoreboard_freeze_length scoreboard_freeze_time scoreboard_freeze "
    "freeze "
    "problems "
    // These keys come from the ICPC specification, in its current and earlier releases.
    "countdown_pause_time scoreboard_thaw_time main_scoreboard_group_id banner logo location event_feed_port "
    "default_clars clar_categories problemset "
    // These keys come from DOMjudge.
    "activate_time activation_time deactivate_time deactivation_time finalize_time warning_message public "
    "process_balloons shadow allow_submit runtime_as_score_tiebreaker cid external_id "
    // These keys come from BAPCtools.
    "subtitle year author test_session testsession print_time_limit print_timelimit source source_url "
    "license "
    "rights_owner api contest_id order"};

void read_contest_names(const KeyedRecord& file, ContestFolder& contest) {
    ContestSettings& settings = contest.settings;
    const std::string folder = valid_utf8(base_name(contest.path));
    settings.name = file.text("name formal_name title short_name shortname id");
    if (settings.name.empty()) settings.name = folder;
    settings.formal_name = file.text("formal_name");
    if (settings.formal_name == settings.name) settings.formal_name.clear();

    const std::string short_name = file["short_name shortname"] ? file.text("short_name shortname") : folder;
    settings.id = file["id"]                  ? file.id()
                  : is_contest_id(short_name) ? short_name
                                              : id_from_words(short_name, "-");
    if (settings.id.empty()) settings.id = "contest";
}

Milliseconds read_penalty(const Yaml& value) {
    const std::optional<Milliseconds> penalty = parse_span(value.text());
    // "20:00" is refused, because it would be read as twenty hours.
    const bool is_ambiguous = std::ranges::count(value.text(), ':') == 1 && penalty >= std::chrono::hours(1);
    if (!penalty || is_ambiguous)
        value.fail("penalty_time cannot be " + in_quotes(value.text()),
                   "write minutes, such as 20, or 0:20:00");
    return *penalty;
}

Milliseconds read_window(const Yaml& value) {
    const std::optional<Milliseconds> window = parse_span(value.text());
    if (!window || *window <= Milliseconds::zero())
        value.fail("window cannot be " + in_quotes(value.text()), "write it like 2:00:00");
    return *window;
}

std::string read_contest_zone(const Yaml& value) {
    if (!value) return local_time_zone();
    if (!is_time_zone(value.text()))
        value.fail(in_quotes(value.text()) + " is not a time zone",
                   R"(use a name such as "Europe/Berlin" or "UTC")");
    return value.text();
}

void read_contest_languages(const Yaml& value, ContestFolder& contest, Diagnostics& diagnostics) {
    contest.place_of_languages = value.diagnostic(Severity::error, "");
    if (value.is_list() && !value.items().empty() && value.items().front().is_map()) {
        diagnostics.add(value.diagnostic(Severity::warning,
                                         "these languages' commands are not read, so all are allowed",
                                         R"(list codes, as in "languages: [cpp, java, python3]")"));
        return;
    }
    std::vector<std::string>& codes = contest.settings.languages;
    std::set<std::string> seen;
    for (const std::string& code :
         split_words(replace_all(ascii_lower(join(value.texts(), " ")), ",", " "))) {
        if (seen.insert(code).second) codes.push_back(code);
    }
}

/// Reads the numbers of medals. DOMjudge writes the same map and leaves out a medal that nobody wins, so a
/// missing key means 0.
MedalCounts read_medals(const Yaml& value, Diagnostics& diagnostics) {
    constexpr std::int64_t max_medals = 100'000;
    if (!value.is_map())
        value.fail(
            "medals must give the number of each kind",
            R"(write it like "medals: {gold: 4, silver: 4, bronze: 4}", or "medals: {gold: 0}" for none)");
    const KeyedRecord record(value, "medals");
    std::set<std::string> told;
    record.check_keys({"medals", "gold silver bronze", ""}, told, diagnostics);
    MedalCounts counts{};
    for (std::size_t medal = 0; medal < counts.size(); ++medal) {
        if (const Yaml count = record[medal_names[medal]])
            counts[medal] = static_cast<std::size_t>(count.integer(0, max_medals));
    }
    return counts;
}

}  // namespace

void read_contest_settings(const KeyedRecord& file, ContestFolder& contest, Diagnostics& diagnostics) {
    std::set<std::string> told;
    file.check_keys(contest_keys, told, diagnostics);
    ContestSettings& settings = contest.settings;
    const auto if_given = [&](std::string_view names, const std::function<void(const Yaml&)>& read) {
        if (const Yaml value = file[names]) diagnostics.attempt([&] { read(value); });
    };
    diagnostics.attempt([&] { read_contest_names(file, contest); });
    diagnostics.attempt([&] { settings.time_zone = read_contest_zone(file["time_zone"]); });
    if_given("scoreboard_type", [&](const Yaml& value) {
        settings.scoring = value.choice({"pass-fail", "score"}) == "score" ? Scoring::ioi : Scoring::icpc;
    });
    if_given("penalty_time penalty", [&](const Yaml& value) { settings.penalty = read_penalty(value); });
    if_given("languages", [&](const Yaml& value) { read_contest_languages(value, contest, diagnostics); });
    if_given("medals", [&](const Yaml& value) {
        contest.medals = read_medals(value, diagnostics);
        settings.shows_medals = true;
    });
    if_given("window", [&](const Yaml& value) { settings.window = read_window(value); });
    settings.allows_virtual = contest.place == ContestPlace::in_site;
    if_given("virtual", [&](const Yaml& value) { settings.allows_virtual = value.boolean(); });
    if (contest.place == ContestPlace::in_site)
        if_given("public", [&](const Yaml& value) { settings.is_public = value.boolean(); });
    if_given("registration", [&](const Yaml& value) { settings.allows_registration = value.boolean(); });
    if_given("trial_runs", [&](const Yaml& value) { settings.allows_trials = value.boolean(); });
    if_given("practice", [&](const Yaml& value) { settings.allows_practice = value.boolean(); });
}

}  // namespace grader::contest
