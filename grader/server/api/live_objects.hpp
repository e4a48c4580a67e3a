// What happens in a contest, as Collection::objects gives it.
#pragma once

#include "server/api/collections.hpp"

namespace grader::server::api {

Objects state_objects(const ApiView& view, const std::string& key);
Objects submission_objects(const ApiView& view, const std::string& id);
Objects judgement_objects(const ApiView& view, const std::string& id);
Objects run_objects(const ApiView& view, const std::string& judgement_id);
Objects clarification_objects(const ApiView& view, const std::string& id);

json::object state_at(const contest::Schedule& schedule, contest::Timestamp now);
/// The results are final, and everyone can see them.
bool updates_have_ended(const contest::Schedule& schedule, contest::Timestamp now);

/// As a zip. Throws NotFound.
std::string files_of_submission(const ApiView& view, const std::string& id);

}  // namespace grader::server::api
