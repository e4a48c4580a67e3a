#include "server/server.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"
#include "server/metrics.hpp"

namespace grader::server {
namespace {

void warn_of_locked_accounts(const contest::ReadView& read_view) {
    const auto locked =
        static_cast<std::size_t>(std::ranges::count_if(read_view->accounts, [&](const auto& entry) {
            return !read_view->credentials.contains(entry.first);
        }));
    if (locked > 0)
        log::warning(fmt::format(R"(there is no password for {}; "grader contest accounts" makes them)",
                                 count_of(locked, "account")));
}

}  // namespace

Server::Server(ServerOptions options, contest::ImportCallbacks callbacks,
               const site::TaskPreparation& preparation)
    : options_(std::move(options)),
      callbacks_(std::move(callbacks)),
      contests_(options_.location.state_folder, preparation.context, options_.remote),
      site_(site::kind_of_folder(options_.location.folder) == site::FolderKind::contest
                ? nullptr
                : std::make_unique<Site>(options_.location, contests_, Mount{options_.proxy.base_path},
                                         callbacks_, preparation)),
      root_(site_ ? site_->root()
                  : contests_.open({options_.location.folder}, options_.location.state_folder, "")),
      http_(options_.http),
      monitor_(options_.metrics_address) {}

Server::~Server() {
    // Requests use the contests and the courses, and so do the workers, so those stop first.
    monitoring_.reset();
    http_.stop();
    dispatcher_.reset();
    if (site_) site_->disconnect();
    contests_.stop();
}

std::optional<contest::NewLogin> Server::start(const std::stop_token& stop) {
    if (site_) {
        site_->load("the server");
    } else {
        const Mount mount{options_.proxy.base_path};
        contests_.host(root_, {mount, mount}, callbacks_, stop);
        if (options_.proxy.login_header.empty()) warn_of_locked_accounts(root_.repository.read());
    }
    std::optional<contest::NewLogin> admin = contests_.hosted().front()->logins.ensure_an_admin();
    monitoring_ = monitor_.start([this] {
        return health_of(contests_.hosted(), contests_.queue().status(), contests_.worker_status());
    });
    http_.start(dispatcher_.emplace(contests_, options_.proxy).handler());
    return admin;
}

}  // namespace grader::server
