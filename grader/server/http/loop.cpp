#include "server/http/loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <thread>

#include "base/log.hpp"

namespace grader::server::http {

namespace asio = boost::asio;
using Executor = asio::io_context::executor_type;

struct Loop::State {
    // A concurrency hint of 1 would let another thread's task overtake one that the loop has posted.
    asio::io_context context;
    std::thread thread;

    void run() {
        // OpenSSL writes to its sockets without MSG_NOSIGNAL.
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
};

Loop::Loop() : state_(std::make_unique<State>()) {
    state_->thread = std::thread([state = state_.get()] { state->run(); });
}

Loop::~Loop() {
    stop();
}

void Loop::post(std::function<void()> task) {
    asio::post(state_->context, std::move(task));
}

void Loop::stop() {
    state_->context.stop();
    if (state_->thread.joinable()) state_->thread.join();
}

struct Watch::State : std::enable_shared_from_this<State> {
    using Descriptor = asio::posix::basic_stream_descriptor<Executor>;

    Descriptor descriptor;
    asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor> timer;
    std::function<void()> wake;
    bool awaits_input = false;
    bool awaits_room = false;
    bool awaits_time = false;

    State(asio::io_context& context, int socket, std::function<void()> on_wake)
        : descriptor(context.get_executor(), socket),
          timer(context.get_executor()),
          wake(std::move(on_wake)) {}

    auto handler_for(bool State::* wish) {
        this->*wish = true;
        return [weak = weak_from_this(), wish](const boost::system::error_code& error) {
            const auto self = weak.lock();
            if (!self || error == asio::error::operation_aborted) return;
            (*self).*wish = false;
            self->wake();
        };
    }

    void await(Descriptor::wait_type event, bool State::* wish) {
        if (!(this->*wish)) descriptor.async_wait(event, handler_for(wish));
    }
};

Watch::Watch(Loop& loop, int socket, std::function<void()> wake)
    : state_(std::make_shared<State>(loop.state_->context, socket, std::move(wake))) {}

Watch::~Watch() {
    state_->descriptor.release();
}

void Watch::wake_when_readable() {
    state_->await(State::Descriptor::wait_read, &State::awaits_input);
}

void Watch::wake_when_writable() {
    state_->await(State::Descriptor::wait_write, &State::awaits_room);
}

void Watch::wake_at(Clock::time_point time) {
    // Deadlines mostly move away, and one early call costs less than setting the timer for each request.
    if (state_->awaits_time && state_->timer.expiry() <= time) return;
    state_->timer.expires_at(time);
    state_->timer.async_wait(state_->handler_for(&State::awaits_time));
}

}  // namespace grader::server::http
