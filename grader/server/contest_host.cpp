#include "server/contest_host.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/fd.hpp"
#include "contest/actions/judging.hpp"
#include "jobs/local_workers.hpp"
#include "jobs/nats/coordinator.hpp"

namespace grader::server {

ContestHost::ContestHost(fs::path state_folder, const judge::JudgeContext& context,
                         std::optional<RemoteJudging> remote)
    : state_folder_(std::move(state_folder)), context_(context), remote_(std::move(remote)) {}

contest::Service& ContestHost::open(contest::FolderSource folder, const fs::path& state_folder,
                                    std::string scope) {
    return services_.emplace_back(std::move(folder), state_folder, context_, problem_store_,
                                  contest::ContestQueue(queue_, std::move(scope)));
}

void ContestHost::close(const contest::Service& service) {
    services_.remove_if([&](const contest::Service& other) { return &other == &service; });
}

std::unique_ptr<jobs::WorkerPool> ContestHost::start_workers(const contest::Service& first) {
    if (!remote_)
        return std::make_unique<jobs::LocalWorkers>(queue_, problem_store_, context_,
                                                    first.languages.offered);
    const std::string identity =
        fmt::format("{} {} {}", remote_->machine_name, try_read(AT_FDCWD, "/etc/machine-id").value_or(""),
                    fs::canonical(state_folder_).native());
    return std::make_unique<jobs::nats::Coordinator>(
        remote_->broker, queue_, problem_store_, context_.languages,
        jobs::nats::CoordinatorOptions{identity, remote_->deadline});
}

HostedContest& ContestHost::host(contest::Service& service, Placement placement,
                                 const contest::ImportCallbacks& callbacks, const std::stop_token& stop) {
    const std::optional<Timestamp> earlier_start = service.repository.read()->schedule.start;
    contest::import_folder(service, callbacks, stop);
    // The API and the session cookies know a contest by its id.
    const std::string id = service.repository.read()->settings.id;
    if (std::ranges::count(hosted(), id, &HostedContest::id) > 0)
        throw InputError(service.folder.path, "has the id " + in_quotes(id) + ", and so has another contest",
                         "change the id in contest.yaml, and remove " + service.state_folder.native() +
                             " if nothing has happened in it");
    contest::enqueue_unfinished(service);
    if (!worker_pool_) worker_pool_ = start_workers(service);
    // If the folder has given the contest a new start time, the time since the last heartbeat is not an
    // outage.
    const bool goes_on = service.repository.read()->schedule.start == earlier_start;
    auto added = std::make_unique<HostedContest>(service, std::move(placement), *worker_pool_, downloads_,
                                                 goes_on ? service.store.last_heartbeat() : std::nullopt);
    const std::lock_guard lock(mutex_);
    return *hosted_.emplace_back(std::move(added));
}

void ContestHost::stop() {
    // A site comes first, and its contests listen to its sessions.
    while (!hosted_.empty()) hosted_.pop_back();
    worker_pool_.reset();
}

std::vector<HostedContest*> ContestHost::hosted() const {
    const std::lock_guard lock(mutex_);
    std::vector<HostedContest*> all;
    all.reserve(hosted_.size());
    for (const std::unique_ptr<HostedContest>& one : hosted_) all.push_back(one.get());
    return all;
}

}  // namespace grader::server
