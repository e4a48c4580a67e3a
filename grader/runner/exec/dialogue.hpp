// Two programs, each reading what the other writes.
//
// All passes through the grader, which so keeps a transcript and knows who stopped first. It goes on reading
// from each, so neither is ever killed by SIGPIPE for the other's fault.
#pragma once

#include <string>

#include "runner/sandbox/sandbox.hpp"

namespace grader::runner {

/// The program's own outcome, and what goes with it.
struct Dialogue : RunOutcome {
    RunOutcome partner{};
    /// The last few thousand bytes, in lines: "<" starts what the program was sent, and ">" what it wrote.
    std::string transcript{};
    /// Whether the program's output ended before the partner's. If not, it cannot have caused the partner's
    /// end.
    bool program_closed_first = false;
    /// Whether the grader stood still for a while, as after Ctrl-Z, so that neither side got its input.
    bool was_suspended = false;
    /// The longest time in which no byte could pass in either direction.
    Duration longest_silence{};
    /// Whether another slot was in use at any time during the run.
    bool had_company = false;
    /// Whether processes outside this grader kept the machine busy, and so may have slowed the run down.
    bool had_outside_load = false;

    bool both_were_idle() const { return result.cpu + partner.result.cpu < result.wall / 10; }
};

/// If the partner stops first and has not accepted, the program is cancelled.
Dialogue hold_dialogue(Sandbox& sandbox, RunRequest program, Sandbox& partners_sandbox, RunRequest partner,
                       const std::stop_token& stop);

}  // namespace grader::runner
