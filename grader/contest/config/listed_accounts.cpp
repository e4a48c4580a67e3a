#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/config/readers.hpp"

namespace grader::contest {
namespace {

constexpr RecordKeys account_keys = {"account", "username password type team_id name id",
                                     "ip person_id userid email enabled roles team last_ip last_login_time "
                                     "last_api_login_time first_login_time"};

/// Returns nothing for a type of account from another tool that has no counterpart here.
std::optional<Role> read_role(const KeyedRecord& record) {
    static const std::map<std::string, Role> roles = {
        {"", Role::team},       {"team", Role::team},   {"judge", Role::judge},   {"jury", Role::judge},
        {"admin", Role::admin}, {"staff", Role::staff}, {"balloon", Role::staff}, {"analyst", Role::staff}};
    const std::string type = ascii_lower(record.text("type"));
    if (roles.contains(type)) return roles.at(type);
    if (type.starts_with("api_") ||
        std::set<std::string>{"cds", "presadmin", "public", "spectator"}.contains(type))
        return std::nullopt;
    record["type"].fail("type cannot be " + in_quotes(type),
                        suggestion(type, std::vector<std::string>{"team", "staff", "judge", "admin"}));
}

std::string read_username(const KeyedRecord& record) {
    std::string username = record.text("username id");
    if (username.empty())
        record.map().fail("this account has no username", R"(add a line like "username: team01")");
    // HTTP Basic authentication ends the username at the first colon.
    if (contains(username, ":") || username.size() > longest_username ||
        printable_line(username) != username) {
        record["username id"].fail(
            "username cannot be " + in_quotes(username),
            fmt::format("use at most {} visible characters, and no colon", longest_username));
    }
    return username;
}

std::string read_password(const KeyedRecord& record) {
    const Yaml value = record["password"];
    if (!value) return "";
    // This check has its own message, because the usual message would quote the password.
    if (!value.is_text() || printable_line(value.text()) != value.text())
        value.fail("a password must be one line of visible text", "put it in single quotes");
    return value.text();
}

class AccountList {
public:
    AccountList(const TeamSources& sources, ContestFolder& contest, Diagnostics& diagnostics)
        : sources_(sources), contest_(contest), diagnostics_(diagnostics) {
        for (const Team& team : contest.teams) {
            team_ids_[folded(team.id)] = team.id;
            listed_teams_.add(team.id);
        }
    }

    void read_account(const KeyedRecord& record, std::size_t index) {
        ListedAccount listed{.account = {}, .entry = index};
        Account& account = listed.account;
        diagnostics_.attempt([&] { listed.password = read_password(record); });
        diagnostics_.attempt([&] {
            account.username = read_username(record);
            unique_usernames_.claim(account.username, record.map());
            account.id = record["id"] ? record.id() : stable_id("account", account.username);
            unique_ids_.claim(account.id, record.map());
        });
        usernames_.insert(folded(account.username));
        ids_.insert(folded(account.id));
        const std::optional<Role> role = read_role(record);
        if (!role) {
            diagnostics_.add(record["type"].diagnostic(
                Severity::warning, "this type is another tool's, so the account is left out",
                "use staff, judge or admin to let it in"));
            return;
        }
        account.role = *role;
        if (account.id.empty()) return;
        if (account.role == Role::team) account.team_id = team_of(record, account);
        contest_.accounts.push_back(std::move(listed));
    }

    void give_each_team_one() {
        std::map<std::string, int> username_numbers;
        std::map<std::string, int> id_numbers;
        std::set<std::string> served;
        for (const ListedAccount& listed : contest_.accounts) served.insert(listed.account.team_id);
        for (const Team& team : contest_.teams) {
            if (served.contains(team.id)) continue;
            const std::string plain = std::ranges::all_of(team.id, is_digit) ? "team" + team.id : team.id;
            const auto from_roster = sources_.usernames.find(team.id);
            Account account{.id = {}, .role = Role::team, .team_id = team.id};
            account.username =
                claim_free(from_roster == sources_.usernames.end() ? plain : from_roster->second, usernames_,
                           username_numbers);
            account.id = claim_free(stable_id("account", account.username), ids_, id_numbers);
            contest_.accounts.push_back({account});
        }
    }

private:
    /// Claims `wanted`, or a numbered variant if it is taken. The numbering continues from the last attempt
    /// for that name, so many equal names do not take quadratic time.
    static std::string claim_free(const std::string& wanted, std::set<std::string>& taken,
                                  std::map<std::string, int>& last_numbers) {
        std::string name = wanted;
        while (!taken.insert(folded(name)).second) {
            int& number = last_numbers.try_emplace(wanted, 1).first->second;
            name = stable_id("account", fmt::format("{}-{}", wanted, ++number));
        }
        return name;
    }

    std::string team_of(const KeyedRecord& record, const Account& account) {
        const Yaml given = record["team_id"];
        std::string id = given ? record.id("team_id") : account.id;
        if (team_ids_.contains(folded(id))) return team_ids_.at(folded(id));
        if (const std::optional<std::string> numbered = numbered_team(account.username); numbered && !given)
            return *numbered;
        const bool is_expected_in_list = !sources_.files.empty() && sources_.is_whole;
        if (is_expected_in_list && given) {
            given.fail(
                "there is no team " + in_quotes(id),
                listed_teams_.hint_for(id, "add it to " + sources_.files + ", or remove this account"));
        }
        const std::string name = record.text("name");
        if (is_expected_in_list && name.empty()) {
            diagnostics_.add(record.map().diagnostic(
                Severity::warning,
                in_quotes(account.username) + " is in no team of " + sources_.files + ", so it is its own",
                "give its team_id, its type, or a name for its team"));
        }
        contest_.teams.push_back({id, name.empty() ? account.username : name});
        team_ids_[folded(id)] = id;
        return id;
    }

    /// Finds the team for a username as DOMjudge does: "team007" belongs to team 7. A roster's ids are
    /// student numbers, so they never match.
    std::optional<std::string> numbered_team(const std::string& username) const {
        const std::size_t start = username.find_first_not_of("-0", 4);
        if (!username.starts_with("team") || start == std::string::npos) return std::nullopt;
        std::string number = username.substr(start);
        const bool is_meant = std::ranges::all_of(number, is_digit) && team_ids_.contains(number) &&
                              !sources_.usernames.contains(number);
        return is_meant ? std::optional(std::move(number)) : std::nullopt;
    }

    const TeamSources& sources_;
    ContestFolder& contest_;
    Diagnostics& diagnostics_;
    KnownIds listed_teams_;
    UniqueTexts unique_ids_{"id"};
    UniqueTexts unique_usernames_{"username"};
    // The keys of these three containers are case-folded.
    std::map<std::string, std::string> team_ids_;
    std::set<std::string> ids_;
    std::set<std::string> usernames_;
};

}  // namespace

void read_listed_accounts(const Yaml& file, const TeamSources& sources, ContestFolder& contest,
                          Diagnostics& diagnostics) {
    AccountList list(sources, contest, diagnostics);
    for_each_record(file, account_keys, diagnostics,
                    [&](const KeyedRecord& record, std::size_t index) { list.read_account(record, index); });
    list.give_each_team_one();
}

}  // namespace grader::contest
