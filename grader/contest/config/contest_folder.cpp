#include "contest/config/contest_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "contest/config/contest_files.hpp"
#include "contest/config/readers.hpp"

namespace grader::contest {
namespace {

/// Older packages have problemset.yaml, and DOMjudge exports the list of problems within contest.yaml.
Yaml list_of_problems(const fs::path& folder, const Yaml& within_contest, Diagnostics& diagnostics) {
    for (const char* name : {"problems", "problemset"}) {
        const std::optional<fs::path> path = find_contest_file(folder, name, diagnostics);
        if (!path) continue;
        const Yaml file = load_contest_file(*path);
        return file.is_map() && file.has("problems") ? file["problems"] : file;
    }
    if (within_contest) return within_contest;
    throw InputError(folder, "has no problems.yaml",
                     R"(write one, with a line "- id: NAME" for each problem)");
}

void warn_of_unread_lists(const fs::path& folder, Diagnostics& diagnostics) {
    for (const char* name : {"teams.tsv", "teams2.tsv", "teams.csv", "accounts.tsv", "accounts.csv"}) {
        std::error_code error;
        if (fs::exists(folder / name, error)) {
            diagnostics.warning(folder / name, 0, "is not read",
                                "list the teams in roster.csv, teams.json or accounts.yaml");
        }
    }
}

void warn_of_unlisted_packages(const ContestFolder& contest, Diagnostics& diagnostics) {
    for (const fs::path& entry : entries_of(contest.path / "problems")) {
        std::error_code error;
        const bool is_archive = entry.extension() == ".zip" || entry.extension() == ".kpp";
        if (!is_archive && !fs::is_directory(entry, error)) continue;
        const std::string id = is_archive ? entry.stem() : entry.filename();
        const auto has_id = [&](const ListedProblem& listed) { return listed.problem.id == id; };
        if (std::ranges::none_of(contest.problems, has_id)) {
            diagnostics.warning(entry, 0, "is not in the contest",
                                fmt::format("add \"- id: {}\" to problems.yaml, or move it away", id));
        }
    }
}

void warn_of_missing_passwords(const ContestFolder& contest, Diagnostics& diagnostics) {
    const auto count = std::ranges::count(contest.accounts, std::string(), &ListedAccount::password);
    if (count == 0) return;
    diagnostics.warning(
        contest.path, 0,
        count_of(static_cast<std::size_t>(count), "account") + " cannot log in, for want of a password",
        fmt::format("run \"grader contest accounts {}\"", shell_command(std::vector{contest.path.native()})));
}

}  // namespace

ContestFolder read_contest_folder(const fs::path& path, Diagnostics& diagnostics, ContestPlace place) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        throw InputError(path, fs::exists(path, error) ? "is no folder" : "does not exist",
                         "name the folder that holds contest.yaml, unpacked");
    }
    Diagnostics found;
    const std::optional<fs::path> main_file = find_contest_file(path, "contest", found);
    if (!main_file)
        throw InputError(path, "has no contest.yaml", R"(start a contest with "grader new contest PATH")");

    ContestFolder contest{.path = path, .place = place};
    Yaml problems_within;
    found.attempt([&] {
        const KeyedRecord file(load_contest_file(*main_file), "contest");
        problems_within = file["problems"];
        read_contest_settings(file, contest, found);
        read_contest_times(file, contest, found);
    });
    found.attempt(
        [&] { read_listed_problems(list_of_problems(path, problems_within, found), contest, found); });
    const TeamSources sources = read_listed_teams(contest, found);
    found.attempt([&] {
        const std::optional<fs::path> file = find_contest_file(path, "accounts", found);
        read_listed_accounts(file ? load_contest_file(*file) : Yaml(), sources, contest, found);
    });
    if (contest.teams.empty()) warn_of_unread_lists(path, found);
    found.throw_if_errors();

    warn_of_unlisted_packages(contest, found);
    if (place == ContestPlace::alone) warn_of_missing_passwords(contest, found);
    contest.settings.is_open_to_site = place == ContestPlace::in_site && contest.teams.empty() &&
                                       std::ranges::all_of(contest.accounts, [](const ListedAccount& listed) {
                                           return listed.password.empty();
                                       });
    for (const Diagnostic& warning : found.all()) diagnostics.add(warning);
    return contest;
}

}  // namespace grader::contest
