// This file has two guards for changes that people make from a page. The first refuses a change if its
// subject has changed since the page showed it. The second makes a change that affects results only after the
// user has seen and confirmed its effect.
#pragma once

#include "contest/actions/errors.hpp"
#include "contest/database/repository.hpp"

namespace grader::contest {

/// The user who asks for a change.
struct Actor : Viewer {
    /// The id of the newest entry of the audit log when the user's page was rendered. It is unset for an API
    /// client, to which neither guard applies.
    std::optional<Id> seen{};
    /// The token, from NeedsConfirmation, of the question that the user has confirmed.
    std::string confirmed{};
};

struct Question {
    /// A question such as "Disqualify Ants?".
    std::string title;
    /// The text of the button that confirms.
    std::string button;
    /// Sentences that describe what would change.
    Words effects{};
    /// A confirmation is valid only while the title, the basis and the effect on the scoreboard stay the
    /// same. If the basis is unset, `effects` takes its place.
    std::optional<std::string> basis{};
};

/// Thrown for a request that the user must confirm first. Nothing has changed. The request succeeds when it
/// is repeated with Actor::confirmed set to `token`.
struct NeedsConfirmation : RuleViolation {
    NeedsConfirmation(Question asked, std::string its_token)
        : RuleViolation(asked.title), question(std::move(asked)), token(std::move(its_token)) {}

    Question question;
    std::string token;
};

/// Throws Conflict if the audit log has entries on `subject` that the actor has not seen. The message quotes
/// those entries.
void refuse_if_stale(const Transaction& transaction, const Actor& actor, const std::string& subject);

/// Throws NeedsConfirmation unless the actor has confirmed the question. The ranks that would change are
/// added to the question's effects, so call this last, when `transaction` is complete.
void require_confirmation(const Transaction& transaction, const Actor& actor, Question question);

}  // namespace grader::contest
