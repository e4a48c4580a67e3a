#pragma once

#include <stop_token>
#include <thread>

namespace grader::cli {

/// While this object lives, Ctrl-C, SIGTERM and SIGHUP request a stop on its token, so that the work can
/// clean up. After two seconds, or at a second signal, the process ends regardless. The sandbox's helper
/// processes then clean up by themselves.
class Interrupts {
public:
    Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;
    ~Interrupts();

    std::stop_token token() const { return source_.get_token(); }

    /// Re-raises the signal that interrupted the process, if one did, so that the shell sees that the process
    /// died by that signal.
    static void die_if_interrupted();
    /// Gives a server or worker as long as it needs to finish its work after a signal.
    static void allow_draining();
    /// Lets the process exit normally after a signal, which is how a server or a worker is meant to end.
    static void forget();

private:
    std::stop_source source_;
    std::jthread listener_;
};

}  // namespace grader::cli
