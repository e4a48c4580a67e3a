// Verdicts that an admin gives by hand, and going back to an earlier verdict.
#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

/// As to_string() gives it, or "pending".
std::string verdict_word(const Judging& judging);

/// `score` is needed under IOI scoring, where AC alone gives the full score and any other verdict none.
void override_verdict(Repository& repository, const Actor& admin, Id submission_id, std::string_view verdict,
                      std::string_view score, std::string_view reason);

/// Goes back to the verdict that the submission's override or rejudge replaced.
void take_verdict_back(Repository& repository, const Actor& admin, Id submission_id);

/// Adds to `transaction` that `judging` counts for its submission from now on.
void make_count(Transaction& transaction, Judging judging);
/// Adds to `transaction` a copy of `earlier`, with the id `copy_id`, and makes that count for its submission.
void restore_judging(Transaction& transaction, const Judging& earlier, Id copy_id);

}  // namespace grader::contest
