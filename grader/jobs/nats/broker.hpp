// A connection to a NATS server. Only broker.cpp sees libnats.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <vector>

#include "base/units.hpp"
#include "jobs/nats/broker_address.hpp"

namespace grader::jobs::nats {

/// The broker, or whoever was asked through it, did not answer. A later try may succeed.
struct NoAnswer : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Message {
    std::string reply_to{};
    std::string body{};
    /// The server's notice that nobody listens where the question went.
    bool is_unheard = false;
};

using Headers = std::vector<std::pair<std::string, std::string>>;

/// It must not outlive its broker.
class Subscription {
public:
    explicit Subscription(std::shared_ptr<void> handle) : handle_(std::move(handle)) {}

    /// Nothing if none comes in time. Throws Cancelled.
    std::optional<Message> next(Duration patience, const std::stop_token& stop) const;

private:
    std::shared_ptr<void> handle_;
};

/// It reconnects by itself, and keeps its subscriptions. Safe to use from many threads.
class Broker {
public:
    /// `role` names the subjects on which answers come. Throws InputError if it cannot connect.
    Broker(const BrokerAddress& address, const std::string& role);

    /// Why nothing can be sent now; empty if it can.
    std::string outage() const;
    /// The server has turned it away, so it no longer tries.
    bool is_closed() const;
    /// A body of this size leaves room for a head.
    std::size_t piece_size() const;

    Subscription subscribe(const std::string& subject) const;
    /// It may be lost on the way.
    void post(const std::string& subject, std::string_view body) const;
    /// Throws NoAnswer and Cancelled.
    Message ask(const std::string& subject, std::string_view body, const std::stop_token& stop,
                const Headers& headers = {}) const;
    /// Waits a moment for what was posted to arrive.
    void flush() const;

private:
    bool send(const std::string& subject, const char* reply_to, std::string_view body,
              const Headers& headers) const;

    std::string url_;
    std::string inbox_;
    std::shared_ptr<void> connection_;
};

}  // namespace grader::jobs::nats
