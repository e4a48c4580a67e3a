// What to run, and how it went. The grader and its sandbox helper share these values.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "base/units.hpp"

namespace grader::runner {

/// What keeps a program away from the rest of the machine.
enum class Isolation : std::uint8_t { namespaces, landlock, none };

/// What counts and bounds its time, memory and processes.
enum class Limiting : std::uint8_t { cgroup2, cgroup1, watch };

/// Each limit covers all the processes of a run together.
struct RunLimits {
    Duration cpu = std::chrono::seconds(10);
    /// Time spent waiting for a free processor does not count.
    Duration wall = std::chrono::seconds(20);
    Bytes memory = 2 * GiB;
    Bytes stack = 8 * MiB;
    /// Standard output and error together. Zero when the streams are the user's own.
    Bytes output = 8 * MiB;
    Bytes scratch = 64 * MiB;
    /// Processes and threads.
    std::uint32_t tasks = 1024;

    static auto fields(auto& self) {
        return std::tie(self.cpu, self.wall, self.memory, self.stack, self.output, self.scratch, self.tasks);
    }
};

struct Command {
    /// The first is a path: absolute, or relative to the working folder.
    std::vector<std::string> arguments;
    /// "NAME=value". The sandbox adds HOME, TMPDIR, USER, LOGNAME, PATH and LANG where they are missing, and
    /// nothing else.
    std::vector<std::string> environment;
    RunLimits limits;
    /// Whether the working folder may be changed. $TMPDIR always may.
    bool may_write = true;
    /// Empty folders to make in the working folder.
    std::vector<std::string> folders;
    /// The folder of the program's bundle that is the working folder, such as "src/". Empty means the top.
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
    /// The exit status, the signal or the errno, as the ending says. At the output limit it is ENOSPC if
    /// files, and not the standard streams, took too much room.
    int code = 0;
    Duration cpu{};
    Duration wall{};
    Bytes memory = 0;
    /// How long it could have run, but had no processor.
    Duration waited{};
    /// At the wall limit it was not asleep, but paused, or waiting for a disk or a processor.
    bool was_held_up = false;

    bool ended_by_itself() const { return ending == Ending::exited || ending == Ending::signalled; }
    bool exited_with(int status) const { return ending == Ending::exited && code == status; }
    static auto fields(auto& self) {
        return std::tie(self.ending, self.code, self.cpu, self.wall, self.memory, self.waited,
                        self.was_held_up);
    }
};

}  // namespace grader::runner
