#include "contest/service.hpp"

#include <algorithm>

namespace grader::contest {

Service::Service(std::filesystem::path contest_folder, const std::filesystem::path& state,
                 const judge::JudgeContext& judging_tools)
    : folder(std::move(contest_folder)),
      state_folder(state),
      tools(judging_tools),
      store(state),
      problem_store(state / problem_store_name) {
    tools.executor.host().hide(folder);
    tools.executor.host().hide(state_folder);
}

const ContestProblem& visible_problem(const ReadView& read_view, const Viewer& viewer,
                                      const std::string& id) {
    if (!may_see_problems(viewer, read_view->schedule, read_view.now))
        throw NotFound("The problems appear when the contest starts.");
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

std::string language_name(const Service& service, const std::string& code) {
    const std::vector<runner::Recipe>& recipes = service.tools.languages.recipes();
    const auto found = std::ranges::find(recipes, code, &runner::Recipe::code);
    return found == recipes.end() ? code : found->name;
}

}  // namespace grader::contest
