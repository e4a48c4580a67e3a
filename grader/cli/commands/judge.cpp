#include <algorithm>

#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "problem/package/hand_in.hpp"

namespace grader::cli {
namespace {

/// One that cannot be used is reported, and does not keep the others from being judged.
std::vector<runner::Submission> read_submissions(const Options& options, const problem::Package& package,
                                                 Runtime& runtime, judge::ProblemReport& report) {
    std::vector<runner::Submission> submissions;
    for (const std::string& path : options.submissions) {
        report.findings.attempt([&] {
            runner::Submission submission = problem::read_hand_in(path, package, report.path);
            submission.language = options.language;
            const std::string language =
                judge::language_of(package.problem, submission, runtime.tools().languages);
            submission.entry_point = options.entry_point;
            // An executable may be one of the system's own, which programs need.
            if (language != runner::executable_language) runtime.host().hide(path);
            submissions.push_back(std::move(submission));
        });
    }
    return submissions;
}

Status judge_package(problem::Package& package, const Options& options, Runtime& runtime,
                     judge::ProblemReport& report) {
    const std::vector<runner::Submission> submissions = read_submissions(options, package, runtime, report);
    if (submissions.empty()) return Status::unusable_input;
    const judge::Policy policy = policy_of(options);
    ProgressBar progress(options);
    const problem::Problem problem = problem_to_judge(package, policy, runtime, progress, report);

    Status status = report.findings.has_errors() ? Status::unusable_input : Status::done;
    for (problem::Judgement& judgement :
         judge::judge_all(problem, submissions, std::vector(submissions.size(), policy), runtime.tools(),
                          progress, runtime.stop())) {
        if (judgement.verdict != problem::Verdict::AC) status = std::max(status, Status::found_something);
        if (judgement.has_judge_error()) status = Status::grader_failed;
        report.submissions.push_back({submissions[report.submissions.size()].name, std::move(judgement)});
    }
    return status;
}

}  // namespace

Status judge_command(const Options& options) {
    Runtime runtime(options);
    std::vector<judge::ProblemReport> reports = {{options.problems.front()}};
    judge::ProblemReport& report = reports.front();
    const Status status = work_on_problem(report, options, runtime, [&](problem::Package& package) {
        return judge_package(package, options, runtime, report);
    });
    print_diagnostics(report.findings.all(), options);
    if (options.json) {
        print_json(reports, runtime);
    } else if (!report.submissions.empty()) {
        const Style style = output_style();
        if (!options.quiet) print(judge::render_heading(report, runtime.sandbox(), style));
        for (const judge::SubmissionReport& submission : report.submissions) {
            print((options.quiet ? "" : "\n") +
                  judge::render_judgement(report, submission, options.all_tests || options.verbose, style,
                                          options.diagnose ? judge::Marks::shown : judge::Marks::none));
        }
    }
    return status;
}

}  // namespace grader::cli
