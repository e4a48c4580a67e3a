#include "problem/formats/icpc/programs.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::problem {
namespace {

/// Returns false for the headers and notes that are beside programs.
bool is_program(const fs::path& path) {
    const fs::path ending = path.extension();
    return ending != ".h" && ending != ".hpp" && ending != ".md" && ending != ".txt" &&
           path.stem() != "README";
}

/// Returns the programs in a folder in which each entry is one program. A program that is a single file gets
/// the headers that are beside it.
std::vector<ProgramSource> programs_in(const Package& package, const std::string& folder) {
    const std::vector<fs::path> entries = entries_of(package.root / folder);
    constexpr std::size_t max_entries = 1000;
    if (entries.size() > max_entries)
        throw InputError(package.root / folder,
                         "holds more than " + std::to_string(max_entries) + " entries");
    std::vector<ProgramSource> programs;
    for (const fs::path& path : entries) {
        if (!is_program(path)) continue;
        ProgramSource& program =
            programs.emplace_back(package.tool(folder + "/" + path.filename().string(), {path}));
        if (!fs::is_directory(path))
            std::ranges::copy_if(entries, std::back_inserter(program.paths), [](const fs::path& other) {
                return other.extension().native().starts_with(".h");
            });
    }
    return programs;
}

/// Reads a folder that is one program, such as output_validator/. In the drafts of ICPC 2025-09, the program
/// may be that folder's only subfolder.
std::optional<runner::Submission> program_at(const Package& package, const std::string& folder) {
    const std::vector<fs::path> entries = entries_of(package.root / folder);
    if (entries.empty()) return std::nullopt;
    return package
        .tool(folder,
              {entries.size() == 1 && fs::is_directory(entries[0]) ? entries[0] : package.root / folder})
        .read();
}

void read_output_validators(Package& package, const Metadata& metadata, Diagnostics& diagnostics) {
    Problem& problem = package.problem;
    const std::vector<ProgramSource> older = programs_in(package, "output_validators");
    if (std::optional<runner::Submission> validator = program_at(package, "output_validator")) {
        problem.checkers = {std::move(*validator)};
        if (metadata.has_custom_validator == false)
            metadata.validation.fail("contradicts the program in output_validator/", "remove one of them");
        if (!older.empty())
            diagnostics.error(package.root / "output_validators", 0,
                              "would not be used, since there is an output_validator/", "keep one of them");
    } else if (metadata.has_custom_validator.value_or(metadata.is_modern || metadata.is_interactive ||
                                                      problem.max_passes > 1)) {
        for (const ProgramSource& source : older) problem.checkers.push_back(source.read());
    } else if (!older.empty()) {
        const bool is_meant = metadata.has_custom_validator.has_value() || package.has_given_checker;
        diagnostics.add({is_meant ? Severity::warning : Severity::error, package.root / "output_validators",
                         0, "is not used", "add \"validation: custom\" to problem.yaml, or remove it"});
    }
    const bool needs_one =
        metadata.has_custom_validator.value_or(false) || metadata.is_interactive || problem.max_passes > 1;
    if (needs_one && problem.checkers.empty()) {
        metadata.validation.fail(
            "the problem needs an output validator, and has none",
            metadata.is_modern ? "put it in output_validator/" : "put it in output_validators/");
    }
    if (!metadata.is_interactive) return;
    if (problem.checkers.size() > 1)
        throw InputError(package.root / "output_validators",
                         "holds several programs, but only one can interact",
                         "keep one, with its files in one folder");
    problem.interactor = std::move(problem.checkers.front());
    problem.checkers.clear();
}

}  // namespace

void read_programs(Package& package, const Metadata& metadata, Diagnostics& diagnostics) {
    for (const char* folder : {"input_validators", "input_format_validators"})
        std::ranges::move(programs_in(package, folder), std::back_inserter(package.input_validators));
    diagnostics.attempt([&] { read_output_validators(package, metadata, diagnostics); });
    package.problem.static_validator = program_at(package, "static_validator");
    const std::vector<ProgramSource> graders = programs_in(package, "graders");
    if (graders.size() > 1)
        diagnostics.error(
            package.root / "graders", 0, "holds several programs, but only one can grade",
            "keep one, with its files in one folder; code to compile with a submission goes in include/");
    if (!graders.empty()) package.problem.custom_grader = graders.front().read();
    for (const fs::path& folder : entries_of(package.root / "include")) {
        const bool is_misnamed =
            contains(" c++ cc cxx py py3 python js kt rs ", " " + folder.filename().native() + " ");
        if (is_misnamed || (!fs::is_directory(folder) && !folder.filename().native().starts_with("README")))
            diagnostics.error(
                folder, 0, "would not be added to any submission",
                "use a folder that is named by a language's code, such as include/cpp or include/python3");
        if (entries_of(folder).empty()) continue;
        package.problem.included[folder.filename()] =
            ProgramSource{"include", {folder}, package.constants}.read().files;
    }
}

void report_idle_programs(Package& package, Diagnostics& diagnostics) {
    const Problem& problem = package.problem;
    const auto is_custom = [](const TestGroup& group) { return group.legacy.is_custom; };
    if (problem.custom_grader && std::ranges::none_of(problem.groups, is_custom))
        diagnostics.error(package.root / "graders", 0, "is used by no group",
                          "add \"grading: custom\" to a testdata.yaml, or remove it");
    if (problem.static_validator && std::ranges::none_of(problem.tests, &TestCase::is_static))
        diagnostics.error(package.root / "static_validator", 0, "is used by no group",
                          "add static_validation_score to a test_group.yaml, or remove it");
    for (const char* folder : {"answer_validators", "input_visualizer", "output_visualizer"}) {
        if (!entries_of(package.root / folder).empty())
            package.remarks.push_back({Severity::warning, package.root / folder, 0, "is not run", ""});
    }
}

}  // namespace grader::problem
