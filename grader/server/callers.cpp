#include "server/callers.hpp"

#include "contest/actions/errors.hpp"
#include "server/site.hpp"
#include "site/people.hpp"

namespace grader::server {

Identity browser_identity(const HostedContest& hosted, const http::Request& request) {
    for (Logins* logins : hosted.all_logins) {
        Identity identity;
        if (logins == hosted.all_logins.back() && !request.proxy_user.empty())
            identity = logins->identify_for_proxy(request.proxy_user);
        if (identity.account_id.empty()) identity = logins->identify(request.cookie(logins->cookie_name()));
        if (!identity.account_id.empty()) return identity;
    }
    return {};
}

std::vector<Logins*> logins_with(std::vector<Logins*> all, std::string_view username) {
    Logins* last = all.back();
    std::erase_if(all, [&](Logins* logins) { return !logins->has_password(username); });
    return all.empty() ? std::vector{last} : all;
}

Caller caller_of(const HostedContest& hosted, const Identity& identity) {
    if (identity.issuer == nullptr) return {};
    if (identity.issuer == hosted.site_logins) {
        const std::optional<contest::Viewer> viewer = site::role_in_contest(
            identity.issuer->repository(), identity.account_id, hosted.service.repository);
        return viewer ? Caller{identity, *viewer} : Caller();
    }
    const contest::ReadView read_view = hosted.service.repository.read();
    const contest::Account* account =
        identity.issuer == &hosted.logins ? read_view->accounts.get(identity.account_id) : nullptr;
    return account != nullptr ? Caller{identity, *account} : Caller();
}

bool may_see_contest(const HostedContest& hosted, const contest::Viewer& viewer) {
    return viewer.role != contest::Role::guest || hosted.site == nullptr ||
           hosted.service.repository.read()->settings.is_public;
}

void enter_contest(const RequestContext& context) {
    if (const Logins* issuer = context.caller.issuer;
        issuer != nullptr && issuer == context.hosted.site_logins)
        site::enter_contest(issuer->repository(), context.viewer(), context.repository);
}

site::CourseRole role_in_course(const RequestContext& context, const Route& route) {
    const site::CourseService* service = route.course_role != site::CourseRole::none
                                             ? context.hosted.site->course(context.arguments.front())
                                             : nullptr;
    return service != nullptr ? service->course()->role_of(context.viewer()) : site::CourseRole::none;
}

void enter_course(RequestContext& context, const Route& route) {
    if (route.course_role == site::CourseRole::none) return;
    context.course_role = role_in_course(context, route);
    if (context.course_role == site::CourseRole::none)
        throw contest::NotFound("You are in no such course, or it is not being served.");
    if (context.course_role < route.course_role)
        throw contest::Forbidden("Only the course's staff may do this.");
    context.course = context.hosted.site->course(context.arguments.front());
}

}  // namespace grader::server
