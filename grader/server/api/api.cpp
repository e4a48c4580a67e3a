#include "server/api/api.hpp"

#include "base/base64.hpp"
#include "contest/actions/validation.hpp"
#include "server/api/routes.hpp"
#include "server/http/forms.hpp"
#include "server/http/paths.hpp"

namespace grader::server::api {
namespace {

using SharedRequest = std::shared_ptr<ApiRequest>;

bool is_for_api(const http::Request& request) {
    return !request.path.empty() && request.path.front() == "api";
}

void fail_call(ApiRequest& call, const contest::Failure& failure) {
    http::Response response = json_answer(
        json_line({{"code", failure.status}, {"message", json_text(failure.message)}}), failure.status);
    if (failure.status == 401)
        response.headers.emplace_back("WWW-Authenticate", R"(Basic realm="grader", charset="UTF-8")");
    call.reply->send(finished(std::move(response)));
}

/// Whatever `step` throws becomes the answer.
void attempt(ApiRequest& call, const std::function<void()>& step) {
    try {
        step();
    } catch (const http::BadForm& fault) {
        fail_call(call, {400, fault.sentence()});
    } catch (...) {
        fail_call(call, contest::current_failure(call.viewer, call.request.target));
    }
}

void attempt_in(http::FairThreadPool& pool, const SharedRequest& call, const std::function<void()>& step) {
    const auto task = [call, step](const std::stop_token& /*stop*/) { attempt(*call, step); };
    if (!pool.add(call->client(), call->request.body.size(), task)) fail_call(*call, contest::too_busy);
}

void dispatch(const SharedRequest& call) {
    const ApiRoute* route = nullptr;
    bool is_known_path = false;
    for (const ApiRoute& one : routes()) {
        if (route != nullptr || !http::matches(one.pattern, call->request.path, call->arguments)) continue;
        is_known_path = true;
        if (one.method == call->request.method) route = &one;
    }
    if (!is_known_path) throw contest::NotFound("There is no such endpoint.");
    if (route == nullptr) return fail_call(*call, {405, "This endpoint does not take that method."});
    if (!call->arguments.empty() && call->arguments.front() != call->service.repository.read()->settings.id)
        throw contest::NotFound("There is no such contest.");
    if (!contest::admits(route->access, call->viewer.role)) {
        if (call->viewer.role != contest::Role::guest)
            throw contest::Forbidden("Your account may not do this.");
        return fail_call(*call, {401, "This needs a username and a password."});
    }
    const bool is_change = route->method != "GET";
    // A browser that knows the password would send it along with any site's form.
    if (is_change && http::comes_from_another_site(call->request))
        throw contest::Forbidden("This came from another site.");
    ApiContext& shared = call->shared;
    http::FairThreadPool& pool = is_change                        ? shared.change_pool
                                 : contest::is_jury(call->viewer) ? shared.jury_pool
                                                                  : shared.public_pool;
    attempt_in(pool, call, [call, route] {
        if (ApiResult answer = route->answer(*call)) call->reply->send(finished(std::move(*answer)));
    });
}

void admit(const SharedRequest& call, const std::optional<contest::Caller>& caller) {
    if (!caller) return fail_call(*call, {401, "The username or the password is wrong."});
    if (caller->must_change_password)
        throw contest::Forbidden(
            "That password works only once. Log in with a browser, and choose your own.");
    call->viewer = caller->viewer;
    call->caller = *caller;
    dispatch(call);
}

void identify(const SharedRequest& call) {
    const std::string_view header = call->request.header("authorization");
    if (header.empty()) return dispatch(call);
    const Words words = split_words(header);
    const std::string scheme = words.size() == 2 ? ascii_lower(words[0]) : "";
    contest::Logins& logins = call->service.logins;
    if (scheme == "bearer") {
        const contest::Caller caller = logins.identify(words[1], contest::SessionKind::api);
        if (caller.session_id.empty())
            return fail_call(*call, {401, "The token is revoked, or has run out."});
        return admit(call, caller);
    }
    const std::string pair = scheme == "basic" ? from_base64(words[1]).value_or("") : "";
    const std::size_t colon = pair.find(':');
    if (colon == std::string::npos)
        return fail_call(*call, {401, "Only Basic and Bearer authentication are understood."});
    const contest::LoginAttempt login{pair.substr(0, colon), pair.substr(colon + 1), call->request.peer};
    if (const std::optional<contest::Caller> caller = logins.recognise(login)) return admit(call, caller);
    attempt_in(call->shared.password_pool, call, [call, login, &logins] {
        // Of many requests that bring one password at once, only the first need hash it.
        const std::optional<contest::Caller> caller = logins.recognise(login);
        admit(call, caller ? caller : logins.verify(login));
    });
}

http::BodyLimit api_body_limit(contest::Service& service, const http::Request& head) {
    const bool may_submit = head.path.back() == "submissions" && !head.header("authorization").empty();
    if (!may_submit) return {128 * KiB};
    const Bytes largest = contest::largest_submission(service);
    // Base64 adds a third.
    return {largest / 2 * 3 + 1 * MiB, contest::size_advice(largest)};
}

}  // namespace

ContestApi::ContestApi(contest::Service& service) : context_(std::make_unique<ApiContext>(service)) {}

ContestApi::~ContestApi() = default;

http::Handler ContestApi::handler(const http::Handler& others) {
    return {[&shared = *context_, others](const http::Request& head) {
                return is_for_api(head) ? api_body_limit(shared.service, head) : others.body_limit(head);
            },
            [&shared = *context_, others](http::Request request, std::shared_ptr<http::Reply> reply) {
                if (!is_for_api(request)) return others.handle(std::move(request), std::move(reply));
                const auto call = std::make_shared<ApiRequest>(
                    ApiRequest{shared, shared.service, std::move(request), std::move(reply)});
                attempt(*call, [&] { identify(call); });
            }};
}

}  // namespace grader::server::api
