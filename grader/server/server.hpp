// A Server serves a contest, a course or a site on one port.
//
// ContestHost owns the queue, the problem store and the contests. A Site adds the courses, and shares its
// accounts with its contests. callers.hpp gives an account its role in each.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "contest/actions/accounts.hpp"
#include "server/contest_host.hpp"
#include "server/dispatcher.hpp"
#include "server/http/server.hpp"
#include "server/monitor.hpp"
#include "server/proxy.hpp"
#include "server/site.hpp"

namespace grader::server {

struct ServerOptions {
    /// The folder is that of a contest, a course or a site.
    site::SiteLocation location;
    http::ServerOptions http;
    ProxyOptions proxy{};
    /// The address of /health and /metrics. If it is empty, they are not served.
    std::string metrics_address{};
    /// If this is unset, submissions are judged on this machine.
    std::optional<RemoteJudging> remote{};
};

class Server {
public:
    /// Opens the database and binds the ports, so that a clash is reported before the slow work of start().
    /// Throws InputError.
    Server(ServerOptions options, contest::ImportCallbacks callbacks,
           const site::TaskPreparation& preparation);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// Reads the folder, resumes unfinished judging, and answers requests until the server is destroyed.
    /// Returns a one-time password if there is no admin. Throws InputError.
    std::optional<contest::NewLogin> start(const std::stop_token& stop);

    /// Returns the lone contest, or the site's accounts and archive.
    const contest::Service& root() const { return root_; }
    /// Returns null for a lone contest.
    const Site* site() const { return site_.get(); }
    const http::Server& http() const { return http_; }
    const Monitor& monitor() const { return monitor_; }

private:
    ServerOptions options_;
    contest::ImportCallbacks callbacks_;
    ContestHost contests_;
    std::unique_ptr<Site> site_;
    contest::Service& root_;
    std::optional<Dispatcher> dispatcher_;
    http::Server http_;
    Monitor monitor_;
    std::shared_ptr<void> monitoring_;
};

}  // namespace grader::server
