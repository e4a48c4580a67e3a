#include "jobs/nats/coordinator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/base.hpp"
#include "base/log.hpp"

namespace grader::jobs::nats {
namespace {

constexpr std::chrono::seconds audit_interval(3);
/// Announcements are spaced out, because each wakes every worker and only idle workers need it.
constexpr std::chrono::milliseconds min_announcement_interval(50);

std::string id_for(const std::string& identity) {
    return Digest::of(identity.empty() ? std::to_string(random_number()) : identity).hex().substr(0, 16);
}

}  // namespace

Coordinator::Coordinator(const Broker& broker, JobQueue& queue, ProblemStore& problem_store,
                         const runner::Languages& languages, const CoordinatorOptions& options)
    : broker_(broker),
      queue_(queue),
      problem_store_(problem_store),
      options_(options),
      id_(id_for(options.identity)),
      dispatch_(queue, problem_store, languages, registry_),
      rpc_server_(broker, id_, dispatch_, problem_store, [this] { wake(); }) {
    try {
        stream_.open({});
    } catch (const NoAnswer& fault) {
        throw InputError("--queue", std::string("cannot make the work queue: ") + fault.what(),
                         "start nats-server with -js, and use the coordinator's credentials");
    }
    listener_ = std::jthread([this, reports = broker.subscribe(reports_subject)](
                                 const std::stop_token& stop) { listen(reports, stop); });
    queue_.listen([this] { wake(); });
    offerer_ = std::jthread([this](const std::stop_token& stop) { keep_offering(stop); });
}

Coordinator::~Coordinator() {
    queue_.listen({});
    rpc_server_.close();
    listener_.request_stop();
    offerer_ = {};
    if (options_.identity.empty()) unregister();
}

void Coordinator::unregister() {
    try {
        broker_.post(announcements_subject, encoded(Announcement{.coordinator = id_, .is_last = true}));
        for (const std::string& needs : used_consumers_) stream_.close({id_, needs}, {});
        stream_.remove_jobs_of(id_, {});
    } catch (...) {
        // ignored: The consumers and jobs that are left at the broker expire by themselves.
    }
}

WorkerPoolStatus Coordinator::status() const {
    WorkerPoolStatus status = registry_.status();
    status.ignored_results = rpc_server_.ignored_results();
    for (const std::set<std::string>& needs :
         status.workers.empty() ? std::set<std::set<std::string>>() : dispatch_.unmet_needs())
        status.unmet_needs.emplace_back(needs.begin(), needs.end());
    const std::string outage = broker_.outage();
    const std::lock_guard lock(mutex_);
    if (!trouble_.empty()) status.outage = trouble_;
    if (!outage.empty()) status.outage = outage;
    return status;
}

std::string Coordinator::share(const problem::Problem& problem, const std::stop_token& /*stop*/) {
    return problem_store_.put({.problem = problem});
}

std::optional<Digest> Coordinator::fingerprint(const runner::Submission& submission,
                                               const std::set<std::string>& languages,
                                               const std::stop_token& /*stop*/) const {
    std::set<Words> setups;
    for (const WorkerReport& worker : registry_.status().workers) {
        if (!worker.can_do(languages)) continue;
        Words setup = {worker.grader_version, worker.sandbox};
        for (const auto& [code, toolchain] : worker.toolchains) {
            // A Python program that is too slow is judged again under PyPy, so PyPy's toolchain matters too.
            if (languages.contains(code) || (code == "pypy3" && languages.contains("python3")))
                setup.insert(setup.end(),
                             {code, toolchain.version, toolchain.recipe, toolchain.installation});
        }
        setups.insert(std::move(setup));
    }
    if (setups.empty()) return std::nullopt;
    JudgingTask task{.package = "", .submission = submission};
    task.submission.name.clear();
    return Digest::of_parts(encoded(task), std::vector(setups.begin(), setups.end()));
}

unsigned Coordinator::capacity() const {
    // Workers may join at any time, and a job that waits costs its caller only a thread.
    return 256;
}

void Coordinator::wake() {
    const std::lock_guard lock(mutex_);
    has_news_ = true;
    woken_.notify_one();
}

void Coordinator::listen(const Subscription& reports, const std::stop_token& stop) {
    try {
        for (;;) {
            const std::optional<Message> message = reports.next(heartbeat_interval, stop);
            if (message && registry_.note(report_in(message->body))) wake();
        }
    } catch (const Cancelled&) {
        return;
    }
}

bool Coordinator::offer_jobs(const std::stop_token& stop) {
    const std::vector<Dispatch::SharedJob> doable_jobs = dispatch_.doable_jobs();
    std::erase_if(offered_,
                  [&](const auto& dispatched) { return std::ranges::count(doable_jobs, dispatched) == 0; });
    const std::size_t before = offered_.size();
    for (const Dispatch::SharedJob& dispatched : doable_jobs) {
        if (offered_.contains(dispatched)) continue;
        const Consumer consumer{id_, dispatched->needs};
        if (!open_consumers_.contains(consumer.needs)) {
            used_consumers_.insert(consumer.needs);
            stream_.open(consumer, options_.deadline, stop);
            open_consumers_.insert(consumer.needs);
        }
        stream_.offer(consumer, dispatched->job, fmt::format("{}-{:x}", dispatched->job, round_), stop);
        offered_.insert(dispatched);
    }
    return offered_.size() > before;
}

void Coordinator::audit(const std::stop_token& stop) {
    // The broker may have lost anything, up to its whole store, so every consumer and job is offered again.
    offered_.clear();
    open_consumers_.clear();
    stream_.open(stop);
    // After the broker crashes, a consumer's sequence number can be ahead of its stream's, so that it skips
    // new jobs. Such a consumer is deleted here, and offer_jobs() recreates it.
    for (const std::string& needs : dispatch_.stuck_consumers(options_.deadline + longest_silence)) {
        log::detail("the queue holds jobs back, so their consumer is made anew");
        stream_.close({id_, needs}, stop);
    }
    ++round_;
}

void Coordinator::announce() {
    Announcement announcement{.coordinator = id_, .deadline = options_.deadline};
    for (const Dispatch::SharedJob& dispatched : offered_)
        announcement.consumers[dispatched->needs] = dispatched->languages;
    broker_.post(announcements_subject, encoded(announcement));
}

void Coordinator::set_trouble(const std::string& trouble) {
    const std::lock_guard lock(mutex_);
    if (!trouble.empty() && trouble_.empty()) log::warning(trouble);
    trouble_ = trouble;
}

void Coordinator::keep_offering(const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_announcement;
    Clock::time_point next_announcement = Clock::now();
    Clock::time_point next_audit = Clock::now() + audit_interval;
    while (!stop.stop_requested()) {
        try {
            if (Clock::now() >= next_audit) {
                audit(stop);
                next_audit = Clock::now() + audit_interval;
            }
            bool has_offered = offer_jobs(stop);
            while (dispatch_.take_next(stop)) has_offered = offer_jobs(stop) || has_offered;
            if (has_offered) next_announcement = last_announcement + min_announcement_interval;
            if (Clock::now() >= next_announcement) {
                announce();
                last_announcement = Clock::now();
                next_announcement = last_announcement + heartbeat_interval;
            }
            set_trouble("");
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& fault) {
            set_trouble(fmt::format("Jobs cannot be sent out, and wait: {}.", fault.what()));
            sleep_unless_stopped(std::chrono::milliseconds(250), stop);
            continue;
        }
        std::unique_lock lock(mutex_);
        woken_.wait_until(lock, stop, next_announcement, [&] { return has_news_; });
        has_news_ = false;
    }
}

}  // namespace grader::jobs::nats
