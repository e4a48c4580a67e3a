#include "server/dispatcher.hpp"

#include "server/api/api.hpp"
#include "server/callers.hpp"
#include "server/pages/pages.hpp"
#include "server/pages/responses.hpp"

namespace grader::server {
namespace {

constexpr Bytes default_body_limit = 128 * KiB;

bool is_for_api(const http::Request& request) {
    return !request.path.empty() && request.path.front() == "api";
}

void fail(RequestContext& context, const Failure& failure) {
    is_for_api(context.request) ? api::send_failure(context, failure) : pages::send_failure(context, failure);
}

void run_or_fail(RequestContext& context, const std::function<void()>& step) {
    try {
        step();
    } catch (...) {
        fail(context, current_failure(context.viewer(), context.hosted.mount.url(context.request.target)));
    }
}

Pool pool_for(const Route* route, const RequestContext& context) {
    const contest::Viewer& viewer = context.viewer();
    if (route == nullptr) return Pool::at_once;
    // A request that will be refused must not wait behind slow work.
    if (route->pool == Pool::slow && (!contest::admits(route->access, viewer.role) ||
                                      role_in_course(context, *route) < route->course_role))
        return Pool::page;
    // The jury's tools must keep working while the public floods the API.
    if (route->pool == Pool::api_read && contest::is_jury(viewer)) return Pool::page;
    return route->pool;
}

}  // namespace

http::Handler Dispatcher::handler() {
    return {[this](const http::Request& head) { return body_limit(head); },
            [this](http::Request request, std::shared_ptr<http::Reply> reply) {
                receive(std::move(request), std::move(reply));
            }};
}

HostedContest* Dispatcher::find_contest(http::Request& request) const {
    take_from_proxy(proxy_, request);
    const std::vector<HostedContest*> all = contests_.hosted();
    HostedContest* found = nullptr;
    for (HostedContest* hosted : all) {
        if (hosted->mount.covers(request) &&
            (found == nullptr || hosted->mount.prefix.size() > found->mount.prefix.size()))
            found = hosted;
    }
    if (found == nullptr) return nullptr;
    found->mount.strip_prefix(request);
    // The Contest API has all of a site's contests under one address.
    const std::vector<std::string>& path = request.path;
    if (!found->is_site() || path.size() < 3 || path[0] != "api" || path[1] != "contests") return found;
    const auto named = std::ranges::find(all, path[2], &HostedContest::id);
    return named != all.end() ? *named : found;
}

http::BodyLimit Dispatcher::body_limit(http::Request head) const {
    const HostedContest* hosted = find_contest(head);
    std::vector<std::string> arguments;
    const Route* route = hosted != nullptr ? find_route(*hosted, head, arguments) : nullptr;
    if (route == nullptr || route->body_limit == nullptr) return {default_body_limit};
    // Checking a password is too slow for this thread, so an API client gets the larger body limit if it
    // sends any credentials, right or wrong.
    const bool may_send_more =
        is_for_api(head)
            ? !head.header("authorization").empty()
            : contest::admits(route->access, caller_of(*hosted, browser_identity(*hosted, head)).viewer.role);
    return may_send_more ? route->body_limit(hosted->service) : http::BodyLimit(default_body_limit);
}

void Dispatcher::receive(http::Request request, std::shared_ptr<http::Reply> reply) {
    HostedContest* hosted = find_contest(request);
    if (hosted == nullptr) {
        return reply->send({404,
                            {{"Content-Type", "text/plain; charset=utf-8"}},
                            {http::chunk_of("There is no such contest.\n")}});
    }
    const auto context =
        std::make_shared<RequestContext>(RequestContext{*hosted, std::move(request), std::move(reply)});
    run_or_fail(*context, [&] {
        if (!is_for_api(context->request)) {
            pages::identify(*context);
        } else if (const std::optional<LoginAttempt> unchecked = api::identify(*context)) {
            return run_in(Pool::password, context, [this, context, attempt = *unchecked] {
                api::check_password(*context, attempt);
                dispatch(context);
            });
        }
        dispatch(context);
    });
}

void Dispatcher::dispatch(const SharedContext& context) {
    const Route* route = find_route(context->hosted, context->request, context->arguments);
    const bool is_api = is_for_api(context->request);
    if (is_api) api::check_access(*context, route);
    run_in(pool_for(route, *context), context, [context, route, is_api] {
        is_api ? api::serve(*context, *route) : pages::serve(*context, route);
    });
}

void Dispatcher::run_in(Pool pool, const SharedContext& context, const std::function<void()>& step) {
    http::FairThreadPool* threads = nullptr;
    switch (pool) {
        case Pool::at_once: return run_or_fail(*context, step);
        case Pool::page: threads = &page_pool_; break;
        case Pool::api_read: threads = &api_read_pool_; break;
        case Pool::change: threads = &change_pool_; break;
        case Pool::hand_in: threads = &hand_in_pool_; break;
        case Pool::password: threads = &password_pool_; break;
        case Pool::slow: threads = &slow_pool_; break;
    }
    const auto task = [context, step](const std::stop_token& stop) {
        context->stop = stop;
        run_or_fail(*context, step);
    };
    if (!threads->add(context->client(), context->request.body.size(), task))
        fail(*context, {503, "The server is too busy, and has not taken this. Try again in a moment."});
}

}  // namespace grader::server
