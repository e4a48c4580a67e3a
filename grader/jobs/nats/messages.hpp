// What coordinators and workers say to each other, beside the work queue. docs/commands/worker.md lists the
// subjects.
#pragma once

#include "jobs/nats/envelope.hpp"
#include "jobs/task.hpp"
#include "jobs/worker_pool.hpp"

namespace grader::jobs::nats {

/// Those of different protocols do not work together, and say so.
inline constexpr std::uint64_t protocol_version = 1;

inline constexpr const char* calls_subject = "grader.calls";
inline constexpr const char* reports_subject = "grader.reports";
/// `kind` is "claim", "file" or "result".
std::string rpc_subject(const std::string& coordinator, std::string_view kind);

/// Calls and reports are repeated this often.
inline constexpr std::chrono::seconds heartbeat_interval(1);
/// One that has been silent for this long counts as gone.
inline constexpr std::chrono::seconds longest_silence(5);

/// A coordinator's word that it is there, and which of its lines have jobs.
struct Announcement {
    std::uint64_t protocol = protocol_version;
    std::string coordinator{};
    Duration deadline{};
    /// The languages that each line needs, by Consumer::needs.
    std::map<std::string, std::set<std::string>> lines{};
    /// It will not come back, and wants no results.
    bool is_last = false;
};

struct Report {
    std::uint64_t protocol = protocol_version;
    /// Unlike its name, it is new at each start.
    std::string id{};
    WorkerReport worker{};
    bool is_last = false;
};

std::string encoded(const Announcement& call);
std::string encoded(const Report& report);
std::string encoded(const JudgingTask& task);
std::string encoded(const problem::Judgement& judgement);

/// What cannot be read has the protocol 0.
Announcement announcement_in(std::string_view message);
Report report_in(std::string_view message);
/// Both throw if it cannot be read.
JudgingTask task_in(std::string_view text);
problem::Judgement judgement_in(std::string_view text);

}  // namespace grader::jobs::nats
