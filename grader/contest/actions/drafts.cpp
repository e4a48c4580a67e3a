#include "contest/actions/drafts.hpp"

#include <boost/json/serialize.hpp>

#include "base/parallel.hpp"
#include "base/stored_form.hpp"

namespace grader::contest {
namespace {

/// Returns the key of the draft that is set aside. It cannot collide, because no problem's id contains a
/// slash.
DraftKey aside_key(const DraftKey& key) {
    return {key.first, key.second + "/aside"};
}

/// Returns whether a writer that started from `base` has seen the draft. A page may be reloaded before its
/// last save arrives, so an earlier revision by the same writer counts as seen.
bool has_seen(const std::string& base, const SavedDraft& draft) {
    return base.starts_with(draft.writer + ".") &&
           parse_id(base.substr(draft.writer.size() + 1)) >= draft.revision;
}

}  // namespace

Drafts::Drafts(Store& store)
    : store_(store), writer_([this](const std::stop_token& stop) {
          while (sleep_unless_stopped(std::chrono::seconds(1), stop)) flush();
          flush();
      }) {}

std::string Drafts::save(const DraftKey& key, const SavedDraft& draft, const std::string& base) {
    const std::lock_guard lock(saving_);
    SavedDraft old = latest(key);
    // A page's requests can arrive out of order, so an older revision is dropped.
    if (old.writer == draft.writer && old.revision > draft.revision) return "";
    put(key, boost::json::serialize(boost::json::object{
                 {"writer", draft.writer}, {"revision", draft.revision}, {"content", draft.content}}));
    if (old.writer == draft.writer || has_seen(base, old) || old.content.empty() ||
        old.content == draft.content)
        return "";
    put(aside_key(key), old.content);
    return std::move(old.content);
}

SavedDraft Drafts::latest(const DraftKey& key) {
    const std::string text = get(key);
    if (text.empty()) return {};
    const boost::json::value form = parse_stored(text);
    return {std::string(form.at("writer").as_string()), form.at("revision").as_int64(),
            std::string(form.at("content").as_string())};
}

std::string Drafts::set_aside(const DraftKey& key) {
    return get(aside_key(key));
}

void Drafts::discard_set_aside(const DraftKey& key) {
    put(aside_key(key), "");
}

void Drafts::put(const DraftKey& key, std::string text) {
    const std::lock_guard lock(mutex_);
    unsaved_[key] = std::move(text);
}

std::string Drafts::get(const DraftKey& key) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto found = unsaved_.find(key); found != unsaved_.end()) return found->second;
    }
    return store_.draft(key);
}

void Drafts::flush() {
    std::unique_lock lock(mutex_);
    const std::map<DraftKey, std::string> batch = unsaved_;
    lock.unlock();
    if (batch.empty()) return;
    try {
        store_.save_drafts(batch);
    } catch (const StoreError&) {
        // If the disk is full, the drafts stay in memory until the next attempt.
        return;
    }
    lock.lock();
    for (const auto& [key, content] : batch) {
        if (unsaved_.at(key) == content) unsaved_.erase(key);
    }
}

}  // namespace grader::contest
