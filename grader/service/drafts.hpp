// What each account has in the editor. The server keeps it, so that the next person at a shared browser
// cannot read it. A whole room types at once, so drafts are written to the disk together, once a second.
#pragma once

#include <thread>

#include "store/store.hpp"

namespace grader {

/// Safe to use from many threads.
class Drafts {
public:
    explicit Drafts(Store& store);

    /// Never waits for the disk.
    void put(const DraftKey& key, std::string content);
    /// Empty if there is none.
    std::string get(const DraftKey& key);

private:
    void flush();

    Store& store_;
    std::mutex mutex_;
    /// A draft stays here until it is on the disk.
    std::map<DraftKey, std::string> unsaved_;
    std::jthread writer_;
};

}  // namespace grader
