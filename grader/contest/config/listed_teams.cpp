#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "contest/config/contest_files.hpp"
#include "contest/config/readers.hpp"

namespace grader::contest {
namespace {

constexpr RecordKeys group_keys = {
    "group", "id name hidden", "icpc_id type location categoryid sortorder color allow_self_registration"};
constexpr RecordKeys organization_keys = {
    "organization", "id name formal_name",
    "icpc_id country country_flag country_subdivision country_subdivision_flag url twitter_hashtag "
    "twitter_account location logo affilid shortname"};
constexpr RecordKeys team_keys = {
    "team", "id name display_name label organization_id group_ids hidden",
    "group_id icpc_id location photo video backup key_log tool_data desktop webcam audio teamid affiliation "
    "nationality members public_description"};

class TeamLists {
public:
    TeamLists(ContestFolder& contest, Diagnostics& diagnostics)
        : contest_(contest), diagnostics_(diagnostics) {}

    TeamSources read() {
        groups_ = read_list("groups", group_keys, [&](const KeyedRecord& record, const std::string& id) {
            group_ids_.add(id);
            contest_.groups.push_back({id, name_or(id, record.text("name"))});
            if (record["hidden"] && record["hidden"].boolean()) hidden_groups_.insert(id);
        });
        organizations_ = read_list(
            "organizations", organization_keys, [&](const KeyedRecord& record, const std::string& id) {
                organization_ids_.add(id);
                contest_.organizations.push_back({id, name_or(id, record.text("name formal_name"))});
            });
        return read_list("teams", team_keys,
                         [&](const KeyedRecord& record, const std::string& id) { read_team(record, id); });
    }

private:
    static std::string name_or(const std::string& id, const std::string& name) {
        return name.empty() ? id : name;
    }

    TeamSources read_list(const std::string& name, const RecordKeys& keys,
                          const std::function<void(const KeyedRecord&, const std::string&)>& read_one) {
        const std::optional<fs::path> path = find_contest_file(contest_.path, name, diagnostics_);
        if (!path) return {};
        TeamSources source{path->filename(), false};
        diagnostics_.attempt([&] {
            const Yaml list = load_contest_file(*path);
            if (!list && path->extension() == ".json") list.fail("is empty", "export it again, or remove it");
            UniqueTexts ids("id");
            std::size_t with_ids = 0;
            for_each_record(list, keys, diagnostics_, [&](const KeyedRecord& record, std::size_t) {
                const std::string id = record.id();
                ++with_ids;
                ids.claim(id, record.map());
                read_one(record, id);
            });
            source.is_whole = with_ids == static_cast<std::size_t>(
                                              std::ranges::count_if(list.items(), &Yaml::operator bool));
        });
        return source;
    }

    /// Returns the id of the group or organization that `value` names. If no file lists such items, naming an
    /// item creates it, and the name may be any text.
    template <class Item>
    std::string refer_to(const Yaml& value, std::string_view noun, std::vector<Item>& items, KnownIds& known,
                         const TeamSources& source) {
        const std::string text = valid_utf8(value.text());
        std::string id = source.files.empty() ? stable_id(noun, text) : text;
        if (known.contains(id) || !source.is_whole) return id;
        if (source.files.empty()) {
            known.add(id);
            items.push_back({id, text});
        } else {
            diagnostics_.add(value.diagnostic(Severity::error,
                                              fmt::format("there is no {} {}", noun, in_quotes(id)),
                                              known.hint_for(id, "add it to " + source.files)));
        }
        return id;
    }

    void read_team(const KeyedRecord& record, const std::string& id) {
        Team& team = contest_.teams.emplace_back(Team{id});
        team.name = name_or(id, record.text("display_name name"));
        team.label = record.text("label");
        if (const Yaml location = record["location"]; team.label.empty() && location.is_map())
            team.label = KeyedRecord(location, "location").text("description");
        if (const Yaml organization = record["organization_id"])
            team.organization_id = refer_to(organization, "organization", contest_.organizations,
                                            organization_ids_, organizations_);
        const Yaml groups = record["group_ids group_id"];
        std::set<std::string> joined;
        for (const Yaml& value : groups.is_text() ? std::vector{groups} : groups.items()) {
            const std::string group = refer_to(value, "group", contest_.groups, group_ids_, groups_);
            if (joined.insert(group).second) team.group_ids.push_back(group);
            team.is_hidden = team.is_hidden || hidden_groups_.contains(group);
        }
        if (record["hidden"] && record["hidden"].boolean()) team.is_hidden = true;
    }

    ContestFolder& contest_;
    Diagnostics& diagnostics_;
    TeamSources groups_;
    TeamSources organizations_;
    KnownIds group_ids_;
    KnownIds organization_ids_;
    std::set<std::string> hidden_groups_;
};

}  // namespace

TeamSources read_listed_teams(ContestFolder& contest, Diagnostics& diagnostics) {
    TeamSources sources = TeamLists(contest, diagnostics).read();
    const fs::path roster = contest.path / "roster.csv";
    if (std::error_code error; fs::exists(fs::symlink_status(roster, error))) {
        sources.files += sources.files.empty() ? "roster.csv" : " or roster.csv";
        try {
            read_roster_teams(roster, contest, sources, diagnostics);
        } catch (const InputError& fault) {
            diagnostics.add(fault);
            sources.is_whole = false;
        }
    }
    return sources;
}

}  // namespace grader::contest
