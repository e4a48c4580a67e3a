// This file runs a Chromium process, and speaks the DevTools protocol to it over a pipe.
#pragma once

#include <boost/json/value.hpp>
#include <functional>
#include <map>

#include "base/temporary_folder.hpp"

namespace grader::testing {

inline constexpr Duration browser_patience = std::chrono::seconds(30);

class DevTools {
public:
    using Listener = std::function<void(const std::string& event, const boost::json::object& details)>;

    DevTools();
    DevTools(const DevTools&) = delete;
    ~DevTools();

    /// Waits for the result, and throws if it is an error. An empty `session` addresses the browser itself.
    boost::json::object call(const std::string& session, const std::string& method,
                             const boost::json::object& parameters = {});
    /// Sends a message without waiting, so a listener may call this. Returns the message's id.
    std::int64_t send(const std::string& session, const std::string& method,
                      const boost::json::object& parameters = {});

    /// Events are delivered only during call() and run_until().
    void listen(const std::string& session, Listener listener) { listeners_[session] = std::move(listener); }
    bool run_until(const std::function<bool()>& condition, Duration timeout);

private:
    void receive(Duration timeout);
    void deliver(boost::json::object message);

    TemporaryFolder folder_;
    Fd channel_;
    pid_t process_ = 0;
    std::string input_;
    std::int64_t last_id_ = 0;
    std::map<std::int64_t, boost::json::object> answers_;
    std::map<std::string, Listener> listeners_;
};

/// Returns the string at a JSON pointer such as "/request/url", or an empty string if there is none.
std::string string_at(const boost::json::value& value, std::string_view pointer);

}  // namespace grader::testing
