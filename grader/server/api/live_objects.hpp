// This file builds the API's objects for what happens during a contest. Each *_objects function is a
// Collection::objects.
#pragma once

#include "server/api/collections.hpp"

namespace grader::server::api {

Objects state_objects(const ApiView& view, const std::string& key);
Objects submission_objects(const ApiView& view, const std::string& id);
Objects judgement_objects(const ApiView& view, const std::string& id);
Objects run_objects(const ApiView& view, const std::string& judgement_id);
Objects clarification_objects(const ApiView& view, const std::string& id);

json::object state_at(const contest::Schedule& schedule, Timestamp now);
/// Returns whether the results are final and visible to everyone.
bool updates_have_ended(const contest::Schedule& schedule, Timestamp now);

/// Returns the submission's files as a zip. Throws NotFound.
std::string files_of_submission(const ApiView& view, const std::string& id);

}  // namespace grader::server::api
