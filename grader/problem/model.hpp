// This header gathers the model: the values that the other areas pass around, and the pure rules for verdicts
// and scores.
//
// A Problem is the same whatever format it was read from. A Submission is files and a language, and knows
// nothing of students or teams. A Judgement is the result of judging a submission on a problem.
#pragma once

#include "problem/expectation.hpp"
#include "problem/judgement.hpp"
#include "problem/problem.hpp"
#include "problem/scoring.hpp"
#include "runner/language/submission.hpp"
