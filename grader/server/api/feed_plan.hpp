// This file plans the event feed. The feed advances in rounds, each from one cursor to the next. A round
// sends the current form of everything that changed between its two cursors. Because a round can be planned
// again from those cursors, a token that holds the cursors is all that a client needs to resume.
#pragma once

#include "server/api/collections.hpp"

namespace grader::server::api {

/// A point in the contest's progress, given by its stored events and by its clock.
struct FeedCursor {
    enum class Stage { nothing_yet, before, started, ended, over };

    contest::Id event = 0;
    Stage stage = Stage::nothing_yet;
    /// The contest time at which the freeze began. It is set only while the scoreboard is frozen.
    std::optional<contest::Milliseconds> frozen_from{};

    bool operator==(const FeedCursor&) const = default;
};

FeedCursor cursor_of(const contest::ReadView& read_view);

struct Step {
    /// `tell` sends the key's objects, `replace` sends the whole collection, and `remove` sends a deletion if
    /// the object is gone.
    enum class Action { tell, replace, remove };

    Type type = Type::contest;
    Action action = Action::tell;
    std::string key{};

    /// Orders the steps so that references stay valid. For example, a team is sent before its submissions and
    /// removed after them. The state comes last in a round.
    bool operator<(const Step& other) const;
};

/// Returns the round's steps in the order in which they are sent.
std::vector<Step> plan_round(const ApiView& view, const FeedCursor& from, const FeedCursor& to);

/// A position within a round, just after the first `told` objects of `step`.
struct FeedPosition {
    FeedCursor from{};
    FeedCursor to{};
    Step step{};
    std::size_t told = 0;
};

/// Returns the position as a token that is encrypted and authenticated. A forged token could ask for hidden
/// data, and a readable token would reveal when a frozen submission was judged.
std::string token_of(const FeedPosition& position, const ApiView& view);
/// Throws RuleViolation for a token that did not come from this contest's feed.
FeedPosition position_of(std::string_view token, const ApiView& view);

}  // namespace grader::server::api
