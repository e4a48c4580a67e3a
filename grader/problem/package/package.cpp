#include "problem/package/package.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "problem/formats/format.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/package/data_files.hpp"
#include "problem/package/testlib.hpp"

namespace grader::problem {
namespace {

constexpr ArchiveLimits package_archive_limits{4 * GiB, 100'000};

std::shared_ptr<TemporaryFolder> unpack_package(const fs::path& archive) {
    std::shared_ptr<TemporaryFolder> folder = std::make_shared<TemporaryFolder>();
    const auto write = [&](const File& file) {
        write_file_atomically(folder->path() / file.name, file.content, file.executable ? 0700 : 0600);
    };
    // An exercise of Exercism keeps its solution and its statement in hidden folders.
    read_archive(archive, package_archive_limits, write, {".meta", ".docs"});
    return folder;
}

void read_package(Package& package, const Answers& answers, Diagnostics& diagnostics) {
    const fs::path& root = package.root;
    package.data = root;
    package.has_given_checker = answers.have_given_checker;
    const PackageFormat& format =
        *std::ranges::find_if(package_formats(), [&](const PackageFormat& one) { return one.detect(root); });
    package.conventions.format_name = format.name;
    format.load(package, answers, diagnostics);
    if (package.problem.exercise) return;
    for (const runner::Submission* program : package.problem.own_programs()) {
        if (lacks_testlib(program->files))
            diagnostics.error(root / program->name, 0, "includes testlib.h, which the package does not have",
                              testlib_hint());
    }
    // Without example submissions no time limit can be derived, so the default stands.
    if (package.examples.empty()) package.timing.is_given = true;
    if (diagnostics.has_errors()) return;
    if (package.problem.tests.empty()) {
        diagnostics.error(root, 0, "has no tests",
                          "add NAME.in with NAME.ans or NAME.out beside it, here or in data/secret");
    }
    if (answers.are_needed) choose_solutions(package, answers.solution, diagnostics);
}

}  // namespace

ProgramSource Package::tool(std::string name, std::vector<fs::path> paths) const {
    return {
        .name = std::move(name), .paths = std::move(paths), .constants = constants, .may_have_scripts = true};
}

ProgramSource Package::program_called(const std::string& name) const {
    std::vector<ProgramSource> known = input_validators;
    for (const auto& [key, generator] : plan.programs) known.push_back(generator);
    for (const Example& example : examples) known.push_back(example.source);
    for (const auto& [test, recipe] : plan.tests) {
        if (recipe.solution) known.push_back(*recipe.solution);
    }
    std::error_code error;
    for (const ProgramSource& program : known) {
        if (program.name == name || fs::equivalent(name, program.paths.front(), error)) return program;
    }
    if (!fs::exists(name, error) && plan.programs.contains(name)) return plan.programs.at(name);
    for (const fs::path& place : {fs::path(name), root / name, root / "generators" / name}) {
        if (fs::exists(place, error)) return tool(name, with_neighbours(place));
    }
    std::set<std::string> names;
    for (const ProgramSource& program : known) names.insert(program.name);
    for (const auto& [key, generator] : plan.programs) {
        if (!near_match(name, std::vector{key}).empty()) names = {key};
    }
    throw InputError(name, "is no file, and no program of the package",
                     names.empty() ? "" : suggestion(name, std::vector(names.begin(), names.end())));
}

std::string Package::input_file(const TestCase& test) const {
    const auto place = places.find(test.name);
    return place != places.end() ? place->second.input : test.name + ".in";
}

std::string Package::answer_file(const TestCase& test) const {
    if (const auto place = places.find(test.name); place != places.end()) return place->second.answer;
    return conventions.answer_file != nullptr ? conventions.answer_file(*this, test) : test.name + ".ans";
}

fs::path Package::input_path(const TestCase& test) const {
    return !test.input.path().empty() && is_within(test.input.path(), root) ? test.input.path()
                                                                            : data / input_file(test);
}

Files Package::attachments(const std::vector<TestCase>& tests) const {
    Files files;
    const fs::path folder = root / conventions.attachments_folder;
    for (const std::string& name : fs::is_directory(folder) ? files_beneath(folder, is_dangling) : Words())
        files.push_back({name, false, read_file(folder / name)});
    for (const TestCase& test : conventions.publishes_inputs ? tests : std::vector<TestCase>())
        put_file(files, {"input_" + fs::path(test.name).filename().string() + ".txt", false,
                         std::string(test.input.read().view())});
    return files;
}

std::optional<fs::path> package_around(const fs::path& folder) {
    // The last format takes any folder for a plain folder of tests.
    const std::span formats = std::span(package_formats()).first(package_formats().size() - 1);
    for (fs::path above = normal_path(folder); above.has_relative_path(); above = above.parent_path()) {
        const auto is_detected = [&](const PackageFormat& format) { return format.detect(above); };
        try {
            if (fs::exists(above / "problem.yaml") || std::ranges::any_of(formats, is_detected)) return above;
        } catch (const fs::filesystem_error&) {
            break;  // A folder that cannot be read is not the user's package.
        }
    }
    const auto is_input = [](const fs::path& path) { return is_named_as_input(path.filename()); };
    return std::ranges::any_of(entries_of(folder), is_input) ? std::optional(normal_path(folder))
                                                             : std::nullopt;
}

std::vector<fs::path> Package::private_paths() const {
    std::set<fs::path> paths = {root};
    // Hiding the root is not enough, because a test file or its folder may be a symlink that leads out of the
    // package.
    for (const TestCase& test : problem.tests) {
        for (const fs::path& file : {test.input.path(), test.answer.path()}) {
            if (!file.empty()) paths.insert(fs::is_symlink(file) ? file : file.parent_path());
        }
    }
    for (const Example& example : examples) paths.insert(example.source.paths.front());
    return {paths.begin(), paths.end()};
}

std::vector<Diagnostic> as_user_knows_them(std::vector<Diagnostic> diagnostics, const fs::path& root,
                                           const fs::path& path) {
    for (Diagnostic& diagnostic : diagnostics) {
        if (root != path && diagnostic.path.starts_with(root.native())) {
            diagnostic.path.replace(0, root.native().size(), path.native());
        }
    }
    return diagnostics;
}

Package load_package(const fs::path& path, Diagnostics& diagnostics, const Answers& answers) {
    Package package{path, path, path};
    package.problem.name = base_name(path);
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        if (!fs::exists(path, error))
            throw InputError(path, "there is no such problem", "give its folder or zip");
        if (!is_archive_name(path)) {
            throw InputError(path, "is not a problem",
                             "give the problem's folder or zip first, then the submission");
        }
        package.unpacked = unpack_package(path);
        package.root = package.unpacked->path();
        package.problem.name = path.stem();
    }
    Diagnostics found;
    try {
        read_package(package, answers, found);
    } catch (const InputError& refusal) {
        found.add(refusal);
    } catch (const fs::filesystem_error& unreadable) {
        found.error(unreadable.path1(), 0, "cannot be read: " + unreadable.code().message());
    }
    std::vector<Diagnostic> findings = as_user_knows_them(found.all(), package.root, path);
    if (found.has_errors()) throw InputError(std::move(findings));
    for (Diagnostic& warning : findings) diagnostics.add(std::move(warning));
    return package;
}

}  // namespace grader::problem
