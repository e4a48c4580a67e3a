// This file makes sure that a form is carried out once, even if a double click or a lost response makes it
// arrive twice.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "base/digest.hpp"
#include "server/http/forms.hpp"

namespace grader::server::pages {

/// Sends the browser to `location`, a path within the contest. The next page shows the notice.
struct Redirect {
    std::string location;
    std::string notice{};
};

/// The class is safe to use from many threads.
class RepeatedForms {
public:
    /// Returns a key that is equal for the same form from the same page. Each page gives its forms a random
    /// "nonce" field.
    static Digest key_of(const std::string& session_id, const std::string& target, const http::Form& form);

    /// Returns what `handle` returned for this key before, or else calls `handle`. A call that throws is not
    /// remembered.
    Redirect once(const Digest& key, const std::function<Redirect()>& handle);

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Redirect> result;
    };

    std::shared_ptr<Entry> entry_for(const Digest& key);

    std::mutex mutex_;
    std::map<Digest, std::shared_ptr<Entry>> entries_;
    std::deque<Digest> oldest_first_;
};

}  // namespace grader::server::pages
