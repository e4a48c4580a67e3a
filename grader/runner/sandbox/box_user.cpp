#include "runner/sandbox/box_user.hpp"

#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <sstream>

#include "base/digest.hpp"
#include "base/files.hpp"

namespace grader::runner {
namespace {

struct IdRange {
    std::uint64_t first;
    std::uint64_t count;
};

/// Distributions give these ids to no account. The second range fits within a container's 65,536 ids.
constexpr std::array<IdRange, 2> unused_ids{{{0x7000'0000, 0x0800'0000}, {61'184, 4'336}}};

bool may_change_ids() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> held{};
    constexpr std::uint32_t needed = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_CHOWN;
    return ::syscall(SYS_capget, &header, held.data()) == 0 && (held[0].effective & needed) == needed;
}

bool is_mapped(const IdRange& range, const fs::path& map_file) {
    // A kernel without user namespaces has no map file, and every id is usable there.
    if (!fs::exists(map_file)) return true;
    std::istringstream map(read_file(map_file));
    for (std::uint64_t first = 0, outside = 0, count = 0; map >> first >> outside >> count;) {
        if (first <= range.first && range.first + range.count <= first + count) return true;
    }
    return false;
}

}  // namespace

uid_t choose_box_user() {
    static std::atomic<std::uint64_t> next = random_number();
    if (::geteuid() != 0 || !may_change_ids()) return 0;
    for (const IdRange& range : unused_ids) {
        if (is_mapped(range, "/proc/self/uid_map") && is_mapped(range, "/proc/self/gid_map")) {
            return static_cast<uid_t>(range.first + next++ % range.count);
        }
    }
    return 0;
}

}  // namespace grader::runner
