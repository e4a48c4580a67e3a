// This file handles outages. An outage is a time in which the contest's clock ran but the server did not,
// because it had crashed, stopped or been suspended.
#pragma once

#include <thread>

#include "contest/actions/actor.hpp"

namespace grader::contest {

/// Writes the time to the database every second, so that the server's next start can determine how long an
/// outage lasted.
class Heartbeat {
public:
    /// If `last_beat` is given, the time since then is recorded as an outage.
    Heartbeat(Repository& repository, Store& store, std::optional<Timestamp> last_beat);

private:
    void beat_until_stopped(const std::stop_token& stop);
    void write(Timestamp now);

    Repository& repository_;
    Store& store_;
    std::jthread thread_;
};

enum class OutageChoice { count_as_pause, stop_counting, acknowledge };

/// Applies the choice to the outage that began at `from`, and adjusts the contest times of later submissions.
std::string decide_on_outage(Repository& repository, const Actor& admin, Timestamp from, OutageChoice choice);

/// Returns a sentence such as "The server was down for 0:12:30, from 2026-10-05 21:59 CEST."
std::string outage_text(const ContestState& state, const Outage& outage);

}  // namespace grader::contest
