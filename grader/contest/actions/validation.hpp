// From what a team sends to a submission that can be judged.
#pragma once

#include "contest/database/repository.hpp"
#include "contest/languages.hpp"
#include "jobs/problem_store.hpp"

namespace grader::contest {

/// Unless the problem says otherwise.
inline constexpr Bytes default_code_limit = 256 * KiB;
inline constexpr Bytes answers_limit = 32 * MiB;
inline constexpr std::size_t max_submitted_files = 200;

struct Draft {
    std::string problem_id;
    /// Their names are as the client gave them. A lone zip stands for what it holds.
    Files uploads{};
    /// From an editor. It counts only if there is no upload.
    std::string text{};
    /// Each is empty to have it found.
    std::string language{};
    std::string entry_point{};
};

Bytes size_limit_of(const problem::Problem& problem);
/// For any of the contest's problems.
Bytes largest_submission(const Repository& repository, jobs::ProblemStore& problem_store);
/// The sentence for a request that is too large to be read at all.
std::string size_advice(Bytes largest_submission);
std::vector<const runner::Recipe*> languages_for(const ContestLanguages& languages,
                                                 const problem::Problem& problem);

/// With its language set. Throws RuleViolation.
runner::Submission submission_from(const ContestLanguages& languages, const problem::Problem& problem,
                                   Draft draft);

}  // namespace grader::contest
