// What each account has in the editor. The server keeps it, so that the next person at a shared browser
// cannot read it. A whole room types at once, so drafts are written to the disk together, once a second.
#pragma once

#include <thread>

#include "contest/database/store.hpp"

namespace grader::contest {

/// Its content is the editor's own JSON.
struct SavedDraft {
    /// Stands for the page that saved it, and counts that page's saves.
    std::string writer{};
    Id revision = 0;
    std::string content{};

    std::string stamp() const { return writer + "." + std::to_string(revision); }
};

/// Teammates share an account, so a draft that replaces one which its writer never saw does not destroy it:
/// the replaced one is set aside, until it is discarded or another takes its place. Safe to use from many
/// threads.
class Drafts {
public:
    explicit Drafts(Store& store);

    /// `base` is the stamp of the draft that the writer began from. Gives the content that this sets aside,
    /// if any.
    std::string save(const DraftKey& key, const SavedDraft& draft, const std::string& base);
    /// Each is empty if there is none.
    SavedDraft latest(const DraftKey& key);
    std::string set_aside(const DraftKey& key);
    void discard_set_aside(const DraftKey& key);

private:
    void put(const DraftKey& key, std::string text);
    std::string get(const DraftKey& key);
    void flush();

    Store& store_;
    std::mutex saving_;
    std::mutex mutex_;
    /// A draft stays here until it is on the disk.
    std::map<DraftKey, std::string> unsaved_;
    std::jthread writer_;
};

}  // namespace grader::contest
