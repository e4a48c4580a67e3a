// A form that arrives twice, after a double click or a lost answer, is carried out once.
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

/// A form did what was asked, or a page is elsewhere.
struct Redirect {
    std::string location;
    std::string notice{};
};

/// Safe to use from many threads.
class RepeatedForms {
public:
    /// The same for the same form from the same page. Each page gives its forms a random "nonce" field.
    static Digest key_of(const std::string& session_id, const std::string& target, const http::Form& form);

    /// Gives what `handle` gave for this key before, or else calls it. A call that throws is not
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
