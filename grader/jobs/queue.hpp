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

/// Each is taken only when none of those before it waits.
enum class Priority { live, trial, rejudge };

struct Job {
    /// Unique, and the same after a restart: "judging-15".
    std::string id;
    /// Fit to be shown: "submission 12".
    std::string name;
    Priority priority = Priority::live;
    /// Who asked. The one that was served longest ago is next.
    std::string owner{};
    std::string language{};
    /// Called when the job is taken, so that waiting ones hold no sources.
    std::function<JudgingTask()> load{};
    std::function<void(const JudgingTask&, const problem::Judgement&, const std::stop_token&)> finish{};
    int interruptions = 0;
};

struct Assigned {
    Job job;
    std::string worker;
    std::chrono::steady_clock::time_point since;
    /// Asked to stop when something more urgent needs the worker, or nobody wants the result.
    std::stop_source interruption{};
    bool is_withdrawn = false;
};

struct QueueStatus {
    struct Entry {
        std::string name;
        Priority priority = Priority::live;
        std::string owner{};
        /// Empty while it waits.
        std::string worker{};
        std::chrono::seconds running_for{};
    };

    std::array<std::size_t, 3> waiting{};
    /// Those that run, and then each owner's next.
    std::vector<Entry> entries{};
    std::size_t finished = 0;
};

/// Safe to use from many threads.
class JobQueue {
public:
    using Ticket = std::list<Assigned>::iterator;

    /// If no worker is free, a less urgent job that runs gives way.
    void add(Job job);
    /// Whether waiting or running.
    void withdraw(const std::function<bool(const Job&)>& is_unwanted);

    /// Waits for a job. Throws Cancelled.
    Ticket take(const std::string& worker, const std::stop_token& stop);
    /// The next of those that `suits`, if there is one.
    std::optional<Ticket> try_take(const std::string& worker, const std::function<bool(const Job&)>& suits);
    void finish(Ticket ticket);
    /// It is its owner's next again.
    void put_back(Ticket ticket);

    void set_worker(Ticket ticket, const std::string& worker);

    QueueStatus status() const;
    std::set<std::string> waiting_languages() const;
    /// It is called for each job that begins to wait, in place of any listener before it, and must not use
    /// the queue.
    void listen(std::function<void()> listener);

private:
    struct Line {
        std::deque<std::pair<std::uint64_t, Job>> jobs;
        std::uint64_t last_served = 0;
    };
    using Lines = std::map<std::string, Line>;

    /// The lines that are not empty, in the order in which they are served.
    template <class Self>
    static auto in_turn(Self& lines);
    void interrupt_one_below(Priority priority);
    void count_waiting(const Job& job);
    void uncount_waiting(const Job& job);
    std::optional<Ticket> take_next(const std::string& worker, const std::function<bool(const Job&)>& suits);

    mutable std::mutex mutex_;
    std::condition_variable_any added_;
    std::array<Lines, 3> lines_;
    std::array<std::size_t, 3> waiting_{};
    std::map<std::string, std::size_t> waiting_languages_;
    std::function<void()> listener_;
    std::list<Assigned> running_;
    std::uint64_t ticks_ = 0;
    std::size_t idle_workers_ = 0;
    std::size_t finished_ = 0;
};

}  // namespace grader::jobs
