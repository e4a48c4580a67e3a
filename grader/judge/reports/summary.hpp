// This file sums up a verification, in the words that the terminal and the HTML page share.
#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// Returns whether a fault of the machine or of a checker spoiled the judgement. A missing language does not
/// count.
bool was_misjudged(const SubmissionReport& submission);

bool is_sound(const ProblemReport& problem);

/// Returns whether some solution was run and accepted. Without that, nothing shows that the problem can be
/// solved.
bool is_proved(const ProblemReport& problem);

struct VerificationOutcome {
    /// The word is "OK", "UNPROVED" or "FAILED".
    const char* word;
    Tone tone;
};

VerificationOutcome outcome_of_verification(const ProblemReport& problem);

/// Returns a summary such as "7 of 8 submissions as labelled, 1 warning".
std::string tally_of(const ProblemReport& problem);

/// Returns a line for each example submission that bounds the time limit, which says how far its time is from
/// the limit.
std::vector<std::string> margins_in_words(const ProblemReport& problem);

}  // namespace grader::judge
