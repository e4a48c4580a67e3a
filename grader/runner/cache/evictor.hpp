// Keeps the cache to its size limit, by removing the entries that were read longest ago.
//
// All graders share one small file. Its length counts what they have added, so the cache is measured only
// when it may be too large. Locks on its bytes mark the entries that a running grader still needs.
#pragma once

#include <filesystem>
#include <mutex>

#include "base/digest.hpp"
#include "base/fd.hpp"

namespace grader::runner {

/// Safe to use from many threads. It throws nothing, since the cache is never needed for a result.
class CacheEvictor {
public:
    /// `folder` has a folder for each kind of entry.
    CacheEvictor(std::filesystem::path folder, Bytes limit) : folder_(std::move(folder)), limit_(limit) {}
    ~CacheEvictor();

    Bytes limit() const { return limit_; }

    /// No grader removes the entry of this name, or those in the folder of this name, until this object ends.
    /// False if it is being removed right now.
    bool hold(std::string_view name);

    void note_added(Bytes size);
    /// For what is added without a note.
    void measure_at_end() { measures_at_end_ = true; }

    /// All but what is held.
    void remove_all() { shrink_if_above(0); }

private:
    Fd open_tally(int flags) const;
    void add_to_tally();
    /// Returns the size that is left.
    Bytes shrink_if_above(Bytes size);

    std::filesystem::path folder_;
    Bytes limit_;
    std::mutex mutex_;
    Fd holds_;
    Bytes not_in_tally_ = 0;
    /// Above the limit while that much is held, so that not every new entry starts a walk.
    Bytes tolerated_ = 0;
    bool measures_at_end_ = false;
};

}  // namespace grader::runner
