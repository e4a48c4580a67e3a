#include "contest/actions/errors.hpp"

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/log.hpp"
#include "contest/database/database.hpp"

namespace grader::contest {

Failure current_failure(const Viewer& viewer, const std::string& request) {
    try {
        throw;
    } catch (const NotFound& refusal) {
        return {404, refusal.what()};
    } catch (const Forbidden& refusal) {
        return {403, refusal.what()};
    } catch (const Conflict& refusal) {
        return {409, refusal.what()};
    } catch (const TooOften& refusal) {
        return {429, refusal.what()};
    } catch (const RuleViolation& refusal) {
        return {400, refusal.what()};
    } catch (const StoreError& fault) {
        return {507, std::string("The server could not store this, so it does not count (") + fault.what() +
                         "). Tell the jury, and send it again."};
    } catch (const std::exception& fault) {
        log::warning(printable_line(request) + ": " + fault.what());
        return {500, is_jury(viewer) ? std::string("The server failed: ") + fault.what()
                                     : "The server failed. Tell the jury."};
    } catch (const Cancelled&) {
        return {503, "The server is stopping."};
    }
}

void refuse_if_finalised(const ContestState& state) {
    if (state.schedule.finalised) throw RuleViolation("The results are final, so this cannot change.");
}

}  // namespace grader::contest
