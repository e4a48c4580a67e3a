// The queue holds judging jobs, and decides the order in which workers take them.
#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <stop_token>

#include "jobs/task.hpp"

namespace grader::jobs {

/// A job is taken only when no job of a higher priority waits. `live` is the highest.
enum class Priority { live, trial, hand_in, rejudge };
inline constexpr std::size_t priority_count = 4;

struct Job {
    /// The id is unique, and stays the same after a restart, as in "judging-15".
    std::string id;
    /// The jury's queue page shows this name, as in "submission 12".
    std::string name;
    Priority priority = Priority::live;
    /// The owner is whoever asked for the job, such as a team. Owners take turns, so that none can crowd out
    /// the others.
    std::string owner{};
    std::string language{};
    /// The worker calls this when it takes the job, so that waiting jobs hold no sources in memory.
    std::function<JudgingTask()> load{};
    std::function<void(const JudgingTask&, const problem::Judgement&, const std::stop_token&)> finish{};
    int interruptions = 0;
};

struct Assigned {
    Job job;
    std::string worker;
    std::chrono::steady_clock::time_point since;
    /// The queue requests a stop when a more urgent job needs the worker, or when the job is withdrawn.
    std::stop_source interruption{};
    bool is_withdrawn = false;
};

struct QueueStatus {
    struct Entry {
        std::string name;
        Priority priority = Priority::live;
        std::string owner{};
        /// The worker's name is empty while the job waits.
        std::string worker{};
        std::chrono::seconds running_for{};
    };

    std::array<std::size_t, priority_count> waiting{};
    /// The running jobs come first, and then the next waiting job of each owner.
    std::vector<Entry> entries{};
    std::size_t finished = 0;
};

/// The methods are safe to call from many threads.
class JobQueue {
public:
    using Ticket = std::list<Assigned>::iterator;

    /// If no worker is free, a running job that is less urgent is interrupted.
    void add(Job job);
    /// Removes the unwanted jobs that wait, and interrupts the unwanted jobs that run.
    void withdraw(const std::function<bool(const Job&)>& is_unwanted);

    /// Waits for a job, and throws Cancelled if `stop` is requested first.
    Ticket take(const std::string& worker, const std::stop_token& stop);
    /// Takes the next job that the predicate `suits` accepts, if one waits.
    std::optional<Ticket> try_take(const std::string& worker, const std::function<bool(const Job&)>& suits);
    void finish(Ticket ticket);
    /// Makes an unfinished job wait again, ahead of its owner's other jobs.
    void put_back(Ticket ticket);

    void set_worker(Ticket ticket, const std::string& worker);

    QueueStatus status() const;
    std::set<std::string> waiting_languages() const;
    /// Replaces the listener, which is called whenever a job begins to wait. The queue is locked during that
    /// call, so the listener must not use the queue.
    void listen(std::function<void()> listener);

private:
    struct OwnerQueue {
        std::deque<std::pair<std::uint64_t, Job>> jobs;
        std::uint64_t last_served = 0;
    };
    using OwnerQueues = std::map<std::string, OwnerQueue>;

    /// Returns the owners' queues that are not empty, in the order in which they are served.
    template <class Self>
    static auto in_turn(Self& queues);
    void interrupt_one_below(Priority priority);
    void count_waiting(const Job& job);
    void uncount_waiting(const Job& job);
    std::optional<Ticket> take_next(const std::string& worker, const std::function<bool(const Job&)>& suits);

    mutable std::mutex mutex_;
    std::condition_variable_any added_;
    std::array<OwnerQueues, priority_count> queues_;
    std::array<std::size_t, priority_count> waiting_{};
    std::map<std::string, std::size_t> waiting_languages_;
    std::function<void()> listener_;
    std::list<Assigned> running_;
    std::uint64_t ticks_ = 0;
    std::size_t idle_workers_ = 0;
    std::size_t finished_ = 0;
};

}  // namespace grader::jobs
