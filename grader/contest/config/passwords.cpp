#include "contest/config/passwords.hpp"

#include <fmt/core.h>

#include <set>

#include "base/secrets.hpp"
#include "base/unicode.hpp"
#include "contest/config/accounts_editor.hpp"
#include "contest/config/contest_files.hpp"

namespace grader::contest {
namespace {

/// Adds accounts such as "team01". They get no team_id, because a team_id would have to appear in any list of
/// teams, now or later.
void add_numbered_teams(const ContestFolder& contest, unsigned count, AccountEdits& edits,
                        IssuedPasswords& issued) {
    std::set<std::string> taken;
    for (const Team& team : contest.teams) taken.insert({folded(team.id), folded(team.name)});
    for (const ListedAccount& listed : contest.accounts)
        taken.insert({folded(listed.account.id), folded(listed.account.username)});
    for (unsigned number = 1; count > 0; ++number) {
        const std::string username = fmt::format("team{:02}", number);
        const std::string name = fmt::format("Team {}", number);
        if (taken.contains(username) || taken.contains(folded(name)) ||
            taken.contains(std::to_string(number)))
            continue;
        edits.additions.push_back({{"id", username},
                                   {"username", username},
                                   {"password", new_password()},
                                   {"type", "team"},
                                   {"name", name}});
        issued.usernames.push_back(username);
        --count;
    }
}

}  // namespace

IssuedPasswords issue_passwords(const ContestFolder& contest, const PasswordRequest& request) {
    Diagnostics told_already;
    const std::optional<fs::path> existing = find_contest_file(contest.path, "accounts", told_already);
    IssuedPasswords issued{existing.value_or(contest.path / "accounts.yaml")};
    AccountEdits edits;
    for (const auto& [account, password, entry] : contest.accounts) {
        if (!password.empty() && !request.resets) continue;
        issued.usernames.push_back(account.username);
        if (entry) {
            edits.passwords[*entry] = new_password();
        } else {
            edits.additions.push_back({{"id", account.id},
                                       {"username", account.username},
                                       {"password", new_password()},
                                       {"type", "team"},
                                       {"team_id", account.team_id}});
        }
    }
    add_numbered_teams(contest, request.new_teams, edits, issued);
    if (issued.usernames.empty()) return issued;

    const std::string text =
        edit_accounts(existing ? read_contest_file(*existing)
                               : "# Keep this file secret. A type is team, staff, judge or admin.\n",
                      issued.file, edits);
    try {
        // A symbolic link is followed, because people use links to keep passwords outside their repository.
        write_file_atomically(fs::weakly_canonical(fs::absolute(issued.file)), text, 0600);
    } catch (const std::system_error& failure) {
        throw InputError(issued.file, "cannot be written: " + failure.code().message(),
                         "check the folder's permissions");
    }
    return issued;
}

}  // namespace grader::contest
