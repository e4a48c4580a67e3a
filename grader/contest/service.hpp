// A Service is one running contest. Each file in actions/ implements one kind of action on a contest, such as
// submitting, rejudging or answering questions. An action checks what the rules allow and throws
// RuleViolation; the server checks who may ask for it. An action that needs only a part of the Service takes
// only that part.
#pragma once

#include <functional>
#include "contest/actions/drafts.hpp"
#include "contest/actions/package_review.hpp"
#include "contest/actions/test_solutions.hpp"
#include "contest/actions/trials.hpp"
#include "contest/config/contest_folder.hpp"
#include "contest/contest_queue.hpp"
#include "contest/database/outputs.hpp"
#include "contest/database/repository.hpp"
#include "contest/languages.hpp"
#include "jobs/problem_store.hpp"

namespace grader::contest {

struct FolderSource {
    std::filesystem::path path;
    ContestPlace place = ContestPlace::alone;
    /// Reads the folder anew. Throws InputError.
    std::function<ContestFolder(Diagnostics&)> read = [path = path, place = place](Diagnostics& diagnostics) {
        return read_contest_folder(path, diagnostics, place);
    };
};

/// All members are safe to use from many threads.
struct Service {
    /// Opens and locks the state folder. Throws InputError.
    Service(FolderSource contest_folder, std::filesystem::path state, const judge::JudgeContext& context,
            jobs::ProblemStore& shared_problems, ContestQueue jobs);

    FolderSource folder;
    std::filesystem::path state_folder;

    // The server owns the sandboxes, the problem store and the queue, and shares them among its contests.
    const judge::JudgeContext& judge_context;
    jobs::ProblemStore& problem_store;
    ContestQueue queue;

    Store store{state_folder};
    OutputStore outputs{state_folder / "outputs"};
    Repository repository{store};
    Trials trials{queue};
    TestSolutions test_solutions{queue, outputs};
    PackageReviews package_reviews;
    Drafts drafts{store};
    ContestLanguages languages{judge_context.languages};
};

}  // namespace grader::contest
