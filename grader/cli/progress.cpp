#include "cli/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "cli/output.hpp"

namespace grader::cli {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

std::size_t terminal_width() {
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 4 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar() {
    // No bar is drawn with -v, because the log then shows the progress.
    if (::isatty(STDERR_FILENO) == 0 || log::is_quiet() || log::is_verbose() ||
        environment_variable("TERM") == "dumb")
        return;
    painter_ = std::jthread([this](const std::stop_token& stop) { keep_drawing(stop); });
}

void ProgressBar::expect(std::size_t steps) {
    const std::lock_guard lock(mutex_);
    // A new stage of the work starts a new bar.
    if (done_ == total_) done_ = total_ = 0;
    total_ += steps;
}

void ProgressBar::working_on(const std::string& what) {
    const std::lock_guard lock(mutex_);
    activity_ = what;
}

void ProgressBar::advance(std::size_t steps) {
    const std::lock_guard lock(mutex_);
    done_ += steps;
}

void ProgressBar::keep_drawing(const std::stop_token& stop) {
    std::condition_variable_any never;
    std::unique_lock lock(mutex_);
    bool drawn = false;
    while (
        !never.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); })) {
        const std::string text = line();
        // The lock is released while printing, because a terminal that is slow or paused must not block the
        // work.
        lock.unlock();
        print_aside(fmt::format("{}{}", erase_line, text));
        drawn = true;
        lock.lock();
    }
    if (drawn) print_aside(erase_line);
}

std::string ProgressBar::line() const {
    constexpr std::size_t bar_width = 24;
    const std::size_t filled = total_ == 0 ? 0 : bar_width * std::min(done_, total_) / total_;
    const std::string text = done_ >= total_
                                 ? printable_line(activity_)
                                 : fmt::format("[{:<{}}] {}/{}  {}", std::string(filled, '#'), bar_width,
                                               done_, total_, printable_line(activity_));
    // The text is cut by bytes. No character takes more columns than bytes, so the line never wraps.
    return abridged(text, terminal_width() - 4);
}

}  // namespace grader::cli
