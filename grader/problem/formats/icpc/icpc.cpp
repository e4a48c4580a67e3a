#include "problem/formats/icpc/icpc.hpp"

#include <set>

#include "base/text.hpp"
#include "problem/formats/foreign_formats.hpp"
#include "problem/formats/icpc/data.hpp"
#include "problem/formats/icpc/examples.hpp"
#include "problem/formats/icpc/generation_plan.hpp"
#include "problem/formats/icpc/programs.hpp"
#include "problem/formats/icpc/statements.hpp"
#include "problem/formats/unread_files.hpp"

namespace grader::problem {
namespace {

bool has_icpc_settings(const fs::path& root) {
    return fs::exists(root / "problem.yaml") || fs::exists(root / "domjudge-problem.ini");
}

/// Returns the files at the top of the package and directly in its data folders.
std::set<std::string> loose_files_of(const fs::path& root, const Answers& answers) {
    std::set<std::string> files;
    for (const char* folder : {"", "data", "data/sample", "data/secret"}) {
        for (const fs::path& path : entries_of(root / folder)) {
            if (fs::is_regular_file(path)) files.insert(fs::path(folder) / path.filename());
        }
    }
    files.erase(named_solution(root, answers));
    return files;
}

/// A package without problem.yaml or domjudge-problem.ini may use the ICPC folder names without following the
/// format. It is therefore searched for unused programs as strictly as a plain folder of tests.
void report_what_is_not_read(const Package& package, const Answers& answers, Diagnostics& diagnostics) {
    const fs::path& root = package.root;
    for (const char* misnamed : {"problem.yml", "problem.yaml.txt", "Problem.yaml"}) {
        if (fs::exists(root / misnamed) && !fs::exists(root / "problem.yaml"))
            diagnostics.error(root / misnamed, 0, "would not be read", "rename it to problem.yaml");
    }
    if (has_icpc_settings(root)) {
        report_stray_programs(package, loose_files_of(root, answers), diagnostics);
        return;
    }
    const Words listing = files_beneath(root, [](const fs::path& path) {
        std::error_code error;
        return is_generated_folder(path) || !fs::exists(path, error);
    });
    std::set<std::string> files(listing.begin(), listing.end());
    files.erase(named_solution(root, answers));
    report_unused_programs(package, files, diagnostics);
}

}  // namespace

bool is_icpc_package(const fs::path& root) {
    const bool has_layout = fs::is_directory(root / "data" / "secret") ||
                            fs::is_directory(root / "data" / "sample") ||
                            fs::exists(root / generation_plan_file);
    // A package that was converted from Polygon may still hold its problem.xml, but then it has ICPC settings
    // too, and is read as ICPC.
    return has_layout && (has_icpc_settings(root) || !fs::exists(root / "problem.xml"));
}

Metadata read_icpc_settings_and_programs(Package& package, Diagnostics& diagnostics) {
    Metadata metadata = read_metadata(package, diagnostics);
    diagnostics.attempt([&] { read_programs(package, metadata, diagnostics); });
    Conventions& conventions = package.conventions;
    conventions.is_writable = true;
    conventions.solution_makes_answers = !metadata.is_interactive && package.problem.max_passes == 1;
    conventions.labels_examples_by_folder = true;
    conventions.list_statements = list_icpc_statements;
    conventions.list_editorials = list_icpc_editorials;
    conventions.has_icpc_statement = true;
    return metadata;
}

void read_icpc_examples(Package& package, Diagnostics& diagnostics) {
    if (!diagnostics.has_errors()) report_idle_programs(package, diagnostics);
    diagnostics.attempt([&] { read_examples(package, diagnostics); });
}

void load_icpc_package(Package& package, const Answers& answers, Diagnostics& diagnostics) {
    const fs::path& root = package.root;
    if (!has_icpc_settings(root)) refuse_foreign_format(root, loose_files_of(root, answers));
    const Metadata metadata = read_icpc_settings_and_programs(package, diagnostics);
    package.data = root / "data";
    package.conventions.has_sample_and_secret = true;
    package.conventions.has_right_outputs = package.conventions.has_strict_labels = metadata.is_modern;
    if (metadata.is_modern) package.conventions.solution_folder = root / "solution";
    report_what_is_not_read(package, answers, diagnostics);
    diagnostics.attempt([&] { package.plan = read_generation_plan(root, package.constants, diagnostics); });
    diagnostics.attempt([&] { read_icpc_data(package, metadata, diagnostics); });
    read_icpc_examples(package, diagnostics);
    if (entries_of(root / "statement").empty() && entries_of(root / "problem_statement").empty() &&
        !fs::exists(root / "problem.pdf"))
        package.remarks.push_back(
            {Severity::warning, root, 0, "has no statement", "add statement/problem.en.md"});
}

}  // namespace grader::problem
