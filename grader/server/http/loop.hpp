// A thread that waits for sockets and timers. Only loop.cpp sees Asio.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace grader::server::http {

using Clock = std::chrono::steady_clock;

class Loop {
public:
    Loop();
    ~Loop();

    /// From any thread. Tasks run in the order in which they were posted.
    void post(std::function<void()> task);
    /// Nothing runs once this has returned.
    void stop();

private:
    friend class Watch;
    struct State;
    std::unique_ptr<State> state_;
};

/// Calls `wake` on a loop, once for each wish, and sometimes early. It must go before the loop and the
/// socket.
class Watch {
public:
    Watch(Loop& loop, int socket, std::function<void()> wake);
    Watch(const Watch&) = delete;
    ~Watch();

    void wake_when_readable();
    void wake_when_writable();
    void wake_at(Clock::time_point time);

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace grader::server::http
