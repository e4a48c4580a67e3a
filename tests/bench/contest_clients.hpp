// This file simulates the browsers of all a contest's teams and guests.
#pragma once

#include "stream_readers.hpp"

namespace bench {

inline constexpr std::size_t contest_guests = 1000;

struct Program {
    std::string source;
    /// The expected verdict is a code such as "AC".
    std::string verdict;
};

/// Returns an accepted program. Each `variant` has a different source, so it has to be compiled again.
Program adding_program(int variant);

/// The teams submit in turn, so that 20,000 submissions keep each within the server's limits.
class ContestClients {
public:
    ContestClients(std::uint16_t port, Errors& errors);

    /// Logs all teams in at the same moment, and returns the seconds until the last team has its first page.
    double log_in();
    /// Opens an event stream for each team and each guest.
    void open_streams();
    /// Submits `count` programs with mixed verdicts as fast as the server accepts them, and waits for the
    /// verdicts.
    void flood(std::size_t count);
    /// Submits to the first problem. Returns when the page, fetched again as its script would, shows the
    /// verdict.
    void submit_and_watch(const Program& program);
    /// Waits until every stream has delivered the current version of the scoreboard.
    void await_board();
    /// Closes the streams, and returns the number of bytes read. Each verdict that is missing, is wrong or
    /// reached another team counts as an error.
    grader::Bytes close_streams();

    Visitor& team(std::size_t index) { return teams_[index]; }
    std::size_t submitted() const { return submitted_; }

private:
    std::string submit(std::size_t team, std::size_t problem, const Program& program);
    std::size_t acknowledged();

    std::uint16_t port_;
    Errors& errors_;
    std::vector<Visitor> teams_;
    std::size_t submitted_ = 0;
    std::mutex mutex_;
    StreamReaders::Verdicts expected_;
    std::optional<StreamReaders> readers_;
};

}  // namespace bench
