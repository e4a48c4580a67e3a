// This file makes every URL of a contest, so that the contest can be served under a path prefix.
//
// Routes, redirects and links are written as paths within the contest, such as "/problems". Mount::url()
// turns such a path into a URL. Templates get url("") as {{root}}, and scripts get it through urlOf() in
// urls.js.
#pragma once

#include <algorithm>

#include "server/http/http.hpp"

namespace grader::server {

struct Mount {
    /// A path such as "/contests/spring", or an empty string for a contest at the server's root.
    std::string prefix{};

    /// Returns the URL of a path within the contest. The path may include a query.
    std::string url(std::string_view path) const { return prefix + std::string(path); }

    /// Returns whether the request's path starts with the prefix, in whole segments. For example, "/a" covers
    /// "/a/problems" but not "/ab".
    bool covers(const http::Request& request) const {
        const std::string path = request.target.substr(0, request.target.find('?')) + "/";
        return prefix.empty() || path.starts_with(prefix + "/");
    }

    /// Removes the prefix from the target and the path of a request that this mount covers.
    void strip_prefix(http::Request& request) const {
        const std::ptrdiff_t parts = std::min(std::ranges::count(prefix, '/'), std::ssize(request.path));
        request.path.erase(request.path.begin(), request.path.begin() + parts);
        request.target.erase(0, prefix.size());
        if (!prefix.empty() && !request.target.starts_with('/')) request.target.insert(0, "/");
    }
};

}  // namespace grader::server
