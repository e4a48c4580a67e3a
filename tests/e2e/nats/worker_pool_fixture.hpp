// This file defines a fixture that runs a real nats-server on loopback, and real workers.
#pragma once

#include "e2e/contest/fixture/api_user.hpp"

namespace grader::testing {

/// This Python solution of "sum" takes half a second on each test, and almost no CPU time.
inline const std::string slow_sum = "import time\ntime.sleep(0.5)\n" + right_sum;

class RemoteWorkers : public ContestTest {
protected:
    ~RemoteWorkers() override;

    /// Starts nats-server. A restarted server gets the port that it had before.
    void start_broker(const Words& flags = {"-js"});
    void stop_broker(int signal = SIGTERM);
    std::string queue_url() const { return "nats://127.0.0.1:" + std::to_string(broker_port); }
    /// Returns the flags that make a command use the broker, with a job deadline of one second.
    Words queue_flags() const;

    /// Starts a worker, and waits until it takes jobs. By default the worker has one slot, for C and Python.
    void start_worker(const std::string& name, const Words& flags = {});
    Finished stop_worker(const std::string& name, int signal = SIGTERM);
    /// Fetches `path` from the --metrics port of the named worker, or of the coordinator if no worker has
    /// that name.
    HttpAnswer monitor(const std::string& name, const std::string& path) const;
    double metric(const std::string& name, const std::string& metric_name) const;
    /// Waits until a worker has begun to judge the submission, and returns that worker's name.
    std::string await_worker_of(const std::string& submission_id) const;

    /// Waits for all verdicts, checks that each was stored once, and returns them in order.
    Words verdicts() const;

    std::optional<Running> broker;
    std::uint16_t broker_port = 0;
    std::map<std::string, Running> workers;
};

}  // namespace grader::testing
