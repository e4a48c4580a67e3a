#include "server/failure.hpp"

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/log.hpp"
#include "contest/actions/errors.hpp"
#include "contest/database/database.hpp"
#include "server/http/forms.hpp"

namespace grader::server {

Failure current_failure(const contest::Viewer& viewer, const std::string& request) {
    try {
        throw;
    } catch (const HttpError& error) {
        return {error.status, error.what()};
    } catch (const http::BadForm& fault) {
        return {400, fault.sentence()};
    } catch (const contest::NotFound& violation) {
        return {404, violation.what()};
    } catch (const contest::Forbidden& violation) {
        return {403, violation.what()};
    } catch (const contest::Conflict& violation) {
        return {409, violation.what()};
    } catch (const contest::TooOften& violation) {
        return {429, violation.what()};
    } catch (const contest::RuleViolation& violation) {
        return {400, violation.what()};
    } catch (const contest::StoreError& fault) {
        return {507, std::string("The server could not store this, so it does not count (") + fault.what() +
                         "). Tell the jury, and send it again."};
    } catch (const std::exception& fault) {
        log::warning(printable_line(request) + ": " + fault.what());
        return {500, contest::is_jury(viewer) ? std::string("The server failed: ") + fault.what()
                                              : "The server failed. Tell the jury."};
    } catch (const Cancelled&) {
        return {503, "The server is stopping."};
    }
}

}  // namespace grader::server
