#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/config/readers.hpp"
#include "course/roster/headings.hpp"
#include "course/roster/roster.hpp"
#include "course/roster/sheet.hpp"

namespace grader::contest {
namespace {

bool can_be_typed(const std::string& text) {
    return !text.empty() && text != "-" && text.size() <= longest_username &&
           text.find_first_of(" :\t\n") == std::string::npos;
}

}  // namespace

Words logins_on_roster(const course::Roster& roster, const course::Person& person) {
    Words logins;
    for (const course::Heading wanted : {course::Heading::login, course::Heading::email}) {
        for (std::size_t column = 0; column < roster.header.size(); ++column) {
            if (course::heading_of(roster.header[column]) != wanted) continue;
            if (std::string cell = course::cell_value(person.cells[column]); can_be_typed(cell))
                logins.push_back(std::move(cell));
        }
    }
    return logins;
}

std::string roster_username(const course::Roster& roster, const course::Person& person) {
    if (const Words logins = logins_on_roster(roster, person); !logins.empty()) return logins.front();
    if (roster.columns.id && can_be_typed(person.id)) return person.id;
    const std::string words = id_from_words(person.id, ".");
    return words.empty() ? stable_id("team", person.id) : words;
}

void read_roster_teams(const std::filesystem::path& path, ContestFolder& contest, TeamSources& sources,
                       Diagnostics& diagnostics) {
    const course::Roster roster = course::read_roster(path, diagnostics);
    if (course::column_with_key(roster.header, "password"))
        diagnostics.warning(path, 0, "the column of passwords is not read",
                            "passwords belong in accounts.yaml");
    const course::Column team_name = course::column_with_key(roster.header, "teamname");
    std::set<std::string> ids;
    for (const Team& team : contest.teams) ids.insert(folded(team.id));
    for (const course::Person& person : roster.people) {
        const std::string id = stable_id("team", person.id);
        if (!ids.insert(folded(id)).second) {
            diagnostics.error(path, person.line, "another file has a team with the id " + in_quotes(id),
                              "list each team once");
            continue;
        }
        std::string name = team_name ? course::cell_value(person.cells[*team_name]) : "";
        if (name.empty()) name = person.name.empty() ? person.id : person.name;
        contest.teams.push_back({id, composed(join(split_words(name), " "))});
        contest.roster_team_ids.insert(id);
        sources.usernames[id] = roster_username(roster, person);
    }
}

}  // namespace grader::contest
