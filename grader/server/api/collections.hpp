// This file lists the API's types of objects. Within a type, a key names one object, or several objects that
// are built together, such as the runs of a judgement.
#pragma once

#include <span>

#include "server/api/view.hpp"

namespace grader::server::api {

/// Objects of each type refer only to the types listed before it.
enum class Type {
    contest,
    judgement_types,
    languages,
    problems,
    groups,
    organizations,
    teams,
    accounts,
    submissions,
    judgements,
    runs,
    clarifications,
    awards,
    state
};

using Objects = std::vector<json::object>;

struct Collection {
    Type type;
    std::string_view name;
    /// The names of the properties, separated by spaces.
    std::string_view properties;
    /// Returns all keys, including those that the viewer may not see. The function pointer is null if the
    /// only key is the empty string.
    Words (*keys)(const contest::ContestState&);
    /// Returns the key's objects, or none if they do not exist or may not be seen. The calling thread must
    /// not hold a ReadView.
    Objects (*objects)(const ApiView&, const std::string& key);

    bool is_singleton() const { return type == Type::contest || type == Type::state; }
};

/// Returns the collections in the order of Type.
std::span<const Collection> collections();
const Collection& collection_of(Type type);

Words keys_of(const Collection& collection, const contest::ContestState& state);
/// Returns the visible objects as a JSON array. `filter` pairs properties with the ids that they must have,
/// where an empty id matches null.
std::string list_of(const Collection& collection, const ApiView& view,
                    const std::vector<std::pair<std::string, std::string>>& filter = {});
/// Returns one visible object. `id` is empty for the contest and the state. Throws NotFound.
json::object object_of(const Collection& collection, const ApiView& view, const std::string& id = {});

json::object api_information();

}  // namespace grader::server::api
