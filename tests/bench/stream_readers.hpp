// This file reads many event streams on one thread, and records their events.
#pragma once

#include <condition_variable>
#include <thread>

#include "hosted_contest.hpp"

namespace bench {

/// A stream that ends, skips a version of the scoreboard or repeats a verdict counts as an error.
class StreamReaders {
public:
    struct Verdict {
        /// This is the index of the stream that delivered the verdict.
        std::size_t stream = 0;
        /// The code is a verdict such as "AC".
        std::string code;

        bool operator==(const Verdict&) const = default;
    };
    /// Maps the path of a submission's page to its verdict.
    using Verdicts = std::map<std::string, Verdict>;

    /// `board_version` is the scoreboard's version with which the streams were opened.
    StreamReaders(std::vector<grader::testing::HttpConnection> streams, std::int64_t board_version,
                  Errors& errors);

    /// Waits until `count` verdicts have come in total, or until no verdict has come for a long time.
    void await_verdicts(std::size_t count);
    /// Waits until every stream has delivered this version of the scoreboard. A stream that does not is an
    /// error.
    void await_board(std::int64_t version);

    Verdicts verdicts() const;
    grader::Bytes bytes_read() const { return bytes_read_; }

private:
    void read_all(const std::stop_token& stop);
    void read_events(std::size_t stream);
    void take_event(std::size_t stream, std::string_view event);

    std::vector<grader::testing::HttpConnection> streams_;
    Errors& errors_;
    grader::Fd poller_;
    std::atomic<grader::Bytes> bytes_read_ = 0;
    mutable std::mutex mutex_;
    std::condition_variable heard_;
    Verdicts verdicts_;
    std::vector<std::int64_t> board_versions_;
    std::jthread reader_;
};

}  // namespace bench
