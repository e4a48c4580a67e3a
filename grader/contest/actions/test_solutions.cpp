#include "contest/actions/test_solutions.hpp"

#include <fmt/core.h>

#include <ranges>

#include "base/secrets.hpp"
#include "contest/actions/errors.hpp"

namespace grader::contest {

Id TestSolutions::start(TestSolution solution) {
    const std::lock_guard lock(mutex_);
    if (solutions_.size() == max_test_solutions) {
        if (!solutions_.begin()->second->result)
            throw TooOften("Too many test solutions are waiting. Wait for a verdict.");
        solutions_.erase(solutions_.begin());
    }
    const Id id = solution.id = ++last_id_;
    solution.run = Digest::of(new_token());
    const auto kept = solutions_[id] = std::make_shared<const TestSolution>(std::move(solution));
    queue_.add({"test-" + kept->run.hex().substr(0, 12), fmt::format("test solution {}", id),
                jobs::Priority::trial, "jury: " + kept->author, kept->task.submission.language,
                [kept] { return kept->task; },
                [this, id](const jobs::JudgingTask&, const problem::Judgement& judgement,
                           const std::stop_token&) { finish(id, judgement); }});
    has_news_ = true;
    return id;
}

void TestSolutions::finish(Id id, problem::Judgement judgement) {
    const std::lock_guard lock(mutex_);
    const auto found = solutions_.find(id);
    if (found == solutions_.end()) return;
    TestSolution solution = *found->second;
    outputs_.take_from(judgement, solution.run);
    solution.result = std::move(judgement);
    found->second = std::make_shared<const TestSolution>(std::move(solution));
    has_news_ = true;
}

std::vector<std::shared_ptr<const TestSolution>> TestSolutions::all() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::shared_ptr<const TestSolution>> list;
    list.reserve(solutions_.size());
    for (const auto& [id, solution] : std::views::reverse(solutions_)) list.push_back(solution);
    return list;
}

std::shared_ptr<const TestSolution> TestSolutions::get(Id id) const {
    const std::lock_guard lock(mutex_);
    const auto found = solutions_.find(id);
    if (found == solutions_.end())
        throw NotFound(
            fmt::format("There is no such test solution. The last {} are kept, until the server stops.",
                        max_test_solutions));
    return found->second;
}

}  // namespace grader::contest
