#include "server/api/collections.hpp"

#include <algorithm>

#include "contest/actions/errors.hpp"
#include "server/api/live_objects.hpp"
#include "server/api/setup_objects.hpp"
#include "server/api/standings.hpp"

namespace grader::server::api {
namespace {

template <auto table>
Words ids_in(const contest::ContestState& state) {
    Words ids;
    for (const auto& [id, row] : state.*table) {
        if constexpr (std::is_same_v<decltype(row.id), contest::Id>) {
            ids.push_back(std::to_string(id));
        } else {
            ids.push_back(id);
        }
    }
    return ids;
}

Words problem_ids(const contest::ContestState& state) {
    Words ids;
    for (const contest::ContestProblem* problem : state.problems_in_order()) ids.push_back(problem->id);
    return ids;
}

bool has_id(const json::object& object, std::string_view property, std::string_view id) {
    const json::value* value = object.if_contains(property);
    return value != nullptr && value->is_string() ? value->get_string() == id : id.empty();
}

}  // namespace

std::span<const Collection> collections() {
    using State = contest::ContestState;
    static const std::vector<Collection> all = {
        {Type::contest, "contest",
         "id name formal_name shortname start_time countdown_pause_time duration scoreboard_freeze_duration "
         "scoreboard_thaw_time scoreboard_type penalty_time",
         nullptr, contest_objects},
        {Type::judgement_types, "judgement-types", "id name penalty solved", nullptr, judgement_type_objects},
        {Type::languages, "languages", "id name entry_point_required extensions", nullptr, language_objects},
        {Type::problems, "problems",
         "id label name ordinal rgb color time_limit memory_limit output_limit code_limit test_data_count "
         "max_score",
         problem_ids, problem_objects},
        {Type::groups, "groups", "id name", ids_in<&State::groups>, group_objects},
        {Type::organizations, "organizations", "id name", ids_in<&State::organizations>,
         organization_objects},
        {Type::teams, "teams", "id name label organization_id group_ids hidden", ids_in<&State::teams>,
         team_objects},
        {Type::accounts, "accounts", "id username type team_id", ids_in<&State::accounts>, account_objects},
        {Type::submissions, "submissions",
         "id language_id problem_id team_id time contest_time entry_point files", ids_in<&State::submissions>,
         submission_objects},
        {Type::judgements, "judgements",
         "id submission_id judgement_type_id score current start_time start_contest_time end_time "
         "end_contest_time max_run_time submission_verdict submission_score",
         ids_in<&State::judgings>, judgement_objects},
        {Type::runs, "runs", "id judgement_id ordinal judgement_type_id time contest_time run_time",
         ids_in<&State::judgings>, run_objects},
        {Type::clarifications, "clarifications",
         "id from_team_id to_team_id to_team_ids reply_to_id problem_id text time contest_time",
         ids_in<&State::clarifications>, clarification_objects},
        {Type::awards, "awards", "id citation team_ids", nullptr, award_objects},
        {Type::state, "state", "started frozen ended thawed finalized end_of_updates", nullptr,
         state_objects},
    };
    return all;
}

const Collection& collection_of(Type type) {
    return collections()[static_cast<std::size_t>(type)];
}

Words keys_of(const Collection& collection, const contest::ContestState& state) {
    return collection.keys == nullptr ? Words{""} : collection.keys(state);
}

std::string list_of(const Collection& collection, const ApiView& view,
                    const std::vector<std::pair<std::string, std::string>>& filter) {
    Words keys = keys_of(collection, view.repository.read().state);
    for (const auto& [property, id] : filter) {
        // Runs are read from the disk, so a filter by judgement reads only that judgement's runs.
        if (collection.type == Type::runs && property == "judgement_id") keys = {id};
    }
    std::string text = "[";
    for (const std::string& key : keys) {
        for (json::object& object : collection.objects(view, key)) {
            const auto fits = [&](const auto& wanted) { return has_id(object, wanted.first, wanted.second); };
            if (!std::ranges::all_of(filter, fits)) continue;
            if (text.size() > 1) text += ',';
            text += json_line(std::move(object));
        }
    }
    return text + "]\n";
}

json::object object_of(const Collection& collection, const ApiView& view, const std::string& id) {
    const std::string key = collection.type == Type::runs ? id.substr(0, id.find('-')) : id;
    for (json::object& object : collection.objects(view, key)) {
        if (collection.is_singleton() || has_id(object, "id", id)) return std::move(object);
    }
    throw contest::NotFound("There is nothing with that id among the " + std::string(collection.name) + ".");
}

json::object api_information() {
    return {{"version", "2026-01"},
            {"version_url", "https://ccs-specs.icpc.io/2026-01/contest_api"},
            {"provider", {{"name", "grader"}, {"version", GRADER_VERSION}}}};
}

}  // namespace grader::server::api
