#include "cli/problem_setup.hpp"

#include <malloc.h>

#include <algorithm>
#include <map>

#include "authoring/stress/stress.hpp"
#include "authoring/test_data.hpp"
#include "authoring/time_limit.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "judge/reports/report_json.hpp"
#include "judge/reports/summary.hpp"
#include "problem/compare/compare.hpp"
#include "problem/package/test_files.hpp"

namespace grader::cli {
namespace {

void override_checking(const Options& options, problem::Package& package) {
    problem::Problem& problem = package.problem;
    if (!options.checker.empty()) {
        runner::Submission checker =
            package.tool(options.checker, problem::with_neighbours(options.checker)).read();
        if (problem.interactor) throw InputError("--checker", "cannot take the place of an interactor");
        const bool is_testlib = std::ranges::any_of(checker.files, [](const File& file) {
            return file.name != "testlib.h" && contains(file.content, "registerTestlibCmd(");
        });
        problem.protocol = is_testlib ? problem::Protocol::testlib : problem::Protocol::icpc;
        problem.checkers = {std::move(checker)};
    }
    if (!options.compare_flags) return;
    const std::vector<std::string> flags = split_words(*options.compare_flags);
    if (problem.compares_by_default()) problem::CompareOptions::parse(flags, "--compare");
    problem::IrregularLineEnds line_ends;
    Diagnostics told;
    for (problem::TestCase& test : problem.tests) {
        const bool was_about_bytes = problem::is_about_bytes(test);
        test.output_validator_arguments = flags;
        if (problem::is_about_bytes(test) == was_about_bytes || package.format == problem::Format::polygon)
            continue;
        for (problem::DataFile* file : {&test.input, &test.answer}) {
            if (!file->path().empty())
                *file = problem::open_data_file(file->path(), !was_about_bytes, line_ends, told);
        }
    }
}

void check_selection(const Options& options, const problem::Problem& problem) {
    for (const std::string& pattern : policy_of(options).only) {
        const auto is_selected = [&](const problem::TestCase& test) {
            return judge::Policy{.only = {pattern}}.selects(test);
        };
        if (std::ranges::any_of(problem.tests, is_selected)) continue;
        throw InputError(
            "--tests", in_quotes(pattern) + " matches no test",
            "name a test like " + in_quotes(problem.tests.back().name) + ", or a folder of tests");
    }
}

}  // namespace

judge::Policy policy_of(const Options& options) {
    judge::Policy policy{.all_tests = options.all_tests,
                         .rerun = options.rerun,
                         .only = options.tests,
                         .diagnoses = options.diagnose};
    for (std::string& pattern : policy.only) {
        if (pattern.ends_with('/')) pattern.pop_back();
    }
    return policy;
}

void override_limits(const Options& options, problem::Limits& limits) {
    if (options.time_limit) limits.time = from_seconds(*options.time_limit);
    if (options.memory_limit) limits.memory = *options.memory_limit * MiB;
    if (options.output_limit) limits.output = *options.output_limit * MiB;
    if (options.code_limit) limits.code = *options.code_limit * KiB;
}

Status work_on_problem(judge::ProblemReport& report, const Options& options, Runtime& runtime,
                       const std::function<Status(problem::Package&)>& work) {
    report.name = base_name(report.path);
    fs::path root = report.path;
    try {
        problem::Package package = problem::load_package(
            report.path, report.findings,
            {.solution = options.solution, .have_given_checker = !options.checker.empty()});
        root = package.root;
        // Listing thousands of tests leaves much free memory, which other threads cannot reuse.
        ::malloc_trim(0);
        problem::Problem& problem = package.problem;
        override_limits(options, problem.limits);
        override_checking(options, package);
        if (options.time_limit) package.timing.is_given = true;
        check_selection(options, problem);
        for (const fs::path& path : package.private_paths()) runtime.host().hide(path);
        for (const fs::path& path : {report.path, fs::path(options.checker), fs::path(options.solution)})
            runtime.host().hide(path);

        report.name = problem.name;
        report.limits = problem.limits;
        const judge::Policy policy = policy_of(options);
        report.test_count = static_cast<std::size_t>(std::ranges::count_if(
            problem.tests, [&](const problem::TestCase& test) { return policy.selects(test); }));
        return work(package);
    } catch (const InputError& error) {
        for (const Diagnostic& finding : problem::as_user_knows_them(error.diagnostics(), root, report.path))
            report.findings.add(finding);
        return Status::unusable_input;
    }
}

problem::Problem problem_to_judge(problem::Package& package, const judge::Policy& selection, Runtime& runtime,
                                  judge::Observer& observer, judge::ProblemReport& report) {
    // A limit that is derived needs all the tests.
    authoring::TestData data = authoring::take_test_data(
        package, {.selection = package.timing.is_given ? selection : judge::Policy()}, runtime.tools(),
        observer, runtime.stop());
    if (!package.timing.is_given) {
        Diagnostics for_verify;
        const std::map<std::size_t, problem::Judgement> timed = authoring::derive_time_limit(
            data.problem, package.timing,
            authoring::read_labelled_submissions(package, runtime.tools().languages, for_verify), {},
            runtime.tools(), observer, runtime.stop());
        if (!timed.empty() &&
            std::ranges::all_of(timed, [](const auto& entry) { return entry.second.tests.empty(); })) {
            throw InputError(
                package.root,
                "has no time limit, and none of the submissions that it is derived from can be run\n" +
                    first_lines(timed.begin()->second.message, 1),
                "give one in problem.yaml, or with --time-limit");
        }
        report.limits = data.problem.limits;
    }
    for (const Diagnostic& finding :
         problem::as_user_knows_them(data.findings.all(), package.root, report.path))
        report.findings.add(finding);
    return std::move(data.problem);
}

authoring::GeneratorSettings generator_settings(const problem::Package& package, const Options& options,
                                                bool uses_tests) {
    authoring::GeneratorSettings settings{{}, uses_tests, policy_of(options), options.seed};
    for (const std::string& command : options.generators)
        settings.generators.push_back(authoring::generator_from_command(package, command));
    return settings;
}

Status status_of_verification(const judge::ProblemReport& report) {
    if (std::ranges::any_of(report.submissions, judge::was_misjudged)) return Status::grader_failed;
    return judge::is_sound(report) ? Status::done : Status::found_something;
}

void print_json(const std::vector<judge::ProblemReport>& problems, const Runtime& runtime) {
    json::object document;
    document["sandbox"] = json_of(runtime.sandbox());
    json::array& list = document["problems"].emplace_array();
    for (const judge::ProblemReport& problem : problems) list.emplace_back(json_of(problem));
    print(json_document(document));
}

}  // namespace grader::cli
