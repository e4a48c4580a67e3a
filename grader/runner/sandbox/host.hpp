// This file finds the best kind of sandbox that the machine offers, and keeps the list of paths that programs
// may read.
#pragma once

#include <filesystem>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runner/sandbox/protocol.hpp"
#include "runner/sandbox/run.hpp"

namespace grader::runner {

class CgroupHome;
class HelperProcess;

std::string to_string(Isolation isolation);
std::string to_string(Limiting limiting);

struct HostOptions {
    /// An unset option means the best kind that works. Isolation::none is used only when it is asked for.
    std::optional<Isolation> isolation{};
    std::optional<Limiting> limiting{};
    /// Tests lower this number to imitate an older kernel.
    int newest_landlock_abi = std::numeric_limits<int>::max();
};

/// A MissingFeature is a better kind of isolation or limiting that this machine does not offer.
struct MissingFeature {
    std::string name;
    std::string reason;
    std::string remedy;
};

/// A Host holds the kind of sandbox in force, and the paths of this machine that are visible in every
/// sandbox.
class Host {
public:
    /// Tries each kind of sandbox with a real run. Throws if none works, with the reasons and the remedies.
    explicit Host(const HostOptions& options = {});
    ~Host();

    Isolation isolation() const { return setup_.isolation; }
    Limiting limiting() const { return setup_.limiting; }
    const std::vector<MissingFeature>& missing_features() const { return missing_features_; }

    /// Returns the hard limits that grader inherited from the user's shell, as commands such as "ulimit -s
    /// 8192".
    static std::vector<std::string> inherited_limits();
    /// Returns the inherited limit, if any, that may have made this run fail although it kept to its own
    /// limits.
    static std::optional<std::string> inherited_limit_behind(const RunResult& result,
                                                             const RunLimits& limits);

    /// Lets later runs read a toolchain outside the system's folders.
    void expose(const std::filesystem::path& path);
    /// Keeps later runs from reading `path`, even if it is in a folder that they may read.
    void hide(const std::filesystem::path& path);

    std::unique_ptr<HelperProcess> start_helper();
    /// Returns false if expose() or hide() has changed the visible paths since the helper started.
    bool is_current(const HelperProcess& helper) const;

private:
    bool try_isolation(Isolation isolation, std::optional<Limiting> wanted);
    /// Returns why a trial run with this limiting fails, or nothing if it passes.
    std::optional<std::string> failure_with(Limiting limiting);
    void update_view();

    mutable std::mutex mutex_;
    protocol::Setup setup_;
    std::set<std::filesystem::path> exposed_;
    std::set<std::filesystem::path> hidden_;
    std::vector<MissingFeature> missing_features_;
    std::unique_ptr<CgroupHome> cgroups_;
    /// The helper that passed the trial run is kept for the first sandbox.
    std::unique_ptr<HelperProcess> spare_;
};

}  // namespace grader::runner
