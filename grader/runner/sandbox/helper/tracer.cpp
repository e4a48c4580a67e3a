#include "runner/sandbox/helper/tracer.hpp"

#include <sys/ptrace.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <optional>
#include <ranges>
#include <utility>

#include "runner/sandbox/helper/processes.hpp"

namespace grader::runner::helper {
namespace {

constexpr long trace_options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                               PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD |
                               PTRACE_O_EXITKILL;
constexpr int system_call_stop = SIGTRAP | 0x80;

/// Returns the inode numbers of a process's anonymous shared regions, or nothing if its maps cannot be read.
std::optional<std::set<std::uint64_t>> shared_regions_of(pid_t pid) {
    constexpr int inode_field = 4;
    const std::string maps = read_memory_file(pid, "maps", "\n");
    if (maps.empty()) return std::nullopt;
    std::set<std::uint64_t> inodes;
    for (const auto range : std::views::split(maps, '\n')) {
        const std::string_view line(range.begin(), range.end());
        if (line.ends_with(" /dev/zero (deleted)")) inodes.insert(number_at(line, inode_field));
    }
    return inodes;
}

bool has_pending_continuation(pid_t thread) {
    const std::string status = read_proc(thread, "status");
    return ((number_after(status, "ShdPnd:", 16) | number_after(status, "SigPnd:", 16)) >> (SIGCONT - 1) &
            1) != 0;
}

}  // namespace

bool Tracer::resume(pid_t thread, int stop) {
    const bool is_first = threads_.empty();
    const bool is_new = threads_.insert(thread).second;
    const int event = stop >> 8;
    int signal = stop & 0xFF;
    __ptrace_request how = PTRACE_CONT;
    siginfo_t details{};
    if (is_new) {
        // The program stops once it has been executed, and its descendants inherit the options.
        if (is_first) ::ptrace(PTRACE_SETOPTIONS, thread, 0L, trace_options);
        if (signal == SIGTRAP || signal == SIGSTOP) signal = 0;
    } else if (event == PTRACE_EVENT_SECCOMP) {
        __ptrace_syscall_info call{};
        ::ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call);
        requested_[thread] = call.seccomp.args[1];
        how = PTRACE_SYSCALL;
    } else if (signal == system_call_stop) {
        note_mapping(thread);
        signal = 0;
    } else if (event == PTRACE_EVENT_EXEC) {
        // A thread that executes a program takes over the id of its process.
        unsigned long former_id = 0;
        ::ptrace(PTRACE_GETEVENTMSG, thread, 0L, &former_id);
        if (std::cmp_not_equal(former_id, thread)) note_death(static_cast<pid_t>(former_id));
    } else if (event == 0 && ::ptrace(PTRACE_GETSIGINFO, thread, 0L, &details) != 0) {
        stopped_.insert(thread);
        return false;
    }
    // Resuming fails only if the thread has been killed meanwhile.
    ::ptrace(how, thread, 0L, static_cast<long>(event == 0 ? signal : 0));
    return is_new;
}

void Tracer::note_mapping(pid_t thread) {
    // Which of several threads made a new region is unknown, so the largest requested length is assumed.
    Bytes size = 0;
    for (const auto& [other, length] : requested_) size = std::max(size, length);
    if (const auto inodes = shared_regions_of(thread)) {
        for (const std::uint64_t inode : *inodes) has_new_region_ |= regions_.emplace(inode, size).second;
    } else {
        unseen_regions_ += std::min(requested_[thread], 1024 * GiB);
    }
    requested_.erase(thread);
}

void Tracer::note_death(pid_t thread) {
    threads_.erase(thread);
    stopped_.erase(thread);
    // A process that was killed inside mmap() may have shared its memory with another, so its entry in
    // `requested_` stays.
}

void Tracer::pass_on_continuation() {
    std::vector<pid_t> continued;
    std::ranges::copy_if(stopped_, std::back_inserter(continued), has_pending_continuation);
    for (const pid_t thread : continued) {
        stopped_.erase(thread);
        ::ptrace(PTRACE_CONT, thread, 0L, 0L);
    }
}

Bytes Tracer::shared_memory_of(const std::vector<pid_t>& processes) const {
    if (regions_.empty()) return unseen_regions_;
    std::set<std::uint64_t> mapped;
    for (const pid_t pid : processes) {
        if (auto inodes = shared_regions_of(pid)) mapped.merge(*inodes);
    }
    Bytes total = unseen_regions_;
    for (const std::uint64_t inode : mapped) total += regions_.contains(inode) ? regions_.at(inode) : 0;
    return total;
}

bool Tracer::take_new_shared_memory() {
    return std::exchange(has_new_region_, false);
}

}  // namespace grader::runner::helper
