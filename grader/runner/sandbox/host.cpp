#include "runner/sandbox/host.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>

#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/log.hpp"
#include "runner/sandbox/cgroup_home.hpp"
#include "runner/sandbox/helper_process.hpp"

namespace grader::runner {
namespace {

constexpr std::array system_paths = {
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};

/// Containers and administrators keep projects in these folders, and no toolchain needs them.
constexpr std::array source_folders = {"/usr/src", "/usr/local/src"};

/// System accounts have these folders as their home, and hiding one of them would break every program.
bool is_system_folder(const fs::path& path) {
    return path == "/usr" || path == "/usr/bin" || path == "/usr/sbin" || path == "/usr/lib";
}

std::string remedy_for(Isolation isolation) {
    if (isolation == Isolation::namespaces) {
        return "allow unprivileged user namespaces; on Ubuntu, with the AppArmor profile in the manual's "
               "install.md";
    }
    return "use Linux 5.15 or later with \"landlock\" in the kernel's lsm= list, a kernel.yama.ptrace_scope "
           "below 2, and a $TMPDIR that allows programs";
}

std::string remedy_for(Limiting limiting) {
    if (limiting == Limiting::cgroup2) {
        return "on a machine with cgroup v2 and systemd, start grader from a login session, or in a service "
               "with Delegate=yes";
    }
    return "on a machine with cgroup v1, run grader as root";
}

struct HardLimit {
    /// This is the option of `ulimit` that sets the limit.
    char flag;
    rlim_t value;

    std::string command() const {
        return fmt::format("ulimit -{} {}", flag, value / (flag == 't' ? 1 : KiB));
    }
};

std::vector<HardLimit> hard_limits() {
    std::vector<HardLimit> limits;
    for (const auto& [resource, flag] : {std::pair{RLIMIT_STACK, 's'},
                                         {RLIMIT_AS, 'v'},
                                         {RLIMIT_DATA, 'd'},
                                         {RLIMIT_FSIZE, 'f'},
                                         {RLIMIT_CPU, 't'}}) {
        rlimit limit{};
        if (::getrlimit(resource, &limit) == 0 && limit.rlim_max != RLIM_INFINITY)
            limits.push_back({flag, limit.rlim_max});
    }
    return limits;
}

std::string cannot_start(const std::vector<MissingFeature>& features) {
    std::string message = "the sandbox cannot start";
    for (const MissingFeature& missing : features)
        message += fmt::format("\n  {}: {}\n    to get it: {}", missing.name, missing.reason, missing.remedy);
    return message;
}

}  // namespace

std::string to_string(Isolation isolation) {
    return std::array{"namespaces", "landlock", "none"}.at(static_cast<std::size_t>(isolation));
}

std::string to_string(Limiting limiting) {
    return std::array{"cgroup2", "cgroup1", "watch"}.at(static_cast<std::size_t>(limiting));
}

Host::Host(const HostOptions& options) : exposed_(system_paths.begin(), system_paths.end()) {
    setup_.newest_landlock_abi = options.newest_landlock_abi;
    // This call throws if the helper is not installed, which must not be reported as a limit of the kernel.
    sandbox_helper_program();
    for (const char* folder : source_folders) hide(folder);
    // The installed example problems have their solutions with them, and someone may be judged on a copy of
    // such a problem.
    hide(installed_data_folder());
    if (const auto home = environment_variable("HOME")) hide(*home);
    update_view();

    using enum Isolation;
    for (const Isolation isolation :
         options.isolation ? std::vector{*options.isolation} : std::vector{namespaces, landlock}) {
        if (try_isolation(isolation, options.limiting)) return;
    }
    throw std::runtime_error(cannot_start(missing_features_) +
                             "\nFor programs that you trust, --sandbox none runs them without isolation.");
}

Host::~Host() = default;

bool Host::try_isolation(Isolation isolation, std::optional<Limiting> wanted) {
    using enum Limiting;
    setup_.isolation = isolation;
    std::vector<MissingFeature> missed;
    for (const Limiting limiting : wanted ? std::vector{*wanted} : std::vector{cgroup2, cgroup1, watch}) {
        const std::optional<std::string> failure = failure_with(limiting);
        if (!failure) break;
        missed.push_back({to_string(limiting), *failure, remedy_for(limiting)});
    }
    const bool works = spare_ != nullptr;
    // Limiting::watch needs nothing of the machine, so if that fails too, the isolation is to blame.
    if (!works) {
        const std::optional<std::string> failure = failure_with(watch);
        if (!failure)
            throw std::runtime_error(cannot_start(missed) +
                                     "\nLeave out --limits to use the best that works.");
        missed = {{to_string(isolation), *failure, remedy_for(isolation)}};
    }
    missing_features_.insert(missing_features_.end(), missed.begin(), missed.end());
    return works;
}

std::optional<std::string> Host::failure_with(Limiting limiting) {
    try {
        setup_.limiting = limiting;
        cgroups_ = limiting == Limiting::watch ? nullptr : std::make_unique<CgroupHome>(limiting);
        auto helper = std::make_unique<HelperProcess>(setup_, cgroups_.get());
        if (!helper->run({}, {}).result.exited_with(0)) throw std::runtime_error("a trial run failed");
        spare_ = std::move(helper);
        return std::nullopt;
    } catch (const std::exception& error) {
        log::detail(fmt::format("cannot use {} with {}: {}", to_string(isolation()), to_string(limiting),
                                error.what()));
        cgroups_.reset();
        return error.what();
    }
}

std::vector<std::string> Host::inherited_limits() {
    std::vector<std::string> commands;
    for (const HardLimit& limit : hard_limits()) commands.push_back(limit.command());
    return commands;
}

std::optional<std::string> Host::inherited_limit_behind(const RunResult& result, const RunLimits& limits) {
    if (result.exited_with(0)) return std::nullopt;
    const bool has_crashed = result.ending == Ending::signalled;
    for (const HardLimit& limit : hard_limits()) {
        bool fits = false;
        switch (limit.flag) {
            case 's': fits = has_crashed && limit.value < limits.stack; break;
            case 't': fits = has_crashed && std::chrono::seconds(limit.value) < limits.cpu; break;
            case 'f': fits = result.ending == Ending::output_limit && limit.value <= limits.output; break;
            default: fits = result.ended_by_itself() && limit.value < limits.memory;
        }
        if (fits) return limit.command();
    }
    return std::nullopt;
}

void Host::expose(const fs::path& path) {
    const std::lock_guard lock(mutex_);
    if (exposed_.insert(path).second) update_view();
}

void Host::hide(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    const std::lock_guard lock(mutex_);
    if (!error && !is_system_folder(real) && hidden_.insert(real).second) update_view();
}

/// A change to the view, the list of visible paths, restarts every helper. So the view leaves out each path
/// that changes nothing, such as an exposed path inside an exposed folder.
void Host::update_view() {
    std::set<fs::path> all = exposed_;
    all.insert(hidden_.begin(), hidden_.end());
    setup_.view = {};
    // In this order a folder comes before its contents, so the stack holds the rules above the current path.
    std::vector<std::pair<fs::path, bool>> above;
    for (const fs::path& path : all) {
        while (!above.empty() && !is_within(path, above.back().first)) above.pop_back();
        const bool visible = !hidden_.contains(path);
        if (visible == (!above.empty() && above.back().second)) continue;
        above.emplace_back(path, visible);
        (visible ? setup_.view.exposed : setup_.view.hidden).push_back(path);
    }
}

std::unique_ptr<HelperProcess> Host::start_helper() {
    std::unique_lock lock(mutex_);
    std::unique_ptr<HelperProcess> spare = std::move(spare_);
    const protocol::Setup setup = setup_;
    lock.unlock();
    if (spare && !spare->has_ended() && spare->view() == setup.view) return spare;
    return std::make_unique<HelperProcess>(setup, cgroups_.get());
}

bool Host::is_current(const HelperProcess& helper) const {
    const std::lock_guard lock(mutex_);
    return helper.view() == setup_.view;
}

}  // namespace grader::runner
