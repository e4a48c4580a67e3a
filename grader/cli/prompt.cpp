#include "cli/prompt.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "base/base.hpp"
#include "base/text.hpp"
#include "cli/interrupts.hpp"
#include "cli/output.hpp"

namespace grader::cli {
namespace {

std::string typed_line(const std::stop_token& stop) {
    std::string line;
    for (char c = 0; c != '\n' && !stop.stop_requested();) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (::poll(&input, 1, 100) <= 0) continue;
        if (::read(STDIN_FILENO, &c, 1) != 1) break;
        line += c;
    }
    return std::string(trim(line));
}

}  // namespace

std::optional<std::string> prompt(const std::string& question, Echo echo) {
    termios before{};
    if (::tcgetattr(STDIN_FILENO, &before) != 0) return std::nullopt;
    // Ctrl-C is caught, so that the terminal's echo is restored before the process ends.
    const Interrupts interrupts;
    termios during = before;
    if (echo == Echo::off) during.c_lflag = (during.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &during);
    print_aside(question);
    const std::string line = typed_line(interrupts.token());
    ::tcsetattr(STDIN_FILENO, TCSANOW, &before);
    throw_if_cancelled(interrupts.token());
    return line.empty() ? std::nullopt : std::optional(line);
}

}  // namespace grader::cli
