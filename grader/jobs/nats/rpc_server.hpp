// This file answers the requests of a coordinator's workers. It hands out judging tasks and files and accepts
// results, all in pieces that fit into a message.
#pragma once

#include <atomic>
#include <thread>

#include "jobs/nats/broker.hpp"
#include "jobs/nats/dispatch.hpp"

namespace grader::jobs::nats {

class RpcServer {
public:
    /// `on_change` is called whenever a job is claimed or finished.
    RpcServer(const Broker& broker, const std::string& coordinator, Dispatch& dispatch,
              ProblemStore& problem_store, std::function<void()> on_change);

    /// Asks the server's threads to stop, and returns without waiting for them.
    void close();
    /// Counts the results that were ignored because they came late or twice.
    std::size_t ignored_results() const { return ignored_results_; }

private:
    struct Upload {
        std::string bytes;
        std::chrono::steady_clock::time_point touched;
    };
    using Answering = Envelope (RpcServer::*)(const Envelope&, const std::stop_token&);

    void serve(const Subscription& questions, Answering answer, const std::stop_token& stop);
    Envelope hand_out_task(const Envelope& question, const std::stop_token& stop);
    Envelope hand_out_file(const Envelope& question, const std::stop_token& stop);
    Envelope take_result(const Envelope& question, const std::stop_token& stop);
    problem::Judgement checked_result(const DispatchedJob& dispatched, const Envelope& question,
                                      std::string_view text) const;

    const Broker& broker_;
    Dispatch& dispatch_;
    ProblemStore& problem_store_;
    std::function<void()> on_change_;
    /// Maps a delivery's receipt (its acknowledgement subject) to the result that is being uploaded. Only the
    /// thread that accepts results uses this map.
    std::map<std::string, Upload> uploads_;
    std::atomic<std::size_t> ignored_results_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace grader::jobs::nats
