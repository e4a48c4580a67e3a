// This file lets an admin set a verdict by hand, or go back to an earlier verdict.
#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

/// Returns the verdict's code, such as "WA", or "pending".
std::string verdict_word(const Judging& judging);

/// Sets a submission's verdict. `score` matters under IOI scoring. If it is empty, AC gives the full score
/// and any other verdict gives 0.
void override_verdict(Repository& repository, const Actor& admin, Id submission_id, std::string_view verdict,
                      std::string_view score, std::string_view reason);

/// Goes back to the verdict that the submission's override or rejudge replaced.
void take_verdict_back(Repository& repository, const Actor& admin, Id submission_id);

/// Makes `judging` its submission's current judging, whose verdict the scoreboard uses.
void make_count(Transaction& transaction, Judging judging);
/// Adds a copy of `earlier` with the id `copy_id`, and makes the copy its submission's current judging.
void restore_judging(Transaction& transaction, const Judging& earlier, Id copy_id);

}  // namespace grader::contest
