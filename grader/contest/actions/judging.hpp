// From a judging that is asked for to its outcome. The store says what is still to be judged; the queue only
// holds the order.
#pragma once

#include "contest/service.hpp"

namespace grader::contest {

/// What the OutputStore knows the judging by.
Digest output_key(const Judging& judging);

void enqueue(Service& service, const ContestSubmission& submission, const Judging& judging);

/// All that was asked for and has no outcome, as after a restart.
void enqueue_unfinished(Service& service);

}  // namespace grader::contest
