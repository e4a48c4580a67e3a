#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <vector>

#include "base/temporary_folder.hpp"
#include "runner/sandbox/run.hpp"
#include "runner/sandbox/systemd_scope.hpp"

namespace grader::runner {

/// The cgroups that the grader was started in, or the one that systemd gives it. Everything of ours is made
/// beneath them, and removed again.
class CgroupHome {
public:
    /// Throws, with the reason, if this version's cgroups are not there or not ours to use.
    explicit CgroupHome(Limiting version);
    CgroupHome(const CgroupHome&) = delete;
    CgroupHome& operator=(const CgroupHome&) = delete;
    ~CgroupHome();

    /// Cgroups in which the helper, as `user` (0: as we are), can make those of its runs.
    std::vector<TemporaryFolder> make_for_helper(pid_t helper, uid_t user) const;

private:
    void enable_v2_controllers();

    Limiting version_;
    std::optional<SystemdScope> scope_;
    std::vector<std::filesystem::path> homes_;
    /// A v2 cgroup cannot both hold processes and limit its children, so the grader steps down into this one.
    std::optional<TemporaryFolder> own_leaf_;
};

}  // namespace grader::runner
