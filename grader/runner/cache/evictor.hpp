// This file keeps the cache within its size limit, by removing the entries that were read longest ago.
//
// All graders share one small file, the tally. Its length counts what they have added, so the cache is
// measured only when it may be too large. Locks on the tally's bytes mark the entries that a running grader
// still needs.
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

    /// Keeps every grader from removing the entry or the subfolder called `name`, until this object is
    /// destroyed. Returns false if another grader is removing it at this moment.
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
    /// The cache is not measured again until it passes this size. The size exceeds the limit while that much
    /// is held, or else every new entry would start a walk through the cache.
    Bytes tolerated_ = 0;
    bool measures_at_end_ = false;
};

}  // namespace grader::runner
