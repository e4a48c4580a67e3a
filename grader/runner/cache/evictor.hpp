// This file keeps the cache within its size limit, by removing the least recently used entries.
//
// All grader processes share one small file, the tally. Its length counts what they have added, so the cache
// is measured only when it may be too large. Byte-range locks on the tally mark the entries that a running
// process still needs.
#pragma once

#include <filesystem>
#include <mutex>

#include "base/digest.hpp"
#include "base/fd.hpp"

namespace grader::runner {

/// This class is thread-safe. It throws nothing, because no result depends on the cache.
class CacheEvictor {
public:
    /// `folder` has a subfolder for each kind of entry.
    CacheEvictor(std::filesystem::path folder, Bytes limit) : folder_(std::move(folder)), limit_(limit) {}
    ~CacheEvictor();

    Bytes limit() const { return limit_; }

    /// Keeps every grader process from removing the entry or the subfolder called `name`, until this object
    /// is destroyed. Returns false if another process is removing it at this moment.
    bool hold(std::string_view name);

    void note_added(Bytes size);
    /// Makes the destructor measure the cache. Call this when files are added without note_added().
    void measure_at_end() { measures_at_end_ = true; }

    /// Removes every entry that is not held.
    void remove_all() { shrink_if_above(0); }

private:
    Fd open_tally(int flags) const;
    void add_to_tally();
    /// Removes old entries until the cache is no larger than `size`, and returns the size that is left.
    Bytes shrink_if_above(Bytes size);

    std::filesystem::path folder_;
    Bytes limit_;
    std::mutex mutex_;
    Fd holds_;
    Bytes not_in_tally_ = 0;
    /// The cache is not measured again until it passes this size. If held entries keep the cache above its
    /// limit, this size is above the limit too. Otherwise every new entry would start a scan of the cache.
    Bytes tolerated_ = 0;
    bool measures_at_end_ = false;
};

}  // namespace grader::runner
