// model: the values that the layers above pass around, and the pure rules for verdicts and scores.
//
// A Problem is the same whatever format it was read from. A Submission is files and a language, and knows
// nothing of students or teams. A Judgement is what came of putting the two together.
#pragma once

#include "model/expectation.hpp"
#include "model/judgement.hpp"
#include "model/problem.hpp"
#include "model/scoring.hpp"
#include "model/submission.hpp"
