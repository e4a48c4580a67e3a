#include "judge/tasks/output_only.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/tasks/batch.hpp"

namespace grader::judge {
namespace {

class OutputOnlyTask final : public PerTestTask {
public:
    OutputOnlyTask()
        : PerTestTask({.takes_answers = true,
                       .checks_outputs = true,
                       .icpc_types = Words{"submit-answer"},
                       .runs_alone = true}) {}

    std::string language_of(const problem::Problem& problem, const runner::Submission& submission,
                            const runner::Languages& languages) const override {
        const auto is_answered = [&](const problem::TestCase& test) {
            return answer_for(submission, test) != nullptr;
        };
        return std::ranges::any_of(problem.tests, is_answered) ? answers_language
                                                               : languages.detect(submission);
    }

    runner::Build build(const problem::Problem& problem, runner::Submission& submission,
                        runner::KeptBuilds kept, runner::Languages& languages,
                        const std::stop_token& stop) const override {
        // Answers need no building, and their empty program is never run.
        if (submission.language == answers_language) return {runner::Program{submission.name, Blob()}};
        return TaskType::build(problem, submission, kept, languages, stop);
    }

    void run_test(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                  TestOutcome& outcome, const std::stop_token& stop) const override {
        if (context.submission.language != answers_language) {
            batch_task().run_test(context, test, std::move(texts), outcome, stop);
        } else if (const File* answer = answer_for(context.submission, test)) {
            outcome.output = texts.output = Blob(answer->content);
            take_feedback(context.checker.check(test, texts, stop), outcome);
        } else {
            take_feedback({problem::Verdict::WA,
                           "there is no file " + fs::path(test.name).filename().string() + ".out"},
                          outcome);
        }
    }
};

}  // namespace

const PerTestTask& output_only_task() {
    static const OutputOnlyTask task;
    return task;
}

const File* answer_for(const runner::Submission& submission, const problem::TestCase& test) {
    for (const std::string& stem : {test.name, fs::path(test.name).filename().string()}) {
        for (const char* ending : {".out", ".ans", ".txt"}) {
            if (const File* file = find_file(submission.files, stem + ending)) return file;
        }
    }
    // CMS calls the outputs output_003.txt, and a task's own folder has them as output3.txt. A test of Hydro
    // is named after its output.
    const std::string id = fs::path(test.name).filename();
    const std::string number = id.substr(std::min(id.find_first_not_of('0'), id.size() - 1));
    for (const std::string& name : {"output_" + id + ".txt", "output" + number + ".txt", id}) {
        if (const File* file = find_file(submission.files, name); file != nullptr && contains(name, "."))
            return file;
    }
    return nullptr;
}

}  // namespace grader::judge
