// The scoreboard, and the awards that follow from it. Only the jury's go on after the freeze.
#pragma once

#include "server/api/collections.hpp"

namespace grader::server::api {

/// `group_id` is empty for all teams. Throws NotFound.
json::object scoreboard_object(const ApiView& view, const std::string& group_id = {});
Objects award_objects(const ApiView& view, const std::string& key);

}  // namespace grader::server::api
