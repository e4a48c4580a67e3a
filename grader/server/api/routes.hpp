#pragma once

#include "contest/service.hpp"
#include "server/api/open_feeds.hpp"
#include "server/http/fair_thread_pool.hpp"

namespace grader::api {

/// What all requests share.
struct Desk {
    explicit Desk(Service& running) : service(running) {}

    Service& service;
    OpenFeeds feeds{service.ledger};
    /// Each adds to those before it, so they stop in the other order.
    http::Lane public_lane{2, 100};
    http::Lane jury_lane{2, 100};
    http::Lane change_lane{2, 100};
    http::Lane password_lane{2, 2500};
};

struct Call {
    Desk& desk;
    Service& service;
    http::Request request;
    std::shared_ptr<http::Reply> reply;
    Viewer viewer{};
    /// The parts of the path that the route leaves open. The first is the contest's id.
    Words arguments{};
    /// How the viewer was identified: by a token's session, or by a password.
    Caller caller{};

    View view() const;
    /// Who takes a turn in a lane, and whose feeds are counted.
    std::string client() const { return viewer.id.empty() ? "@" + request.peer : viewer.id; }
};

/// Nothing if the reply has become a stream.
using Answer = std::optional<http::Response>;

struct Route {
    std::string_view method;
    /// "*" stands for any one part. The first route that fits is taken.
    std::string_view pattern;
    Access access = Access::admin;
    Answer (*answer)(Call&) = nullptr;
};

std::span<const Route> routes();

http::Response json_answer(std::string text, int status = 200);
/// With the headers that every response has.
http::Response finished(http::Response response);

// changes.cpp
Answer post_submission(Call& call);
Answer post_clarification(Call& call);
Answer patch_contest(Call& call);

}  // namespace grader::api
