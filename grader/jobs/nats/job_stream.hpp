// The JetStream work queue. A job's message holds only its id: the broker stores no source and no test.
#pragma once

#include "jobs/nats/broker.hpp"

namespace grader::jobs::nats {

/// One consumer of the stream: a coordinator's jobs that need the same languages.
struct Consumer {
    std::string coordinator;
    std::string needs;

    std::string name() const { return coordinator + "-" + needs; }
    auto operator<=>(const Consumer&) const = default;
};

struct Delivery {
    std::string job;
    /// The subject that takes its acknowledgement. Each delivery has its own.
    std::string receipt;
};

/// Whatever waits for the broker throws NoAnswer and Cancelled.
class JobStream {
public:
    explicit JobStream(const Broker& broker) : broker_(broker) {}

    /// Makes the stream, unless there is one.
    void open(const std::stop_token& stop) const;
    /// A job that is not acknowledged or kept within `deadline` is delivered again.
    void open(const Consumer& line, Duration deadline, const std::stop_token& stop) const;
    /// Its jobs stay, and are delivered anew if it is opened again.
    void close(const Consumer& line, const std::stop_token& stop) const;
    void remove_jobs_of(const std::string& coordinator, const std::stop_token& stop) const;

    /// Does nothing if the job is in the stream, or was already offered with this `attempt`.
    void offer(const Consumer& line, const std::string& job, const std::string& attempt,
               const std::stop_token& stop) const;

    /// Nothing if no job waits.
    std::optional<Delivery> take(const Consumer& line) const;
    /// Starts its deadline anew.
    void keep(const Delivery& delivery) const { broker_.post(delivery.receipt, "+WPI"); }
    /// Another worker can have it at once.
    void release(const Delivery& delivery) const { broker_.post(delivery.receipt, "-NAK"); }
    void acknowledge(const Delivery& delivery) const { broker_.post(delivery.receipt, "+ACK"); }

private:
    const Broker& broker_;
};

}  // namespace grader::jobs::nats
