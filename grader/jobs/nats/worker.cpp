#include "jobs/nats/worker.hpp"

#include <fmt/core.h>

#include <thread>
#include <utility>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/log.hpp"

namespace grader::jobs::nats {

Worker::Worker(const Broker& broker, WorkerReport self, const judge::JudgeContext& context,
               std::filesystem::path problem_folder)
    : broker_(broker), self_(std::move(self)), context_(context), problem_cache_(std::move(problem_folder)) {}

WorkerReport Worker::report() const {
    WorkerReport now = self_;
    now.is_draining = is_draining_;
    const std::lock_guard lock(mutex_);
    now.busy = static_cast<unsigned>(held_.size());
    for (const auto& [code, installation] : installations_) now.toolchains[code].installation = installation;
    return now;
}

void Worker::refresh_toolchains(const std::stop_token& stop) {
    for (const runner::Recipe& recipe : context_.languages.recipes()) {
        if (!self_.toolchains.contains(recipe.code)) continue;
        std::string installation;
        try {
            if (const std::optional<runner::Toolchain>& toolchain =
                    context_.languages.status(recipe, stop).toolchain)
                installation = toolchain->fingerprint.hex();
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception&) {
            // The next job in that language meets the same fault, and reports it.
            installation = "broken";
        }
        const std::lock_guard lock(mutex_);
        installations_[recipe.code] = std::move(installation);
    }
}

void Worker::send_report(bool is_last) const {
    broker_.post(reports_subject, encoded(Report{.id = id_, .worker = report(), .is_last = is_last}));
}

void Worker::exchange_heartbeats(const Subscription& announcements, std::stop_source& taking,
                                 const std::stop_token& stop) {
    std::chrono::steady_clock::time_point reported;
    bool was_cut_off = false;
    while (!stop.stop_requested()) {
        const auto now = std::chrono::steady_clock::now();
        if (now - reported >= heartbeat_interval) {
            reported = now;
            send_report(false);
            const std::string outage = broker_.outage();
            if (!std::exchange(was_cut_off, !outage.empty()) && was_cut_off) log::warning(outage);
            if (broker_.is_closed()) taking.request_stop();
        }
        if (const std::optional<Message> message = announcements.next(Duration(), {})) {
            if (coordinators_.note(announcement_in(message->body), self_)) send_report(false);
        }
        const std::lock_guard lock(mutex_);
        for (Held& held : held_) {
            if (now - held.kept < held.deadline / 4) continue;
            held.kept = now;
            stream_.keep(held.delivery);
        }
    }
}

problem::Judgement Worker::judge_task(const JudgingTask& task, const RpcClient& rpc,
                                      const std::stop_token& stop) {
    bool has_fetched = false;
    const auto problem = [&] {
        has_fetched = false;
        return problem_cache_.get(task.package, [&](const std::string& digest) {
            std::string content = rpc.file(digest);
            has_fetched = true;
            counts_.fetched += content.size();
            return content;
        });
    };
    try {
        problem::Judgement judgement = execute(task, *problem(), context_, stop);
        if (!judgement.has_judge_error()) return judgement;
        // Someone may have deleted the cached files. If any had to be fetched again, the task is judged
        // again.
        problem_cache_.forget(task.package);
        const std::shared_ptr<const problem::Problem> checked_again = problem();
        return has_fetched ? execute(task, *checked_again, context_, stop) : judgement;
    } catch (const NoAnswer&) {
        throw;
    } catch (const std::exception& fault) {
        return {.message = fault.what()};
    }
}

bool Worker::process_job(const JobOffer& offer, const Delivery& delivery) {
    const auto held = [&] {
        const std::lock_guard lock(mutex_);
        return held_.insert(held_.end(), {delivery, offer.deadline, std::chrono::steady_clock::now()});
    }();
    const std::shared_ptr<void> until_done(nullptr, [&](void* /*nothing*/) {
        const std::lock_guard lock(mutex_);
        held_.erase(held);
    });
    const RpcClient rpc(broker_, offer.consumer.coordinator, id_, self_.name, offer.ended);
    try {
        if (const std::optional<Claimed> claimed = rpc.claim(offer.consumer, delivery)) {
            const auto start = std::chrono::steady_clock::now();
            const problem::Judgement judgement = judge_task(claimed->task, rpc, offer.ended);
            counts_.busy_time +=
                std::chrono::floor<Duration>(std::chrono::steady_clock::now() - start).count();
            if (judgement.has_judge_error()) {
                ++counts_.judge_errors;
                log::warning(fmt::format("{} has a judge error: {}", printable_line(delivery.job),
                                         printable_line(first_lines(judgement.message, 1))));
            }
            const bool counts = rpc.hand_in(delivery, *claimed, judgement);
            ++(counts ? counts_.judged : counts_.in_vain);
            log::detail(fmt::format("{}: {}{}", printable_line(delivery.job), to_string(judgement.verdict),
                                    counts ? "" : ", which is no longer wanted"));
        }
        stream_.acknowledge(delivery);
        return true;
    } catch (const Cancelled&) {
        ++counts_.in_vain;
        return true;
    } catch (const PassedOn&) {
        log::detail(printable_line(delivery.job) + " is left for another worker");
    } catch (const std::exception& fault) {
        ++counts_.in_vain;
        log::warning(fmt::format("{} is left for another try: {}", printable_line(delivery.job),
                                 printable_line(fault.what())));
    }
    stream_.release(delivery);
    return false;
}

void Worker::work(const std::stop_token& taking) {
    try {
        for (;;) {
            const JobOffer offer = coordinators_.next(taking);
            std::optional<Delivery> delivery;
            try {
                delivery = stream_.take(offer.consumer);
            } catch (const NoAnswer& fault) {
                log::detail(fault.what());
            }
            if (!delivery) {
                coordinators_.found_empty(offer);
            } else if (!process_job(offer, *delivery)) {
                // Without a pause, this worker would get the same job again before any other worker had
                // asked.
                sleep_unless_stopped(2 * heartbeat_interval, taking);
            }
        }
    } catch (const Cancelled&) {
        return;
    }
}

void Worker::run(const std::stop_token& drain) {
    refresh_toolchains({});
    std::stop_source taking;
    const std::stop_callback begin_to_drain(drain, [&] {
        is_draining_ = true;
        taking.request_stop();
        send_report(false);
    });
    {
        const std::jthread contact(
            [&, announcements = broker_.subscribe(announcements_subject)](const std::stop_token& stop) {
                exchange_heartbeats(announcements, taking, stop);
            });
        // Toolchains are watched on their own thread, because testing a changed toolchain must not delay the
        // reports.
        const std::jthread watcher([&](const std::stop_token& stop) {
            while (sleep_unless_stopped(heartbeat_interval, stop)) refresh_toolchains(stop);
        });
        parallel_for(self_.slots, self_.slots, [&](std::size_t /*slot*/) { work(taking.get_token()); });
    }
    send_report(true);
    broker_.flush();
    if (broker_.is_closed()) throw std::runtime_error(broker_.outage());
}

}  // namespace grader::jobs::nats
