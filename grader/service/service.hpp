// service: a running contest. Each file here has one kind of thing that can be done in it: submit, rejudge,
// clarify, and so on. They check what the rules allow, and throw Refusal; who may ask is the adapter's
// business.
#pragma once

#include "queue/queue.hpp"
#include "queue/workforce.hpp"
#include "service/actor.hpp"
#include "service/drafts.hpp"
#include "service/ledger.hpp"
#include "service/logins.hpp"
#include "service/package_review.hpp"
#include "service/refusals.hpp"
#include "service/test_solutions.hpp"
#include "service/trials.hpp"
#include "store/outputs.hpp"
#include "store/shelf.hpp"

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
