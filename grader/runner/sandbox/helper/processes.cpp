#include "runner/sandbox/helper/processes.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <system_error>

#include "runner/sandbox/cores.hpp"

namespace grader::runner::helper {
namespace {

std::vector<std::string> names_in(const std::string& path) {
    try {
        return list_folder(open_or_throw(AT_FDCWD, path, O_PATH).get());
    } catch (const std::system_error&) {
        // The process ended while its folder was being listed.
        return {};
    }
}

std::vector<pid_t> ids_in(const std::string& path) {
    std::vector<pid_t> ids;
    for (const std::string& name : names_in(path)) {
        if (const auto id = static_cast<pid_t>(number_after(name, ""))) ids.push_back(id);
    }
    return ids;
}

/// Returns a field of /proc/PID/stat, numbered as in proc(5). The program chooses the name in field 2, so
/// counting starts at the last parenthesis.
std::uint64_t stat_field(std::string_view stat, int field) {
    return stat.empty() ? 0 : number_at(stat.substr(stat.rfind(')')), field - 2);
}

pid_t parent_process_of(pid_t pid) {
    constexpr int parent_field = 4;
    return static_cast<pid_t>(stat_field(read_proc(pid, "stat"), parent_field));
}

bool is_our_descendant(pid_t pid) {
    while (pid != 0 && (pid = parent_process_of(pid)) != ::getpid()) {
    }
    return pid != 0;
}

Duration cpu_time_of_reaped() {
    rusage usage{};
    checked(::getrusage(RUSAGE_CHILDREN, &usage), "cannot read resource usage");
    return std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           Duration(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

}  // namespace

std::string proc_path(pid_t pid, const std::string& file) {
    return "/proc/" + std::to_string(pid) + "/" + file;
}

std::string read_proc(pid_t pid, const std::string& file) {
    return try_read(AT_FDCWD, proc_path(pid, file)).value_or("");
}

std::string read_memory_file(pid_t pid, const std::string& file, std::string_view key) {
    std::string text = read_proc(pid, file);
    if (text.find(key) != std::string::npos) return text;
    const std::vector<pid_t> threads = ids_in(proc_path(pid, "task"));
    return threads.size() > 1 ? read_proc(pid, "task/" + std::to_string(threads.back()) + "/" + file) : text;
}

std::uint64_t number_at(std::string_view text, int skipped) {
    for (; skipped > 0 && !text.empty(); text.remove_prefix(1)) skipped -= text.front() == ' ' ? 1 : 0;
    return number_after(text, "");
}

std::uint64_t tasks_on_machine() {
    const std::string load = read_all(open_or_throw(AT_FDCWD, "/proc/loadavg", O_RDONLY).get());
    return number_after(load.substr(load.find('/') + 1), "");
}

bool RunProcesses::has_group(long group) const {
    return group == program_ ||
           std::ranges::any_of(list(), [&](pid_t member) { return ::getpgid(member) == group; });
}

bool RunProcesses::contains(pid_t pid) const {
    const pid_t group = pid > 0 ? ::getpgid(pid) : -1;
    // Only the program's own process group id cannot be reused, since the program is reaped last. The id of
    // another group may have gone to an unrelated process since.
    return group == program_ || (other_groups_.contains(group) && is_our_descendant(pid));
}

std::vector<pid_t> RunProcesses::list() const {
    std::vector<pid_t> all = ids_in("/proc");
    std::erase_if(all, [&](pid_t pid) { return !contains(pid); });
    return all;
}

void kill_children() {
    for (const pid_t pid : ids_in("/proc")) {
        if (parent_process_of(pid) != ::getpid()) continue;
        if (const pid_t group = ::getpgid(pid); group > 1 && group != ::getpgrp()) ::kill(-group, SIGKILL);
        ::kill(pid, SIGKILL);
    }
}

Footprint footprint_of(const std::vector<pid_t>& processes) {
    Footprint total;
    for (const pid_t pid : processes) {
        const std::string status = read_memory_file(pid, "status", "RssAnon:");
        total.private_memory += (number_after(status, "RssAnon:") + number_after(status, "VmSwap:")) * KiB;
        total.shared_memory += number_after(status, "RssShmem:") * KiB;
        total.file_memory = std::max(total.file_memory, number_after(status, "RssFile:") * KiB);
        total.page_tables += number_after(status, "VmPTE:") * KiB;
        total.tasks += number_after(status, "Threads:");
        total.descriptors += number_after(status, "FDSize:");
    }
    return total;
}

Footprint proportional_footprint_of(const std::vector<pid_t>& processes) {
    Footprint total;
    for (const pid_t pid : processes) {
        const std::string rollup = read_memory_file(pid, "smaps_rollup", "Pss_Anon:");
        const Footprint whole = rollup.empty() ? footprint_of({pid}) : Footprint();
        total.private_memory += whole.private_memory +
                                (number_after(rollup, "Pss_Anon:") + number_after(rollup, "SwapPss:")) * KiB;
        total.shared_memory += whole.shared_memory + number_after(rollup, "Pss_Shmem:") * KiB;
    }
    return total;
}

BufferCount open_buffers_of(const std::vector<pid_t>& processes) {
    std::set<std::pair<dev_t, ino_t>> seen;
    BufferCount count;
    for (const pid_t pid : processes) {
        for (const std::string& fd : names_in(proc_path(pid, "fd"))) {
            struct stat status{};
            if (::stat(proc_path(pid, "fd/" + fd).c_str(), &status) != 0) continue;
            if (!seen.emplace(status.st_dev, status.st_ino).second) continue;
            if (S_ISFIFO(status.st_mode)) ++count.pipes;
            if (S_ISSOCK(status.st_mode)) ++count.sockets;
        }
    }
    return count;
}

std::uint64_t sockets_in_namespace_of(pid_t pid) {
    return number_after(read_proc(pid, "net/sockstat"), "sockets: used");
}

void share_core_with(pid_t pid) {
    constexpr int core_field = 39;
    keep_to_cores(only_core(stat_field(read_proc(pid, "stat"), core_field)));
}

Activity activity_of(const std::vector<pid_t>& processes) {
    Activity activity = Activity::asleep;
    for (const pid_t pid : processes) {
        for (const pid_t thread : ids_in(proc_path(pid, "task"))) {
            const std::string stat = read_proc(pid, "task/" + std::to_string(thread) + "/stat");
            const char state = stat.empty() ? 'X' : stat.at(stat.rfind(')') + 2);
            if (state == 'R') return Activity::runnable;
            if (std::string_view("SZX").find(state) == std::string_view::npos) activity = Activity::held_up;
        }
    }
    return activity;
}

Duration own_cpu_time(pid_t pid) {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return {};
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

CpuMeter::CpuMeter() : of_earlier_runs_(cpu_time_of_reaped()) {}

Duration CpuMeter::record(pid_t pid) {
    const Duration own = own_cpu_time(pid);
    if (own == Duration()) return own;
    if (Duration& seen = last_seen_[pid]; own > seen) total_seen_ += own - std::exchange(seen, own);
    return own;
}

Duration CpuMeter::read(const std::vector<pid_t>& processes) {
    constexpr int children_user_field = 16;
    constexpr int children_system_field = 17;
    const Duration tick = Duration(std::chrono::seconds(1)) / ::sysconf(_SC_CLK_TCK);
    Duration total = cpu_time_of_reaped() - of_earlier_runs_;
    // The time of reaped children is read before that of live processes, so that a child that ends in between
    // is not counted twice.
    for (const pid_t pid : processes) {
        const std::string stat = read_proc(pid, "stat");
        total += tick * static_cast<long>(stat_field(stat, children_user_field) +
                                          stat_field(stat, children_system_field));
    }
    for (const pid_t pid : processes) total += record(pid);
    return std::max(total, total_seen_);
}

}  // namespace grader::runner::helper
