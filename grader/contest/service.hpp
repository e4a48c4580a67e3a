// A Service is a running contest. Each file in actions/ has one kind of thing that can be done in it: submit,
// rejudge, clarify, and so on. They check what the rules allow, and throw RuleViolation; who may ask is the
// adapter's business.
#pragma once

#include "contest/actions/actor.hpp"
#include "contest/actions/drafts.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/logins.hpp"
#include "contest/actions/package_review.hpp"
#include "contest/actions/test_solutions.hpp"
#include "contest/actions/trials.hpp"
#include "contest/database/outputs.hpp"
#include "contest/database/repository.hpp"
#include "jobs/problem_store.hpp"
#include "jobs/queue.hpp"
#include "jobs/worker_pool.hpp"

namespace grader::contest {

/// Its parts are safe to use from many threads.
struct Service {
    /// Throws InputError.
    Service(std::filesystem::path contest_folder, const std::filesystem::path& state,
            const judge::JudgeContext& judging_tools);

    std::filesystem::path folder;
    std::filesystem::path state_folder;
    const judge::JudgeContext& tools;
    Store store;
    jobs::ProblemStore problem_store;
    OutputStore outputs{state_folder / "outputs"};
    Repository repository{store};
    jobs::JobQueue queue;
    Logins logins{repository};
    Trials trials{queue};
    TestSolutions test_solutions{queue, outputs};
    PackageReviews package_reviews;
    Drafts drafts{store};
    /// Those that teams may use. Set before anyone is served.
    std::vector<const runner::Recipe*> languages;
    /// Those that take jobs from the queue. Likewise.
    const jobs::WorkerPool* worker_pool = nullptr;
};

/// The problem, if the viewer may see it now. Throws NotFound.
const ContestProblem& visible_problem(const ReadView& read_view, const Viewer& viewer, const std::string& id);

/// Another team's is as good as none. Throws NotFound.
const ContestSubmission& openable_submission(const ReadView& read_view, const Viewer& viewer, Id id);

/// "C++" for "cpp".
std::string language_name(const Service& service, const std::string& code);

}  // namespace grader::contest
