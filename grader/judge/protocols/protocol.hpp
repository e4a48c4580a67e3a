// This file defines checker protocols: how a checker or an interactor gets its files and gives its verdict.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "problem/model.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace grader::judge {

/// What a checker, an interactor or a static validator said about a submission.
struct Feedback {
    /// A checker gives only AC or WA.
    problem::Verdict verdict = problem::Verdict::AC;
    std::string message{};
    std::vector<problem::Excerpt> excerpts{};
    /// A checker gives the points, or the share of the test's points, or neither.
    std::optional<Rational> score{};
    std::optional<Rational> multiplier{};
    /// The input of the next pass, if the checker asks for one.
    std::optional<Blob> next_input{};
    /// The files of the feedback folder, which the next pass starts with.
    Files kept{};
    std::string judge_message{};
};

/// The run of a checker that has ended, and what is needed to interpret it.
struct CheckerRun {
    /// Names the program in messages: "checker", "interactor" or "static validator".
    std::string role;
    const runner::RunOutcome& outcome;
    const problem::Problem& problem;
    const problem::TestCase& test;
};

/// The names of the files that a checker is given.
inline constexpr const char* checker_input_file = "test.in";
inline constexpr const char* checker_answer_file = "test.ans";
inline constexpr const char* checker_output_file = "feedback/output";
inline constexpr const char* feedback_folder = "feedback";
/// Among a protocol's paths, this word stands for the points that the test is worth.
inline constexpr const char* points_argument = "{points}";

struct CheckerProtocol {
    /// The paths that the checker gets as its first arguments. The submission's output is always on standard
    /// input, and is also written to `checker_output_file` if that is among these paths.
    Words paths;
    /// Whether the checker reports through files in the feedback folder.
    bool writes_feedback_files = false;
    /// Returns whether the checker ended with a verdict. A run without a verdict is kept out of the cache.
    bool (*gave_verdict)(const runner::RunResult& result) = nullptr;
    /// Throws if the checker gave no verdict or an impossible score, which is a judge error.
    Feedback (*read_feedback)(const CheckerRun& run) = nullptr;
    /// If these are set, the checker opens the input, the answer and the output by these names.
    std::optional<std::array<const char*, 3>> fixed_names{};
    /// Whether a manager gets `paths` before the paths of its FIFOs.
    bool gives_paths_to_manager = false;
};

const CheckerProtocol& protocol_of(problem::Protocol name);

/// Returns the number in `text`, which the checker wrote to `place`. Throws if the text is not a number.
Rational read_score(const CheckerRun& run, std::string_view text, std::string_view place);

/// Returns the start of each of the `notes` that the checker wrote, followed by the end of its standard
/// error.
std::string message_of(const CheckerRun& run, Words notes = {});

/// Throws unless the checker exited with 0.
void require_clean_exit(const CheckerRun& run);

/// Returns WA for a share of 0 or less, and otherwise AC with that share of the test's points.
Feedback feedback_by_share(const CheckerRun& run, const Rational& share, std::string message);

/// Returns AC if the checker exited with `accepting_status`, and WA otherwise. If the checker gave no
/// verdict, this throws an error that names both statuses.
Feedback feedback_by_status(const CheckerRun& run, bool gave_verdict, int accepting_status,
                            int rejecting_status, std::string message);

}  // namespace grader::judge
