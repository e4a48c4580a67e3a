#include "runner/sandbox/cgroup_home.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <set>
#include <thread>

#include "base/cgroup.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::runner {
namespace {

/// Returns grader's own cgroup for a v1 controller, or its v2 cgroup if `controller` is empty.
fs::path writable_cgroup(const std::string& controller) {
    const std::optional<fs::path> folder = own_cgroup_folder(controller);
    if (!folder)
        throw std::runtime_error(controller.empty() ? "it is not mounted"
                                                    : "it has no " + controller + " controller");
    if (::access(folder->c_str(), W_OK) != 0) throw_errno("cannot write to " + folder->string());
    return *folder;
}

bool holds_only_us(const fs::path& cgroup) {
    return trim(read_file(cgroup / "cgroup.procs")) == std::to_string(::getpid());
}

bool lists_our_controllers(const fs::path& file) {
    const std::vector<std::string> controllers = split_words(read_file(file));
    return std::ranges::count(controllers, "memory") > 0 && std::ranges::count(controllers, "pids") > 0;
}

void write_control(const fs::path& file, std::string_view value) {
    if (!try_write(AT_FDCWD, file, value)) throw_errno("cannot write to " + file.string());
}

/// Removes a cgroup and its children. A process that is still in a run's cgroup is left over from a helper
/// that was killed, and is killed too.
void remove_cgroup(int parent, const std::string& name) {
    const Fd folder = try_open(parent, name, O_RDONLY | O_DIRECTORY);
    if (!folder) return;
    for (const std::string& entry : list_folder(folder.get())) remove_cgroup(folder.get(), entry);
    for (int tries_left = 200; ::unlinkat(parent, name.c_str(), AT_REMOVEDIR) != 0; --tries_left) {
        if (errno == ENOENT) return;
        if (errno != EBUSY || tries_left == 0) throw_errno("cannot remove the cgroup " + name);
        if (name.starts_with("run-")) {
            for (const std::string& pid : split_words(try_read(folder.get(), "cgroup.procs").value_or(""))) {
                if (pid != "0") ::kill(std::stoi(pid), SIGKILL);
            }
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

}  // namespace

CgroupHome::CgroupHome(Limiting version) : version_(version) {
    if (version == Limiting::cgroup2) {
        const fs::path own = own_cgroup_folder("").value_or("");
        if (SystemdScope::may_leave(own) && lists_our_controllers(own / "cgroup.controllers") &&
            (::access(own.c_str(), W_OK) != 0 || !holds_only_us(own)))
            scope_.emplace();
        homes_ = {writable_cgroup("")};
        enable_v2_controllers();
    } else {
        homes_ = {writable_cgroup("memory"), writable_cgroup("cpuacct"), writable_cgroup("pids")};
        if (std::set(homes_.begin(), homes_.end()).size() < homes_.size()) {
            throw std::runtime_error("its memory, cpuacct and pids controllers share a hierarchy");
        }
    }
}

void CgroupHome::enable_v2_controllers() {
    const fs::path& home = homes_.front();
    if (!lists_our_controllers(home / "cgroup.controllers")) {
        throw std::runtime_error("the memory and pids controllers are not enabled for " + home.string());
    }
    if (lists_our_controllers(home / "cgroup.subtree_control")) return;
    if (!holds_only_us(home)) {
        throw std::runtime_error("other processes share " + home.string());
    }
    write_control(own_leaf_.emplace(home, remove_cgroup).path() / "cgroup.procs", "0");
    try {
        write_control(home / "cgroup.subtree_control", "+memory +pids");
    } catch (...) {
        try_write(AT_FDCWD, home / "cgroup.procs", "0");
        throw;
    }
}

CgroupHome::~CgroupHome() {
    if (!own_leaf_) return;
    try_write(AT_FDCWD, homes_.front() / "cgroup.subtree_control", "-memory -pids");
    try_write(AT_FDCWD, homes_.front() / "cgroup.procs", "0");
}

std::vector<TemporaryFolder> CgroupHome::make_for_helper(pid_t helper, uid_t user) const {
    std::vector<TemporaryFolder> made;
    for (const fs::path& home : homes_) {
        const int folder = made.emplace_back(home, remove_cgroup).fd();
        if (user == 0) continue;
        checked(::fchown(folder, user, user), "cannot hand over a cgroup");
        checked(::fchownat(folder, "cgroup.procs", user, user, 0), "cannot hand over a cgroup");
    }
    if (version_ == Limiting::cgroup2) {
        // A process can start a child in another cgroup only if it may write to the two cgroups' common
        // ancestor. So the helper is moved beneath the cgroup that it owns.
        const fs::path& folder = made.front().path();
        fs::create_directory(folder / "helper");
        write_control(folder / "helper" / "cgroup.procs", std::to_string(helper));
        write_control(folder / "cgroup.subtree_control", "+memory +pids");
    }
    return made;
}

}  // namespace grader::runner
