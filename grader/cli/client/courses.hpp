// This header is a student's side of a grader server's endpoints for courses.
#pragma once

#include <optional>
#include <string>

#include "cli/client/client.hpp"

namespace grader::cli::client {

struct AssignmentChoice {
    std::string course;
    std::string assignment;
};

/// Returns the assignment that the flags mean, or nothing if the files are for a contest. A hand-in to the
/// wrong assignment would replace a right one, so this throws InputError when in doubt.
std::optional<AssignmentChoice> choose_assignment(const ApiClient& api, const AssignmentChoice& typed);

/// Returns the hand-in's id. The problem and the language may be empty.
std::string hand_in(const ApiClient& api, const AssignmentChoice& choice, const std::string& problem,
                    const std::string& language, const Files& files);
json::value hand_in_result(const ApiClient& api, const AssignmentChoice& choice, const std::string& id);

}  // namespace grader::cli::client
