#include "sandbox/sandbox.hpp"

#include "base/base.hpp"
#include "sandbox/helper_process.hpp"

namespace grader {

Sandbox::Sandbox(Host& host) : host_(&host) {}
Sandbox::Sandbox(Sandbox&&) noexcept = default;
Sandbox::~Sandbox() = default;

RunOutcome Sandbox::run(const RunRequest& request, const std::stop_token& stop) {
    throw_if_cancelled(stop);
    try {
        if (!helper_ || !host_->is_current(*helper_)) {
            helper_.reset();
            helper_ = host_->start_helper();
        }
        RunOutcome outcome = helper_->run(request, stop);
        if (outcome.result.ending != Ending::cancelled) return outcome;
        if (!stop.stop_requested()) throw std::runtime_error("the sandbox helper was killed");
    } catch (...) {
        // The next run starts afresh.
        helper_.reset();
        throw;
    }
    throw Cancelled{};
}

}  // namespace grader
