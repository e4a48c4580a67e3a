// A contest's pages are rendered on the server, work without scripts, and are kept current by one stream
// each.
//
// routes.cpp lists every route with who may use it. Nothing else decides that, except for what depends on
// the thing that is asked for, which contest/rules/visibility.hpp decides.
#pragma once

#include "contest/service.hpp"
#include "server/http/http.hpp"

namespace grader::server::pages {

struct AppContext;

class Pages {
public:
    explicit Pages(contest::Service& service);
    ~Pages();

    /// Good for as long as this lives.
    http::Handler handler();

private:
    std::unique_ptr<AppContext> app_;
};

}  // namespace grader::server::pages
