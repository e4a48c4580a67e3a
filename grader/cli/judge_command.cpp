#include <algorithm>

#include "authoring/test_data.hpp"
#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"

namespace grader {
namespace {

/// A package's own example may link to files outside its folder, as nobody else's submission may.
Submission read_named_submission(const fs::path& path, const Package& package) {
    for (const Example& example : package.examples) {
        std::error_code error;
        if (fs::equivalent(path, example.source.paths.front(), error))
            return ProgramSource{path, {path}}.read();
    }
    return read_submission(path);
}

std::vector<Submission> read_submissions(const Options& options, const Package& package, Runtime& runtime) {
    std::vector<Submission> submissions;
    Diagnostics unusable;
    for (const std::string& path : options.submissions) {
        unusable.attempt([&] {
            Submission& submission = submissions.emplace_back(read_named_submission(path, package));
            submission.language = options.language;
            submission.language = runtime.tools().languages.detect(submission);
            submission.entry_point = options.entry_point;
            // An executable may be one of the system's own, which programs need.
            if (submission.language != executable_language) runtime.host().hide(path);
        });
    }
    unusable.throw_if_errors();
    return submissions;
}

Status judge_package(const Package& package, const Options& options, Runtime& runtime,
                     ProblemReport& report) {
    const std::vector<Submission> submissions = read_submissions(options, package, runtime);
    const Policy policy = policy_of(options);
    ProgressBar progress(options);
    const TestData data =
        prepare_test_data(package, {.selection = policy}, runtime.tools(), progress, runtime.stop());
    for (const Diagnostic& finding : as_user_knows_them(data.findings.all(), package.root, report.path))
        report.findings.add(finding);

    Status status = Status::done;
    for (Judgement& judgement :
         judge_all(data.problem, submissions, policy, runtime.tools(), progress, runtime.stop())) {
        if (judgement.verdict != Verdict::AC) status = std::max(status, Status::found_something);
        if (judgement.has_judge_error()) status = Status::grader_failed;
        report.submissions.push_back({submissions[report.submissions.size()].name, std::move(judgement)});
    }
    return status;
}

}  // namespace

Status judge_command(const Options& options) {
    Runtime runtime(options);
    std::vector<ProblemReport> reports = {{options.problems.front()}};
    ProblemReport& report = reports.front();
    const Status status = work_on_problem(report, options, runtime, [&](const Package& package) {
        return judge_package(package, options, runtime, report);
    });
    print_diagnostics(report.findings.all(), options);
    if (options.json) {
        print_json(reports, runtime);
    } else if (!report.submissions.empty()) {
        const Style style = output_style();
        if (!options.quiet) print(render_heading(report, runtime.sandbox(), style));
        for (const SubmissionReport& submission : report.submissions) {
            print((options.quiet ? "" : "\n") +
                  render_judgement(report, submission, options.all_tests || options.verbose, style));
        }
    }
    return status;
}

}  // namespace grader
