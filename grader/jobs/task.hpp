// What a worker is asked to do. It needs nothing else but the problem.
#pragma once

#include <set>

#include "judge/judge.hpp"

namespace grader::jobs {

struct JudgingTask {
    enum class Kind { judge, try_samples, try_input };

    /// The problem's digest in the problem store.
    std::string package;
    runner::Submission submission{};
    Kind kind = Kind::judge;
    std::string input{};
    /// For `judge`.
    judge::Policy policy{.rerun = true, .keeps_failed_output = true};
};

inline bool needs_no_toolchain(const std::string& code) {
    return code.empty() || code == judge::answers_language || code == runner::executable_language ||
           code == runner::scripts_language;
}

/// The codes of the languages that it takes: the submission's, and those of the problem's own programs.
std::set<std::string> languages_needed(const JudgingTask& task, const problem::Problem& problem,
                                       const runner::Languages& languages);

/// Only Cancelled is thrown.
problem::Judgement execute(const JudgingTask& task, const problem::Problem& problem,
                           const judge::JudgeContext& tools, const std::stop_token& stop);

}  // namespace grader::jobs
