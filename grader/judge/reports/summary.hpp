// What the terminal and the page both say about a verification.
#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// Whether a fault of the machine or of a checker spoiled it. A missing language is none.
bool was_misjudged(const SubmissionReport& submission);

bool is_sound(const ProblemReport& problem);

/// Whether some solution was run and accepted. Without one, nothing shows that the problem can be solved.
bool is_proved(const ProblemReport& problem);

struct VerificationOutcome {
    /// "OK", "UNPROVED" or "FAILED"
    const char* word;
    Tone tone;
};

VerificationOutcome outcome_of_verification(const ProblemReport& problem);

/// "7 of 8 submissions as labelled, 1 warning"
std::string tally_of(const ProblemReport& problem);

/// How the time limit lies from the examples that bound it, a line for each.
std::vector<std::string> margins_in_words(const ProblemReport& problem);

}  // namespace grader::judge
