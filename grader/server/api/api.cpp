#include "server/api/api.hpp"

#include <algorithm>

#include "base/base64.hpp"
#include "server/api/handlers.hpp"
#include "server/callers.hpp"
#include "server/http/paths.hpp"
#include "server/site.hpp"

namespace grader::server::api {
namespace {

void admit(RequestContext& context, const std::optional<Identity>& identity) {
    if (!identity) throw HttpError(401, "The username or the password is wrong.");
    if (identity->must_change_password)
        throw contest::Forbidden(
            "That password works only once. Log in with a browser, and choose your own.");
    // An account that has no role in this contest reads what a guest may read.
    context.caller = {*identity, caller_of(context.hosted, *identity).viewer};
}

/// At a site's own address, the accounts of its contests are known too, so that one address serves every
/// client.
std::vector<Logins*> logins_for_api(const RequestContext& context) {
    std::vector<Logins*> all = context.hosted.all_logins;
    for (const auto& [id, hosted] :
         context.hosted.is_site() ? context.hosted.site->contests() : Site::Contests())
        all.push_back(&hosted->logins);
    return all;
}

std::optional<Identity> recognised(const RequestContext& context, const LoginAttempt& attempt) {
    for (Logins* logins : logins_with(logins_for_api(context), attempt.username)) {
        if (std::optional<Identity> identity = logins->recognise(attempt)) return identity;
    }
    return std::nullopt;
}

bool is_known_path(const RequestContext& context) {
    const http::Request& request = context.request;
    std::vector<std::string> arguments;
    return std::ranges::any_of(routes(context.service.folder.place), [&](const Route& route) {
        return http::matches(route.pattern, request.path, arguments);
    });
}

}  // namespace

std::optional<LoginAttempt> identify(RequestContext& context) {
    const std::string_view header = context.request.header("authorization");
    if (header.empty()) return std::nullopt;
    const Words words = split_words(header);
    const std::string scheme = words.size() == 2 ? ascii_lower(words[0]) : "";
    if (scheme == "bearer") {
        Identity identity;
        for (Logins* logins : logins_for_api(context)) {
            if (identity.session_id.empty()) identity = logins->identify(words[1], SessionKind::api);
        }
        if (identity.session_id.empty()) throw HttpError(401, "The token is revoked, or has run out.");
        admit(context, identity);
        return std::nullopt;
    }
    const std::string pair = scheme == "basic" ? from_base64(words[1]).value_or("") : "";
    const std::size_t colon = pair.find(':');
    if (colon == std::string::npos)
        throw HttpError(401, "Only Basic and Bearer authentication are understood.");
    LoginAttempt attempt{pair.substr(0, colon), pair.substr(colon + 1), context.request.peer};
    const std::optional<Identity> identity = recognised(context, attempt);
    if (!identity) return attempt;
    admit(context, identity);
    return std::nullopt;
}

void check_password(RequestContext& context, const LoginAttempt& attempt) {
    // When many requests bring the same password at once, only the first has to hash it.
    std::optional<Identity> identity = recognised(context, attempt);
    for (Logins* logins : logins_with(logins_for_api(context), attempt.username)) {
        if (!identity) identity = logins->verify(attempt);
    }
    admit(context, identity);
}

void check_access(const RequestContext& context, const Route* route) {
    if (route == nullptr) {
        if (is_known_path(context)) throw HttpError(405, "This endpoint does not take that method.");
        throw contest::NotFound("There is no such endpoint.");
    }
    if (route->pattern.starts_with("/api/contests/") && context.arguments.front() != context.hosted.id)
        throw contest::NotFound("There is no such contest.");
    if (!contest::admits(route->access, context.viewer().role) ||
        !may_see_contest(context.hosted, context.viewer())) {
        if (context.viewer().role == contest::Role::guest && !context.caller.account_id.empty())
            throw contest::Forbidden("Your account does not take part in this contest.");
        if (context.viewer().role != contest::Role::guest)
            throw contest::Forbidden("Your account may not do this.");
        throw HttpError(401, "This needs a username and a password.");
    }
    // A browser that remembers a Basic authentication password would send it along with a form from any site.
    if (route->method != "GET" && http::comes_from_another_site(context.request))
        throw contest::Forbidden("This came from another site.");
}

void serve(RequestContext& context, const Route& route) {
    enter_course(context, route);
    if (route.method == "POST" && route.pattern.starts_with("/api/contests/")) enter_contest(context);
    HandlerResult result = route.handler(context);
    if (auto* response = std::get_if<http::Response>(&result))
        context.reply->send(with_api_headers(std::move(*response)));
}

void send_failure(RequestContext& context, const Failure& failure) {
    http::Response response = json_answer(
        json_line({{"code", failure.status}, {"message", json_text(failure.message)}}), failure.status);
    if (failure.status == 401)
        response.headers.emplace_back("WWW-Authenticate", R"(Basic realm="grader", charset="UTF-8")");
    context.reply->send(with_api_headers(std::move(response)));
}

}  // namespace grader::server::api
