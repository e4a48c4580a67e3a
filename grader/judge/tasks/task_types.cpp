// This file lists the task types. Their names are stored with problems, and so must not change.
#include "judge/exercise/commands.hpp"
#include "judge/exercise/unit_tests.hpp"
#include "judge/tasks/batch.hpp"
#include "judge/tasks/communication.hpp"
#include "judge/tasks/interactive.hpp"
#include "judge/tasks/multi_pass.hpp"
#include "judge/tasks/output_only.hpp"
#include "judge/tasks/two_steps.hpp"

namespace grader::judge {

std::map<std::string, const TaskType*>& task_types() {
    static std::map<std::string, const TaskType*> types = {
        {"batch", &batch_task()},
        {"interactive", &interactive_task()},
        {"multi-pass", &multi_pass_task()},
        {"interactive-multi-pass", &interactive_multi_pass_task()},
        {"run-twice", &run_twice_task()},
        {"interactive-run-twice", &interactive_run_twice_task()},
        {"communication", &communication_task()},
        {"two-steps", &two_steps_task()},
        {"output-only", &output_only_task()},
        {"unit-tests", &unit_test_task()},
        {"commands", &command_task()},
    };
    return types;
}

}  // namespace grader::judge
