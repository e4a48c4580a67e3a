// This file defines the messages that coordinators and workers exchange outside the work queue.
// docs/commands/worker.md lists the subjects.
#pragma once

#include "jobs/nats/envelope.hpp"
#include "jobs/task.hpp"
#include "jobs/worker_pool.hpp"

namespace grader::jobs::nats {

/// A coordinator and a worker with different protocol versions do not work together, and the coordinator
/// warns of it.
inline constexpr std::uint64_t protocol_version = 1;

inline constexpr const char* announcements_subject = "grader.calls";
inline constexpr const char* reports_subject = "grader.reports";
/// Returns the subject on which a coordinator takes requests. `kind` is "claim", "file" or "result".
std::string rpc_subject(const std::string& coordinator, std::string_view kind);

/// Announcements and reports are repeated this often.
inline constexpr std::chrono::seconds heartbeat_interval(1);
/// A worker or coordinator that has been silent for this long counts as gone.
inline constexpr std::chrono::seconds longest_silence(5);

/// A coordinator's heartbeat, which tells the workers which of its consumers have jobs.
struct Announcement {
    std::uint64_t protocol = protocol_version;
    std::string coordinator{};
    Duration deadline{};
    /// Maps each Consumer::needs to the languages that the consumer's jobs need.
    std::map<std::string, std::set<std::string>> consumers{};
    /// If this is set, the coordinator will not come back and wants no more results.
    bool is_last = false;
};

/// A worker's heartbeat.
struct Report {
    std::uint64_t protocol = protocol_version;
    /// A worker gets a new id at each start, whereas its name stays the same.
    std::string id{};
    WorkerReport worker{};
    bool is_last = false;
};

std::string encoded(const Announcement& announcement);
std::string encoded(const Report& report);
std::string encoded(const JudgingTask& task);
std::string encoded(const problem::Judgement& judgement);

/// These two functions never throw. A malformed message gives protocol version 0.
Announcement announcement_in(std::string_view message);
Report report_in(std::string_view message);
/// These two functions throw if the text is malformed.
JudgingTask task_in(std::string_view text);
problem::Judgement judgement_in(std::string_view text);

}  // namespace grader::jobs::nats
