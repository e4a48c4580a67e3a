#include "runner/sandbox/helper/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

namespace grader::runner::helper {
namespace {

// These definitions are missing from the headers of the oldest supported distribution. See landlock(7).
constexpr std::uint64_t access_truncate = 1ULL << 14;
constexpr std::uint64_t access_ioctl_device = 1ULL << 15;
constexpr std::uint64_t scope_abstract_sockets_and_signals = 0b11;

struct RulesetAttributes {
    std::uint64_t handled_files = 0;
    std::uint64_t handled_network = 0;
    std::uint64_t scoped = 0;
};

constexpr std::uint64_t access_first_abi = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
constexpr std::uint64_t access_read = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;

void add_rule(int ruleset, int path, std::uint64_t access) {
    const landlock_path_beneath_attr rule{access, path};
    checked(::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
            "cannot add a Landlock rule");
}

}  // namespace

Landlock::Landlock(const protocol::VisiblePaths& view, int newest_abi) {
    const long offered = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    abi_ = std::min(static_cast<int>(checked(offered, "this kernel offers no Landlock")), newest_abi);
    handled_ = access_first_abi;
    if (abi_ >= 2) handled_ |= LANDLOCK_ACCESS_FS_REFER;
    if (abi_ >= 3) handled_ |= access_truncate;
    if (abi_ >= 5) handled_ |= access_ioctl_device;

    for (const std::string& path : view.exposed) allow_reading_except(path, view.hidden);
}

void Landlock::allow_reading(const std::string& path) {
    Fd opened = try_open(AT_FDCWD, path, O_PATH | O_NOFOLLOW);
    struct stat status{};
    // A symlink needs no rule, because Landlock checks the file that the symlink leads to.
    if (!opened || ::fstat(opened.get(), &status) != 0 || S_ISLNK(status.st_mode)) return;
    readable_.push_back(std::move(opened));
}

/// Landlock has no rule that denies, so a folder with a hidden part is allowed entry by entry.
void Landlock::allow_reading_except(const std::string& path, const std::vector<std::string>& hidden) {
    if (std::ranges::find(hidden, path) != hidden.end()) return;
    const auto is_inside = [&](const std::string& other) { return other.starts_with(path + "/"); };
    if (std::ranges::none_of(hidden, is_inside)) return allow_reading(path);
    const Fd folder = try_open(AT_FDCWD, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (!folder) return;
    for (const std::string& name : list_folder(folder.get())) allow_reading_except(path + "/" + name, hidden);
}

Fd Landlock::ruleset(const std::string& scratch, std::span<const int> fifos) const {
    // An older kernel accepts the longer structure as long as the fields that it lacks are zero.
    const RulesetAttributes attributes{handled_, 0,
                                       guards_signals() ? scope_abstract_sockets_and_signals : 0};
    const long made = ::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
    Fd ruleset(static_cast<int>(checked(made, "cannot make a Landlock ruleset")));
    for (const Fd& path : readable_) add_rule(ruleset.get(), path.get(), access_read);
    add_rule(ruleset.get(), open_or_throw(AT_FDCWD, scratch, O_PATH).get(),
             access_read | LANDLOCK_ACCESS_FS_WRITE_FILE);
    for (const int fifo : fifos)
        add_rule(ruleset.get(), fifo, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
    return ruleset;
}

void Landlock::restrict_self(int ruleset) {
    checked(::syscall(SYS_landlock_restrict_self, ruleset, 0), "cannot apply Landlock");
}

}  // namespace grader::runner::helper
