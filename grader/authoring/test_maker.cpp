#include "authoring/test_maker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/input_validation.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/group_settings.hpp"
#include "problem/formats/icpc/settings_keys.hpp"
#include "problem/package/test_files.hpp"

namespace grader::authoring {
namespace {

/// Describes how one file is made.
struct Making {
    problem::Origin origin;
    /// The program is null for a file whose text generators.yaml gives.
    const problem::ProgramSource* program = nullptr;
    /// Says in words what origin.given is a digest of.
    const char* given = "its text";
    /// Whether `generate` may replace the file. If not, an existing file was made by hand, and stays.
    bool is_ours = true;
};

std::string reason_for(const problem::MadeFile* before, const Making& making, bool is_present) {
    if (before == nullptr) return is_present ? "it was not made by generate" : "it is new";
    if (before->origin.program != making.origin.program)
        return making.program != nullptr ? "the program's source has changed" : "it is now given as text";
    if (before->origin.given != making.origin.given) return std::string(making.given) + " changed";
    return is_present ? "it was edited" : "it is missing";
}

class TestMaker {
public:
    TestMaker(problem::TestCase& test, const DataPolicy& policy, const problem::Manifests& manifests,
              PackagePrograms& programs, const std::stop_token& stop)
        : test_(test),
          policy_(policy),
          manifests_(manifests),
          programs_(programs),
          package_(programs.package()),
          recipe_(package_.plan.recipe_of(test.name)),
          stop_(stop) {}

    MadeTest make(problem::DataFile* output) {
        try {
            // A test of the validators is read unconverted, because it may check how they treat CRLF.
            const bool keeps_bytes = output != nullptr || problem::is_about_bytes(test_);
            Blob input = supply_input();
            if (!keeps_bytes) input = with_text_line_ends(".in", test_.input, input);
            const std::vector<std::string> endings = generators_other_endings();
            for (const std::string& ending : endings) {
                if (ending != ".ans") supply_side_file(ending, output);
            }
            if (output != nullptr && recipe_.given.contains(".out"))
                *output = problem::DataFile(Blob(recipe_.given.at(".out")));
            if (policy_.validate && output == nullptr) validate(input);
            supply_answer(input, std::ranges::count(endings, ".ans") > 0, output == nullptr);
            if (!keeps_bytes && made_.planned.contains(package_.answer_file(test_)))
                with_text_line_ends(".ans", test_.answer, test_.answer.read());
            if (policy_.validate) {
                check_patterns();
                check_hashes();
            }
        } catch (const InputError& error) {
            // The error is dropped if a validator refused the input, because a solution that fails on an
            // invalid input is not at fault.
            if (!made_.findings.has_errors()) made_.findings.add(error);
            made_.failed = true;
        }
        return std::move(made_);
    }

private:
    /// Makes judging read a planned file with LF line endings, as it would once the file is in the package.
    /// The planned bytes stay as the program wrote them.
    Blob with_text_line_ends(const std::string& ending, problem::DataFile& file, const Blob& content) {
        const std::string name = ending == ".in" ? package_.input_file(test_) : package_.answer_file(test_);
        if (!made_.planned.contains(name) || !problem::is_text_with_carriage_returns(content.view()))
            return content;
        Blob clean(problem::with_unix_line_ends(content.view()));
        file = file.path().empty() ? problem::DataFile(clean) : problem::DataFile(file.path(), true);
        if (policy_.validate && ending == ".in")
            made_.findings.warning(package_.data, 0,
                                   "has generated inputs with CRLF line ends, which are read as LF",
                                   "make the generators write LF");
        return clean;
    }

    Blob supply_input() {
        const std::string name = package_.input_file(test_);
        if (recipe_.given.contains(".in")) return supply_text(name, test_.input, recipe_.given.at(".in"));
        if (!recipe_.generator) return test_.input.read();
        return supply(name, test_.input, by_generator(), [&] { return generated().output; });
    }

    Making by_generator() {
        const problem::GeneratorCall& call = checked_value(recipe_.generator);
        Digest given = Digest::of_parts(call.arguments_for_try(0));
        if (!call.header.empty() || !call.footer.empty())
            given = Digest::of_parts(given, call.header, call.footer);
        return {{programs_.digest(call.program), given}, &call.program, "its arguments"};
    }

    /// Returns the extensions of the other files that the generator writes. If the input is up to date, the
    /// generator is not run, and the manifest says which files it wrote.
    std::vector<std::string> generators_other_endings() {
        std::vector<std::string> endings;
        if (!recipe_.generator || recipe_.given.contains(".in")) return endings;
        for (const std::string& ending : problem::side_file_endings) {
            const problem::MadeFile* before = manifests_.find(test_.name + ending);
            const bool is_written = generated_ ? generated_->written("testcase" + ending).has_value()
                                               : before != nullptr && before->origin == by_generator().origin;
            if (is_written && !recipe_.given.contains(ending)) endings.push_back(ending);
        }
        return endings;
    }

    Blob supply_generated(const std::string& ending, problem::DataFile& file) {
        return supply(test_.name + ending, file, by_generator(),
                      [&] { return generated().written("testcase" + ending).value_or(Blob()); });
    }

    void supply_side_file(const std::string& ending, problem::DataFile* output) {
        const fs::path path = package_.data / (test_.name + ending);
        problem::DataFile file = fs::exists(path) ? problem::DataFile(path) : problem::DataFile();
        const Blob content = supply_generated(ending, file);
        if (ending == ".out" && output != nullptr) *output = file;
        if (ending != ".yaml") return;
        const Yaml settings = Yaml::parse(content.view(), path);
        Diagnostics faults;
        problem::check_settings_keys(settings, problem::SettingsOf::test, faults);
        faults.throw_if_errors();
        problem::apply_arguments(settings, {}, package_.problem, test_);
    }

    void supply_answer(const Blob& input, bool is_generated, bool is_needed) {
        const std::string name = package_.answer_file(test_);
        const Digest given = Digest::of_parts(input.digest(), test_.arguments);
        if (recipe_.given.contains(".ans")) {
            supply_text(name, test_.answer, recipe_.given.at(".ans"));
        } else if (is_generated) {
            supply_generated(".ans", test_.answer);
        } else if (recipe_.solution && is_needed) {
            // An answer beside a hand-made input counts as hand-made too, unless the manifest lists it.
            const bool is_ours =
                recipe_.line > 0 || !recipe_.solution_is_a_guess || manifests_.find(name) != nullptr;
            supply(name, test_.answer,
                   {{programs_.digest(*recipe_.solution), given}, &*recipe_.solution, "its input", is_ours},
                   [&] { return solve(input); });
        } else if (recipe_.answer_may_be_empty &&
                   (!test_.answer.exists() || manifests_.find(name) != nullptr)) {
            supply_text(name, test_.answer, "");
        } else if (!test_.answer.exists() && is_needed) {
            fail(test_.name + " has no answer, and there is no solution to make one",
                 "name one as \"solution:\"");
        } else if (const problem::MadeFile* before = manifests_.find(name);
                   before != nullptr && before->origin.given != given &&
                   before->content == test_.answer.read().digest()) {
            made_.findings.warning(package_.data / name, 0, "was made for an input that has changed since",
                                   "run \"grader generate\" with --solution again");
        }
    }

    Blob supply_text(const std::string& name, problem::DataFile& file, const std::string& text) {
        return supply(name, file, {{Digest(), Digest::of(text)}}, [&] { return Blob(text); });
    }

    template <class Make>
    Blob supply(const std::string& name, problem::DataFile& file, const Making& making, Make make) {
        if (file.exists() && package_.plan.keeps_other_files && manifests_.find(name) == nullptr)
            return file.read();
        std::optional<Blob> present;
        if (file.exists() && !policy_.afresh) {
            present = file.read();
            const bool is_listed = manifests_.find(name) != nullptr;
            if (!is_listed && !(policy_.follow_plan && making.is_ours)) return *present;
            std::vector<problem::Origin> origins = manifests_.origins_of(name, present->digest());
            if (origins.empty() && is_listed) {
                // The manifest has the digest of the bytes as the program wrote them, so the file is read
                // again without converting CRLF.
                const Blob written = problem::DataFile(file.path()).read();
                origins = manifests_.origins_of(name, written.digest());
                if (!origins.empty()) present = written;
            }
            if (std::ranges::count(origins, making.origin) > 0) {
                made_.planned[name] = {file, {present->digest(), making.origin}, true};
                return *present;
            }
            if (origins.empty() && !policy_.follow_plan) {
                made_.findings.warning(
                    file.path(), 0, "was edited after it was generated, and is used as it is",
                    "move the change into generators/, or undo it with \"grader generate --force\"");
                return *present;
            }
        }
        if (file.exists() && !making.is_ours) return file.read();
        last_step_ = {};
        Blob content = make();
        last_step_.file = name;
        last_step_.reason = reason_for(manifests_.find(name), making, file.exists());
        made_.steps.push_back(last_step_);
        made_.was_stale = made_.was_stale || (present && present->view() != content.view());
        const std::optional<fs::path> cached = programs_.context().executor.path_of(content);
        // A file that is not cached is copied into memory, because each large Blob keeps a file descriptor
        // open, and many tests could use them all up.
        file = cached ? problem::DataFile(*cached) : problem::DataFile(Blob(std::string(content.view())));
        made_.planned[name] = {file, {content.digest(), making.origin}};
        return content;
    }

    void note_run(const ProgramRun& run) {
        last_step_.program = run.call.source->name;
        last_step_.command = run.command();
        last_step_.was_cached = run.cached;
    }

    const ProgramRun& generated() {
        for (int attempt = 0; !generated_; ++attempt) {
            ProgramRun run = programs_.generate(checked_value(recipe_.generator),
                                                static_cast<std::uint32_t>(attempt), stop_);
            if (run.succeeded()) {
                generated_ = std::move(run);
            } else if (attempt + 1 == checked_value(recipe_.generator).tries ||
                       !run.result.ended_by_itself()) {
                fail(fmt::format("cannot make the input of {}: {}", test_.name, programs_.account_of(run)));
            }
        }
        note_run(*generated_);
        return *generated_;
    }

    Blob solve(const Blob& input) {
        const auto names_it = [&](const auto& test) {
            const problem::TestRecipe& other = test.second;
            return !other.solution_is_a_guess && other.solution &&
                   other.solution->name == checked_value(recipe_.solution).name;
        };
        if (recipe_.solution_is_a_guess && std::ranges::none_of(package_.plan.tests, names_it)) {
            made_.findings.warning(
                package_.data, 0,
                checked_value(recipe_.solution).name + " makes the answers that are missing or out of date",
                package_.plan.path == problem::generation_plan_file
                    ? "to choose another, name it as \"solution:\" in generators/generators.yaml"
                    : "");
        }
        const ProgramRun run = programs_.solve(checked_value(recipe_.solution), test_, input, stop_);
        if (!run.succeeded())
            fail(fmt::format("cannot make the answer of {}: {}", test_.name, programs_.account_of(run)));
        if (const std::string& file = package_.problem.output_file;
            !file.empty() && !package_.problem.interactor && !run.written(file) && run.output.size() == 0)
            fail(fmt::format("cannot make the answer of {}: {} does not write {}", test_.name,
                             run.call.source->name, file),
                 "make it write that file, or change the problem's output file");
        note_run(run);
        return run.output;
    }

    void validate(const Blob& input) {
        const Validation validation = validate_input(programs_, test_, input, made_.findings, stop_);
        for (const ProgramRun& refusal : validation.refusals)
            made_.findings.error(package_.input_path(test_), 0,
                                 "is not valid: " + describe_refusal(programs_, refusal));
        for (const ProgramRun& run : validation.acceptances) {
            made_.overviews.push_back(overview_of(run));
            if (!run.cached)
                made_.steps.push_back({package_.input_file(test_), run.call.source->name, run.command(),
                                       "this validator had not seen this input", false, true});
        }
    }

    void check_patterns() {
        for (const auto& [ending, pattern] : recipe_.patterns) {
            const problem::DataFile& file = ending == ".in" ? test_.input : test_.answer;
            try {
                if (file.exists() && matches_somewhere(pattern.text(), file.read().view())) continue;
                made_.findings.add(pattern.diagnostic(
                    Severity::warning,
                    fmt::format("{}{} does not match {}", test_.name, ending, in_quotes(pattern.text()))));
            } catch (const std::invalid_argument& fault) {
                made_.findings.add(
                    pattern.diagnostic(Severity::warning, in_quotes(pattern.text()) + " " + fault.what()));
            }
        }
    }

    /// A file that differs from the package's own record would give other verdicts than the package's own
    /// judge.
    void check_hashes() {
        for (const auto& [ending, hash] : recipe_.hashes) {
            const bool is_input = ending == ".in";
            const std::string name = is_input ? package_.input_file(test_) : package_.answer_file(test_);
            if (sha256_hex((is_input ? test_.input : test_.answer).read().view()) != hash)
                made_.findings.error(package_.data / name, 0,
                                     "does not have the hash that the package records",
                                     "if the change is meant, update hash.json");
        }
    }

    [[noreturn]] void fail(const std::string& message, const std::string& hint = "") const {
        const fs::path place =
            recipe_.line > 0 ? package_.root / package_.plan.path : package_.input_path(test_);
        throw InputError({{Severity::error, place, recipe_.line, message, hint}});
    }

    problem::TestCase& test_;
    const DataPolicy& policy_;
    const problem::Manifests& manifests_;
    PackagePrograms& programs_;
    const problem::Package& package_;
    const problem::TestRecipe& recipe_;
    const std::stop_token& stop_;
    std::optional<ProgramRun> generated_;
    GenerationStep last_step_;
    MadeTest made_;
};

}  // namespace

MadeTest make_test(problem::TestCase& test, problem::DataFile* output, const DataPolicy& policy,
                   const problem::Manifests& manifests, PackagePrograms& programs,
                   const std::stop_token& stop) {
    return TestMaker(test, policy, manifests, programs, stop).make(output);
}

}  // namespace grader::authoring
