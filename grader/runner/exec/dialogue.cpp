#include "runner/exec/dialogue.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <future>

#include "base/base.hpp"
#include "runner/sandbox/shared_core.hpp"

namespace grader::runner {
namespace {

class Transcript {
public:
    void add(char mark, std::string_view bytes) {
        for (const char c : bytes.substr(bytes.size() - std::min(bytes.size(), kept_size))) {
            if (open_line_ != mark) text_.append(open_line_ != 0 ? "\n" : "").append({mark, ' '});
            text_ += c;
            open_line_ = c == '\n' ? '\0' : mark;
        }
        if (text_.size() > 4 * kept_size) text_ = tail();
    }

    std::string tail() const {
        if (text_.size() <= kept_size) return text_;
        const std::size_t cut = text_.size() - kept_size;
        const std::size_t line_end = text_.find('\n', cut);
        return "...\n" + text_.substr(line_end < text_.size() - 1 ? line_end + 1 : cut);
    }

private:
    static constexpr std::size_t kept_size = 4 * KiB;

    std::string text_;
    /// This is the "<" or ">" of the line that has not ended yet, or 0 after a line's end.
    char open_line_ = '\0';
};

/// A Direction copies bytes from one side of the dialogue to the other. While the reader is behind, the
/// writer waits, as on a plain pipe.
class Direction {
public:
    Direction(char mark, Fd& writers_end, Fd& readers_end) : mark_(mark) {
        make_pipe(from_, writers_end);
        make_pipe(readers_end, to_);
        checked(::fcntl(to_.get(), F_SETFL, O_NONBLOCK), "cannot set up a pipe");
    }

    bool has_ended() const { return !from_; }
    pollfd awaited() const {
        return pending_.empty() ? pollfd{from_.get(), POLLIN, 0} : pollfd{to_.get(), POLLOUT, 0};
    }

    void advance(Transcript& transcript) {
        if (pending_.empty()) {
            const ssize_t count =
                checked(TEMP_FAILURE_RETRY(::read(from_.get(), buffer_.data(), buffer_.size())),
                        "cannot read a pipe");
            if (count == 0) {
                from_ = Fd();
                return;
            }
            pending_ = {buffer_.data(), static_cast<std::size_t>(count)};
            transcript.add(mark_, pending_);
        }
        const ssize_t count = ::write(to_.get(), pending_.data(), pending_.size());
        if (count >= 0) pending_.remove_prefix(static_cast<std::size_t>(count));
        // The reader has closed its end, so the bytes are dropped.
        if (count < 0 && errno == EPIPE) pending_ = {};
    }

    void pass_on_end() { to_ = Fd(); }

private:
    char mark_;
    Fd from_;
    Fd to_;
    std::vector<char> buffer_ = std::vector<char>(64 * KiB);
    std::string_view pending_;
};

/// Returns whether the partner accepted, by the ICPC protocol or by testlib's. testlib has no exit status of
/// its own for "partially correct", so that case is recognised by its message.
bool has_accepted(const RunOutcome& partner) {
    const RunResult& result = partner.result;
    return result.exited_with(0) || result.exited_with(7) || result.exited_with(42) ||
           partner.errors.view().starts_with("partially correct");
}

enum class FirstToClose { neither, program, partner };

/// A RelayTimer times the relay's waits, to distinguish a suspended grader process from a deadlock.
class RelayTimer {
public:
    static constexpr std::chrono::milliseconds poll_interval{100};

    void note_poll(bool had_events) {
        const auto now = std::chrono::steady_clock::now();
        if (had_events && now - last_poll_ > 4 * poll_interval) was_suspended_ = true;
        if (had_events) last_event_ = now;
        if (!had_events)
            longest_silence_ =
                std::max(longest_silence_, std::chrono::duration_cast<Duration>(now - last_event_));
        last_poll_ = now;
    }

    bool was_suspended() const { return was_suspended_; }
    Duration longest_silence() const { return longest_silence_; }

private:
    std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point last_event_ = last_poll_;
    Duration longest_silence_{};
    bool was_suspended_ = false;
};

void relay(Direction& to_program, Direction& to_partner, Transcript& transcript,
           std::atomic<FirstToClose>& first, RelayTimer& timer) {
    while (!to_program.has_ended() || !to_partner.has_ended()) {
        std::array<pollfd, 2> events = {to_program.awaited(), to_partner.awaited()};
        timer.note_poll(checked(TEMP_FAILURE_RETRY(
                                    ::poll(events.data(), events.size(), RelayTimer::poll_interval.count())),
                                "cannot wait on a pipe") > 0);
        for (Direction* direction : {&to_program, &to_partner}) {
            if (events.at(direction == &to_program ? 0 : 1).revents == 0) continue;
            direction->advance(transcript);
            if (!direction->has_ended()) continue;
            // The order is recorded before the other side can see the end of its input and fail because of
            // that.
            if (first == FirstToClose::neither)
                first = direction == &to_program ? FirstToClose::partner : FirstToClose::program;
            first.notify_all();
            direction->pass_on_end();
        }
    }
}

}  // namespace

Dialogue hold_dialogue(Sandbox& sandbox, RunRequest program, Sandbox& partners_sandbox, RunRequest partner,
                       const std::stop_token& stop) {
    std::signal(SIGPIPE, SIG_IGN);
    std::array<Fd, 2> programs_pipes;
    std::array<Fd, 2> partners_pipes;
    Direction to_program('<', partners_pipes[1], programs_pipes[0]);
    Direction to_partner('>', programs_pipes[1], partners_pipes[0]);
    program.pipes = &programs_pipes;
    partner.pipes = &partners_pipes;
    const SharedCore core;
    program.core = partner.core = core.number();

    std::stop_source stop_program;
    std::stop_source stop_partner;
    const auto stop_both = [&] {
        stop_program.request_stop();
        stop_partner.request_stop();
    };
    const std::stop_callback pass_on(stop, stop_both);
    const auto run_side = [&](Sandbox& box, const RunRequest& request, const std::stop_source& source) {
        try {
            return box.run_until(request, source.get_token());
        } catch (...) {
            *request.pipes = {};
            stop_both();
            throw;
        }
    };
    std::atomic<FirstToClose> first = FirstToClose::neither;
    RelayTimer timer;
    auto programs_run =
        std::async(std::launch::async, [&] { return run_side(sandbox, program, stop_program); });
    auto partners_run = std::async(std::launch::async, [&] {
        RunOutcome outcome = run_side(partners_sandbox, partner, stop_partner);
        if (has_accepted(outcome)) return outcome;
        first.wait(FirstToClose::neither);
        if (first == FirstToClose::partner) stop_program.request_stop();
        return outcome;
    });
    core.move_this_thread_there();
    Transcript transcript;
    try {
        relay(to_program, to_partner, transcript, first, timer);
    } catch (...) {
        first = FirstToClose::partner;
        first.notify_all();
        stop_both();
        throw;
    }
    Dialogue dialogue{programs_run.get(),    partners_run.get(),
                      transcript.tail(),     first == FirstToClose::program,
                      timer.was_suspended(), timer.longest_silence()};
    throw_if_cancelled(stop);
    return dialogue;
}

}  // namespace grader::runner
