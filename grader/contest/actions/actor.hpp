// Two guards for changes that people make from a page. A change is refused if its subject has changed since
// the page showed it, and a change that affects results is made only after its effect has been shown.
#pragma once

#include "contest/actions/errors.hpp"
#include "contest/database/repository.hpp"

namespace grader::contest {

/// Who asks for a change.
struct Actor : Viewer {
    /// The last audit entry that their page showed. A program has no page, so neither guard applies to it.
    std::optional<Id> seen{};
    /// The token of the question to which they have said yes.
    std::string confirmed{};
};

struct Question {
    /// "Disqualify Ants?"
    std::string title;
    /// The text of the button that says yes.
    std::string button;
    /// Sentences on what would change.
    Words effects{};
    /// A yes holds only for the same title, basis and change of results. Unset, the basis is the effects.
    std::optional<std::string> basis{};
};

/// Nothing has been changed. The same request with Actor::confirmed set to `token` goes through.
struct NeedsConfirmation : RuleViolation {
    NeedsConfirmation(Question asked, std::string its_token)
        : RuleViolation(asked.title), question(std::move(asked)), token(std::move(its_token)) {}

    Question question;
    std::string token;
};

/// Throws Conflict, which quotes the audit entries on `subject` that the actor has not seen.
void refuse_if_stale(const Transaction& transaction, const Actor& actor, const std::string& subject);

/// To be called when `transaction` is complete. Throws NeedsConfirmation, with the ranks that the edit would
/// change added to the effects, unless the actor has said yes.
void require_confirmation(const Transaction& transaction, const Actor& actor, Question question);

}  // namespace grader::contest
