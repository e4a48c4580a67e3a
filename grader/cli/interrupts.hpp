#pragma once

#include <stop_token>
#include <thread>

namespace grader::cli {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP ask the work to stop, so that it can clear up. After two
/// seconds, or at a second signal, the process ends regardless; the sandbox helpers then clear up after
/// themselves.
class Interrupts {
public:
    Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;
    ~Interrupts();

    std::stop_token token() const { return source_.get_token(); }

    /// Ends the process by the signal that interrupted it, if one did, as a shell expects.
    static void die_if_interrupted();
    /// Gives a server or worker as long as it needs to finish its work after a signal.
    static void allow_draining();
    /// For a command that is meant to end by a signal.
    static void forget();

private:
    std::stop_source source_;
    std::jthread listener_;
};

}  // namespace grader::cli
