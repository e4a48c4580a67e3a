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
    /// Unset: the best that works. Isolation::none is used only when it is asked for.
    std::optional<Isolation> isolation{};
    std::optional<Limiting> limiting{};
    /// Lets tests stand in for an older kernel.
    int newest_landlock_abi = std::numeric_limits<int>::max();
};

/// A better kind of isolation or limiting that this machine does not offer.
struct MissingFeature {
    std::string name;
    std::string reason;
    std::string remedy;
};

/// The kind of sandbox in force, and what all sandboxes may see of this machine.
class Host {
public:
    /// Tries each kind with a real run. Throws if none works, with the reasons and the remedies.
    explicit Host(const HostOptions& options = {});
    ~Host();

    Isolation isolation() const { return setup_.isolation; }
    Limiting limiting() const { return setup_.limiting; }
    const std::vector<MissingFeature>& shortfalls() const { return missing_features_; }

    /// The hard limits of the user's shell that would hold a program back, as the commands that set them.
    static std::vector<std::string> inherited_limits();
    /// The one of those that may have made this run fail within its own limits, if there is any.
    static std::optional<std::string> inherited_limit_behind(const RunResult& result,
                                                             const RunLimits& limits);

    /// Lets later runs read a toolchain outside the system's folders.
    void expose(const std::filesystem::path& path);
    /// Keeps later runs from reading `path`, even if it lies in a folder that they may read.
    void hide(const std::filesystem::path& path);

    std::unique_ptr<HelperProcess> start_helper();
    /// False once expose() or hide() has changed what the helper's runs should see.
    bool is_current(const HelperProcess& helper) const;

private:
    bool try_isolation(Isolation isolation, std::optional<Limiting> wanted);
    /// Why a trial run with this limiting fails; nothing if it passes.
    std::optional<std::string> failure_with(Limiting limiting);
    void update_view();

    mutable std::mutex mutex_;
    protocol::Setup setup_;
    std::set<std::filesystem::path> exposed_;
    std::set<std::filesystem::path> hidden_;
    std::vector<MissingFeature> missing_features_;
    std::unique_ptr<CgroupHome> cgroups_;
    /// The helper that passed the trial, kept for the first sandbox.
    std::unique_ptr<HelperProcess> spare_;
};

}  // namespace grader::runner
