#include "sandbox/helper/processes.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "sandbox/cores.hpp"

namespace grader::helper {
namespace {

std::string proc_path(pid_t pid, const std::string& file) {
    return "/proc/" + std::to_string(pid) + "/" + file;
}

/// Empty if the process is gone.
std::string read_proc(pid_t pid, const std::string& file) {
    return try_read(AT_FDCWD, proc_path(pid, file)).value_or("");
}

std::vector<pid_t> ids_in(const std::string& path) {
    std::vector<pid_t> ids;
    try {
        for (const std::string& name : list_folder(open_or_throw(AT_FDCWD, path, O_PATH).get())) {
            if (const auto id = static_cast<pid_t>(number_after(name, ""))) ids.push_back(id);
        }
    } catch (const std::system_error&) {
        // The process ended while its threads were being listed.
        ids.clear();
    }
    return ids;
}

std::vector<std::string> read_for_each_thread(const std::vector<pid_t>& processes, const std::string& file) {
    std::vector<std::string> texts;
    for (const pid_t pid : processes) {
        for (const pid_t thread : ids_in(proc_path(pid, "task")))
            texts.push_back(read_proc(pid, "task/" + std::to_string(thread) + "/" + file));
    }
    return texts;
}

/// The number that follows `skipped` spaces.
std::uint64_t number_at(std::string_view text, int skipped) {
    for (; skipped > 0 && !text.empty(); text.remove_prefix(1)) skipped -= text.front() == ' ' ? 1 : 0;
    return number_after(text, "");
}

/// A field of /proc/PID/stat, numbered as in proc(5). The name before them is the program's to choose.
std::uint64_t stat_field(std::string_view stat, int field) {
    return stat.empty() ? 0 : number_at(stat.substr(stat.rfind(')')), field - 2);
}

/// Once the first thread has exited, only the others' files show the process's memory.
std::string read_memory_file(pid_t pid, const std::string& file, std::string_view key) {
    std::string text = read_proc(pid, file);
    if (text.find(key) != std::string::npos) return text;
    const std::vector<pid_t> threads = ids_in(proc_path(pid, "task"));
    return threads.size() > 1 ? read_proc(pid, "task/" + std::to_string(threads.back()) + "/" + file) : text;
}

Duration own_cpu_time(pid_t pid) {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return {};
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

Duration cpu_time_of_reaped() {
    rusage usage{};
    checked(::getrusage(RUSAGE_CHILDREN, &usage), "cannot read resource usage");
    return std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           Duration(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

}  // namespace

Fd open_pidfd(pid_t pid) {
    return Fd(static_cast<int>(checked(::syscall(SYS_pidfd_open, pid, 0), "cannot watch a process")));
}

std::uint64_t tasks_on_machine() {
    const std::string load = read_all(open_or_throw(AT_FDCWD, "/proc/loadavg", O_RDONLY).get());
    return number_after(load.substr(load.find('/') + 1), "");
}

std::vector<pid_t> members_of_group(pid_t group) {
    std::vector<pid_t> all = ids_in("/proc");
    std::erase_if(all, [&](pid_t pid) { return ::getpgid(pid) != group; });
    return all;
}

std::vector<pid_t> children_of(pid_t parent) {
    constexpr int parent_field = 4;
    std::vector<pid_t> all = ids_in("/proc");
    std::erase_if(all, [&](pid_t pid) {
        return static_cast<pid_t>(stat_field(read_proc(pid, "stat"), parent_field)) != parent;
    });
    return all;
}

Footprint footprint_of(const std::vector<pid_t>& processes) {
    Footprint total;
    for (const pid_t pid : processes) {
        const std::string status = read_memory_file(pid, "status", "RssAnon:");
        total.own_memory += (number_after(status, "RssAnon:") + number_after(status, "RssShmem:")) * KiB;
        total.file_memory = std::max(total.file_memory, number_after(status, "RssFile:") * KiB);
        total.tasks += number_after(status, "Threads:");
    }
    return total;
}

Bytes proportional_memory_of(const std::vector<pid_t>& processes) {
    Bytes total = 0;
    for (const pid_t pid : processes) {
        const std::string rollup = read_memory_file(pid, "smaps_rollup", "Pss_Anon:");
        total += rollup.empty()
                     ? footprint_of({pid}).own_memory
                     : (number_after(rollup, "Pss_Anon:") + number_after(rollup, "Pss_Shmem:")) * KiB;
    }
    return total;
}

Duration longest_wait_for_processor(const std::vector<pid_t>& processes) {
    std::uint64_t nanoseconds = 0;
    for (const std::string& schedule : read_for_each_thread(processes, "schedstat"))
        nanoseconds = std::max(nanoseconds, number_at(schedule, 1));
    return Duration(nanoseconds / 1000);
}

void share_core_with(pid_t pid) {
    constexpr int core_field = 39;
    keep_to_cores(only_core(stat_field(read_proc(pid, "stat"), core_field)));
}

bool are_all_asleep(const std::vector<pid_t>& processes) {
    return std::ranges::all_of(read_for_each_thread(processes, "stat"), [](const std::string& stat) {
        return stat.empty() ||
               std::string_view("SZX").find(stat.at(stat.rfind(')') + 2)) != std::string_view::npos;
    });
}

CpuMeter::CpuMeter() : of_earlier_runs_(cpu_time_of_reaped()) {}

Duration CpuMeter::read(const std::vector<pid_t>& processes) {
    constexpr int children_user_field = 16;
    constexpr int children_system_field = 17;
    const Duration tick = Duration(std::chrono::seconds(1)) / ::sysconf(_SC_CLK_TCK);
    Duration total = cpu_time_of_reaped() - of_earlier_runs_;
    // All waited-for time is read before any live time, so that a child that ends in between is not counted
    // twice.
    for (const pid_t pid : processes) {
        const std::string stat = read_proc(pid, "stat");
        total += tick * static_cast<long>(stat_field(stat, children_user_field) +
                                          stat_field(stat, children_system_field));
    }
    for (const pid_t pid : processes) {
        const Duration own = own_cpu_time(pid);
        total += own;
        if (Duration& seen = last_seen_[pid]; own > seen) total_seen_ += own - std::exchange(seen, own);
    }
    return std::max(total, total_seen_);
}

}  // namespace grader::helper
