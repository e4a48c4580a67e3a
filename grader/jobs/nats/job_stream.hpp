// This file drives the JetStream work queue. A job's message holds only the job's id, so the broker stores no
// source code and no test.
#pragma once

#include "jobs/nats/broker.hpp"

namespace grader::jobs::nats {

/// Names a JetStream consumer, which delivers those jobs of one coordinator that need the same languages.
struct Consumer {
    std::string coordinator;
    std::string needs;

    std::string name() const { return coordinator + "-" + needs; }
    auto operator<=>(const Consumer&) const = default;
};

struct Delivery {
    std::string job;
    /// The delivery is acknowledged on this subject. Each delivery has its own subject.
    std::string receipt;
};

/// Every function that waits for the broker may throw NoAnswer or Cancelled.
class JobStream {
public:
    explicit JobStream(const Broker& broker) : broker_(broker) {}

    /// Creates the stream, unless it exists.
    void open(const std::stop_token& stop) const;
    /// Creates the consumer. A job that is neither acknowledged nor renewed with keep() within `deadline` is
    /// delivered again.
    void open(const Consumer& consumer, Duration deadline, const std::stop_token& stop) const;
    /// Deletes the consumer. Its jobs stay in the stream, and are delivered again if the consumer is
    /// reopened.
    void close(const Consumer& consumer, const std::stop_token& stop) const;
    void remove_jobs_of(const std::string& coordinator, const std::stop_token& stop) const;

    /// Adds a job to the stream, unless the job is there already or was offered before with the same
    /// `attempt`.
    void offer(const Consumer& consumer, const std::string& job, const std::string& attempt,
               const std::stop_token& stop) const;

    /// Returns the consumer's next job, or nothing if no job is waiting.
    std::optional<Delivery> take(const Consumer& consumer) const;
    /// Tells the broker that the job is still in progress, which restarts the job's deadline.
    void keep(const Delivery& delivery) const { broker_.post(delivery.receipt, "+WPI"); }
    /// Gives the job back, so that another worker can take it at once.
    void release(const Delivery& delivery) const { broker_.post(delivery.receipt, "-NAK"); }
    void acknowledge(const Delivery& delivery) const { broker_.post(delivery.receipt, "+ACK"); }

private:
    const Broker& broker_;
};

}  // namespace grader::jobs::nats
