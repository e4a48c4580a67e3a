#include "server/request_context.hpp"

namespace grader::server {

contest::Actor RequestContext::actor() const {
    const std::string seen = form.text("seen");
    return {caller.viewer, seen.empty() ? std::nullopt : std::optional(contest::parse_id(seen)),
            form.text("confirmed")};
}

std::string RequestContext::account_key() const {
    return viewer().id.empty() ? ""
                               : Digest::of_parts(service.store.secret(), viewer().id).hex().substr(0, 16);
}

}  // namespace grader::server
