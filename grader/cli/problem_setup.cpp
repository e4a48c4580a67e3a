#include "cli/problem_setup.hpp"

#include <malloc.h>

#include <algorithm>
#include <map>

#include "authoring/exercise.hpp"
#include "authoring/test_data.hpp"
#include "authoring/time_limit.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "judge/reports/report_json.hpp"
#include "judge/reports/summary.hpp"
#include "judge/tasks/task_type.hpp"
#include "problem/compare/lines.hpp"
#include "problem/compare/prompts.hpp"
#include "problem/package/test_files.hpp"
#include "problem/package/testlib.hpp"

namespace grader::cli {
namespace {

void override_checking(const ProblemOptions& options, problem::Package& package) {
    problem::Problem& problem = package.problem;
    if (!options.checker.empty() || options.compare_flags || !options.solution.empty())
        refuse_exercise(package, "decides by its own tests what is right",
                        "leave out the checker, the solution and the flags for comparing");
    if (!options.checker.empty()) {
        runner::Submission checker =
            package.tool(options.checker, problem::with_neighbours(options.checker)).read();
        if (problem.interactor) throw InputError("--checker", "cannot take the place of an interactor");
        const bool is_testlib = std::ranges::any_of(checker.files, [](const File& file) {
            return file.name != "testlib.h" && contains(file.content, "registerTestlibCmd(");
        });
        problem.protocol = is_testlib ? problem::Protocol::testlib : problem::Protocol::icpc;
        if (problem::lacks_testlib(checker.files))
            throw InputError(options.checker, "includes testlib.h, which is not beside it",
                             problem::testlib_hint());
        problem.checkers = {std::move(checker)};
        // The package's flags were for the default comparison.
        for (problem::TestCase& test : problem.tests) {
            if (std::ranges::count(test.output_validator_arguments, problem::by_lines_flag) > 0)
                test.output_validator_arguments.clear();
        }
    }
    if (!options.compare_flags) return;
    const std::vector<std::string> flags = split_words(*options.compare_flags);
    if (problem.compares_by_default()) problem::CompareOptions::parse(flags, "--compare");
    problem::IrregularLineEnds line_ends;
    Diagnostics told;
    for (problem::TestCase& test : problem.tests) {
        const bool was_about_bytes = problem::is_about_bytes(test);
        test.output_validator_arguments = flags;
        if (problem::is_about_bytes(test) == was_about_bytes || package.conventions.always_converts_line_ends)
            continue;
        for (problem::DataFile* file : {&test.input, &test.answer}) {
            if (!file->path().empty())
                *file = problem::open_data_file(file->path(), !was_about_bytes, line_ends, told);
        }
    }
}

void check_selection(const ProblemOptions& options, const problem::Problem& problem) {
    for (const std::string& pattern : options.policy().only) {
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

std::optional<std::string> set_ignoring_prompts(problem::Problem& problem, bool ignores) {
    if (problem.exercise) return "is an exercise, whose own matchers decide what is forgiven";
    if (!problem.compares_by_default() || !judge::task_type_of(problem).traits().checks_outputs)
        return "has its own way of checking outputs";
    if (std::ranges::any_of(problem.tests, problem::is_about_bytes))
        return "has the flag space_change_sensitive";
    for (problem::TestCase& test : problem.tests) {
        std::erase(test.output_validator_arguments, problem::ignore_prompts_flag);
        if (ignores) test.output_validator_arguments.emplace_back(problem::ignore_prompts_flag);
    }
    return std::nullopt;
}

void LimitOptions::apply_to(problem::Limits& limits) const {
    if (seconds) limits.time = from_seconds(*seconds);
    if (memory_mib) limits.memory = *memory_mib * MiB;
    if (output_mib) limits.output = *output_mib * MiB;
    if (code_kib) limits.code = *code_kib * KiB;
}

void LimitOptions::apply_to(problem::Problem& problem) const {
    apply_to(problem.limits);
    if (seconds) problem.set_time_limit(problem.limits.time);
    if (memory_mib) problem.set_memory_limit(problem.limits.memory);
}

judge::Policy ProblemOptions::policy() const {
    judge::Policy policy{.all_tests = all_tests, .rerun = rerun, .only = tests};
    for (std::string& pattern : policy.only) {
        if (pattern.ends_with('/')) pattern.pop_back();
    }
    return policy;
}

void add_limit_flags(const Subcommand& command, LimitOptions& options) {
    command.number("--time-limit", "SECONDS", options.seconds, min_time_limit_seconds, max_time_limit_seconds,
                   "CPU time for each run");
    command.number("--memory-limit", "MIB", options.memory_mib, Bytes{1}, max_size_limit / MiB,
                   "Memory for each run");
}

void add_checking_flags(const Subcommand& command, ProblemOptions& options) {
    add_limit_flags(command, options.limits);
    command.number("--output-limit", "MIB", options.limits.output_mib, Bytes{1}, max_size_limit / MiB,
                   "Output for each run");
    command.text("--compare", "'FLAG...'", options.compare_flags,
                 "Flags for comparing output, such as 'float_tolerance 1e-6'");
    command.flag("--ignore-prompts", options.ignores_prompts, "Accept prompts and labels around the answer");
    command.text("--checker", "FILE", options.checker, "An output validator to use instead of the problem's");
}

void add_tests_flag(const Subcommand& command, ProblemOptions& options) {
    command.repeated("--tests", "NAME", options.tests,
                     "Only this test or group; \"*\" is a wildcard; may be repeated");
}

void add_judging_flags(const Subcommand& command, ProblemOptions& options) {
    add_checking_flags(command, options);
    add_tests_flag(command, options);
    command.flag("--all-tests", options.all_tests, "Do not stop at the first failure");
    command.flag("--rerun", options.rerun, "Reuse builds, but no timed run");
}

void add_language_flags(const Subcommand& command, LanguageOptions& options) {
    command.text("--language", "CODE", options.code, "The language, where file endings do not tell it");
    command.text("--entry-point", "NAME", options.entry_point,
                 "The file or class that the program starts in");
}

std::vector<std::string> problems_or_current(const std::vector<std::string>& paths) {
    if (!paths.empty()) return paths;
    const std::optional<fs::path> package = problem::package_around(".");
    if (!package)
        throw InputError(fs::current_path(), "is not within a problem's package",
                         "name a PROBLEM, or change to its folder");
    return {package->lexically_relative(normal_path("."))};
}

Status work_on_problem(judge::ProblemReport& report, const ProblemOptions& options, Runtime& runtime,
                       const std::function<Status(problem::Package&)>& work) {
    report.name = base_name(report.path);
    fs::path root = report.path;
    try {
        problem::Package package = problem::load_package(
            report.path, report.findings,
            {.solution = options.solution, .have_given_checker = !options.checker.empty()});
        root = package.root;
        // Listing thousands of tests leaves much freed memory in this thread's malloc arena. Other threads
        // cannot reuse it, so it is returned to the system.
        ::malloc_trim(0);
        problem::Problem& problem = package.problem;
        options.limits.apply_to(problem);
        override_checking(options, package);
        if (const auto obstacle =
                options.ignores_prompts ? set_ignoring_prompts(problem, true) : std::nullopt)
            throw InputError(package.root, *obstacle + ", so prompts cannot be ignored",
                             "leave out --ignore-prompts");
        if (options.limits.seconds) package.timing.is_given = true;
        for (const fs::path& path : package.private_paths()) runtime.host().hide(path);
        for (const fs::path& path : {report.path, fs::path(options.checker), fs::path(options.solution)})
            runtime.host().hide(path);
        authoring::prepare_exercise(package, runtime.context(), runtime.stop());
        check_selection(options, problem);

        report.name = problem.name;
        report.limits = problem.limits;
        const judge::Policy policy = options.policy();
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
    // Deriving a time limit needs all the tests.
    authoring::TestData data = authoring::take_test_data(
        package, {.selection = package.timing.is_given ? selection : judge::Policy()}, runtime.context(),
        observer, runtime.stop());
    if (!package.timing.is_given) {
        Diagnostics for_verify;
        const std::map<std::size_t, problem::Judgement> timed = authoring::derive_time_limit(
            data.problem, package.timing,
            authoring::read_labelled_submissions(package, runtime.context().languages, for_verify), {},
            runtime.context(), observer, runtime.stop());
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

void refuse_exercise(const problem::Package& package, const std::string& objection, const std::string& hint) {
    if (package.problem.exercise) throw InputError(package.path, "is an exercise, which " + objection, hint);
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
