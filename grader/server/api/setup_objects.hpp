// This file builds the API's objects for a contest's configuration. Each function is a Collection::objects.
#pragma once

#include "server/api/collections.hpp"

namespace grader::server::api {

Objects contest_objects(const ApiView& view, const std::string& key);
Objects judgement_type_objects(const ApiView& view, const std::string& key);
Objects language_objects(const ApiView& view, const std::string& key);
Objects problem_objects(const ApiView& view, const std::string& id);
Objects group_objects(const ApiView& view, const std::string& id);
Objects organization_objects(const ApiView& view, const std::string& id);
Objects team_objects(const ApiView& view, const std::string& id);
Objects account_objects(const ApiView& view, const std::string& id);

}  // namespace grader::server::api
