#include "contest/actions/trials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "contest/actions/errors.hpp"

namespace grader::contest {

void Trials::start(const std::string& team_id, const std::string& problem_id, jobs::JudgingTask task) {
    const std::lock_guard lock(mutex_);
    std::vector<Trial>& trials = by_team_[team_id];
    if (trials.size() == max_trials_of_a_team) {
        const auto ended =
            std::ranges::find_if(trials, [](const Trial& trial) { return trial.result.has_value(); });
        if (ended == trials.end())
            throw TooOften(
                fmt::format("Your last {} trial runs have not ended yet. Wait for one.", trials.size()));
        trials.erase(ended);
    }
    const Id id = ++last_id_;
    trials.push_back({id, problem_id, task.package, task.submission.language,
                      task.kind == jobs::JudgingTask::Kind::try_input});
    queue_.add({fmt::format("trial-{}", id), fmt::format("trial run {}", id), jobs::Priority::trial, team_id,
                trials.back().language, [task = std::move(task)] { return task; },
                [this, team_id, id](const jobs::JudgingTask&, const problem::Judgement& judgement,
                                    const std::stop_token&) { finish(team_id, id, judgement); }});
}

void Trials::finish(const std::string& team_id, Id id, const problem::Judgement& judgement) {
    const std::lock_guard lock(mutex_);
    for (Trial& trial : by_team_[team_id]) {
        if (trial.id == id) trial.result = judgement;
    }
    if (listener_) listener_(team_id);
}

std::optional<Trial> Trials::latest(const std::string& team_id, const std::string& problem_id) const {
    const std::lock_guard lock(mutex_);
    const auto trials = by_team_.find(team_id);
    if (trials == by_team_.end()) return std::nullopt;
    const auto found = std::find_if(trials->second.rbegin(), trials->second.rend(),
                                    [&](const Trial& trial) { return trial.problem_id == problem_id; });
    return found == trials->second.rend() ? std::nullopt : std::optional(*found);
}

void Trials::listen(Listener listener) {
    const std::lock_guard lock(mutex_);
    listener_ = std::move(listener);
}

}  // namespace grader::contest
