#include "server/http/server.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstring>

#include "base/log.hpp"
#include "server/http/connection.hpp"

namespace grader::server::http {
namespace {

/// Raises the limit on open files as needed. Sandboxed programs get a fixed limit of their own.
std::size_t connections_possible(std::size_t wanted) {
    constexpr rlim_t for_other_files = 1024;
    rlimit limit{};
    checked(::getrlimit(RLIMIT_NOFILE, &limit), "cannot read the limit on open files");
    const rlimit raised{std::clamp<rlim_t>(wanted + for_other_files, limit.rlim_cur, limit.rlim_max),
                        limit.rlim_max};
    if (::setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
    return std::min<std::size_t>(wanted, limit.rlim_cur - std::min(for_other_files, limit.rlim_cur / 2));
}

std::optional<Tls> tls_of(const ServerOptions& options) {
    if (options.certificate.empty() && options.key.empty()) return std::nullopt;
    return Tls(options.certificate, options.key);
}

}  // namespace

struct Server::State {
    ServerContext context;
    Listener listener;
    unsigned threads;

    std::mutex starting_or_stopping{};
    /// The first also accepts.
    std::vector<std::shared_ptr<Loop>> loops{};
    std::optional<Watch> watch{};
    std::size_t accepted_so_far = 0;
    Clock::time_point next_warning{};

    void accept_some() {
        constexpr int accepts_per_turn = 32;
        for (int count = 0; count < accepts_per_turn; ++count) {
            Accepted accepted = listener.accept();
            if (accepted.socket) {
                serve(std::move(accepted));
            } else if (errno == EAGAIN) {
                break;
            } else if (errno != ECONNABORTED) {
                // Out of descriptors, most likely. The port stays readable, so asking again would spin.
                warn(std::strerror(errno));
                context.connections.make_room();
                watch->wake_at(Clock::now() + std::chrono::milliseconds(20));
                return;
            }
        }
        watch->wake_when_readable();
    }

    void serve(Accepted accepted) {
        try {
            if (!Connection::open(context, loops[accepted_so_far++ % loops.size()], std::move(accepted)))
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
    if (state.watch || state.listener.fd() < 0) throw std::logic_error("a server starts only once");
    state.context.handler = std::move(handler);
    while (state.loops.size() < state.threads) state.loops.push_back(std::make_shared<Loop>());
    const auto accept = [&state] { state.accept_some(); };
    state.watch.emplace(*state.loops.front(), state.listener.fd(), accept);
    state.loops.front()->post(accept);
}

void Server::stop() {
    State& state = *state_;
    const std::lock_guard lock(state.starting_or_stopping);
    for (const auto& loop : state.loops) loop->stop();
    state.watch.reset();
    state.listener.close();
    state.context.connections.clear();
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
