// This file wraps a connection to a NATS message server, which is called the broker. Only broker.cpp includes
// libnats.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <vector>

#include "base/units.hpp"
#include "jobs/nats/broker_address.hpp"

namespace grader::jobs::nats {

/// Thrown when the broker, or the peer that was asked through it, does not answer. A later try may succeed.
struct NoAnswer : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Message {
    std::string reply_to{};
    std::string body{};
    /// If this is set, the message is the server's notice that nobody subscribes to the request's subject.
    bool is_unheard = false;
};

using Headers = std::vector<std::pair<std::string, std::string>>;

/// A subscription must not outlive its broker.
class Subscription {
public:
    explicit Subscription(std::shared_ptr<void> handle) : handle_(std::move(handle)) {}

    /// Returns the next message, or nothing if no message comes within `patience`. Throws Cancelled.
    std::optional<Message> next(Duration patience, const std::stop_token& stop) const;

private:
    std::shared_ptr<void> handle_;
};

/// The connection reconnects by itself and keeps its subscriptions. Many threads may use it at once.
class Broker {
public:
    /// Connects to the server. `role` is part of the subjects on which answers arrive. Throws InputError if
    /// the connection fails.
    Broker(const BrokerAddress& address, const std::string& role);

    /// Returns the reason why nothing can be sent at present, or an empty string if the connection is up.
    std::string outage() const;
    /// Returns whether the server has refused this client for good, so that the client has stopped
    /// reconnecting.
    bool is_closed() const;
    /// Returns how many bytes of a file fit into one message, with room left for the message's JSON header.
    std::size_t piece_size() const;

    Subscription subscribe(const std::string& subject) const;
    /// Publishes a message, which may be lost on the way.
    void post(const std::string& subject, std::string_view body) const;
    /// Sends a request and waits for its answer. Throws NoAnswer and Cancelled.
    Message ask(const std::string& subject, std::string_view body, const std::stop_token& stop,
                const Headers& headers = {}) const;
    /// Waits up to a second for the posted messages to reach the server.
    void flush() const;

private:
    bool send(const std::string& subject, const char* reply_to, std::string_view body,
              const Headers& headers) const;

    std::string url_;
    std::string inbox_;
    std::shared_ptr<void> connection_;
};

}  // namespace grader::jobs::nats
