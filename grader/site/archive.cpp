#include "site/archive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "contest/actions/schedule_change.hpp"
#include "contest/config/record.hpp"

namespace grader::site {

bool may_be_archived(const contest::Schedule& schedule, Timestamp now) {
    return schedule.phase(now) == contest::Phase::ended && !schedule.is_frozen(now);
}

std::size_t archive_problems(contest::Repository& contest, contest::Repository& archive,
                             const contest::Viewer& admin) {
    std::vector<contest::ContestProblem> problems;
    std::string contest_id;
    contest.change([&](contest::Transaction& transaction) {
        if (!may_be_archived(transaction.state.schedule, transaction.now))
            throw contest::RuleViolation(
                "The archive shows tests and editorials, so the contest must first end and be thawed.");
        for (const contest::ContestProblem* problem : transaction.state.problems_in_order())
            problems.push_back(*problem);
        contest_id = transaction.state.settings.id;
        transaction.note(admin.username, "added the problems to the archive", contest::archive_subject);
    });
    std::size_t added = 0;
    archive.change([&](contest::Transaction& transaction) {
        const auto& known = transaction.state.problems;
        for (const contest::ContestProblem& problem : problems) {
            if (std::ranges::any_of(
                    known, [&](const auto& entry) { return entry.second.package == problem.package; }))
                continue;
            std::string id = problem.id;
            for (int number = 1; known.contains(id); ++number)
                id =
                    contest::stable_id("problem", fmt::format("{}-{}{}", contest_id, problem.id,
                                                              number == 1 ? "" : fmt::format("-{}", number)));
            transaction.put.emplace_back(contest::ContestProblem{.id = id,
                                                                 .label = id,
                                                                 .name = problem.name,
                                                                 .max_score = problem.max_score,
                                                                 .package = problem.package});
            ++added;
        }
        if (added > 0)
            transaction.note(admin.username,
                             fmt::format("archived {} of {}", count_of(added, "problem"), contest_id));
    });
    return added;
}

}  // namespace grader::site
