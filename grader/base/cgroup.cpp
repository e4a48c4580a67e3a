#include "base/cgroup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

std::string read_kernel_file(const fs::path& path) {
    return try_read(AT_FDCWD, path).value_or("");
}

bool lists_controller(const std::string& list, const std::string& controller) {
    return std::ranges::count(split(list, ','), controller) > 0;
}

std::optional<std::string> own_cgroup(const std::string& controller) {
    for (const std::string& line : split(read_kernel_file("/proc/self/cgroup"), '\n')) {
        const std::vector<std::string> fields = split(line, ':');
        if (fields.size() >= 3 && lists_controller(fields[1], controller))
            return join(std::span(fields).subspan(2), ":");
    }
    return std::nullopt;
}

/// Returns the smallest limit of `cgroup` and its ancestors. The callback `read` returns one cgroup's limit,
/// or 0 for no limit.
template <class Read>
std::optional<std::uint64_t> smallest_quota(fs::path cgroup, Read read) {
    std::optional<std::uint64_t> smallest;
    for (; ::access((cgroup / "cgroup.procs").c_str(), F_OK) == 0; cgroup = cgroup.parent_path()) {
        if (const std::uint64_t quota = read(cgroup)) smallest = std::min(smallest.value_or(quota), quota);
    }
    return smallest;
}

}  // namespace

std::optional<fs::path> own_cgroup_folder(const std::string& controller) {
    const std::optional<std::string> own = own_cgroup(controller);
    if (!own || contains(*own, "/..")) return std::nullopt;
    for (const std::string& line : split(read_kernel_file("/proc/self/mountinfo"), '\n')) {
        // See proc(5): the root and the mount point come early; the type and its options come last.
        const std::vector<std::string> fields = split_words(line);
        if (fields.size() < 10) continue;
        const std::string& type = fields[fields.size() - 3];
        const bool fits = controller.empty()
                              ? type == "cgroup2"
                              : type == "cgroup" && lists_controller(fields.back(), controller);
        if (!fits || !is_within(*own, fields[3])) continue;
        const fs::path inner = fs::path(*own).lexically_relative(fields[3]);
        return inner == "." ? fs::path(fields[4]) : fields[4] / inner;
    }
    return std::nullopt;
}

std::optional<unsigned> cpu_quota_of(const fs::path& cgroup) {
    const auto processors = smallest_quota(cgroup, [](const fs::path& folder) -> std::uint64_t {
        // Version 2 has the quota and its period in one file, and version 1 in two files. The quota is "max"
        // or "-1" where there is no limit.
        const std::vector<std::string> words =
            split_words(read_kernel_file(folder / "cpu.max") + read_kernel_file(folder / "cpu.cfs_quota_us") +
                        read_kernel_file(folder / "cpu.cfs_period_us"));
        if (words.size() != 2) return 0;
        const std::uint64_t quota = number_after(words[0], "");
        const std::uint64_t period = number_after(words[1], "");
        return quota == 0 || period == 0 ? 0 : std::max<std::uint64_t>(quota / period, 1);
    });
    return processors ? std::optional(static_cast<unsigned>(*processors)) : std::nullopt;
}

std::optional<Bytes> memory_quota_of(const fs::path& cgroup) {
    return smallest_quota(cgroup, [](const fs::path& folder) {
        if (const std::optional<std::string> limit = try_read(AT_FDCWD, folder / "memory.max"))
            return number_after(*limit, "");
        // In cgroup v1, this value includes the limits of ancestors that are not visible inside a container.
        return number_after(read_kernel_file(folder / "memory.stat"), "hierarchical_memory_limit ");
    });
}

Bytes machine_memory() {
    return static_cast<Bytes>(::sysconf(_SC_PHYS_PAGES)) * static_cast<Bytes>(::sysconf(_SC_PAGESIZE));
}

Bytes memory_capacity() {
    static const Bytes capacity = [] {
        const Bytes machine = machine_memory();
        std::optional<fs::path> cgroup = own_cgroup_folder("memory");
        if (!cgroup) cgroup = own_cgroup_folder("");
        return std::min(machine, cgroup ? memory_quota_of(*cgroup).value_or(machine) : machine);
    }();
    return capacity;
}

Bytes default_memory_limit() {
    // grader itself, the language's runtime and the program's files need memory on top of the program's
    // limit.
    constexpr Bytes reserve = 256 * MiB;
    constexpr Bytes step = 64 * MiB;
    const Bytes room = memory_capacity() - std::min(memory_capacity(), reserve);
    return std::clamp<Bytes>(room / step * step, step, 2048 * MiB);
}

}  // namespace grader
