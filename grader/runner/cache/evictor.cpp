#include "runner/cache/evictor.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"

namespace grader::runner {
namespace {

/// One byte of the tally stands for this many bytes in the cache.
constexpr Bytes tally_unit = 64 * KiB;
constexpr Bytes disk_block = 4 * KiB;

Bytes units_for(Bytes size, Bytes unit) {
    return (size + unit - 1) / unit;
}

/// Locks the byte of the tally that stands for `name`. Returns false only if another lock is in the way.
bool set_lock(const Fd& tally, std::string_view name, short type) {
    struct flock byte{};
    byte.l_type = type;
    byte.l_start = std::stoll(Digest::of(name).hex().substr(0, 15), nullptr, 16);
    byte.l_len = 1;
    return ::fcntl(tally.get(), F_OFD_SETLK, &byte) == 0 || errno != EAGAIN;
}

struct CacheEntry {
    std::string kind;
    std::string name;
    Bytes size = 0;
    std::pair<time_t, long> last_used{};
};

void measure_entry(int folder, const std::string& name, CacheEntry& entry) {
    struct stat status{};
    if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return;
    entry.size += units_for(static_cast<Bytes>(status.st_size), disk_block) * disk_block;
    if (!S_ISDIR(status.st_mode)) {
        // The kernel updates the access time at the first read, and then once a day. Touching the file
        // instead would change its FileStamp, so that it would have to be hashed again.
        for (const timespec& time : {status.st_atim, status.st_mtim})
            entry.last_used = std::max(entry.last_used, std::pair(time.tv_sec, time.tv_nsec));
    } else if (const Fd inner = try_open(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW)) {
        for (const std::string& child : list_folder(inner.get())) measure_entry(inner.get(), child, entry);
    }
}

std::vector<CacheEntry> entries_by_age(const fs::path& cache) {
    std::vector<CacheEntry> entries;
    for (const fs::path& kind : entries_of(cache)) {
        const Fd folder = try_open(AT_FDCWD, kind, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
        if (!folder) continue;
        for (const std::string& name : list_folder(folder.get()))
            measure_entry(folder.get(), name, entries.emplace_back(CacheEntry{kind.filename(), name}));
    }
    std::ranges::sort(entries, {}, &CacheEntry::last_used);
    return entries;
}

}  // namespace

CacheEvictor::~CacheEvictor() {
    holds_ = Fd();
    if (std::exchange(tolerated_, 0) > limit_ || measures_at_end_) {
        shrink_if_above(limit_);
    } else if (not_in_tally_ > 0) {
        add_to_tally();
    }
}

Fd CacheEvictor::open_tally(int flags) const {
    return try_open(AT_FDCWD, folder_ / ".tally", flags | O_CREAT, 0600);
}

bool CacheEvictor::hold(std::string_view name) {
    const std::lock_guard lock(mutex_);
    // Someone may have deleted the cache since the tally was opened.
    if (struct stat status{}; ::fstat(holds_.get(), &status) != 0 || status.st_nlink == 0)
        holds_ = open_tally(O_RDONLY);
    return set_lock(holds_, name, F_RDLCK);
}

void CacheEvictor::note_added(Bytes size) {
    const std::lock_guard lock(mutex_);
    not_in_tally_ += units_for(size, disk_block) * disk_block;
    if (not_in_tally_ >= tally_unit) add_to_tally();
}

void CacheEvictor::add_to_tally() {
    const Fd tally = open_tally(O_WRONLY | O_APPEND);
    const std::string marks(units_for(std::exchange(not_in_tally_, 0), tally_unit), '\0');
    const bool is_new = ::lseek(tally.get(), 0, SEEK_END) == 0;
    if (::write(tally.get(), marks.data(), marks.size()) < 0) return;
    const Bytes counted = static_cast<Bytes>(::lseek(tally.get(), 0, SEEK_END)) * tally_unit;
    if (is_new || counted > std::max(limit_, tolerated_))
        tolerated_ = shrink_if_above(limit_ - limit_ / 8) + limit_ / 8;
}

Bytes CacheEvictor::shrink_if_above(Bytes size) {
    Bytes total = 0;
    try {
        const std::vector<CacheEntry> entries = entries_by_age(folder_);
        for (const CacheEntry& entry : entries) total += entry.size;
        const Fd tally = open_tally(O_WRONLY);
        for (const CacheEntry& entry : entries) {
            if (total <= size && size > 0) break;
            if (set_lock(tally, entry.kind, F_WRLCK) && set_lock(tally, entry.name, F_WRLCK)) {
                remove_tree(AT_FDCWD, folder_ / entry.kind / entry.name);
                total -= entry.size;
            }
            for (const std::string& name : {entry.kind, entry.name}) set_lock(tally, name, F_UNLCK);
        }
        checked(::ftruncate(tally.get(), static_cast<off_t>(units_for(total, tally_unit))),
                "cannot note its size");
    } catch (const std::exception& error) {
        log::detail(std::string("cannot make room in the cache: ") + error.what());
    }
    return total;
}

}  // namespace grader::runner
