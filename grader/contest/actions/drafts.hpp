// This file stores what each account has in the editor. The server keeps the drafts, so that the next person
// at a shared browser cannot read them. All teams type at once, so drafts are written to disk in one batch,
// once a second.
#pragma once

#include <thread>

#include "contest/database/store.hpp"

namespace grader::contest {

/// The content is JSON that only the editor's script reads.
struct SavedDraft {
    /// `writer` identifies the page that saved the draft, and `revision` counts that page's saves.
    std::string writer{};
    Id revision = 0;
    std::string content{};

    std::string stamp() const { return writer + "." + std::to_string(revision); }
};

/// Teammates share an account, so a save may replace a draft that its writer never saw. The replaced draft is
/// then set aside, until it is discarded or another draft is set aside. The class is safe to use from many
/// threads.
class Drafts {
public:
    explicit Drafts(Store& store);

    /// Saves a draft. `base` is the stamp() of the draft that the writer started from. Returns the content
    /// that this call sets aside, if any.
    std::string save(const DraftKey& key, const SavedDraft& draft, const std::string& base);
    /// These two functions return an empty result if there is no such draft.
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
    /// A draft stays in this map until it is on disk.
    std::map<DraftKey, std::string> unsaved_;
    std::jthread writer_;
};

}  // namespace grader::contest
