#pragma once

#include "contest/service.hpp"
#include "server/api/open_feeds.hpp"
#include "server/http/fair_thread_pool.hpp"

namespace grader::server::api {

/// What all requests share.
struct ApiContext {
    explicit ApiContext(contest::Service& running) : service(running) {}

    contest::Service& service;
    OpenFeeds feeds{service.repository};
    /// Each adds to those before it, so they stop in the other order.
    http::FairThreadPool public_pool{2, 100};
    http::FairThreadPool jury_pool{2, 100};
    http::FairThreadPool change_pool{2, 100};
    http::FairThreadPool password_pool{2, 2500};
};

struct ApiRequest {
    ApiContext& shared;
    contest::Service& service;
    http::Request request;
    std::shared_ptr<http::Reply> reply;
    contest::Viewer viewer{};
    /// The parts of the path that the route leaves open. The first is the contest's id.
    Words arguments{};
    /// How the viewer was identified: by a token's session, or by a password.
    contest::Caller caller{};

    ApiView view() const;
    /// Who takes a turn in a pool, and whose feeds are counted.
    std::string client() const { return viewer.id.empty() ? "@" + request.peer : viewer.id; }
};

/// Nothing if the reply has become a stream.
using ApiResult = std::optional<http::Response>;

struct ApiRoute {
    std::string_view method;
    /// "*" stands for any one part. The first route that fits is taken.
    std::string_view pattern;
    contest::Access access = contest::Access::admin;
    ApiResult (*answer)(ApiRequest&) = nullptr;
};

std::span<const ApiRoute> routes();

http::Response json_answer(std::string text, int status = 200);
/// With the headers that every response has.
http::Response finished(http::Response response);

// changes.cpp
ApiResult post_submission(ApiRequest& call);
ApiResult post_clarification(ApiRequest& call);
ApiResult patch_contest(ApiRequest& call);

}  // namespace grader::server::api
