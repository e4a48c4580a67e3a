// This file queues judgings and stores their outcomes. A judging is one attempt to judge a submission. The
// database records what is still to be judged, and the queue holds only the order.
#pragma once

#include "contest/service.hpp"

namespace grader::contest {

/// Returns the key under which the OutputStore keeps the judging's outputs.
Digest output_key(const Judging& judging);

void enqueue(Service& service, const ContestSubmission& submission, const Judging& judging);

/// Queues every judging that is still wanted and has no outcome. The server calls this when it starts.
void enqueue_unfinished(Service& service);

}  // namespace grader::contest
