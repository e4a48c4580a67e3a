// This file defines the server's threads. It includes Asio, so only server.cpp and connection.cpp use it.
#pragma once

#include <boost/asio/awaitable.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <chrono>
#include <csignal>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "base/log.hpp"

namespace grader::server::http {

namespace asio = boost::asio;

using Clock = std::chrono::steady_clock;
using Executor = asio::io_context::executor_type;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;
template <class Result = void>
using Coroutine = asio::awaitable<Result, Executor>;
inline constexpr asio::use_awaitable_t<Executor> use_coroutine;

/// An event loop with its own thread. A connection stays on one loop, so its state needs no lock.
class Loop {
public:
    ~Loop() { stop(); }

    /// The executor is valid until stop() is called.
    const Executor& executor() const { return executor_; }

    /// Runs `task` on the loop's thread. Any thread may call this at any time: a stopped loop drops the task.
    void post(std::function<void()> task) {
        const std::lock_guard lock(mutex_);
        if (context_) asio::post(executor_, std::move(task));
    }

    /// Ends the thread and destroys the loop's coroutines, which closes their connections.
    void stop() {
        std::unique_lock lock(mutex_);
        const std::unique_ptr<asio::io_context> context = std::move(context_);
        lock.unlock();
        if (!context) return;
        context->stop();
        thread_.join();
    }

private:
    static void run(asio::io_context& context) {
        // OpenSSL writes to its sockets without MSG_NOSIGNAL, so SIGPIPE is blocked on this thread.
        sigset_t signals;
        ::sigemptyset(&signals);
        ::sigaddset(&signals, SIGPIPE);
        ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
        const auto work = asio::make_work_guard(context);
        while (!context.stopped()) {
            try {
                context.run();
            } catch (const std::exception& error) {
                log::warning(std::string("the web server met a fault, and goes on: ") + error.what());
            }
        }
    }

    std::mutex mutex_;
    std::unique_ptr<asio::io_context> context_ = std::make_unique<asio::io_context>();
    Executor executor_ = context_->get_executor();
    std::thread thread_{run, std::ref(*context_)};
};

}  // namespace grader::server::http
