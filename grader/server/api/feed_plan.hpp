// A feed goes in rounds, each from one mark to the next, and tells what has changed between them as it is
// now. A round can be planned again from its two marks, so a token is all that a client needs to come back.
#pragma once

#include "server/api/collections.hpp"

namespace grader::server::api {

/// How far the contest has come, by its events and by its clock.
struct FeedCursor {
    enum class Stage { nothing_yet, before, started, ended, over };

    contest::Id event = 0;
    Stage stage = Stage::nothing_yet;
    /// The contest time of the freeze, while that lasts.
    std::optional<contest::Milliseconds> frozen_from{};

    bool operator==(const FeedCursor&) const = default;
};

FeedCursor cursor_of(const contest::ReadView& read_view);

struct Step {
    /// `replace` tells the whole collection, and `remove` tells only of what is gone.
    enum class Action { tell, replace, remove };

    Type type = Type::contest;
    Action action = Action::tell;
    std::string key{};

    /// What is referred to comes first and goes last, and the state ends the round.
    bool operator<(const Step& other) const;
};

/// In order.
std::vector<Step> plan_round(const ApiView& view, const FeedCursor& from, const FeedCursor& to);

/// A place within a round: after the first `told` objects of `step`.
struct FeedPosition {
    FeedCursor from{};
    FeedCursor to{};
    Step step{};
    std::size_t told = 0;
};

/// It is sealed: a forged one could ask for what was never shown, and a readable one would tell when a frozen
/// submission's judging ended.
std::string token_of(const FeedPosition& position, const ApiView& view);
/// Throws RuleViolation for one that this contest's feed cannot have given.
FeedPosition position_of(std::string_view token, const ApiView& view);

}  // namespace grader::server::api
