#include "judge/tasks/static_validation.hpp"

namespace grader::judge {
namespace {

class StaticValidationTask final : public PerTestTask {
public:
    void run_test(const TaskContext& context, const problem::TestCase& test, Checker::Texts /*texts*/,
                  TestOutcome& outcome, const std::stop_token& stop) const override {
        take_feedback(context.checker.check_source(test, context.submission, stop), outcome);
    }
};

}  // namespace

const PerTestTask& static_validation_task() {
    static const StaticValidationTask task;
    return task;
}

}  // namespace grader::judge
