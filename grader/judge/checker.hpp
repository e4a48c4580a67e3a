// This file builds and runs the programs that a problem brings for judging: checkers, an interactor, a static
// validator and a custom grader.
#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "judge/protocols/protocol.hpp"
#include "problem/model.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

/// Holds a problem's own programs, built and ready to run. A method throws if a program breaks its protocol,
/// which is a judge error.
class Checker {
public:
    struct Texts {
        Blob input;
        Blob answer;
        Blob output{};
        /// The files that earlier passes left in the feedback folder.
        Files feedback{};
        /// Whether the file that a testlib interactor writes is the input of another pass, and is not for the
        /// checker.
        bool has_next_pass = false;
    };

    Checker(const problem::Problem& problem, runner::Executor& executor, runner::Languages& languages,
            const std::stop_token& stop, bool uses_cache = true);

    /// Returns a copy for judging one submission. The programs that are to see a submission get its sources
    /// and its built files in their working folder. Without this call, that folder is empty.
    Checker for_submission(const runner::Submission& submission, const runner::Program& built) const;

    /// Checks an output with the problem's checkers, or with the default output validator if it has none.
    Feedback check(const problem::TestCase& test, const Texts& texts, const std::stop_token& stop) const;

    /// Connects the interactor to the standard input and output of `action`.
    void add_interactor(runner::Action& action, const problem::TestCase& test, const Texts& texts) const;
    /// Returns the verdict of the interactor, and of the checker if the problem has both.
    Feedback check_interaction(const problem::TestCase& test, Texts texts,
                               const runner::RunOutcome& interactor, const std::stop_token& stop) const;
    /// Makes the problem's interactor the manager of `action`.
    void add_manager(runner::Action& action, const problem::TestCase& test, const Texts& texts) const;

    /// Returns the manager's verdict, or the checker's verdict on what the manager printed.
    Feedback check_communication(const problem::TestCase& test, Texts texts,
                                 const runner::RunOutcome& manager, const std::stop_token& stop) const;

    /// Returns the file that a testlib interactor wrote for the checker.
    static Blob notes_of(const runner::RunOutcome& interactor);

    /// Runs the static validator on the submission that was given to for_submission().
    Feedback check_source(const problem::TestCase& test, const runner::Submission& submission,
                          const std::stop_token& stop) const;

    /// Runs the problem's custom grader on the results of a group's tests and subgroups.
    problem::Grade grade(const problem::TestGroup& group, std::span<const problem::Grade> parts,
                         const std::stop_token& stop) const;

    /// Returns the test's score, or nothing if the test is in a pass-fail group.
    std::optional<Rational> score(std::size_t test, const Feedback& feedback) const;

private:
    /// How to start one of the problem's programs.
    struct Command {
        /// The action (a request to the executor) still lacks the arguments and files that depend on the
        /// test.
        runner::Action action;
        /// Whether the program starts in the folder of the submission's files.
        bool sees_submission = false;

        /// Returns the path by which the program reaches a file at the top of its sandbox.
        std::string path_to(const std::string& file) const { return sees_submission ? "../" + file : file; }
        runner::Action with_arguments(const Words& arguments) const;
    };

    Command command_for(const runner::Program& program, bool sees_submission) const;
    runner::Action action_for(const Command& command, const Words& paths, const problem::TestCase& test,
                              const Texts& texts) const;
    void add_partner(runner::Action& action, const Words& paths, const problem::TestCase& test,
                     const Texts& texts) const;

    const problem::Problem& problem_;
    const CheckerProtocol& protocol_;
    runner::Executor& executor_;
    bool uses_cache_;
    std::vector<Command> checkers_;
    std::optional<Command> interactor_;
    std::optional<Command> static_validator_;
    std::optional<Command> grader_;
    std::vector<std::optional<Rational>> max_scores_;
};

}  // namespace grader::judge
