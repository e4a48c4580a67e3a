#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "problem/package/hand_in.hpp"

namespace grader::cli {
namespace {

struct JudgeOptions : OutputOptions {
    std::string path;
    std::vector<std::string> submissions;
    bool diagnose = false;
    ProblemOptions problem;
    LanguageOptions language;
    RuntimeOptions runtime;
};

/// A submission that cannot be used is reported, and does not keep the others from being judged.
std::vector<runner::Submission> read_submissions(const JudgeOptions& options, const problem::Package& package,
                                                 Runtime& runtime, judge::ProblemReport& report) {
    std::vector<runner::Submission> submissions;
    for (const std::string& path : options.submissions) {
        report.findings.attempt([&] {
            runner::Submission submission = problem::read_hand_in(path, package, report.path);
            submission.language = options.language.code;
            const std::string language =
                judge::language_of(package.problem, submission, runtime.context().languages);
            submission.entry_point = options.language.entry_point;
            // The submission's path is hidden from the sandbox, unless it is an executable. That could be a
            // system program, which other programs need.
            if (language != runner::executable_language) runtime.host().hide(path);
            submissions.push_back(std::move(submission));
        });
    }
    return submissions;
}

Status judge_package(problem::Package& package, const JudgeOptions& options, Runtime& runtime,
                     judge::ProblemReport& report) {
    const std::vector<runner::Submission> submissions = read_submissions(options, package, runtime, report);
    if (submissions.empty()) return Status::unusable_input;
    judge::Policy policy = options.problem.policy();
    policy.diagnoses = options.diagnose;
    ProgressBar progress;
    const problem::Problem problem = problem_to_judge(package, policy, runtime, progress, report);

    Status status = report.findings.has_errors() ? Status::unusable_input : Status::done;
    for (problem::Judgement& judgement :
         judge::judge_all(problem, submissions, std::vector(submissions.size(), policy), runtime.context(),
                          progress, runtime.stop())) {
        if (judgement.verdict != problem::Verdict::AC) status = std::max(status, Status::found_something);
        if (judgement.has_judge_error()) status = Status::grader_failed;
        report.submissions.push_back({submissions[report.submissions.size()].name, std::move(judgement)});
    }
    return status;
}

Status judge_command(const JudgeOptions& options) {
    Runtime runtime(options.runtime);
    std::vector<judge::ProblemReport> reports = {{options.path}};
    judge::ProblemReport& report = reports.front();
    const Status status = work_on_problem(report, options.problem, runtime, [&](problem::Package& package) {
        return judge_package(package, options, runtime, report);
    });
    print_diagnostics(report.findings.all());
    if (options.json) {
        print_json(reports, runtime);
    } else if (!report.submissions.empty()) {
        const Style style = output_style();
        if (!options.quiet) print(judge::render_heading(report, runtime.sandbox(), style));
        for (const judge::SubmissionReport& submission : report.submissions) {
            print((options.quiet ? "" : "\n") +
                  judge::render_judgement(report, submission, options.problem.all_tests || options.verbose,
                                          style,
                                          options.diagnose ? judge::Marks::shown : judge::Marks::none));
        }
    }
    return status;
}

}  // namespace

void declare_judge(const Subcommand& program) {
    const auto [command, options] = program.add("judge", "Judge submissions on a problem", judge_command);
    command.one("PROBLEM", options.path, "A package, a folder of .in and .ans files, or a zip of either");
    command.many("SUBMISSION", options.submissions, "A source file, a folder, a zip or an executable")
        .required();
    command.flag("--diagnose", options.diagnose,
                 "Look for the line at fault, under sanitizers for C and C++");
    add_judging_flags(command, options.problem);
    add_language_flags(command, options.language);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
