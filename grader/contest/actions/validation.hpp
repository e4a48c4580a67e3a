// This file turns what a team sends into a submission that can be judged.
#pragma once

#include "contest/database/repository.hpp"
#include "contest/languages.hpp"
#include "jobs/problem_store.hpp"

namespace grader::contest {

/// This limit applies unless the problem sets its own.
inline constexpr Bytes default_code_limit = 256 * KiB;
inline constexpr Bytes answers_limit = 32 * MiB;
/// An upload may be larger by this much, for the outputs and pictures that notebooks store.
inline constexpr Bytes room_for_notebooks = 16 * MiB;
inline constexpr std::size_t max_submitted_files = 200;

struct Draft {
    std::string problem_id;
    /// The files have the names that the client gave. A single zip is replaced by its contents.
    Files uploads{};
    /// The editor's text, which is used only if there is no upload.
    std::string text{};
    /// If the language or the entry point is empty, it is detected.
    std::string language{};
    std::string entry_point{};
};

Bytes size_limit_of(const problem::Problem& problem);
/// Returns the largest size that any of the contest's problems allows.
Bytes largest_submission(const Repository& repository, jobs::ProblemStore& problem_store);
/// Returns the message for a request that is too large to be read at all.
std::string size_advice(Bytes largest_submission);
std::vector<const runner::Recipe*> languages_for(const ContestLanguages& languages,
                                                 const problem::Problem& problem);

/// Checks the draft, and returns a submission whose language is set. Throws RuleViolation.
runner::Submission submission_from(const ContestLanguages& languages, const problem::Problem& problem,
                                   Draft draft);

}  // namespace grader::contest
