#include "runner/sandbox/helper/cgroup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

namespace grader::runner::helper {
namespace {

/// This is room for what the kernel charges to a cgroup besides the program's own memory, such as page
/// tables.
constexpr Bytes kernel_allowance = 16 * MiB;
constexpr Bytes max_leftover_charge = 4 * MiB;

std::uint64_t read_counter(const Fd& file, std::string_view key = "") {
    // Several counters are read for each run, so this makes a single system call. The files are short enough
    // for that.
    std::array<char, 512> text;
    const ssize_t size =
        checked(::pread(file.get(), text.data(), text.size(), 0), "cannot read a cgroup's counter");
    return number_after({text.data(), static_cast<std::size_t>(size)}, key);
}

void set_limit(const Fd& folder, const std::string& file, std::uint64_t value) {
    if (!try_write(folder.get(), file, std::to_string(value))) throw_errno("cannot set the cgroup's " + file);
}

}  // namespace

RunCgroup::RunCgroup(Limiting version, std::vector<Fd> parents)
    : is_v2_(version == Limiting::cgroup2), parents_(std::move(parents)) {}

RunCgroup::~RunCgroup() {
    remove();
}

void RunCgroup::prepare(const RunLimits& limits) {
    // Output and scratch files are in memory and are charged to their writer, so the cgroup needs room for
    // them. The program's own memory limit is enforced by watcher.cpp.
    const Bytes memory_limit = limits.memory + limits.output + limits.scratch + kernel_allowance;
    if (memory_limit != memory_limit_ || limits.tasks != task_limit_ ||
        read_counter(memory_usage_) > max_leftover_charge || read_counter(memory_events_, "oom_kill ") > 0) {
        remove();
        memory_limit_ = memory_limit;
        task_limit_ = limits.tasks;
        create();
    }
    cpu_at_start_ = total_cpu_time();
}

void RunCgroup::create() {
    name_ = "run-" + std::to_string(++made_);
    for (const Fd& parent : parents_) {
        checked(::mkdirat(parent.get(), name_.c_str(), 0755), "cannot make a cgroup");
        folders_.push_back(open_or_throw(parent.get(), name_, O_RDONLY | O_DIRECTORY));
        if (!is_v2_) task_lists_.push_back(open_or_throw(folders_.back().get(), "tasks", O_WRONLY));
    }
    const Fd& memory = folders_.at(0);
    const Fd& cpu = folders_.at(is_v2_ ? 0 : 1);
    set_limit(folders_.at(is_v2_ ? 0 : 2), "pids.max", task_limit_);
    set_limit(memory, is_v2_ ? "memory.max" : "memory.limit_in_bytes", memory_limit_);
    // The files for swap exist only where the kernel accounts for it.
    if (is_v2_) {
        try_write(memory.get(), "memory.swap.max", "0");
    } else {
        try_write(memory.get(), "memory.memsw.limit_in_bytes", std::to_string(memory_limit_));
        try_write(memory.get(), "memory.swappiness", "0");
        // The cgroup may have inherited oom_kill_disable, which makes processes wait for ever when the cgroup
        // is full.
        try_write(memory.get(), "memory.oom_control", "0");
    }
    cpu_usage_ = open_or_throw(cpu.get(), is_v2_ ? "cpu.stat" : "cpuacct.usage", O_RDONLY);
    memory_usage_ =
        open_or_throw(memory.get(), is_v2_ ? "memory.current" : "memory.usage_in_bytes", O_RDONLY);
    memory_events_ = open_or_throw(memory.get(), is_v2_ ? "memory.events" : "memory.oom_control", O_RDONLY);
}

void RunCgroup::remove() {
    folders_.clear();
    task_lists_.clear();
    // A cgroup that is still busy cannot be removed here. grader removes it later, together with its parent.
    if (made_ == 0) return;
    for (const Fd& parent : parents_) ::unlinkat(parent.get(), name_.c_str(), AT_REMOVEDIR);
}

int RunCgroup::folder_to_clone_into() const {
    return is_v2_ ? folders_.front().get() : -1;
}

void RunCgroup::join() const {
    for (const Fd& list : task_lists_) checked(::write(list.get(), "0", 1), "cannot join a cgroup");
}

Duration RunCgroup::total_cpu_time() const {
    return Duration(is_v2_ ? read_counter(cpu_usage_, "usage_usec ") : read_counter(cpu_usage_) / 1000);
}

Duration RunCgroup::cpu_time() const {
    return total_cpu_time() - cpu_at_start_;
}

Bytes RunCgroup::memory_in_use(Bytes of_interest) const {
    if (read_counter(memory_usage_) <= of_interest) return 0;
    const std::string statistics = try_read(folders_.front().get(), "memory.stat").value_or("");
    return number_after(statistics, is_v2_ ? "anon " : "rss ") + number_after(statistics, "shmem ");
}

bool RunCgroup::ran_out_of_memory() const {
    if (read_counter(memory_events_, "oom_kill ") == 0) return false;
    const std::string peak = try_read(folders_.front().get(), "memory.max_usage_in_bytes").value_or("");
    // The kernel also kills when the machine or an outer cgroup is full, and that is not the program's fault.
    return is_v2_ ? read_counter(memory_events_, "oom ") > 0
                  : number_after(peak, "") + kernel_allowance >= memory_limit_;
}

}  // namespace grader::runner::helper
