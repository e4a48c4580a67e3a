// This file runs two programs, each of which reads what the other writes. One is the program under test, and
// the other is its partner, such as an interactor.
//
// Every byte passes through the grader process, which therefore has a transcript and knows which side stopped
// first. That process keeps reading from both sides, so neither is killed by SIGPIPE for the other's fault.
#pragma once

#include <string>

#include "runner/sandbox/sandbox.hpp"

namespace grader::runner {

/// A Dialogue holds the program's outcome, the partner's outcome, and the circumstances of the run.
struct Dialogue : RunOutcome {
    RunOutcome partner{};
    /// The transcript has the last few thousand bytes. A line starts with "<" if the program was sent it, and
    /// with ">" if the program wrote it.
    std::string transcript{};
    /// This is true if the program's output ended before the partner's. Otherwise the program cannot have
    /// caused the partner's end.
    bool program_closed_first = false;
    /// This is true if the grader was suspended, as by Ctrl-Z, so that neither side got its input for a
    /// while.
    bool was_suspended = false;
    /// This is the longest time in which no byte could pass in either direction.
    Duration longest_silence{};
    /// This is true if this process ran another sandboxed program at any time during the run.
    bool had_company = false;
    /// This is true if processes outside this grader process kept the machine busy, and so may have slowed
    /// the run down.
    bool had_outside_load = false;
    /// This is true if the program started from a snapshot.
    bool was_resumed = false;

    bool both_were_idle() const { return result.cpu + partner.result.cpu < result.wall / 10; }
};

/// Runs both sides to their ends. If the partner stops first and has not accepted the program's answers, the
/// program is cancelled.
Dialogue hold_dialogue(Sandbox& sandbox, RunRequest program, Sandbox& partners_sandbox, RunRequest partner,
                       const std::stop_token& stop);

}  // namespace grader::runner
