// A feed goes in rounds, each from one mark to the next, and tells what has changed between them as it is
// now. A round can be planned again from its two marks, so a token is all that a client needs to come back.
#pragma once

#include "server/api/collections.hpp"

namespace grader::api {

/// How far the contest has come, by its events and by its clock.
struct Mark {
    enum class Stage { nothing_yet, before, started, ended, over };

    Serial event = 0;
    Stage stage = Stage::nothing_yet;
    /// The contest time of the freeze, while that lasts.
    std::optional<Span> frozen_from{};

    bool operator==(const Mark&) const = default;
};

Mark mark_of(const Reading& reading);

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
std::vector<Step> plan_round(const View& view, const Mark& from, const Mark& to);

/// A place within a round: after the first `told` objects of `step`.
struct Bookmark {
    Mark from{};
    Mark to{};
    Step step{};
    std::size_t told = 0;
};

/// It is sealed: a forged one could ask for what was never shown, and a readable one would tell when a frozen
/// submission's judging ended.
std::string token_of(const Bookmark& bookmark, const View& view);
/// Throws Refusal for one that this contest's feed cannot have given.
Bookmark bookmark_of(std::string_view token, const View& view);

}  // namespace grader::api
