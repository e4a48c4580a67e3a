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
    for (const auto& [job, out] : out_) {
        if (const auto holder = workers.find(out.worker_id); holder != workers.end())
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
        const Out& out = entry.second;
        return out.worker_id.empty() && std::ranges::any_of(able, [&](const WorkerReport* worker) {
                   return worker->can_do(out.order->languages);
               });
    };
    // A few wait at the broker, so that a worker finds its next job as soon as it asks.
    const std::size_t spare = 1 + slots / 8;
    return static_cast<std::size_t>(std::ranges::count_if(out_, is_ahead)) <
           free_slots(workers, languages) + spare;
}

bool Dispatch::take_next(const std::stop_token& stop) {
    std::set<std::string> languages = queue_.waiting_languages();
    const Workers workers = languages.empty() ? Workers() : registry_.present();
    std::set<std::string> hopeless;
    {
        const std::lock_guard lock(mutex_);
        if (languages.empty()) put_back_.clear();
        std::erase_if(put_back_,
                      [&](const auto& entry) { return !able_workers(workers, entry.second).empty(); });
        for (const auto& [job, needed] : put_back_) hopeless.insert(job);
        std::erase_if(languages,
                      [&](const std::string& language) { return !has_room_for(workers, language); });
    }
    return !languages.empty() &&
           take(
               false,
               [&](const Job& job) { return languages.contains(job.language) && !hopeless.contains(job.id); },
               stop);
}

bool Dispatch::take(bool claimed, const std::function<bool(const Job&)>& suits, const std::stop_token& stop) {
    std::unique_lock taking(taking_);
    const std::optional<JobQueue::Ticket> ticket = queue_.try_take(at_the_broker, suits);
    if (!ticket) return false;
    DispatchedJob order{(*ticket)->job.id};
    try {
        order.task = (*ticket)->job.load();
        order.languages =
            languages_needed(order.task, problem_store_.get(order.task.package).problem, languages_);
    } catch (const std::exception& fault) {
        taking.unlock();
        settle(*ticket, order.task, {.message = fault.what()}, stop);
        return true;
    }
    if (!claimed && able_workers(registry_.present(), order.languages).empty()) {
        queue_.put_back(*ticket);
        const std::lock_guard lock(mutex_);
        put_back_[order.job] = order.languages;
        return true;
    }
    order.text = Blob(encoded(order.task));
    order.needs = Digest::of_parts(Words(order.languages.begin(), order.languages.end())).hex().substr(0, 12);
    const std::lock_guard lock(mutex_);
    out_[(*ticket)->job.id] = {*ticket, std::make_shared<const DispatchedJob>(std::move(order))};
    return true;
}

std::vector<Dispatch::SharedJob> Dispatch::orders() const {
    const Workers workers = registry_.present();
    const std::lock_guard lock(mutex_);
    std::vector<SharedJob> orders;
    for (const auto& [job, out] : out_) {
        if (!able_workers(workers, out.order->languages).empty()) orders.push_back(out.order);
    }
    return orders;
}

std::set<std::string> Dispatch::stuck_lines(Duration patience) {
    const Workers workers = registry_.present();
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(mutex_);
    std::set<std::string> stuck;
    for (auto& [job, out] : out_) {
        const auto holder = workers.find(out.worker_id);
        const bool is_held = holder != workers.end() && holder->second.busy > 0;
        const bool could_start =
            !is_held && out.failed_on.empty() &&
            std::ranges::any_of(able_workers(workers, out.order->languages),
                                [](const WorkerReport* worker) { return worker->busy < worker->slots; });
        if (!could_start) {
            out.could_start_since.reset();
        } else if (now - out.could_start_since.emplace(out.could_start_since.value_or(now)) > patience) {
            stuck.insert(out.order->needs);
        }
    }
    for (auto& [job, out] : out_) {
        if (stuck.contains(out.order->needs)) out.could_start_since.reset();
    }
    return stuck;
}

std::set<std::set<std::string>> Dispatch::unmet_needs() const {
    const Workers workers = registry_.present();
    const std::lock_guard lock(mutex_);
    std::set<std::set<std::string>> needs;
    for (const auto& [job, languages] : put_back_) needs.insert(languages);
    for (const auto& [job, out] : out_) {
        if (!workers.contains(out.worker_id)) needs.insert(out.order->languages);
    }
    std::erase_if(needs, [&](const auto& languages) {
        return languages.empty() || !able_workers(workers, languages).empty();
    });
    return needs;
}

void Dispatch::note_judge_error(const DispatchedJob& order, const std::string& receipt,
                                const std::string& worker_id) {
    const std::lock_guard lock(mutex_);
    const auto found = out_.find(order.job);
    if (found == out_.end()) return;
    Out& out = found->second;
    out.failed_on.insert(worker_id);
    out.receipts.erase(worker_id + receipt);
    if (out.worker_id != worker_id) return;
    out.worker_id.clear();
    queue_.set_worker(out.ticket, at_the_broker);
}

bool Dispatch::is_for_others(const DispatchedJob& order, const std::string& worker_id) const {
    std::unique_lock lock(mutex_);
    const auto found = out_.find(order.job);
    const std::set<std::string> failed_on =
        found == out_.end() ? std::set<std::string>() : found->second.failed_on;
    lock.unlock();
    if (!failed_on.contains(worker_id) || failed_on.size() >= max_failing_workers) return false;
    Workers others = registry_.present();
    std::erase_if(others, [&](const auto& entry) { return failed_on.contains(entry.first); });
    return !able_workers(others, order.languages).empty();
}

Dispatch::SharedJob Dispatch::find(const std::string& job, const std::stop_token& stop) {
    const auto look = [&] {
        const std::lock_guard lock(mutex_);
        const auto found = out_.find(job);
        return found == out_.end() ? nullptr : found->second.order;
    };
    if (SharedJob order = look()) return order;
    take(true, [&](const Job& waiting) { return waiting.id == job; }, stop);
    return look();
}

bool Dispatch::claim(const DispatchedJob& order, const std::string& receipt, const std::string& worker_id,
                     const std::string& worker_name, const std::stop_token& stop) {
    {
        const std::lock_guard lock(mutex_);
        const auto found = out_.find(order.job);
        if (found == out_.end()) return false;
        Out& out = found->second;
        out.receipts.insert(worker_id + receipt);
        if (out.receipts.size() <= max_claims) {
            out.worker_id = worker_id;
            out.could_start_since.reset();
            queue_.set_worker(out.ticket, worker_name);
            return true;
        }
    }
    finish(order,
           {.message = fmt::format("{} workers in turn took it, and each died or fell silent", max_claims)},
           stop);
    return false;
}

bool Dispatch::finish(const DispatchedJob& order, const problem::Judgement& judgement,
                      const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto out = out_.extract(order.job);
    lock.unlock();
    if (out) settle(out.mapped().ticket, order.task, judgement, stop);
    return !out.empty();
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
