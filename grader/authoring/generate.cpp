#include "authoring/generate.hpp"

#include "authoring/test_data.hpp"

namespace grader {
namespace {

/// The files besides inputs and answers, which the plan holds as they are.
void add_plain_files(const GenerationPlan& plan, std::map<std::string, PlannedFile>& files) {
    const auto add = [&](const std::string& name, const Blob& content) {
        files.try_emplace(name, PlannedFile{DataFile(content), {content.digest(), content.digest()}});
    };
    for (const auto& [name, settings] : plan.settings) add(name, Blob(settings ? settings.dump() : ""));
    for (const auto& [name, recipe] : plan.tests) {
        for (const auto& [ending, content] : recipe.given) add(name + ending, Blob(content));
    }
}

void write_if_changed(const fs::path& path, const std::string& content) {
    if (!fs::exists(path) || read_file(path) != content) write_file_atomically(path, content);
}

void remove_with_empty_folders(const fs::path& data, fs::path file) {
    fs::remove(data / file);
    std::error_code not_empty;
    for (file = file.parent_path(); !file.empty() && !fs::is_symlink(data / file);
         file = file.parent_path()) {
        if (!fs::remove(data / file, not_empty)) return;
    }
}

}  // namespace

Generation generate(const Package& package, bool force, const Tools& tools, Observer& observer,
                    const std::stop_token& stop) {
    TestData data =
        prepare_test_data(package, {.validate = true, .follow_plan = true}, tools, observer, stop);
    Generation generation;
    generation.findings = data.findings;
    if (generation.findings.has_errors()) return generation;
    add_plain_files(package.plan, data.planned);

    const Manifests before = Manifests::read(package.root, package.data);
    Manifest manifest;
    Diagnostics edited;
    for (const auto& [name, planned] : data.planned) {
        manifest[name] = planned.made;
        const fs::path path = package.data / name;
        const std::optional<Digest> present =
            fs::exists(path) ? std::optional(Blob::read(path).digest()) : std::nullopt;
        if (present == planned.made.content) {
            ++generation.unchanged;
        } else if (present && !force && before.recipes_of(name, *present).empty()) {
            edited.error(path, 0, "differs from what generate makes, and was not made by it",
                         "move it away, or overwrite it with --force");
        } else {
            generation.written.push_back(name);
        }
    }
    edited.throw_if_errors();
    generation.removed = before.outdated_files(package.data, package.plan);
    if (manifest.empty() && generation.removed.empty()) return generation;

    // From here on Ctrl-C waits, so that the files and their manifest agree.
    throw_if_cancelled(stop);
    for (const std::string& name : generation.written) {
        write_file_atomically(package.data / name, data.planned.at(name).file.read().view());
    }
    for (const std::string& name : generation.removed) remove_with_empty_folders(package.data, name);
    write_if_changed(package.data / Manifests::local_file, to_json(manifest));
    if (fs::exists(package.root / generation_plan_file))
        write_if_changed(package.root / Manifests::shared_file, to_json(manifest));
    return generation;
}

}  // namespace grader
