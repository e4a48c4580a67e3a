#include "base/file_stamp.hpp"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>

#include "base/fd.hpp"

namespace grader {
namespace {

constexpr std::int64_t ns_in_a_second = 1'000'000'000;

/// A file's stamp is trusted only this long after the file's last change. A file system's clock moves in
/// ticks of up to 10 ms, and another write within the same tick does not change the file's timestamps.
constexpr std::int64_t min_age_ns = ns_in_a_second;

/// Returns whether the file is on a known local file system. On a network or FUSE file system, timestamps
/// come from another clock or are made up.
bool keeps_own_times(int fd) {
    constexpr std::uint32_t zfs_magic = 0x2FC12FC1;
    constexpr std::array<std::uint32_t, 7> local = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                                    F2FS_SUPER_MAGIC, TMPFS_MAGIC,     OVERLAYFS_SUPER_MAGIC,
                                                    zfs_magic};
    struct statfs system{};
    return ::fstatfs(fd, &system) == 0 &&
           std::ranges::count(local, static_cast<std::uint32_t>(system.f_type)) > 0;
}

std::int64_t in_ns(const timespec& time) {
    // The arithmetic is unsigned because a modification time can be set to a value that overflows.
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * ns_in_a_second +
                                     static_cast<std::uint64_t>(time.tv_nsec));
}

}  // namespace

FileStamp FileStamp::of(int fd) {
    struct stat status{};
    checked(::fstat(fd, &status), "cannot measure a file");
    return {status.st_dev, status.st_ino, static_cast<Bytes>(status.st_size), in_ns(status.st_mtim),
            in_ns(status.st_ctim)};
}

std::optional<FileStamp> FileStamp::if_stable(int fd) {
    timespec now{};
    ::clock_gettime(CLOCK_REALTIME, &now);
    const FileStamp stamp = of(fd);
    // A ctime in whole seconds cannot be trusted to reveal a change of content. It comes from a file system
    // with a coarse clock, or from a container or disk image that gives all files one fixed timestamp.
    const bool is_precise = stamp.changed_ns % ns_in_a_second != 0;
    if (is_precise && stamp.changed_ns < in_ns(now) - min_age_ns && keeps_own_times(fd)) return stamp;
    return std::nullopt;
}

}  // namespace grader
