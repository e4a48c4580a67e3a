// This file has the kinds of RuleViolation that the server maps to different HTTP statuses.
#pragma once

#include "contest/rules/visibility.hpp"

namespace grader::contest {

/// This is also thrown for a record that exists, but that the viewer may not see.
struct NotFound : RuleViolation {
    using RuleViolation::RuleViolation;
};

struct Forbidden : RuleViolation {
    using RuleViolation::RuleViolation;
};

struct TooOften : RuleViolation {
    using RuleViolation::RuleViolation;
};

struct Conflict : RuleViolation {
    using RuleViolation::RuleViolation;
};

template <class Row>
const Row& existing(const ById<Row>& table, const decltype(Row::id)& id, const char* noun) {
    const Row* row = table.get(id);
    if (row == nullptr) throw NotFound(std::string("There is no such ") + noun + ".");
    return *row;
}

inline constexpr const char* too_late_for_a_new_start =
    "The contest has submissions already. To begin afresh, stop the server and remove the state folder.";

inline void refuse_if_finalised(const ContestState& state) {
    if (state.schedule.finalised) throw RuleViolation("The results are final, so this cannot change.");
}

}  // namespace grader::contest
