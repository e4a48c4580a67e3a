#include "stream_readers.hpp"

#include <fmt/core.h>
#include <sys/epoll.h>

#include <algorithm>
#include <array>

namespace bench {
namespace {

constexpr std::chrono::seconds longest_silence(60);

}  // namespace

StreamReaders::StreamReaders(std::vector<grader::testing::HttpConnection> streams, std::int64_t board_version,
                             Errors& errors)
    : streams_(std::move(streams)),
      errors_(errors),
      poller_(grader::checked(::epoll_create1(EPOLL_CLOEXEC), "cannot watch the streams")),
      board_versions_(streams_.size(), board_version) {
    for (std::size_t stream = 0; stream < streams_.size(); ++stream) {
        epoll_event wish{EPOLLIN, {.u64 = stream}};
        grader::checked(::epoll_ctl(poller_.get(), EPOLL_CTL_ADD, streams_[stream].socket().fd(), &wish),
                        "cannot watch a stream");
    }
    reader_ = std::jthread([this](const std::stop_token& stop) { read_all(stop); });
}

void StreamReaders::read_all(const std::stop_token& stop) {
    std::array<epoll_event, 64> ready{};
    while (!stop.stop_requested()) {
        const int count = ::epoll_wait(poller_.get(), ready.data(), ready.size(), 100);
        for (const epoll_event& event : std::span(ready).first(static_cast<std::size_t>(std::max(count, 0))))
            errors_.attempt([&] { read_events(event.data.u64); });
    }
}

void StreamReaders::read_events(std::size_t stream) {
    grader::testing::HttpConnection& connection = streams_[stream];
    for (std::size_t size = 1; size > 0; bytes_read_ += size) size = connection.read_more({}).size();
    std::string_view rest = connection.answer().body;
    for (std::size_t end = rest.find("\n\n"); end != std::string_view::npos; end = rest.find("\n\n")) {
        take_event(stream, rest.substr(0, end));
        rest.remove_prefix(end + 2);
    }
    // The swap frees the old buffer, so that 2,000 streams do not each keep room for their largest event.
    std::string(rest).swap(connection.answer().body);
    if (!connection.is_closed() && !connection.is_complete()) return;
    ::epoll_ctl(poller_.get(), EPOLL_CTL_DEL, connection.socket().fd(), nullptr);
    errors_.add(fmt::format("stream {} ended", stream));
}

void StreamReaders::take_event(std::size_t stream, std::string_view event) {
    const std::lock_guard lock(mutex_);
    if (event.starts_with("event: board\n")) {
        const std::string from(text_between(event, R"("from":)", ","));
        // An event without "from" tells the page to fetch the whole scoreboard, so it skips nothing.
        if (!from.empty() && std::stoll(from) > board_versions_[stream])
            errors_.add(fmt::format("stream {} skipped a change of the scoreboard", stream));
        board_versions_[stream] = std::stoll(std::string(text_between(event, R"("to":)", ",")));
    } else if (const std::string link(text_between(event, R"("link":")", "\"")); !link.empty()) {
        const Verdict verdict{stream, std::string(text_between(event, R"("tone":")", "\""))};
        if (!verdicts_.emplace(link, verdict).second) errors_.add("a second verdict came for " + link);
        heard_.notify_all();
    }
}

void StreamReaders::await_verdicts(std::size_t count) {
    std::unique_lock lock(mutex_);
    while (verdicts_.size() < count) {
        if (heard_.wait_for(lock, longest_silence) == std::cv_status::timeout) return;
    }
}

void StreamReaders::await_board(std::int64_t version) {
    const auto deadline = std::chrono::steady_clock::now() + longest_silence;
    std::unique_lock lock(mutex_);
    while (std::ranges::min(board_versions_) < version) {
        if (std::chrono::steady_clock::now() > deadline)
            return errors_.add("a stream's scoreboard stayed behind");
        heard_.wait_for(lock, std::chrono::milliseconds(20));
    }
}

StreamReaders::Verdicts StreamReaders::verdicts() const {
    const std::lock_guard lock(mutex_);
    return verdicts_;
}

}  // namespace bench
