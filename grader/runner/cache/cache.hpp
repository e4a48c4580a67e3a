// The cache holds files on disk that are found by a digest. Blobs are found by the digest of their content,
// and records by the digest of the question that they answer.
//
// Entries appear at once and are checked when read, so several graders may share a cache, and a
// damaged entry is only a miss. A cache that cannot be written costs a warning and some speed.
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
    /// Records that are made and asked for together share this, and so share a file.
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

    /// $GRADER_CACHE_DIR, else under $XDG_CACHE_HOME, else under ~/.cache.
    static std::filesystem::path default_folder();

    /// $GRADER_CACHE_LIMIT_MIB, else 4 GiB. Throws InputError.
    static Bytes default_limit();

    explicit Cache(const std::filesystem::path& folder, Bytes limit = default_limit());
    Bytes limit() const { return evictor_.limit(); }
    const std::filesystem::path& folder() const { return folder_; }

    /// Makes the folder if need be.
    bool is_writable();

    std::optional<std::string> find_record(const RecordKey& key) const;
    void store_record(const RecordKey& key, std::string_view record);

    /// The blob's digest. That of a large file is remembered for as long as the file is sure to be the same.
    const Digest& digest_of(const Blob& blob);

    std::optional<Blob> find_blob(const Digest& digest);
    void store_blob(const Blob& blob);
    /// The blob's read-only file, which no grader removes while this one runs. Nothing if it is absent or
    /// damaged.
    std::optional<std::filesystem::path> hold_blob(const Digest& digest);
    /// Likewise, after storing it.
    std::optional<std::filesystem::path> store_and_hold(const Blob& blob);

    /// Where whole problems are kept for and by other machines, as a ProblemStore. It is held likewise.
    std::filesystem::path hold_problem_store();

    Usage usage() const;
    /// Removes the entries that are not held, and nothing else that is in the folder.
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
