// This file declares the cache, which keeps files on disk. A blob is a file's bytes, and is keyed by the
// digest of its content. A record is a short result, and is keyed by a digest of the inputs that produced it.
//
// Entries are written atomically and checked when they are read. So several grader processes may share a
// cache, and a damaged entry is only a miss. If the cache cannot be written, grader warns and goes on more
// slowly.
#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/blob.hpp"
#include "runner/cache/evictor.hpp"

namespace grader::runner {

class Journal;

struct RecordKey {
    /// Records of one family share a file. They should be records that are written and read together.
    Digest family;
    Digest own;
};

class Cache {
public:
    struct Usage {
        std::size_t records = 0;
        std::size_t blobs = 0;
        Bytes size = 0;
    };

    /// Returns $GRADER_CACHE_DIR, or else a folder in $XDG_CACHE_HOME, or else a folder in ~/.cache.
    static std::filesystem::path default_folder();

    /// Returns $GRADER_CACHE_LIMIT_MIB in bytes, or else 4 GiB. Throws InputError.
    static Bytes default_limit();

    explicit Cache(const std::filesystem::path& folder, Bytes limit = default_limit());
    Bytes limit() const { return evictor_.limit(); }
    const std::filesystem::path& folder() const { return folder_; }

    /// Makes the cache's folder if it is missing, and warns once if that fails.
    bool is_writable();

    std::optional<std::string> find_record(const RecordKey& key) const;
    void store_record(const RecordKey& key, std::string_view record);

    /// Returns the blob's digest. A large file's digest is remembered for as long as the file's inode, size
    /// and timestamps stay the same.
    const Digest& digest_of(const Blob& blob);

    std::optional<Blob> find_blob(const Digest& digest);
    void store_blob(const Blob& blob);
    /// Returns the path of the blob's read-only file, which no grader process evicts while this process runs.
    /// Returns nothing if the file is absent or damaged.
    std::optional<std::filesystem::path> hold_blob(const Digest& digest);
    /// Stores the blob, and then acts like hold_blob().
    std::optional<std::filesystem::path> store_and_hold(const Blob& blob);

    /// Returns the folder of the ProblemStore that holds problems for remote judging. No grader process
    /// evicts that folder while this process runs.
    std::filesystem::path hold_problem_store();

    Usage usage() const;
    /// Removes the entries that no running grader process holds. Other files in the cache's folder stay.
    void clear() { evictor_.remove_all(); }

private:
    std::string entry_path(const char* kind, const Digest& digest) const;
    std::shared_ptr<Journal> journal_of(const Digest& family) const;
    void warn_once(const std::error_code& error);

    std::filesystem::path folder_;
    std::filesystem::path entries_;
    CacheEvictor evictor_;
    std::atomic<bool> warned_ = false;
    mutable std::mutex mutex_;
    mutable std::map<Digest, std::shared_ptr<Journal>> journals_;
};

}  // namespace grader::runner
