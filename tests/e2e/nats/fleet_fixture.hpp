// A real nats-server on loopback, and real workers.
#pragma once

#include "e2e/contest/fixture/api_user.hpp"

namespace grader::testing {

/// Python for "sum" that takes half a second on each test, and nearly no CPU time.
inline const std::string slow_sum = "import time\ntime.sleep(0.5)\n" + right_sum;

class Fleet : public ContestTest {
protected:
    ~Fleet() override;

    /// On the same port as last time, if it has run before.
    void start_broker(const Words& flags = {"-js"});
    void stop_broker(int signal = SIGTERM);
    std::string queue_url() const { return "nats://127.0.0.1:" + std::to_string(broker_port); }
    /// With a deadline of one second.
    Words queue_flags() const;

    /// With one slot, for C and Python. Waits until it takes jobs.
    void start_worker(const std::string& name, const Words& flags = {});
    Finished stop_worker(const std::string& name, int signal = SIGTERM);
    /// What the worker of that name, or else the coordinator, answers on its --metrics port.
    HttpAnswer monitor(const std::string& name, const std::string& path) const;
    double metric(const std::string& name, const std::string& metric_name) const;
    /// Waits until a worker has begun it, and gives that worker's name.
    std::string await_worker_of(const std::string& submission_id) const;

    /// Waits for all verdicts, and gives them in order. Each must have been stored once.
    Words verdicts() const;

    std::optional<Running> broker;
    std::uint16_t broker_port = 0;
    std::map<std::string, Running> workers;
};

}  // namespace grader::testing
