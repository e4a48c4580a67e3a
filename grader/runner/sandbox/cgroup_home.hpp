#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <vector>

#include "base/temporary_folder.hpp"
#include "runner/sandbox/run.hpp"
#include "runner/sandbox/systemd_scope.hpp"

namespace grader::runner {

/// A CgroupHome stands for the cgroups that grader was started in, or for a new one from systemd. grader
/// makes all of its own cgroups beneath them, and removes those again.
class CgroupHome {
public:
    /// Throws, with the reason, if cgroups of this version are not mounted or grader may not use them.
    explicit CgroupHome(Limiting version);
    CgroupHome(const CgroupHome&) = delete;
    CgroupHome& operator=(const CgroupHome&) = delete;
    ~CgroupHome();

    /// Makes the cgroups beneath which a helper makes the cgroups of its runs. They belong to `user`, or to
    /// grader's own user if that is 0.
    std::vector<TemporaryFolder> make_for_helper(pid_t helper, uid_t user) const;

private:
    void enable_v2_controllers();

    Limiting version_;
    std::optional<SystemdScope> scope_;
    std::vector<std::filesystem::path> homes_;
    /// A v2 cgroup cannot both hold processes and limit its children, so grader moves itself into this child.
    std::optional<TemporaryFolder> own_leaf_;
};

}  // namespace grader::runner
