#include "package/icpc_programs.hpp"

#include <algorithm>

namespace grader {
namespace {

/// Headers and notes lie beside programs without being any.
bool is_program(const fs::path& path) {
    const fs::path ending = path.extension();
    return ending != ".h" && ending != ".hpp" && ending != ".md" && ending != ".txt" &&
           path.stem() != "README";
}

/// The programs in a folder that has one to an entry. Each lone file gets the headers that lie beside it.
std::vector<ProgramSource> programs_in(const Package& package, const std::string& folder) {
    const std::vector<fs::path> entries = entries_of(package.root / folder);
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

/// A folder that is itself the program; in the drafts, it may hold the program instead.
std::optional<Submission> program_at(const Package& package, const std::string& folder) {
    const std::vector<fs::path> entries = entries_of(package.root / folder);
    if (entries.empty()) return std::nullopt;
    return package
        .tool(folder,
              {entries.size() == 1 && fs::is_directory(entries[0]) ? entries[0] : package.root / folder})
        .read();
}

void read_output_validators(Package& package, const Metadata& metadata, Diagnostics& diagnostics) {
    Problem& problem = package.problem;
    if (std::optional<Submission> validator = program_at(package, "output_validator")) {
        problem.checkers = {std::move(*validator)};
    } else {
        for (const ProgramSource& source : programs_in(package, "output_validators"))
            problem.checkers.push_back(source.read());
        if (!problem.checkers.empty() &&
            !metadata.has_custom_validator.value_or(package.format == Format::modern)) {
            diagnostics.warning(package.root / "output_validators", 0, "is not used",
                                "add \"validation: custom\" to problem.yaml");
            problem.checkers.clear();
        }
    }
    const bool needs_one =
        metadata.has_custom_validator.value_or(false) || metadata.is_interactive || problem.most_passes > 1;
    if (needs_one && problem.checkers.empty()) {
        metadata.validation.fail("the problem needs an output validator, and has none",
                                 package.format == Format::modern ? "put it in output_validator/"
                                                                  : "put it in output_validators/");
    }
    if (!metadata.is_interactive) return;
    problem.interactor = std::move(problem.checkers.front());
    problem.checkers.clear();
}

}  // namespace

void read_programs(Package& package, const Metadata& metadata, Diagnostics& diagnostics) {
    for (const char* folder : {"input_validators", "input_format_validators"})
        std::ranges::move(programs_in(package, folder), std::back_inserter(package.input_validators));
    diagnostics.attempt([&] { read_output_validators(package, metadata, diagnostics); });
    package.problem.static_validator = program_at(package, "static_validator");
    if (const std::vector<ProgramSource> graders = programs_in(package, "graders"); !graders.empty())
        package.problem.custom_grader = graders.front().read();
    for (const fs::path& folder : entries_of(package.root / "include")) {
        if (entries_of(folder).empty()) continue;
        package.problem.included[folder.filename()] =
            ProgramSource{"include", {folder}, package.constants}.read().files;
    }
}

}  // namespace grader
