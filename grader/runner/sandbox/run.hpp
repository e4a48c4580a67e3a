// This file describes what to run and how a run ended. grader and its sandbox helper share these types.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "base/units.hpp"

namespace grader::runner {

/// Isolation is the mechanism that keeps a program away from the rest of the machine.
enum class Isolation : std::uint8_t { namespaces, landlock, none };

/// Limiting is the mechanism that measures and bounds a program's time, memory and processes.
enum class Limiting : std::uint8_t { cgroup2, cgroup1, watch };

/// A program inherits the FIFOs that it shares with other sandboxes from this descriptor on.
inline constexpr int first_fifo_fd = 4;
inline constexpr std::size_t max_shared_fifos = 128;

/// Each limit covers all the processes of a run together.
struct RunLimits {
    Duration cpu = std::chrono::seconds(10);
    /// Time spent waiting for a free processor does not count.
    Duration wall = std::chrono::seconds(20);
    Bytes memory = 2 * GiB;
    Bytes stack = 8 * MiB;
    /// This limit covers standard output and error together. It is 0 for no limit, when the program uses
    /// grader's own streams.
    Bytes output = 8 * MiB;
    Bytes scratch = 64 * MiB;
    /// This limit covers processes and threads together.
    std::uint32_t tasks = 1024;

    static auto fields(auto& self) {
        return std::tie(self.cpu, self.wall, self.memory, self.stack, self.output, self.scratch, self.tasks);
    }
};

struct Command {
    /// The first argument is the program's path, which is absolute or relative to the working folder.
    std::vector<std::string> arguments;
    /// Each entry is "NAME=value". The sandbox adds HOME, TMPDIR, USER, LOGNAME, PATH and LANG where they are
    /// missing, and nothing else.
    std::vector<std::string> environment;
    RunLimits limits;
    /// If this is false, the program cannot add files to its working folder. It can always write to $TMPDIR.
    bool may_write = true;
    /// These empty folders are made in the working folder.
    std::vector<std::string> folders;
    /// This folder of the program's bundle, such as "src/", is the working folder. An empty name means the
    /// top.
    std::string start_folder;

    static auto fields(auto& self) {
        return std::tie(self.arguments, self.environment, self.limits, self.may_write, self.folders,
                        self.start_folder);
    }
};

enum class Ending : std::uint8_t {
    exited,
    signalled,
    cpu_limit,
    wall_limit,
    memory_limit,
    output_limit,
    task_limit,
    /// The kernel refused to execute the file.
    cannot_start,
    cancelled,
};

struct RunResult {
    Ending ending = Ending::exited;
    /// The code is the exit status, the signal or the errno, depending on the ending. At the output limit it
    /// is ENOSPC if files, and not the standard streams, took too much room.
    int code = 0;
    Duration cpu{};
    Duration wall{};
    Bytes memory = 0;
    /// This is how long the program was ready to run but had no processor.
    Duration waited{};
    /// This is true if the program was not asleep when it reached the wall limit, but was stopped or was
    /// waiting for a disk or a processor.
    bool was_held_up = false;

    bool ended_by_itself() const { return ending == Ending::exited || ending == Ending::signalled; }
    bool exited_with(int status) const { return ending == Ending::exited && code == status; }
    static auto fields(auto& self) {
        return std::tie(self.ending, self.code, self.cpu, self.wall, self.memory, self.waited,
                        self.was_held_up);
    }
};

}  // namespace grader::runner
