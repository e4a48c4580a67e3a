// The API's types of objects. A key names one object, or several that are made together.
#pragma once

#include <span>

#include "server/api/view.hpp"

namespace grader::server::api {

/// Each refers only to those before it.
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
    /// With spaces between them.
    std::string_view properties;
    /// Also of what the viewer may not see. Null where the only key is the empty one.
    Words (*keys)(const contest::ContestState&);
    /// None for what is not there, or may not be seen. The caller holds no ReadView.
    Objects (*objects)(const ApiView&, const std::string& key);

    bool is_singleton() const { return type == Type::contest || type == Type::state; }
};

/// In the order of their types.
std::span<const Collection> collections();
const Collection& collection_of(Type type);

Words keys_of(const Collection& collection, const contest::ContestState& state);
/// As a JSON array. `filter` has the ids that properties must have; an empty one stands for null.
std::string list_of(const Collection& collection, const ApiView& view,
                    const std::vector<std::pair<std::string, std::string>>& filter = {});
/// Throws NotFound. A singleton's id is empty.
json::object object_of(const Collection& collection, const ApiView& view, const std::string& id = {});

json::object api_information();

}  // namespace grader::server::api
