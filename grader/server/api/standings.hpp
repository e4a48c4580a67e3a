// This file builds the API's scoreboard and awards. During the freeze, only the jury's scoreboard and awards
// change.
#pragma once

#include "server/api/collections.hpp"

namespace grader::server::api {

/// An empty `group_id` selects all teams. Throws NotFound.
json::object scoreboard_object(const ApiView& view, const std::string& group_id = {});
Objects award_objects(const ApiView& view, const std::string& key);

}  // namespace grader::server::api
