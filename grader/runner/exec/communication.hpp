// This file runs several processes of one program, each in its own sandbox, with a manager that talks to all
// of them.
//
// The channels are real FIFOs, because managers and stubs rely on their behaviour: opening waits for the
// other side, and closing ends the other side's input. The FIFOs have no name on disk. A program inherits
// descriptors that only refer to them (O_PATH), and opens them as /dev/fd/N.
#pragma once

#include <span>
#include <stop_token>

#include "runner/exec/channels.hpp"
#include "runner/exec/dialogue.hpp"

namespace grader::runner {

/// Runs the program once in each of the `sandboxes`, and returns its processes' outcomes as one, with the
/// manager as the partner. The process that failed first gives the ending, and everything is cancelled a
/// second after that failure.
///
/// The manager gets two more arguments for each process: the FIFO from it, and the FIFO to it. A process gets
/// the same two in the other order if `channels.passes_paths`, and then its number if there are several
/// processes.
Dialogue communicate(std::span<Sandbox> sandboxes, const RunRequest& program, Sandbox& managers_sandbox,
                     RunRequest manager, const Channels& channels, const std::stop_token& stop);

}  // namespace grader::runner
