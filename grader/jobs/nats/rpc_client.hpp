// This file lets a worker claim jobs, fetch files and hand in results at a coordinator's RPC server.
#pragma once

#include "jobs/nats/job_stream.hpp"
#include "jobs/nats/messages.hpp"

namespace grader::jobs::nats {

/// A worker retries for this long, which is enough for a coordinator or a broker to restart.
inline constexpr std::chrono::seconds patience_for_a_coordinator(60);

/// Thrown when the job has failed on this worker and the coordinator wants another worker to try it.
struct PassedOn {};

struct Claimed {
    JudgingTask task;
    std::string digest;
};

/// Each function retries for a while, and then throws NoAnswer. Each may also throw Cancelled, and claim()
/// and hand_in() may throw PassedOn.
class RpcClient {
public:
    RpcClient(const Broker& broker, std::string coordinator, std::string worker_id, std::string worker_name,
              std::stop_token stop);

    /// Returns the job's task, or nothing if the coordinator does not want the job done.
    std::optional<Claimed> claim(const Consumer& consumer, const Delivery& delivery) const;
    /// Downloads a file, and checks the content against its digest.
    std::string file(const std::string& digest) const;
    /// Uploads a result. Returns false if the result came too late and was ignored.
    bool hand_in(const Delivery& delivery, const Claimed& claimed, const problem::Judgement& judgement) const;

private:
    Envelope ask(std::string_view kind, Envelope question) const;
    std::optional<std::string> download(std::string_view kind, json::object head) const;

    const Broker& broker_;
    std::string coordinator_;
    std::string worker_id_;
    std::string worker_name_;
    std::stop_token stop_;
};

}  // namespace grader::jobs::nats
