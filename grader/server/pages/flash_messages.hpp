#pragma once

#include <map>
#include <mutex>
#include <string>

namespace grader::server::pages {

/// Keeps a sentence, such as "The team is saved.", for the next page that a session loads.
class FlashMessages {
public:
    void put(const std::string& session_id, std::string text) {
        const std::lock_guard lock(mutex_);
        if (!session_id.empty()) texts_[session_id] = std::move(text);
    }

    /// Removes and returns the session's sentence, which is empty if there is none.
    std::string take(const std::string& session_id) {
        const std::lock_guard lock(mutex_);
        const auto taken = texts_.extract(session_id);
        return taken ? taken.mapped() : "";
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::string> texts_;
};

}  // namespace grader::server::pages
