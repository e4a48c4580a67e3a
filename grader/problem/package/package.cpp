#include "problem/package/package.hpp"

#include <fmt/core.h>

#include <set>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "problem/formats/foreign_formats.hpp"
#include "problem/formats/icpc/data.hpp"
#include "problem/formats/icpc/examples.hpp"
#include "problem/formats/icpc/metadata.hpp"
#include "problem/formats/icpc/programs.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/formats/polygon/polygon.hpp"
#include "problem/package/data_files.hpp"
#include "problem/formats/unread_files.hpp"

namespace grader::problem {
namespace {

constexpr ArchiveLimits package_archive_limits{4 * GiB, 100'000};

std::shared_ptr<TemporaryFolder> unpack_package(const fs::path& archive) {
    std::shared_ptr<TemporaryFolder> folder = std::make_shared<TemporaryFolder>();
    read_archive(archive, package_archive_limits, [&](const File& file) {
        write_file_atomically(folder->path() / file.name, file.content, file.executable ? 0700 : 0600);
    });
    return folder;
}

bool has_icpc_layout(const fs::path& root) {
    return fs::is_directory(root / "data" / "secret") || fs::is_directory(root / "data" / "sample") ||
           fs::exists(root / generation_plan_file);
}

bool has_icpc_settings(const fs::path& root) {
    return fs::exists(root / "problem.yaml") || fs::exists(root / "domjudge-problem.ini");
}

void remark_on_statement(Package& package) {
    if (package.format != Format::plain && entries_of(package.root / "statement").empty() &&
        entries_of(package.root / "problem_statement").empty() && !fs::exists(package.root / "problem.pdf")) {
        package.remarks.push_back(
            {Severity::warning, package.root, 0, "has no statement", "add statement/problem.en.md"});
    }
}

/// The files at the top of an ICPC package and in its data folders, but not those that tests give to
/// programs.
std::set<std::string> loose_files_of(const fs::path& root) {
    std::set<std::string> files;
    for (const char* folder : {"", "data", "data/sample", "data/secret"}) {
        for (const fs::path& path : entries_of(root / folder)) {
            if (fs::is_regular_file(path)) files.insert(fs::path(folder) / path.filename());
        }
    }
    return files;
}

void read_icpc_or_plain(Package& package, const fs::path& solution, Diagnostics& diagnostics) {
    const fs::path& root = package.root;
    const bool is_plain = !has_icpc_layout(root);
    const bool is_informal = is_plain || !has_icpc_settings(root);
    std::set<std::string> files = is_plain ? plain_files_in(root) : loose_files_of(root);
    // The file that --solution names is a solution, whatever it is called.
    if (!solution.empty()) files.erase(fs::exists(solution) ? fs::relative(solution, root) : solution);
    if (is_informal) {
        std::set<std::string> outside = files;
        std::erase_if(outside, [](const std::string& file) {
            return is_in_package_folder(file) || contains(file, ".files/");
        });
        refuse_foreign_format(root, outside);
    }
    const Metadata metadata = read_metadata(package, is_plain, diagnostics);
    diagnostics.attempt([&] { read_programs(package, metadata, diagnostics); });
    if (is_plain) {
        package.format = Format::plain;
        diagnostics.attempt([&] { read_plain_folder(package, metadata, files, diagnostics); });
    } else {
        package.data = root / "data";
        if (is_informal) {
            const auto is_left_out = [&](const fs::path& path) {
                std::error_code error;
                return is_tools_folder(path) || !fs::exists(path, error) || fs::equivalent(path, solution, error);
            };
            const Words all = files_beneath(root, is_left_out);
            report_unused_programs(package, {all.begin(), all.end()}, diagnostics);
        } else {
            report_stray_programs(package, files, diagnostics);
        }
        diagnostics.attempt(
            [&] { package.plan = read_generation_plan(root, package.constants, diagnostics); });
        diagnostics.attempt([&] { read_icpc_data(package, metadata, diagnostics); });
    }
    if (!diagnostics.has_errors()) report_idle_programs(package, diagnostics);
    diagnostics.attempt([&] { read_examples(package, diagnostics); });
    remark_on_statement(package);
}

void read_package(Package& package, const Answers& answers, Diagnostics& diagnostics) {
    const fs::path& root = package.root;
    package.data = root;
    package.has_given_checker = answers.have_given_checker;
    if (fs::exists(root / "problem.xml") && !(has_icpc_layout(root) && has_icpc_settings(root))) {
        package.format = Format::polygon;
        diagnostics.attempt([&] { read_polygon_package(package, diagnostics); });
    } else {
        read_icpc_or_plain(package, answers.solution, diagnostics);
    }
    // With nothing to derive it from, the default stands.
    if (package.examples.empty() || package.format == Format::plain) package.timing.is_given = true;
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

std::string Package::answer_file(const TestCase& test) const {
    if (format != Format::plain) return test.name + ".ans";
    const bool is_here = !test.answer.path().empty() && is_within(test.answer.path(), data);
    return is_here ? test.answer.path().lexically_relative(data).string()
                   : answer_name_for(test.input.path().lexically_relative(data));
}

fs::path Package::input_path(const TestCase& test) const {
    return !test.input.path().empty() && is_within(test.input.path(), root)
               ? test.input.path()
               : data / (test.name + (format == Format::polygon ? "" : ".in"));
}

std::vector<fs::path> Package::private_paths() const {
    std::set<fs::path> paths = {root};
    // Links may lead out of the package, a folder or a file at a time.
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
