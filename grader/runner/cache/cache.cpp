#include "runner/cache/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "base/base.hpp"
#include "base/checked_value.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/typed_number.hpp"
#include "runner/cache/journal.hpp"

namespace grader::runner {
namespace {

/// Rename this folder when the layout or meaning of entries changes, so that different versions of grader can
/// share a cache.
constexpr const char* entries_folder = "entries-1";
constexpr const char* problem_store_name = "shelf";

/// A FileStamp holds a device number, which is valid only on one machine and until it reboots. So the boot id
/// is part of the key of each remembered stamp.
const std::string& boot_id() {
    static const std::string id = try_read(AT_FDCWD, "/proc/sys/kernel/random/boot_id").value_or("");
    return id;
}

}  // namespace

fs::path Cache::default_folder() {
    if (const auto chosen = environment_variable("GRADER_CACHE_DIR")) return *chosen;
    if (const auto usual = xdg_folder("XDG_CACHE_HOME", ".cache")) return *usual;
    throw InputError("", "there is no place for the cache, as $HOME is not set", "set $GRADER_CACHE_DIR");
}

Bytes Cache::default_limit() {
    constexpr const char* variable = "GRADER_CACHE_LIMIT_MIB";
    const std::optional<std::string> given = environment_variable(variable);
    return given ? read_number(variable, *given, Bytes{1}, 1024 * max_size_limit / MiB) * MiB : 4 * GiB;
}

Cache::Cache(const fs::path& folder, Bytes limit)
    : folder_(fs::absolute(folder)), entries_(folder_ / entries_folder), evictor_(entries_, limit) {}

std::string Cache::entry_path(const char* kind, const Digest& digest) const {
    return entries_.native() + "/" + kind + "/" + digest.hex();
}

bool Cache::is_writable() {
    if (::access(entries_.c_str(), W_OK) == 0) return true;
    std::error_code error;
    fs::create_directories(folder_, error);
    // The cache holds the answers of secret tests, so other users must not see into it.
    if (!error && (::mkdir(entries_.c_str(), 0700) == 0 || errno == EEXIST) &&
        ::access(entries_.c_str(), W_OK) == 0)
        return true;
    warn_once(error ? error : std::error_code(errno, std::generic_category()));
    return false;
}

void Cache::warn_once(const std::error_code& error) {
    if (warned_.exchange(true)) return;
    log::warning("cannot write to the cache in " + folder_.string() + ": " + error.message() +
                 "; going on without it, which is slower. Make room, or set $GRADER_CACHE_DIR");
}

std::shared_ptr<Journal> Cache::journal_of(const Digest& family) const {
    constexpr std::size_t max_indexes_kept = 256;
    const std::lock_guard lock(mutex_);
    if (journals_.size() >= max_indexes_kept && !journals_.contains(family)) journals_.clear();
    std::shared_ptr<Journal>& journal = journals_[family];
    if (!journal) journal = std::make_shared<Journal>(entry_path("records", family));
    return journal;
}

std::optional<std::string> Cache::find_record(const RecordKey& key) const {
    return journal_of(key.family)->find(key.own);
}

void Cache::store_record(const RecordKey& key, std::string_view record) {
    try {
        if (!is_writable()) return;
        Journal::add(entry_path("records", key.family), key.own, record);
        evictor_.note_added(Journal::overhead + record.size());
    } catch (const std::system_error& error) {
        warn_once(error.code());
    }
}

const Digest& Cache::digest_of(const Blob& blob) {
    if (!blob.stamp() || boot_id().empty()) return blob.digest();
    const FileStamp& stamp = checked_value(blob.stamp());
    // Files that were written in the same hour are mostly used together, so their records share a family.
    constexpr std::int64_t ns_in_an_hour = 3'600'000'000'000;
    const RecordKey key{Digest::of_parts(boot_id(), stamp.device, stamp.changed_ns / ns_in_an_hour),
                        Digest::of_parts(stamp)};
    if (const std::optional<Digest> known = Digest::from_hex(find_record(key).value_or(""))) {
        blob.set_known_digest(*known);
    } else {
        store_record(key, blob.digest().hex());
    }
    return blob.digest();
}

std::optional<Blob> Cache::find_blob(const Digest& digest) {
    const fs::path path = entry_path("blobs", digest);
    try {
        Blob blob = Blob::refer_to(path);
        if (digest_of(blob) == digest) return blob;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
    // The damaged file must go, or store_blob() would assume that the blob is already stored.
    ::unlink(path.c_str());
    return std::nullopt;
}

void Cache::store_blob(const Blob& blob) {
    const fs::path path = entry_path("blobs", blob.digest());
    if (std::error_code error; fs::file_size(path, error) == blob.size() || !is_writable()) return;
    try {
        write_file_atomically(path, blob.view(), 0444);
    } catch (const std::system_error& error) {
        return warn_once(error.code());
    }
    // Whatever the umask, the sandbox's user must be able to read a blob that a run gets as a LentFile.
    ::chmod(path.c_str(), 0444);
    evictor_.note_added(blob.size());
}

std::optional<fs::path> Cache::hold_blob(const Digest& digest) {
    fs::path path = entry_path("blobs", digest);
    if (::access(path.c_str(), F_OK) != 0 || !evictor_.hold(digest.hex()) || !find_blob(digest))
        return std::nullopt;
    return path;
}

std::optional<fs::path> Cache::store_and_hold(const Blob& blob) {
    if (std::optional<fs::path> present = hold_blob(blob.digest())) return present;
    // The blob is held first, because storing it may evict entries to make room.
    evictor_.hold(blob.digest().hex());
    store_blob(blob);
    return hold_blob(blob.digest());
}

fs::path Cache::hold_problem_store() {
    while (!evictor_.hold(problem_store_name)) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    evictor_.measure_at_end();
    return entries_ / problem_store_name;
}

Cache::Usage Cache::usage() const {
    Usage usage;
    for (const auto& [kind, count] : {std::pair{"records", &usage.records},
                                      {"blobs", &usage.blobs},
                                      {problem_store_name, &usage.blobs}}) {
        for (const fs::path& entry : entries_of(entries_ / kind)) {
            std::error_code error;
            const Bytes size = fs::file_size(entry, error);
            if (error) continue;
            *count += count == &usage.records ? Journal(entry).count() : 1;
            usage.size += size;
        }
    }
    return usage;
}

}  // namespace grader::runner
