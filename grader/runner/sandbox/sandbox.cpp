#include "runner/sandbox/sandbox.hpp"

#include "base/base.hpp"
#include "runner/sandbox/helper_process.hpp"

namespace grader::runner {

Sandbox::Sandbox(Host& host) : host_(&host) {}
Sandbox::Sandbox(Sandbox&&) noexcept = default;
Sandbox::~Sandbox() = default;

HelperProcess& Sandbox::current_helper() {
    if (!helper_ || helper_->has_ended() || !host_->is_current(*helper_)) {
        helper_.reset();
        helper_ = host_->start_helper();
    }
    return *helper_;
}

std::string Sandbox::folder() {
    return current_helper().folder();
}

RunOutcome Sandbox::run(const RunRequest& request, const std::stop_token& stop) {
    throw_if_cancelled(stop);
    RunOutcome outcome = run_until(request, stop);
    if (outcome.result.ending == Ending::cancelled) throw Cancelled{};
    return outcome;
}

RunOutcome Sandbox::run_until(const RunRequest& request, const std::stop_token& stop) {
    try {
        RunOutcome outcome = current_helper().run(request, stop);
        if (outcome.result.ending == Ending::cancelled && !stop.stop_requested())
            throw std::runtime_error(helper_was_killed);
        // Without isolation, a program could have replaced a checker that the helper keeps unpacked. So every
        // run gets a new helper.
        if (host_->isolation() == Isolation::none) helper_.reset();
        return outcome;
    } catch (...) {
        // The helper's state is unknown, so the next run starts a new helper.
        helper_.reset();
        throw;
    }
}

}  // namespace grader::runner
