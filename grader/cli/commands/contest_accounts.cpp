#include <fmt/core.h>

#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/contest_setup.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "contest/config/passwords.hpp"
#include "contest/config/slips.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {
namespace {

struct ContestAccountsOptions : OutputOptions {
    std::string contest;
    bool reset = false;
    std::string url;
    std::string output;
    unsigned new_teams = 0;
};

void check_slips_file(const fs::path& path) {
    if (std::set<fs::path>{".yaml", ".yml", ".json", ".csv"}.contains(path.extension()))
        throw InputError(path, "is no name for the page of slips", R"(let it end in ".html")");
    check_output_file(path);
}

json::array json_of_accounts(const contest::ContestFolder& contest, const contest::IssuedPasswords& issued) {
    const std::set<std::string> renewed(issued.usernames.begin(), issued.usernames.end());
    std::map<std::string, std::string> team_names;
    for (const contest::Team& team : contest.teams) team_names[team.id] = team.name;
    json::array accounts;
    for (const contest::ListedAccount& listed : contest.accounts) {
        const contest::Account& account = listed.account;
        const bool is_team = account.role == contest::Role::team;
        accounts.emplace_back(
            json::object{{"username", account.username},
                         {"password", listed.password},
                         {"type", std::string(to_string(account.role))},
                         {"team_id", is_team ? json_text(account.team_id) : json::value()},
                         {"team_name", is_team ? json_text(team_names.at(account.team_id)) : json::value()},
                         {"is_new", renewed.contains(account.username)}});
    }
    return accounts;
}

Status contest_accounts_command(const ContestAccountsOptions& options) {
    Diagnostics outdated;
    const contest::ContestFolder before = contest::read_contest_folder(options.contest, outdated);
    if (before.accounts.empty() && options.new_teams == 0) {
        throw InputError(before.path, "has no teams and no accounts",
                         "add some with --teams N, or list them in roster.csv, teams.json or accounts.yaml");
    }
    const fs::path slips =
        options.output.empty() ? before.path / contest::slips_file_name : fs::path(options.output);
    check_slips_file(slips);
    const contest::IssuedPasswords issued =
        contest::issue_passwords(before, {options.new_teams, options.reset});

    // The folder is read again, so that the slips show the passwords exactly as a server will read them.
    Diagnostics warnings;
    const contest::ContestFolder contest = contest::read_contest_folder(options.contest, warnings);
    write_output_file(slips, contest::render_slips(contest, options.url), 0600);
    print_diagnostics(warnings.all());
    if (options.json) {
        print(json_document({{"file", json_text(issued.file.native())},
                             {"slips", json_text(slips.native())},
                             {"accounts", json_of_accounts(contest, issued)},
                             {"diagnostics", json_of(warnings.all(), contest.path)}}));
    } else if (!options.quiet) {
        const Style style = output_style();
        print(fmt::format("{}: {}\n{}: {} to print\n", style.line(issued.file.native(), Tone::strong),
                          issued.usernames.empty() ? "unchanged, since everyone has a password"
                                                   : count_of(issued.usernames.size(), "new password"),
                          style.line(slips.native(), Tone::strong),
                          count_of(contest.accounts.size(), "slip")));
    }
    return Status::done;
}

}  // namespace

void declare_contest_accounts(const Subcommand& family) {
    const auto [command, options] = family.add(
        "accounts", "Make the passwords that are missing, and slips to print", contest_accounts_command);
    add_contest_argument(command, options.contest);
    command.flag("--reset", options.reset, "Make new passwords for all");
    command.value("--url", "URL", options.url, "The address to print on the slips");
    command.value("--output", "FILE", options.output, "The page of slips; the default is CONTEST/slips.html");
    command.number("--teams", "N", options.new_teams, 1U, 10'000U, "Add this many numbered teams");
}

}  // namespace grader::cli
