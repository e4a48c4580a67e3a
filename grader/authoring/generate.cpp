#include "authoring/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "authoring/staging.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

/// Describes what `generate` would change.
struct Changes {
    std::map<std::string, PlannedFile> files;
    problem::Manifest manifest;
    problem::Manifests before;
    /// Lists the files to be written that exist already.
    std::vector<std::string> replaced;
    /// Lists the replaced files that `generate` did not make.
    std::vector<std::string> foreign;
    Generation generation;
};

/// Adds the files whose text the generation plan holds, such as settings and the side files of tests.
void add_plain_files(const problem::Package& package, std::map<std::string, PlannedFile>& files) {
    const problem::GenerationPlan& plan = package.plan;
    const auto add = [&](const std::string& name, const Blob& content) {
        files.try_emplace(
            name, PlannedFile{problem::DataFile(content), {content.digest(), {Digest(), content.digest()}}});
    };
    for (const auto& [name, settings] : plan.settings) add(name, Blob(settings ? settings.dump() : ""));
    for (const auto& [name, content] : plan.only_shown) add(name, Blob(content));
    for (const auto& [name, recipe] : plan.tests) {
        if (package.places.contains(name)) continue;
        for (const auto& [ending, content] : recipe.given) add(name + ending, Blob(content));
    }
}

Changes find_changes(const problem::Package& package, const judge::JudgeContext& context,
                     judge::Observer& observer, const std::stop_token& stop) {
    TestData data =
        prepare_test_data(package, {.validate = true, .follow_plan = true}, context, observer, stop);
    Changes changes{std::move(data.planned), {}, problem::Manifests::read(package), {}, {}, {}};
    Generation& generation = changes.generation;
    generation.findings = data.findings;
    generation.steps = std::move(data.steps);
    if (generation.findings.has_errors()) return changes;

    add_plain_files(package, changes.files);
    for (const auto& [name, planned] : changes.files) {
        changes.manifest[name] = planned.made;
        const fs::path path = package.data / name;
        std::optional<Digest> present;
        if (fs::exists(path))
            present = planned.is_in_place ? planned.made.content : Blob::read(path).digest();
        if (present == planned.made.content) {
            ++generation.unchanged;
            continue;
        }
        generation.written.push_back(name);
        if (present) changes.replaced.push_back(name);
        if (present && changes.before.origins_of(name, *present).empty()) changes.foreign.push_back(name);
    }
    // An answer that was generated for a hand-made input is kept as long as that input exists.
    for (const problem::TestCase& test : package.problem.tests) {
        const std::string answer = package.answer_file(test);
        if (const problem::MadeFile* made = changes.before.find(answer))
            changes.manifest.emplace(answer, *made);
    }
    generation.removed = changes.before.outdated_files(
        package.data, [&](const std::string& file) { return changes.manifest.contains(file); });
    return changes;
}

void remove_with_empty_folders(const fs::path& data, fs::path file) {
    fs::remove(data / file);
    std::error_code not_empty;
    for (file = file.parent_path(); !file.empty() && !fs::is_symlink(data / file);
         file = file.parent_path()) {
        if (!fs::remove(data / file, not_empty)) return;
    }
}

/// Writes the changes. Old files are removed before the manifests change, and new files are added afterwards.
/// So even if the process is killed midway, no file disagrees with the manifest. Such a file would be kept as
/// edited by hand, and could be paired with another test's answer.
void apply_changes(const problem::Package& package, const Changes& changes) {
    Staging staging(package.data);
    const std::string manifest = problem::to_json(changes.manifest);
    const auto add_manifest = [&](const fs::path& path) {
        if (!fs::exists(path) || read_file(path) != manifest) staging.add(path, manifest);
    };
    add_manifest(package.data / problem::Manifests::local_file);
    if (fs::exists(package.root / problem::generation_plan_file))
        add_manifest(package.root / problem::Manifests::shared_file);
    for (const std::string& name : changes.generation.written)
        staging.add(package.data / name, changes.files.at(name).file.read().view());

    for (const std::string& name : changes.replaced) fs::remove(package.data / name);
    for (const std::string& name : changes.generation.removed) remove_with_empty_folders(package.data, name);
    staging.move_into_place();
}

/// Reports one error for each program that is not deterministic, about the first file that it makes
/// differently.
void report_unsteady_programs(const problem::Package& package, const Changes& changes, const TestData& again,
                              Diagnostics& findings) {
    std::map<std::string, std::vector<const GenerationStep*>> by_program;
    for (const GenerationStep& step : again.steps) {
        const problem::MadeFile& made = again.planned.at(step.file).made;
        const auto contradicts = [&](const problem::Manifest& manifest) {
            const auto found = manifest.find(step.file);
            return found != manifest.end() && found->second.origin == made.origin &&
                   found->second.content != made.content;
        };
        if (contradicts(changes.manifest) || contradicts(changes.before.shared))
            by_program[step.program].push_back(&step);
    }
    for (const auto& [program, steps] : by_program) {
        const std::string others = steps.size() > 1 ? " and " + count_of(steps.size() - 1, "other file") : "";
        findings.error(
            package.root / program, 0,
            fmt::format("is not deterministic: \"{}\" makes {}{} differently from one run to another",
                        steps[0]->command, steps[0]->file, others),
            "let all its choices follow from its arguments and input, and none from the clock or from "
            "addresses");
    }
}

}  // namespace

Generation generate(const problem::Package& package, bool force, const judge::JudgeContext& context,
                    judge::Observer& observer, const std::stop_token& stop) {
    const Changes changes = find_changes(package, context, observer, stop);
    const Generation& generation = changes.generation;
    if (generation.findings.has_errors()) return generation;
    Diagnostics edited;
    for (const std::string& name : force ? Words() : changes.foreign)
        edited.error(package.data / name, 0, "differs from what generate makes, and was not made by it",
                     "move it away, or overwrite it with --force");
    edited.throw_if_errors();
    if (changes.manifest.empty() && generation.removed.empty()) return generation;

    // This is the last check for Ctrl-C. Writing is not cancelled, so that the files and their manifest
    // agree.
    throw_if_cancelled(stop);
    apply_changes(package, changes);
    return generation;
}

Generation check_generation(const problem::Package& package, const judge::JudgeContext& context,
                            judge::Observer& observer, const std::stop_token& stop) {
    const Changes changes = find_changes(package, context, observer, stop);
    Generation check{.written = {},
                     .removed = {},
                     .unchanged = changes.files.size(),
                     .steps = {},
                     .findings = changes.generation.findings};
    if (check.findings.has_errors()) return check;

    // The second run waits for the next second, because a program that is seeded with the current time gives
    // the same output within one second, and would look deterministic.
    using namespace std::chrono_literals;
    std::this_thread::sleep_until(std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now()) +
                                  20ms);
    const TestData again =
        prepare_test_data(package, {.follow_plan = true, .afresh = true}, context, observer, stop);
    report_unsteady_programs(package, changes, again, check.findings);
    if (check.findings.has_errors()) return check;

    for (const std::string& name : changes.replaced) {
        const bool is_foreign = std::ranges::count(changes.foreign, name) > 0;
        check.findings.error(package.data / name, 0,
                             is_foreign ? "differs from what generate makes" : "is out of date",
                             is_foreign ? "move the change into generators/, or undo it with --force"
                                        : "run \"grader generate\"");
    }
    if (fs::exists(package.root / problem::generation_plan_file) &&
        changes.before.shared != changes.manifest) {
        check.findings.error(package.root / problem::Manifests::shared_file, 0,
                             changes.before.shared.empty() ? "is missing" : "is out of date",
                             "run \"grader generate\"");
    }
    return check;
}

}  // namespace grader::authoring
