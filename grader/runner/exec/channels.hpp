#pragma once

namespace grader::runner {

inline constexpr unsigned max_communicating_processes = 64;

/// Channels says how the processes of one program talk to a manager. Each process has a FIFO in each
/// direction.
struct Channels {
    unsigned processes = 1;
    /// Whether a process gets the paths of its FIFOs as arguments. Otherwise they are its standard input and
    /// output.
    bool passes_paths = false;
    /// Whether the time limit is for all the processes together, and not for each of them.
    bool adds_times = true;
};

}  // namespace grader::runner
