// The ICPC Contest API, release 2026-01, uses the same service and rules of visibility as the pages.
//
// routes.cpp lists every route with who may use it. collections.cpp lists the objects, which the routes, the
// event feed and the contest package all take from setup_objects, live_objects and standings.
#pragma once

#include "contest/service.hpp"
#include "server/http/http.hpp"

namespace grader::server::api {

struct ApiContext;

class ContestApi {
public:
    explicit ContestApi(contest::Service& service);
    ~ContestApi();

    /// Takes what lies under /api, and leaves the rest to `others`. Good for as long as this lives.
    http::Handler handler(const http::Handler& others);

private:
    std::unique_ptr<ApiContext> context_;
};

}  // namespace grader::server::api
