#include "contest/actions/lookup.hpp"

#include "contest/actions/errors.hpp"

namespace grader::contest {

const ContestProblem& visible_problem(const ReadView& read_view, const Viewer& viewer,
                                      const std::string& id) {
    if (!may_see_problems(viewer, read_view.state, read_view.now))
        throw NotFound(read_view->schedule.phase(read_view.now) == Phase::before
                           ? "The problems appear when the contest starts."
                           : "The problems appear when you start your window, or when the contest ends.");
    const ContestProblem& problem = existing(read_view->problems, id, "problem");
    if (problem.is_withdrawn && !is_jury(viewer)) throw NotFound("The jury has withdrawn this problem.");
    return problem;
}

const ContestSubmission& openable_submission(const ReadView& read_view, const Viewer& viewer, Id id) {
    const ContestSubmission* submission = read_view->submissions.get(id);
    if (submission == nullptr || !may_open(viewer, *submission))
        throw NotFound("You have no such submission.");
    return *submission;
}

}  // namespace grader::contest
