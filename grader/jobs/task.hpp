// A judging task says what a worker has to do. Besides the task, the worker needs only the problem.
#pragma once

#include <set>

#include "judge/judge.hpp"

namespace grader::jobs {

struct JudgingTask {
    enum class Kind { judge, try_samples, try_input };

    /// This is the problem's id in the problem store.
    std::string package;
    runner::Submission submission{};
    Kind kind = Kind::judge;
    std::string input{};
    /// The policy holds the options for judging, such as which tests to run. Only Kind::judge uses it.
    judge::Policy policy{.rerun = true, .keeps_failed_output = true};
};

inline bool needs_no_toolchain(const std::string& code) {
    return code.empty() || code == judge::answers_language || code == runner::executable_language ||
           code == runner::scripts_language;
}

/// Returns the codes of the languages that a worker needs for the task: the language of the submission, and
/// the languages of the problem's own programs, such as its checker.
std::set<std::string> languages_needed(const JudgingTask& task, const problem::Problem& problem,
                                       const runner::Languages& languages);

/// Carries out the task on this machine. A fault of the machine becomes a judge error (JE), so only Cancelled
/// is thrown.
problem::Judgement execute(const JudgingTask& task, const problem::Problem& problem,
                           const judge::JudgeContext& context, const std::stop_token& stop);

}  // namespace grader::jobs
