// What a worker is asked to do. It needs nothing else but the problem.
#pragma once

#include <set>

#include "judge/judge.hpp"

namespace grader {

struct JudgingTask {
    enum class Kind { judge, try_samples, try_input };

    /// The problem's digest in the problem store.
    std::string package;
    Submission submission{};
    Kind kind = Kind::judge;
    std::string input{};
    /// For `judge`.
    Policy policy{.rerun = true, .keeps_failed_output = true};
};

inline bool needs_no_toolchain(const std::string& code) {
    return code.empty() || code == answers_language || code == executable_language ||
           code == scripts_language;
}

/// The codes of the languages that it takes: the submission's, and those of the problem's own programs.
std::set<std::string> languages_needed(const JudgingTask& task, const Problem& problem,
                                       const Languages& languages);

/// Only Cancelled is thrown.
Judgement execute(const JudgingTask& task, const Problem& problem, const JudgeContext& tools,
                  const std::stop_token& stop);

}  // namespace grader
