#include "cli/interrupts.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

#include "base/parallel.hpp"

namespace grader::cli {
namespace {

constexpr std::array ending_signals = {SIGINT, SIGTERM, SIGHUP};

constexpr std::chrono::seconds time_to_clear_up(2);

std::atomic<int> received_signal = 0;
std::atomic<bool> may_drain = false;
// Posting to a semaphore is one of the few things that a signal handler may do.
sem_t signal_arrived;

void note_signal(int signal) {
    received_signal = signal;
    ::sem_post(&signal_arrived);
}

void handle_signals_with(void (*handler)(int)) {
    for (const int signal : ending_signals) {
        struct sigaction action{};
        ::sigaction(signal, nullptr, &action);
        // nohup ignores SIGHUP, and grader must go on ignoring it.
        if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;
        action.sa_handler = handler;
        action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
        ::sigaction(signal, &action, nullptr);
    }
}

}  // namespace

Interrupts::Interrupts() {
    ::sem_init(&signal_arrived, 0, 0);
    listener_ = std::jthread([this](const std::stop_token& has_ended) {
        TEMP_FAILURE_RETRY(::sem_wait(&signal_arrived));
        source_.request_stop();
        // The process is ended after a grace period, because some work, such as reading a huge package, never
        // checks for a stop request.
        if (sleep_unless_stopped(time_to_clear_up, has_ended) && !may_drain) die_if_interrupted();
    });
    handle_signals_with(note_signal);
}

Interrupts::~Interrupts() {
    handle_signals_with(SIG_DFL);
    ::sem_post(&signal_arrived);
}

void Interrupts::die_if_interrupted() {
    if (received_signal != 0) std::raise(received_signal);
}

void Interrupts::allow_draining() {
    may_drain = true;
}

void Interrupts::forget() {
    received_signal = 0;
}

}  // namespace grader::cli
