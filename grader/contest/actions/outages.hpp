// Times in which the server did not run while the contest's clock did: after a crash, a stop or a suspension.
#pragma once

#include <thread>

#include "contest/actions/actor.hpp"

namespace grader::contest {

/// Records each second that the server runs, which is how the next start knows the length of an outage.
class Heartbeat {
public:
    /// Records the outage since `last_beat`, if that is given.
    Heartbeat(Repository& repository, Store& store, std::optional<Timestamp> last_beat);

private:
    void beat_until_stopped(const std::stop_token& stop);
    void write(Timestamp now);

    Repository& repository_;
    Store& store_;
    std::jthread thread_;
};

enum class OutageChoice { count_as_pause, stop_counting, acknowledge };

/// The outage is the one that began at `from`. Submissions after it get the contest times that result.
std::string decide_on_outage(Repository& repository, const Actor& admin, Timestamp from, OutageChoice choice);

/// "The server was down for 0:12:30, from 2026-10-05 21:59 CEST."
std::string outage_text(const ContestState& state, const Outage& outage);

}  // namespace grader::contest
