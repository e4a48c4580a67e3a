// This file dispatches each request to its contest, its route and a thread pool, for pages and the API alike.
#pragma once

#include <list>

#include "base/parallel.hpp"
#include "server/contest_host.hpp"
#include "server/http/fair_thread_pool.hpp"
#include "server/proxy.hpp"
#include "server/routes.hpp"

namespace grader::server {

class Dispatcher {
public:
    Dispatcher(const ContestHost& contests, ProxyOptions proxy)
        : contests_(contests), proxy_(std::move(proxy)) {}

    /// The handler is valid for as long as the dispatcher lives.
    http::Handler handler();

private:
    using SharedContext = std::shared_ptr<RequestContext>;

    /// The most requests that one client may have waiting. A whole room may count as one client, because its
    /// guests share an IP address.
    static constexpr std::size_t max_waiting_of_a_room = 2500;

    /// Returns the contest with the longest prefix that covers the request, and strips that prefix. Returns
    /// null if there is no such contest.
    HostedContest* find_contest(http::Request& request) const;
    http::BodyLimit body_limit(http::Request head) const;
    void receive(http::Request request, std::shared_ptr<http::Reply> reply);
    /// Finds the route of a request whose caller is known, and runs it.
    void dispatch(const SharedContext& context);
    /// Runs `step` on the pool's threads, and answers with a failure if it throws or the pool is full.
    void run_in(Pool pool, const SharedContext& context, const std::function<void()>& step);

    const ContestHost& contests_;
    ProxyOptions proxy_;
    http::FairThreadPool page_pool_{3, max_waiting_of_a_room};
    http::FairThreadPool api_read_pool_{2, 100};
    http::FairThreadPool change_pool_{4, 100};
    /// A deadline's rush of hand-ins must not delay a contest's submissions, so it has its own pool.
    http::FairThreadPool hand_in_pool_{3, 20};
    http::FairThreadPool slow_pool_{2, 4};
    /// This pool's tasks add tasks to the other pools. It is declared last so that it stops first.
    http::FairThreadPool password_pool_{std::clamp(available_cores(), 2U, 4U), max_waiting_of_a_room};
};

}  // namespace grader::server
