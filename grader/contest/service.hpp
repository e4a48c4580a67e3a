// service: a running contest. Each file here has one kind of thing that can be done in it: submit, rejudge,
// clarify, and so on. They check what the rules allow, and throw Refusal; who may ask is the adapter's
// business.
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

namespace grader {

/// Its parts are safe to use from many threads.
struct Service {
    /// Throws InputError.
    Service(std::filesystem::path contest_folder, const std::filesystem::path& state,
            const Tools& judging_tools);

    std::filesystem::path folder;
    std::filesystem::path state_folder;
    const Tools& tools;
    Store store;
    Shelf shelf;
    OutputStore outputs{state_folder / "outputs"};
    Ledger ledger{store};
    JobQueue queue;
    Logins logins{ledger};
    Trials trials{queue};
    TestSolutions test_solutions{queue, outputs};
    PackageReviews package_reviews;
    Drafts drafts{store};
    /// Those that teams may use. Set before anyone is served.
    std::vector<const Recipe*> languages;
    /// Those that take jobs from the queue. Likewise.
    const Workforce* workforce = nullptr;
};

/// The problem, if the viewer may see it now. Throws NotFound.
const ContestProblem& visible_problem(const Reading& reading, const Viewer& viewer, const std::string& id);

/// Another team's is as good as none. Throws NotFound.
const ContestSubmission& openable_submission(const Reading& reading, const Viewer& viewer, Serial id);

/// "C++" for "cpp".
std::string language_name(const Service& service, const std::string& code);

}  // namespace grader
