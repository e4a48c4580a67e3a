#include "site/site_folder.hpp"

#include <algorithm>
#include <map>

#include "base/archive.hpp"
#include "base/display.hpp"
#include "base/yaml.hpp"
#include "contest/config/contest_files.hpp"
#include "contest/config/readers.hpp"
#include "course/term/course_settings.hpp"
#include "site/people.hpp"

namespace grader::site {
namespace {

constexpr std::int64_t site_version = 1;

Series read_series(const Yaml& node, Diagnostics& diagnostics) {
    node.check_keys({"id", "name", "contests", "best"}, diagnostics);
    Series series{contest::KeyedRecord(node, "series").id()};
    series.name = node["name"] ? node["name"].text() : series.id;
    series.contests = node["contests"].words();
    if (series.contests.empty())
        node.fail("this series has no contests", "list their folders, as in \"contests: [round1, round2]\"");
    for (const std::string& id : series.contests) {
        if (std::ranges::count(series.contests, id) > 1)
            node["contests"].fail(in_quotes(id) + " is listed twice", "keep one");
    }
    if (node["best"]) series.best = static_cast<std::size_t>(node["best"].integer(1, 10'000));
    return series;
}

/// Gives the accounts and their teams the ids by which the whole site knows them.
void use_person_ids(contest::ContestFolder& root, const std::string& secret) {
    std::map<std::string, std::string> team_ids;
    for (contest::ListedAccount& listed : root.accounts) {
        contest::Account& account = listed.account;
        account.id = person_id(secret, account.username);
        if (!account.team_id.empty())
            account.team_id = team_ids.try_emplace(account.team_id, account.id).first->second;
    }
    for (contest::Team& team : root.teams) {
        team.id = team_ids.at(team.id);
        team.is_hidden = true;
    }
}

std::vector<contest::ListedProblem> list_archive(const fs::path& folder, Diagnostics& warnings) {
    std::vector<contest::ListedProblem> problems;
    for (const fs::path& path : entries_of(folder)) {
        std::error_code error;
        const bool is_zip = is_archive_name(path);
        if (!is_zip && fs::is_regular_file(path, error)) continue;
        const std::string id = is_zip ? path.stem() : path.filename();
        const bool is_taken = std::ranges::any_of(
            problems, [&](const contest::ListedProblem& one) { return one.problem.id == id; });
        if (!contest::is_contest_id(id) || is_taken) {
            warnings.warning(path, 0, "is left out of the archive",
                             R"(give it a name of its own, of up to 36 letters, digits and "-")");
            continue;
        }
        problems.push_back({{.id = id, .label = id}, path});
    }
    return problems;
}

std::vector<SitePart> list_parts(const SiteLocation& site, const std::string& kind, Diagnostics& warnings) {
    std::vector<SitePart> parts;
    for (const fs::path& path : entries_of(site.folder / kind)) {
        if (std::error_code error; !fs::is_regular_file(path, error))
            parts.push_back(site.part(kind, path.filename()));
    }
    for (const fs::path& state : entries_of(site.state_folder / kind)) {
        if (std::ranges::count(parts, state.filename().native(), &SitePart::id) == 0)
            warnings.warning(
                site.folder / kind / state.filename(), 0, "is gone, so it is not served",
                "its history stays in " + state.native() + ", and is used again when the folder is back");
    }
    return parts;
}

}  // namespace

FolderKind kind_of_folder(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / site_file_name, error) ? FolderKind::site
           : course::is_course(folder)                ? FolderKind::course
                                                      : FolderKind::contest;
}

SiteSettings read_site_settings(const fs::path& folder) {
    if (kind_of_folder(folder) == FolderKind::course) {
        const course::CourseSettings lone = course::read_course_settings(folder);
        return {lone.name, lone.time_zone};
    }
    const Yaml yaml = Yaml::load(folder / site_file_name);
    if (yaml["version"] && yaml["version"].integer(1, 1'000'000) > site_version)
        yaml["version"].fail("is of a later version than this grader reads", "install a newer grader");
    Diagnostics diagnostics;
    yaml.check_keys({"version", "name", "time_zone", "languages", "series"}, diagnostics);
    SiteSettings settings{yaml["name"] ? yaml["name"].text() : valid_utf8(base_name(folder)),
                          course::read_time_zone(yaml["time_zone"]), yaml["languages"].words(),
                          yaml["languages"].diagnostic(Severity::error, "")};
    for (const Yaml& node : yaml["series"].items()) {
        diagnostics.attempt([&] {
            Series series = read_series(node, diagnostics);
            if (std::ranges::count(settings.series, series.id, &Series::id) > 0)
                node.fail("another series has this id", "give each its own");
            settings.series.push_back(std::move(series));
        });
    }
    diagnostics.throw_if_errors();
    return settings;
}

contest::ContestFolder read_accounts_and_archive(const fs::path& folder, const std::string& secret,
                                                 Diagnostics& diagnostics) {
    const SiteSettings settings = read_site_settings(folder);
    contest::ContestFolder root{.path = folder,
                                .settings = {.id = "_site",
                                             .name = settings.name,
                                             .time_zone = settings.time_zone,
                                             .languages = settings.languages,
                                             .allows_practice = true},
                                .schedule = {Timestamp(std::chrono::seconds(1)), std::chrono::seconds(1)},
                                .place_of_languages = settings.place_of_languages,
                                .place = contest::ContestPlace::site_itself};
    Diagnostics found;
    if (const std::optional<fs::path> file = contest::find_contest_file(folder, "accounts", found))
        contest::read_listed_accounts(contest::load_contest_file(*file), {}, root, found);
    found.throw_if_errors();
    use_person_ids(root, secret);
    // A lone course may keep its assignments' packages in problems/, and those are secret.
    if (kind_of_folder(folder) == FolderKind::site) root.problems = list_archive(folder / "problems", found);
    for (const Diagnostic& warning : found.all()) diagnostics.add(warning);
    return root;
}

SitePart SiteLocation::part(const std::string& kind, const std::string& id) const {
    return {id, folder / kind / id, state_folder / kind / id};
}

std::vector<SitePart> SiteLocation::contests(Diagnostics& warnings) const {
    return kind_of_folder(folder) == FolderKind::site ? list_parts(*this, "contests", warnings)
                                                      : std::vector<SitePart>();
}

std::vector<SitePart> SiteLocation::courses(Diagnostics& warnings) const {
    if (kind_of_folder(folder) == FolderKind::site) return list_parts(*this, "courses", warnings);
    // A lone course keeps its first id, so that renaming its folder loses nothing.
    const std::vector<fs::path> states = entries_of(state_folder / "courses");
    const std::string name = valid_utf8(base_name(folder));
    const std::string id =
        states.size() == 1 ? states.front().filename().native() : contest::stable_id("course", name);
    return {{id, folder, state_folder / "courses" / id}};
}

SiteLocation site_of_course(const fs::path& course_folder, const fs::path& state) {
    const fs::path parent = normal_path(course_folder).parent_path();
    const bool is_in_site =
        parent.filename() == "courses" && kind_of_folder(parent.parent_path()) == FolderKind::site;
    const fs::path folder = is_in_site ? parent.parent_path() : course_folder;
    return {folder, state.empty() ? folder / "state" : state};
}

}  // namespace grader::site
