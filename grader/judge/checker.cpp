#include "judge/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "problem/compare/prompts.hpp"

namespace grader::judge {
namespace {

/// A program that sees the submission starts in `submission_folder`, which holds nothing else. Its own files
/// are in `validator_folder`, beside that folder, so that no file of a submission can replace them.
constexpr const char* submission_folder = "submission";
constexpr const char* validator_folder = "validator";
constexpr const char* python_startup_folder = "python-startup";

/// Python runs this module as it starts. With -c, -m or a script on standard input, Python puts the working
/// folder first on its module path. PYTHONSAFEPATH prevents that only from Python 3.11 on, and this module
/// does the same for PyPy and older versions. Python adds the entry later, so each import removes it.
constexpr const char* python_startup = R"(import os, sys
submission = os.path.realpath(os.path.join(os.path.dirname(__file__), "..", "submission", ""))

class LeaveOutWorkingFolder:
    def find_spec(self, *arguments):
        folder = os.getcwd()
        if (folder + "/").startswith(submission + "/"):
            runs_a_file = hasattr(sys.modules["__main__"], "__file__")
            sys.path[:] = [entry for entry in sys.path if entry and (runs_a_file or entry != folder)]
    find_module = find_spec

sys.meta_path.insert(0, LeaveOutWorkingFolder())
)";

/// Returns the submission's sources, the files that the problem adds, and the built files, all beneath
/// `submission_folder`.
Files files_of_submission(const runner::Submission& submission, const runner::Program& built) {
    std::map<fs::path, File> by_name;
    for (const Files& files : {submission.files, unpack(built.files.view())}) {
        for (const File& file : files) by_name.emplace(file.name, file);
    }
    Files moved;
    for (auto at = by_name.begin(); at != by_name.end(); ++at) {
        // A source file is dropped if the build made a folder of the same name. Unpacking both would fail,
        // and give a judge error.
        if (const auto next = std::next(at); next != by_name.end() && is_within(next->first, at->first))
            continue;
        moved.push_back(std::move(at->second));
        moved.back().name = fs::path(submission_folder) / at->first;
    }
    return moved;
}

/// Returns the shell commands that change directory to `submission_folder` and start the program there.
///
/// The program may start Python or Java, which would look for modules and classes in that folder, and so let
/// the submission give its own verdict. Both are told to search the program's own folders instead.
std::string launch_commands(const runner::Program& program) {
    const auto path_to = [](const fs::path& folder) { return R"("$PWD"/)" + shell_command(Words{folder}); };
    Words paths = {path_to(python_startup_folder), path_to(validator_folder)};
    const Files files = unpack(program.files.view());
    const bool is_script = find_file(files, "run") != nullptr || program.entry_point.ends_with(".sh");
    std::set<fs::path> folders;
    for (const File& file : files) {
        const fs::path folder = fs::path(file.name).parent_path();
        if (is_script && file.name.ends_with(".py") && !folder.empty() &&
            find_file(files, (folder / "__init__.py").native()) == nullptr)
            folders.insert(folder);
    }
    for (const fs::path& folder : folders) paths.push_back(path_to(validator_folder / folder));
    return fmt::format(R"(export {}PYTHONPATH={} CLASSPATH={} && cd {} && exec "$0" "$@")",
                       is_script ? "PYTHONSAFEPATH=1 " : "", join(paths, ":"), path_to(validator_folder),
                       submission_folder);
}

Feedback compare_by_default(const problem::TestCase& test, const Checker::Texts& texts) {
    const problem::CompareOptions options = problem::CompareOptions::parse(test.output_validator_arguments);
    const std::optional<problem::Difference> difference =
        problem::check_output(texts.input, texts.answer, texts.output, options);
    if (!difference) return {};
    return {problem::Verdict::WA,
            difference->message,
            {{"expected line", difference->answer_line, difference->answer_mark},
             {"output line", difference->output_line, difference->output_mark}}};
}

/// Returns the verdict's code for a legacy grader, which knows only AC, WA, RTE and TLE.
std::string_view legacy_code(problem::Verdict verdict) {
    return to_string(verdict == problem::Verdict::MLE   ? problem::Verdict::RTE
                     : verdict == problem::Verdict::OLE ? problem::Verdict::WA
                                                        : verdict);
}

}  // namespace

Checker::Checker(const problem::Problem& problem, runner::Executor& executor, runner::Languages& languages,
                 const std::stop_token& stop, bool uses_cache)
    : problem_(problem),
      protocol_(protocol_of(problem.protocol)),
      executor_(executor),
      uses_cache_(uses_cache),
      max_scores_(problem::max_test_scores(problem)) {
    const auto build = [&](const char* role, const runner::Submission& source) {
        try {
            runner::Build built = languages.build(source, {}, stop);
            if (!built.program) throw std::runtime_error(built.message);
            return std::move(*built.program);
        } catch (const std::exception& error) {
            throw std::runtime_error(
                fmt::format("the {} {} cannot be built: {}", role, source.name, error.what()));
        }
    };
    for (const runner::Submission& checker : problem.checkers)
        checkers_.push_back(command_for(build("checker", checker), problem.checkers_see_submission));
    if (problem.interactor)
        interactor_ = command_for(build(problem.channels ? "manager" : "interactor", *problem.interactor),
                                  problem.checkers_see_submission);
    if (problem.static_validator)
        static_validator_ = command_for(build("static validator", *problem.static_validator), true);
    if (problem.custom_grader) grader_ = command_for(build("grader", *problem.custom_grader), false);
}

Checker::Command Checker::command_for(const runner::Program& program, bool sees_submission) const {
    const runner::ToolLimits& limits = problem_.limits.validation;
    if (!sees_submission) return {program.action(limits)};
    runner::Action action = program.action_from(validator_folder, limits, {});
    Words& words = action.request.command.arguments;
    for (std::string& word : words)
        word = replace_all(word, fmt::format("./{}/", validator_folder),
                           fmt::format("../{}/", validator_folder));
    words.insert(words.begin(), {"/bin/sh", "-c", launch_commands(program)});
    action.request.command.folders = {submission_folder};
    return {std::move(action), true};
}

runner::Action Checker::Command::with_arguments(const Words& arguments) const {
    runner::Action made = action;
    std::ranges::copy(arguments, std::back_inserter(made.request.command.arguments));
    return made;
}

Checker Checker::for_submission(const runner::Submission& submission, const runner::Program& built) const {
    const auto add_submission = [&](Command& command) {
        if (!command.sees_submission) return;
        // The files join the checker's own files in one bundle, which is packed and hashed only once for all
        // tests.
        Files files = files_of_submission(submission, built);
        files.push_back({fs::path(python_startup_folder) / "sitecustomize.py", false, python_startup});
        std::ranges::move(unpack(command.action.request.program.view()), std::back_inserter(files));
        command.action.request.program = Blob(pack(std::move(files)));
    };
    Checker copy = *this;
    std::ranges::for_each(copy.checkers_, add_submission);
    if (copy.interactor_) add_submission(*copy.interactor_);
    if (copy.static_validator_) add_submission(*copy.static_validator_);
    return copy;
}

runner::Action Checker::action_for(const Command& command, const Words& paths, const problem::TestCase& test,
                                   const Texts& texts) const {
    Words arguments;
    for (const std::string& path : paths)
        arguments.push_back(path == points_argument ? test.max_score.value_or(0).to_string()
                                                    : command.path_to(path));
    std::ranges::copy(test.output_validator_arguments, std::back_inserter(arguments));
    runner::Action action = command.with_arguments(arguments);
    action.label += " on " + test.name;
    action.uses_cache = uses_cache_;
    Files files = texts.feedback;
    const auto [input_file, answer_file, output_file] = protocol_.fixed_names.value_or(
        std::array{checker_input_file, checker_answer_file, checker_output_file});
    put_file(files, {input_file, false, std::string(texts.input.view())});
    put_file(files, {answer_file, false, std::string(texts.answer.view())});
    if (protocol_.fixed_names || std::ranges::count(paths, output_file) > 0)
        put_file(files, {output_file, false, std::string(texts.output.view())});
    action.request.files = Blob(pack(std::move(files)));
    action.request.input = texts.output;
    action.request.command.folders.emplace_back(feedback_folder);
    action.request.collect = protocol_.writes_feedback_files ? feedback_folder : "";
    action.remember_if = protocol_.gave_verdict;
    return action;
}

Feedback Checker::check(const problem::TestCase& test, const Texts& texts,
                        const std::stop_token& stop) const {
    if (checkers_.empty()) return compare_by_default(test, texts);
    Feedback feedback;
    for (const Command& checker : checkers_) {
        const runner::ActionResult outcome =
            executor_.run(action_for(checker, protocol_.paths, test, texts), stop);
        feedback = protocol_.read_feedback({"checker", outcome, problem_, test});
        if (feedback.verdict != problem::Verdict::AC) break;
    }
    return feedback;
}

void Checker::add_partner(runner::Action& action, const Words& paths, const problem::TestCase& test,
                          const Texts& texts) const {
    if (!interactor_) throw std::runtime_error("the problem has no interactor");
    runner::Action interactor = action_for(*interactor_, paths, test, texts);
    interactor.request.collect = feedback_folder;
    // The interactor's wall-clock limit must outlast the submission's, so that a submission which hangs is
    // the one that times out.
    interactor.request.command.limits.wall += 12 * action.request.command.limits.wall;
    action.toolchain = Digest::of_parts(action.toolchain, interactor.toolchain);
    action.remember_if = interactor.remember_if;
    action.partner = std::move(interactor.request);
}

void Checker::add_interactor(runner::Action& action, const problem::TestCase& test,
                             const Texts& texts) const {
    add_partner(action, protocol_.paths, test, texts);
}

void Checker::add_manager(runner::Action& action, const problem::TestCase& test, const Texts& texts) const {
    // A manager of CMS finds the input both on standard input and in input.txt. Only an ICPC validator needs
    // other files.
    const bool takes_paths = protocol_.gives_paths_to_manager;
    add_partner(action, takes_paths ? protocol_.paths : Words(), test, takes_paths ? texts : Texts());
    runner::RunRequest& manager = checked_value(action.partner);
    manager.input = texts.input;
    if (!takes_paths) {
        manager.files = Blob(pack({{"input.txt", false, std::string(texts.input.view())}}));
        manager.command.limits.output =
            std::max(manager.command.limits.output, action.request.command.limits.output);
    }
    action.channels = problem_.channels;
    // The manager is cancelled only after the submission has failed, and that failure is worth caching.
    action.remember_if = [](const runner::RunResult& result) {
        return result.ending == runner::Ending::exited || result.ending == runner::Ending::cancelled;
    };
}

Feedback Checker::check_communication(const problem::TestCase& test, Texts texts,
                                      const runner::RunOutcome& manager, const std::stop_token& stop) const {
    const CheckerRun run{"manager", manager, problem_, test};
    if (checkers_.empty()) return protocol_.read_feedback(run);
    require_clean_exit(run);
    texts.output = manager.output;
    return check(test, texts, stop);
}

Feedback Checker::check_interaction(const problem::TestCase& test, Texts texts,
                                    const runner::RunOutcome& interactor, const std::stop_token& stop) const {
    Feedback feedback = protocol_.read_feedback({"interactor", interactor, problem_, test});
    if (feedback.verdict == problem::Verdict::AC && texts.has_next_pass)
        feedback.next_input = notes_of(interactor);
    if (feedback.verdict != problem::Verdict::AC || checkers_.empty() || texts.has_next_pass) return feedback;
    // With testlib, the checker gives the final verdict from a file that the interactor wrote.
    texts.output = notes_of(interactor);
    Feedback last = check(test, texts, stop);
    const bool adds_nothing = last.verdict == problem::Verdict::AC && !last.score && !last.multiplier;
    return adds_nothing && (feedback.score || feedback.multiplier) ? feedback : last;
}

Blob Checker::notes_of(const runner::RunOutcome& interactor) {
    const Files written = unpack(interactor.files.view());
    const File* notes = find_file(written, checker_output_file);
    return notes != nullptr ? Blob(notes->content) : Blob();
}

Feedback Checker::check_source(const problem::TestCase& test, const runner::Submission& submission,
                               const std::stop_token& stop) const {
    if (!static_validator_) throw std::runtime_error("the problem has no static validator");
    const CheckerProtocol& protocol = protocol_of(problem::Protocol::icpc);
    Words arguments = {submission.language, submission.entry_point,
                       static_validator_->path_to(feedback_folder) + "/"};
    std::ranges::copy(test.arguments, std::back_inserter(arguments));
    runner::Action action = static_validator_->with_arguments(arguments);
    action.request.command.folders.emplace_back(feedback_folder);
    action.request.collect = feedback_folder;
    action.remember_if = protocol.gave_verdict;
    const runner::ActionResult outcome = executor_.run(std::move(action), stop);
    return protocol.read_feedback({"static validator", outcome, problem_, test});
}

problem::Grade Checker::grade(const problem::TestGroup& group, std::span<const problem::Grade> parts,
                              const std::stop_token& stop) const {
    std::string lines;
    for (const problem::Grade& part : parts)
        lines += fmt::format("{} {}\n", legacy_code(part.verdict), part.score.to_double());
    runner::Action action = checked_value(grader_).with_arguments(group.legacy.flags);
    action.request.input = Blob(lines);
    action.remember_if = runner::exits_cleanly;
    const runner::ActionResult outcome = executor_.run(std::move(action), stop);
    const Words said = split_words(outcome.output.view());
    const std::optional<Rational> score = said.size() == 2 ? Rational::parse(said[1]) : std::nullopt;
    for (const problem::Verdict verdict :
         {problem::Verdict::AC, problem::Verdict::WA, problem::Verdict::RTE, problem::Verdict::TLE}) {
        if (outcome.result.exited_with(0) && score && said[0] == to_string(verdict)) return {verdict, *score};
    }
    throw std::runtime_error(fmt::format(
        "on {}, the grader printed {} and {}; it must print a verdict and a score\n{}", group.name,
        in_quotes(outcome.output.view()), runner::describe_ending(outcome.result, problem_.limits.validation),
        last_lines(outcome.errors.view(), 12)));
}

std::optional<Rational> Checker::score(std::size_t test, const Feedback& feedback) const {
    const problem::TestGroup& group = problem_.groups[problem_.tests[test].group];
    const bool is_accepted = feedback.verdict == problem::Verdict::AC;
    if (group.aggregation == problem::Aggregation::pass_fail) {
        const bool gives_less =
            feedback.score ? feedback.score < group.max_score : feedback.multiplier.value_or(1) < 1;
        if (!is_accepted || !gives_less || !group.max_score) return std::nullopt;
        throw std::runtime_error(fmt::format(
            "the checker gave a partial score, but {} is pass-fail; set its score_aggregation to min or sum",
            group.name));
    }
    if (group.aggregation == problem::Aggregation::legacy)
        return is_accepted ? feedback.score.value_or(group.legacy.accept_score) : group.legacy.reject_score;
    if (!is_accepted) return 0;

    const std::optional<Rational>& most = max_scores_[test];
    if (!most && !feedback.score)
        throw std::runtime_error("the test's score is unbounded, so the checker must write score.txt");
    Rational score = feedback.score ? *feedback.score : *most * feedback.multiplier.value_or(1);
    if (score < 0 || (most && score > *most + problem::score_slack())) {
        throw std::runtime_error(fmt::format("the checker gave the score {}, which must be from 0 {}",
                                             score.to_string(), most ? "to " + most->to_string() : "up"));
    }
    if (const Rational nearest = score.rounded(0); problem_.has_whole_scores)
        score = nearest > score ? nearest - 1 : nearest;
    return most ? std::min(score, *most) : score;
}

}  // namespace grader::judge
