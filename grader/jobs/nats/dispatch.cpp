#include "jobs/nats/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/base.hpp"
#include "base/log.hpp"

namespace grader::jobs::nats {
namespace {

constexpr const char* at_the_broker = "on its way";

std::vector<const WorkerReport*> able_workers(const std::map<std::string, WorkerReport>& workers,
                                              const std::set<std::string>& languages) {
    std::vector<const WorkerReport*> able;
    for (const auto& [id, worker] : workers) {
        if (!worker.is_draining && worker.can_do(languages)) able.push_back(&worker);
    }
    return able;
}

}  // namespace

std::size_t Dispatch::free_slots(const Workers& workers, const std::set<std::string>& languages) const {
    std::map<const WorkerReport*, std::size_t> taken;
    for (const auto& [job, state] : in_flight_) {
        if (const auto holder = workers.find(state.worker_id); holder != workers.end())
            ++taken[&holder->second];
    }
    std::size_t free = 0;
    for (const WorkerReport* worker : able_workers(workers, languages))
        free += worker->slots - std::min<std::size_t>(worker->slots, taken[worker]);
    return free;
}

bool Dispatch::has_room_for(const Workers& workers, const std::string& language) const {
    const std::set<std::string> languages =
        needs_no_toolchain(language) ? std::set<std::string>() : std::set{language};
    const std::vector<const WorkerReport*> able = able_workers(workers, languages);
    if (able.empty()) return false;
    std::size_t slots = 0;
    for (const WorkerReport* worker : able) slots += worker->slots;
    const auto is_ahead = [&](const auto& entry) {
        const JobState& state = entry.second;
        return state.worker_id.empty() && std::ranges::any_of(able, [&](const WorkerReport* worker) {
                   return worker->can_do(state.dispatched->languages);
               });
    };
    // A few spare jobs wait at the broker, so that a worker finds its next job as soon as it asks.
    const std::size_t spare = 1 + slots / 8;
    return static_cast<std::size_t>(std::ranges::count_if(in_flight_, is_ahead)) <
           free_slots(workers, languages) + spare;
}

bool Dispatch::take_next(const std::stop_token& stop) {
    std::set<std::string> languages = queue_.waiting_languages();
    const Workers workers = languages.empty() ? Workers() : registry_.present();
    std::set<std::string> undoable;
    {
        const std::lock_guard lock(mutex_);
        if (languages.empty()) put_back_.clear();
        std::erase_if(put_back_,
                      [&](const auto& entry) { return !able_workers(workers, entry.second).empty(); });
        for (const auto& [job, needed] : put_back_) undoable.insert(job);
        std::erase_if(languages,
                      [&](const std::string& language) { return !has_room_for(workers, language); });
    }
    return !languages.empty() &&
           take(
               false,
               [&](const Job& job) { return languages.contains(job.language) && !undoable.contains(job.id); },
               stop);
}

bool Dispatch::take(bool claimed, const std::function<bool(const Job&)>& suits, const std::stop_token& stop) {
    std::unique_lock taking(taking_);
    const std::optional<JobQueue::Ticket> ticket = queue_.try_take(at_the_broker, suits);
    if (!ticket) return false;
    DispatchedJob dispatched{(*ticket)->job.id};
    try {
        dispatched.task = (*ticket)->job.load();
        dispatched.languages = languages_needed(
            dispatched.task, problem_store_.get(dispatched.task.package).problem, languages_);
    } catch (const std::exception& fault) {
        taking.unlock();
        settle(*ticket, dispatched.task, {.message = fault.what()}, stop);
        return true;
    }
    if (!claimed && able_workers(registry_.present(), dispatched.languages).empty()) {
        queue_.put_back(*ticket);
        const std::lock_guard lock(mutex_);
        put_back_[dispatched.job] = dispatched.languages;
        return true;
    }
    dispatched.text = Blob(encoded(dispatched.task));
    dispatched.needs =
        Digest::of_parts(Words(dispatched.languages.begin(), dispatched.languages.end())).hex().substr(0, 12);
    const std::lock_guard lock(mutex_);
    in_flight_[(*ticket)->job.id] = {*ticket, std::make_shared<const DispatchedJob>(std::move(dispatched))};
    return true;
}

std::vector<Dispatch::SharedJob> Dispatch::doable_jobs() const {
    const Workers workers = registry_.present();
    const std::lock_guard lock(mutex_);
    std::vector<SharedJob> doable_jobs;
    for (const auto& [job, state] : in_flight_) {
        if (!able_workers(workers, state.dispatched->languages).empty())
            doable_jobs.push_back(state.dispatched);
    }
    return doable_jobs;
}

std::set<std::string> Dispatch::stuck_consumers(Duration patience) {
    const Workers workers = registry_.present();
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(mutex_);
    std::set<std::string> stuck;
    for (auto& [job, state] : in_flight_) {
        const auto holder = workers.find(state.worker_id);
        const bool is_held = holder != workers.end() && holder->second.busy > 0;
        const bool could_start =
            !is_held && state.failed_on.empty() &&
            std::ranges::any_of(able_workers(workers, state.dispatched->languages),
                                [](const WorkerReport* worker) { return worker->busy < worker->slots; });
        if (!could_start) {
            state.could_start_since.reset();
        } else if (now - state.could_start_since.emplace(state.could_start_since.value_or(now)) > patience) {
            stuck.insert(state.dispatched->needs);
        }
    }
    for (auto& [job, state] : in_flight_) {
        if (stuck.contains(state.dispatched->needs)) state.could_start_since.reset();
    }
    return stuck;
}

std::set<std::set<std::string>> Dispatch::unmet_needs() const {
    const Workers workers = registry_.present();
    const std::lock_guard lock(mutex_);
    std::set<std::set<std::string>> needs;
    for (const auto& [job, languages] : put_back_) needs.insert(languages);
    for (const auto& [job, state] : in_flight_) {
        if (!workers.contains(state.worker_id)) needs.insert(state.dispatched->languages);
    }
    std::erase_if(needs, [&](const auto& languages) {
        return languages.empty() || !able_workers(workers, languages).empty();
    });
    return needs;
}

void Dispatch::note_judge_error(const DispatchedJob& dispatched, const std::string& receipt,
                                const std::string& worker_id) {
    const std::lock_guard lock(mutex_);
    const auto found = in_flight_.find(dispatched.job);
    if (found == in_flight_.end()) return;
    JobState& state = found->second;
    state.failed_on.insert(worker_id);
    state.receipts.erase(worker_id + receipt);
    if (state.worker_id != worker_id) return;
    state.worker_id.clear();
    queue_.set_worker(state.ticket, at_the_broker);
}

bool Dispatch::is_for_others(const DispatchedJob& dispatched, const std::string& worker_id) const {
    std::unique_lock lock(mutex_);
    const auto found = in_flight_.find(dispatched.job);
    const std::set<std::string> failed_on =
        found == in_flight_.end() ? std::set<std::string>() : found->second.failed_on;
    lock.unlock();
    if (!failed_on.contains(worker_id) || failed_on.size() >= max_failing_workers) return false;
    Workers others = registry_.present();
    std::erase_if(others, [&](const auto& entry) { return failed_on.contains(entry.first); });
    return !able_workers(others, dispatched.languages).empty();
}

Dispatch::SharedJob Dispatch::find(const std::string& job, const std::stop_token& stop) {
    const auto look = [&] {
        const std::lock_guard lock(mutex_);
        const auto found = in_flight_.find(job);
        return found == in_flight_.end() ? nullptr : found->second.dispatched;
    };
    if (SharedJob dispatched = look()) return dispatched;
    take(true, [&](const Job& waiting) { return waiting.id == job; }, stop);
    return look();
}

bool Dispatch::claim(const DispatchedJob& dispatched, const std::string& receipt,
                     const std::string& worker_id, const std::string& worker_name,
                     const std::stop_token& stop) {
    {
        const std::lock_guard lock(mutex_);
        const auto found = in_flight_.find(dispatched.job);
        if (found == in_flight_.end()) return false;
        JobState& state = found->second;
        state.receipts.insert(worker_id + receipt);
        if (state.receipts.size() <= max_claims) {
            state.worker_id = worker_id;
            state.could_start_since.reset();
            queue_.set_worker(state.ticket, worker_name);
            return true;
        }
    }
    finish(dispatched,
           {.message = fmt::format("{} workers in turn took it, and each died or fell silent", max_claims)},
           stop);
    return false;
}

bool Dispatch::finish(const DispatchedJob& dispatched, const problem::Judgement& judgement,
                      const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto state = in_flight_.extract(dispatched.job);
    lock.unlock();
    if (state) settle(state.mapped().ticket, dispatched.task, judgement, stop);
    return !state.empty();
}

void Dispatch::settle(JobQueue::Ticket ticket, const JudgingTask& task, const problem::Judgement& judgement,
                      const std::stop_token& stop) {
    try {
        ticket->job.finish(task, judgement, stop);
        queue_.finish(ticket);
    } catch (const std::exception& fault) {
        log::warning(std::string("a result could not be kept, and is judged again: ") + fault.what());
        sleep_unless_stopped(heartbeat_interval, stop);
        queue_.put_back(ticket);
    }
}

}  // namespace grader::jobs::nats
