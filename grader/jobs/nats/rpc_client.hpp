// A worker's side of a coordinator's RPC server.
#pragma once

#include "jobs/nats/job_stream.hpp"
#include "jobs/nats/messages.hpp"

namespace grader::jobs::nats {

/// Long enough for a coordinator or a broker to restart.
inline constexpr std::chrono::seconds patience_for_a_coordinator(60);

/// The job has failed on this worker, and the coordinator wants another to try it.
struct PassedOn {};

struct Claimed {
    JudgingTask task;
    std::string digest;
};

/// Each call tries again for a while, and then throws NoAnswer. Each also throws Cancelled, and claim() and
/// hand_in() throw PassedOn.
class RpcClient {
public:
    RpcClient(const Broker& broker, std::string coordinator, std::string worker_id, std::string worker_name,
              std::stop_token stop);

    /// Nothing if the job is not wanted any more.
    std::optional<Claimed> claim(const Consumer& line, const Delivery& delivery) const;
    /// Checked against its digest.
    std::string file(const std::string& digest) const;
    /// False if it came too late to count.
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
