#include "contest/service.hpp"

namespace grader::contest {

Service::Service(FolderSource contest_folder, std::filesystem::path state, const judge::JudgeContext& context,
                 jobs::ProblemStore& shared_problems, ContestQueue jobs)
    : folder(std::move(contest_folder)),
      state_folder(std::move(state)),
      judge_context(context),
      problem_store(shared_problems),
      queue(std::move(jobs)) {
    context.executor.host().hide(folder.path);
    context.executor.host().hide(state_folder);
}

}  // namespace grader::contest
