#include "server/pages/repeated_forms.hpp"

#include "base/checked_value.hpp"

namespace grader::server::pages {

Digest RepeatedForms::key_of(const std::string& session_id, const std::string& target,
                             const http::Form& form) {
    Digest key = Digest::of_parts(session_id, target);
    for (const auto& [name, value] : form.fields) {
        // These two fields are left out of the key, because a retry of the same form may carry newer values
        // in them.
        if (name != "seen" && name != "confirmed") key = Digest::of_parts(key, name, value);
    }
    for (const http::Upload& upload : form.uploads)
        key = Digest::of_parts(key, upload.file_name, Digest::of(upload.content));
    return key;
}

std::shared_ptr<RepeatedForms::Entry> RepeatedForms::entry_for(const Digest& key) {
    constexpr std::size_t max_entries = 20'000;
    const std::lock_guard lock(mutex_);
    if (const auto found = entries_.find(key); found != entries_.end()) return found->second;
    if (entries_.size() == max_entries) {
        entries_.erase(oldest_first_.front());
        oldest_first_.pop_front();
    }
    oldest_first_.push_back(key);
    return entries_[key] = std::make_shared<Entry>();
}

Redirect RepeatedForms::once(const Digest& key, const std::function<Redirect()>& handle) {
    const std::shared_ptr<Entry> entry = entry_for(key);
    const std::lock_guard lock(entry->mutex);
    if (!entry->result) entry->result = handle();
    return checked_value(entry->result);
}

}  // namespace grader::server::pages
