// This file keeps teams' trial runs. A trial run tries a program on the samples or on the team's own input.
// It affects no score, so only each team's latest few are kept, and only in memory.
#pragma once

#include "contest/contest_queue.hpp"
#include "contest/rules/records.hpp"

namespace grader::contest {

inline constexpr std::size_t max_trials_of_a_team = 3;

struct Trial {
    Id id = 0;
    std::string problem_id{};
    std::string package{};
    std::string language{};
    bool has_own_input = false;
    std::optional<problem::Judgement> result{};
};

/// The class is safe to use from many threads.
class Trials {
public:
    using Listener = std::function<void(const std::string& team_id)>;

    explicit Trials(ContestQueue& queue) : queue_(queue) {}

    /// Queues a trial run. Throws TooOften if too many of the team's runs have not ended.
    void start(const std::string& team_id, const std::string& problem_id, jobs::JudgingTask task);
    std::optional<Trial> latest(const std::string& team_id, const std::string& problem_id) const;
    /// Sets the listener that is called when a trial run ends, replacing any earlier listener.
    void listen(Listener listener);

private:
    void finish(const std::string& team_id, Id id, const problem::Judgement& judgement);

    ContestQueue& queue_;
    mutable std::mutex mutex_;
    std::map<std::string, std::vector<Trial>> by_team_;
    Id last_id_ = 0;
    Listener listener_;
};

}  // namespace grader::contest
