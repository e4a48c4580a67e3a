// This file starts and stops the server's threads, and accepts connections.
#include "server/http/server.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <cerrno>
#include <cstring>
#include <mutex>

#include "base/log.hpp"
#include "server/http/connection.hpp"
#include "server/http/loop.hpp"

namespace grader::server::http {
namespace {

using Descriptor = asio::posix::basic_stream_descriptor<Executor>;

/// Raises the process's limit on open files to fit `wanted` connections, and returns how many do fit.
/// Sandboxed programs are not affected, because they get a fixed limit of their own.
std::size_t connections_possible(std::size_t wanted) {
    constexpr rlim_t for_other_files = 1024;
    rlimit limit{};
    checked(::getrlimit(RLIMIT_NOFILE, &limit), "cannot read the limit on open files");
    const rlimit raised{std::clamp<rlim_t>(wanted + for_other_files, limit.rlim_cur, limit.rlim_max),
                        limit.rlim_max};
    if (::setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
    return std::min<std::size_t>(wanted, limit.rlim_cur - std::min(for_other_files, limit.rlim_cur / 2));
}

std::optional<TlsContext> tls_of(const ServerOptions& options) {
    if (options.certificate.empty() && options.key.empty()) return std::nullopt;
    return TlsContext(options.certificate, options.key);
}

}  // namespace

struct Server::State {
    ServerContext context;
    Listener listener;
    unsigned threads;

    std::mutex starting_or_stopping{};
    /// Connections are assigned to the loops round-robin. The first loop also accepts them.
    std::vector<std::shared_ptr<Loop>> loops{};
    std::size_t accepted_so_far = 0;
    Clock::time_point next_warning{};

    Coroutine<> accept_connections(Descriptor port) {
        Timer pause(port.get_executor());
        for (;;) {
            Accepted accepted = accept_from(port.native_handle());
            const int error = errno;
            if (accepted.socket) {
                serve(std::move(accepted));
                // Yield, so that the loop's existing connections are served however fast new ones arrive.
                co_await asio::post(port.get_executor(), use_coroutine);
            } else if (error == EAGAIN) {
                co_await port.async_wait(Descriptor::wait_read, use_coroutine);
            } else if (error != ECONNABORTED) {
                // The process has most likely run out of file descriptors. The listening socket stays
                // readable, so trying again without a pause would spin.
                warn(std::strerror(error));
                context.connections.evict_oldest();
                pause.expires_after(std::chrono::milliseconds(20));
                co_await pause.async_wait(use_coroutine);
            }
        }
    }

    void serve(Accepted accepted) {
        try {
            if (context.connections.make_room())
                start_connection(context, loops[accepted_so_far++ % loops.size()], std::move(accepted));
            else
                warn("all connections are in use");
        } catch (const std::exception& error) {
            warn(error.what());
        }
    }

    void warn(std::string_view reason) {
        if (Clock::now() < next_warning) return;
        next_warning = Clock::now() + std::chrono::minutes(1);
        log::warning(fmt::format("the web server cannot take a new connection: {}", reason));
    }
};

Server::Server(const ServerOptions& options)
    : state_(new State{{options.limits, tls_of(options),
                        ConnectionManager(connections_possible(options.limits.connections),
                                          options.limits.bodies_in_memory)},
                       Listener(options.address),
                       std::max(options.threads, 1U)}) {}

Server::~Server() {
    stop();
}

void Server::start(Handler handler) {
    State& state = *state_;
    const std::lock_guard lock(state.starting_or_stopping);
    Fd socket = state.listener.take_socket();
    if (!socket) throw std::logic_error("a server starts only once");
    state.context.handler = std::move(handler);
    while (state.loops.size() < state.threads) state.loops.push_back(std::make_shared<Loop>());
    const Executor& executor = state.loops.front()->executor();
    Descriptor port(executor, socket.release());
    asio::co_spawn(executor, state.accept_connections(std::move(port)), asio::detached);
}

void Server::stop() {
    State& state = *state_;
    const std::lock_guard lock(state.starting_or_stopping);
    // The accepting loop stops first, so no connection is started on a loop that has stopped.
    for (const auto& loop : state.loops) loop->stop();
    // This closes the port of a server that was never started.
    state.listener.take_socket();
    state.loops.clear();
    state.context.handler = {};
}

bool Server::is_loopback() const {
    return state_->listener.is_loopback();
}

std::uint16_t Server::port() const {
    return state_->listener.port();
}

std::vector<std::string> Server::urls() const {
    std::vector<std::string> all = state_->listener.hosts();
    for (std::string& host : all)
        host = fmt::format("{}://{}/", state_->context.tls ? "https" : "http", authority_of({host, port()}));
    return all;
}

}  // namespace grader::server::http
