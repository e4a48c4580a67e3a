#include "problem/formats/unread_files.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "problem/formats/foreign_formats.hpp"
#include "problem/formats/program_roles.hpp"

namespace grader::problem {
namespace {

constexpr const char* note_endings =
    " .desc .hint .md .tex .pdf .docx .png .jpg .jpeg .gif .svg .drawio .html .interaction .bak .orig .log "
    ".class .o ";
constexpr const char* settings_endings =
    " .yaml .yml .json .toml .xml .ini .conf .cfg .config .properties .plist .args ";

/// A checker may be written in any language, so any extension may be a program's, unless it is known to mean
/// something else.
bool may_be_program(const fs::path& path) {
    if (is_program_file(path) ||
        (has_ending(path, " .txt ") && path.stem().has_extension() && is_program_file(path.stem())))
        return true;
    // A source may be saved as "checker.txt", and a Mac's executable is not recognised by its content.
    if (!path.has_extension() || has_ending(path, " .txt ")) return is_named_as_checker(path);
    return !has_ending(path, note_endings) && !has_ending(path, settings_endings) &&
           !has_ending(path, " .in .ans .out .dat .csv .statement .download .rst .css .sty .cls ");
}

/// Lists what a folder's listing leaves out: the hidden files at its top, and the files directly inside its
/// hidden folders and build folders. Deeper files are skipped, because they belong to tools and libraries.
std::set<std::string> unlisted_files(const fs::path& root) {
    std::set<std::string> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(root, error)) {
        const std::string name = entry.path().filename();
        const bool is_unlisted =
            name.starts_with('.') || (entry.is_directory(error) && is_generated_folder(entry));
        if (name.starts_with("._") || !is_unlisted) continue;
        if (entry.is_regular_file(error)) files.insert(name);
        for (const fs::directory_entry& inner : fs::directory_iterator(entry, error)) {
            if (inner.is_regular_file(error)) files.insert(name / inner.path().filename());
        }
    }
    return files;
}

/// Returns whether the file's folder already gives it a role. For example, submissions/accepted/check.py is a
/// solution.
bool has_job_by_place(const std::string& file) {
    const Words parts = split(file, '/');
    return contains(file, ".files/") || (parts.size() > 2 && parts.front() == "submissions") ||
           (parts.size() > 1 &&
            is_listed_in(
                " include graders output_validator output_validators static_validator answer_validators "
                "input_visualizer output_visualizer ",
                parts.front()));
}

void report_program(const Package& package, const std::string& file, ProgramRole role,
                    Diagnostics& diagnostics) {
    static const std::map<ProgramRole, std::pair<std::string, std::string>> texts = {
        {ProgramRole::checker, {"a checker", "name it with --checker, or put it in output_validator/"}},
        {ProgramRole::interactor,
         {"an interactor", "put it in output_validator/, and add \"type: interactive\" to problem.yaml"}},
        {ProgramRole::grader, {"a grader", "put it in include/LANGUAGE/"}},
        {ProgramRole::test_script, {"a test script", "write its tests as inputs and answers"}}};
    if (role == ProgramRole::none || (role == ProgramRole::checker && package.has_given_checker)) return;
    const auto& [name, use] = texts.at(role);
    diagnostics.error(package.root / file, 0, "looks like " + name + ", and would not be used",
                      use +
                          "; if it is a solution, put it in submissions/accepted/; if it is neither, move it "
                          "out of the problem");
}

bool is_in_build_folder(const fs::path& file) {
    return std::ranges::any_of(file.parent_path(), [](const fs::path& folder) {
        return folder.native().starts_with("cmake-build-") ||
               is_listed_in(" build target obj dist venv nbproject gradle CMakeFiles ", folder);
    });
}

/// Returns whether the file is a solution's project file, a drawing, empty, or a report that grader wrote.
bool is_known_to_be_harmless(const fs::path& path) {
    if (is_listed_in(" assignment.yaml compile_commands.json CMakePresets.json CMakeUserPresets.json "
                     "CMakeSettings.json vcpkg.json Cargo.toml rustfmt.toml pyproject.toml setup.cfg tox.ini "
                     "mypy.ini ruff.toml pyrightconfig.json environment.yml package.json package-lock.json "
                     "tsconfig.json jsconfig.json pom.xml build.xml gradle.properties stack.yaml mkdocs.yml "
                     "_config.yml ",
                     path.filename()) ||
        has_ending(path.stem(), " .drawio .excalidraw "))
        return true;
    const std::string start = start_of_text(path).substr(0, 100);
    return trim(start).empty() || start.starts_with("{\"schema\":") || contains(start, "<testsuites") ||
           contains(start, "<mxfile");
}

bool is_named_as_settings(const fs::path& file) {
    if (has_ending(file, settings_endings)) return true;
    return (!file.has_extension() || has_ending(file, " .txt .csv .dat ")) &&
           is_listed_in(
               " config settings limits timelimit timeout memorylimit points score scores scoring "
               "weights subtasks groups mapping testplan tolerance args cmd command flags ",
               join(words_of_name(file.stem().native()), ""));
}

}  // namespace

bool is_note_or_program(const fs::path& path) {
    return has_ending(path, note_endings) || is_program_file(path);
}

bool is_in_package_folder(const std::string& file) {
    return contains(file, "/") &&
           is_listed_in(
               " submissions statement problem_statement attachments solution include generators graders "
               "input_validators input_format_validators output_validator output_validators "
               "static_validator ",
               file.substr(0, file.find('/')));
}

std::string named_solution(const fs::path& root, const Answers& answers) {
    return fs::exists(answers.solution) ? fs::relative(answers.solution, root) : answers.solution;
}

void report_stray_programs(const Package& package, const std::set<std::string>& files,
                           Diagnostics& diagnostics) {
    if (!package.problem.compares_by_default()) return;
    for (const std::string& file : files) {
        if (!is_program_file(package.root / file)) continue;
        // A test script is not reported. The package's settings say how to judge, so the script is only its
        // author's tool.
        if (const ProgramRole role = announced_role(package.root, file); role != ProgramRole::test_script)
            report_program(package, file, role, diagnostics);
    }
}

void report_unused_programs(const Package& package, const std::set<std::string>& files,
                            Diagnostics& diagnostics) {
    const bool lacks_checker = package.problem.compares_by_default();
    std::set<std::string> all = unlisted_files(package.root);
    all.insert(files.begin(), files.end());
    for (const std::string& file : all) {
        if (has_job_by_place(file) || !may_be_program(package.root / file)) continue;
        ProgramRole role = announced_role(package.root, file);
        // Files such as attachments/grader.cpp, .ci/test.sh and tests.zip cannot affect a verdict.
        const bool is_aside =
            is_in_package_folder(file) || !files.contains(file) || !is_program_file(package.root / file);
        if (is_aside && (!lacks_checker || role == ProgramRole::grader || role == ProgramRole::test_script))
            role = ProgramRole::none;
        if (role == ProgramRole::none && lacks_checker && files.contains(file) &&
            may_be_a_checker(package.root, file))
            role = ProgramRole::checker;
        report_program(package, file, role, diagnostics);
    }
}

void report_unread_settings(const Package& package, const std::set<std::string>& files,
                            const std::map<std::string, std::string>& tests, Diagnostics& diagnostics) {
    for (const std::string& file : files) {
        const fs::path path = package.root / file;
        const bool is_settings = is_named_as_settings(file) && !is_in_build_folder(file);
        const auto test = path.has_extension() && !has_ending(file, " .zip ")
                              ? tests.find(fs::path(file).replace_extension())
                              : tests.end();
        if ((!is_settings && test == tests.end()) || is_note_or_program(path) ||
            is_known_to_be_harmless(path))
            continue;
        if (!is_settings && !test->second.empty()) {
            diagnostics.error(
                path, 0, "would not be read",
                "if it is the test's answer, rename it to " + test->second + "; if not, remove it");
        } else {
            diagnostics.error(
                path, 0, "may say how to judge, and would not be read",
                "put limits in problem.yaml and a test's arguments in NAME.yaml, then remove it");
        }
    }
}

}  // namespace grader::problem
