// This file reads what /proc and the kernel's clocks say about the processes of a run.
#pragma once

#include <sys/types.h>

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace grader::runner::helper {

std::string proc_path(pid_t pid, const std::string& file);
/// Returns an empty text if the process is gone.
std::string read_proc(pid_t pid, const std::string& file);
/// Reads a file of /proc that describes a process's memory and must hold `key`. This works even if the
/// process's first thread has exited.
std::string read_memory_file(pid_t pid, const std::string& file, std::string_view key);
/// Returns the number that follows the first `skipped` spaces of `text`.
std::uint64_t number_at(std::string_view text, int skipped);

std::uint64_t tasks_on_machine();

/// RunProcesses knows which processes belong to a run. They start in the program's process group, and can
/// leave it only by a system call that the Supervisor sees.
class RunProcesses {
public:
    explicit RunProcesses(pid_t program) : program_(program) {}

    void add_group(pid_t group) { other_groups_.insert(group); }
    bool has_other_groups() const { return !other_groups_.empty(); }
    bool has_group(long group) const;
    /// `pid` may also be the id of a thread.
    bool contains(pid_t pid) const;
    std::vector<pid_t> list() const;

private:
    pid_t program_;
    std::set<pid_t> other_groups_;
};

/// Sends SIGKILL to each child of the calling process, and to that child's group unless it is the caller's.
void kill_children();

struct Footprint {
    /// This is resident or swapped memory that no file or shared region backs.
    Bytes private_memory = 0;
    /// This is the resident memory of shared regions, and of mapped files that are in memory.
    Bytes shared_memory = 0;
    /// This is the most that any one process has resident of mapped files, such as libraries.
    Bytes file_memory = 0;
    Bytes page_tables = 0;
    std::uint64_t tasks = 0;
    /// This is the size of all descriptor tables together.
    std::uint64_t descriptors = 0;
};

/// This function is quick, but counts the pages that forked processes share once for each process.
Footprint footprint_of(const std::vector<pid_t>& processes);
/// This function is slow, and counts shared pages once. It sets only the private and the shared memory.
Footprint proportional_footprint_of(const std::vector<pid_t>& processes);

struct BufferCount {
    std::uint64_t pipes = 0;
    std::uint64_t sockets = 0;
};

/// Counts the pipes and sockets that these processes have open.
BufferCount open_buffers_of(const std::vector<pid_t>& processes);
/// Counts the sockets in a process's network namespace, including sockets that are being passed on or wait to
/// be accepted.
std::uint64_t sockets_in_namespace_of(pid_t pid);

/// Pins the caller to the core that `pid` last ran on.
void share_core_with(pid_t pid);

enum class Activity : std::uint8_t {
    /// Every thread sleeps of its own accord, or has ended.
    asleep,
    /// No thread can run, and some thread is stopped or waits for a disk.
    held_up,
    /// A thread runs, or waits for a processor.
    runnable,
};

Activity activity_of(const std::vector<pid_t>& processes);

/// Returns the CPU time of a process's threads, dead threads included. Returns 0 once the process has been
/// waited for.
Duration own_cpu_time(pid_t pid);

/// A CpuMeter adds up the CPU time of a run where no cgroup does that.
class CpuMeter {
public:
    /// The meter must be made before any process of the run is waited for.
    CpuMeter();

    /// Returns the time so far of `processes`, of the children that they waited for, and of the children that
    /// init waited for.
    Duration read(const std::vector<pid_t>& processes);
    /// Records a process's time so far, and returns it.
    Duration record(pid_t pid);
    /// Forgets any earlier process that had this id.
    void note_birth(pid_t pid) { last_seen_.erase(pid); }

private:
    Duration of_earlier_runs_;
    /// The kernel forgets the time of a child whose parent ignores SIGCHLD, so the meter keeps the last
    /// reading of each process.
    std::map<pid_t, Duration> last_seen_;
    Duration total_seen_{};
};

}  // namespace grader::runner::helper
