#include "problem/package/unread_files.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "problem/formats/foreign_formats.hpp"

namespace grader::problem {
namespace {

/// `list` has a space before and after each word.
bool is_listed_in(std::string_view list, const std::string& word) {
    return !word.empty() && contains(list, " " + word + " ");
}

bool is_program_file(const fs::path& path) {
    if (has_ending(
            path,
            " .c .cc .cpp .cxx .c++ .h .hpp .py .java .kt .pas .dpr .rs .go .js .hs .rb .pl .php .cs .sh "
            ".bash .bat .exe .jar "))
        return true;
    if (path.has_extension()) return false;
    const std::string start = start_of_text(path);
    return is_elf(start) || start.starts_with("#!");
}

/// "myChecker_2" has "my" and "checker".
std::vector<std::string> words_of_name(std::string_view name) {
    std::string spaced;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char c = name[at];
        if (at > 0 && c != ascii_lower(c) && name[at - 1] == ascii_lower(name[at - 1])) spaced += ' ';
        spaced += is_ascii_letter(c) ? ascii_lower(c) : ' ';
    }
    return split_words(spaced);
}

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

/// Only the whole name counts, since "check_prime.py" and "bank_manager.py" are solutions.
std::string role_by_name(const fs::path& file) {
    static const std::vector<std::pair<const char*, const char*>> roles = {
        {"an interactor", " interactor interact interactive interaction manager "},
        {"a checker",
         " checker check chk spj specialjudge compare comparator cmp verifier scorer correttore cor "
         "outputvalidator outputchecker checkoutput checkanswer customchecker mychecker "},
        {"a grader", " grader graders stub driver harness "},
        {"a test script", " judge grade autograder evaluator evaluate tester runner runtests test tests "}};
    const std::string name = join(words_of_name(file.stem().native()), "");
    const std::string folder = ascii_lower(file.parent_path().filename().native());
    for (const auto& [role, names] : roles) {
        // A folder of tests is no sign of a test script.
        if (is_listed_in(names, name) || (!folder.starts_with("test") && is_listed_in(names, folder)))
            return role;
    }
    return "";
}

/// What a program seems to be, by its name, its folder's name or its source. Empty if it has no say in a
/// verdict.
std::string role_of_program(const fs::path& root, const fs::path& file) {
    if (file.filename() == "testlib.h") return "";
    std::string source = start_of_text(root / file);
    std::erase_if(source, is_space);
    if (contains(source, "registerInteraction(")) return "an interactor";
    if (contains(source, "registerTestlibCmd(")) return "a checker";
    if (holds_any(source, {"registerValidation(", "registerGen("})) return "";
    const std::vector<std::string> words =
        words_of_name((file.parent_path().filename() / file.stem()).native());
    const auto has_one_of = [&](std::string_view list) {
        return std::ranges::any_of(words, [&](const std::string& word) { return is_listed_in(list, word); });
    };
    if (has_one_of(" gen generate generator make input inputs ")) return "";
    if (std::string role = role_by_name(file); !role.empty()) return role;
    if (has_one_of(" interactor ")) return "an interactor";
    // A checker is given several files. An input validator also exits with 42, but has only the input.
    const bool takes_files =
        is_elf(source) || holds_any(source, {"argv[2]", "argv[3]", "argv[1:", "=sys.argv", "args[2]",
                                             "init_io(", "judgemessage"});
    if (has_one_of(" validator validators validate validation verify "))
        return takes_files ? "a checker" : "";
    const bool gives_verdict =
        holds_any(source, {"exit(42", "exit(43", "exit42", "?42:43", "judgemessage"}) ||
        (contains(source, "return42;") && contains(source, "return43;"));
    const bool is_checker = gives_verdict || has_one_of(" spj chk ") ||
                            (takes_files && !is_elf(source) && has_one_of(" checker check compare judge "));
    return is_checker ? "a checker" : "";
}

bool is_in_build_folder(const fs::path& file) {
    return std::ranges::any_of(file.parent_path(), [](const fs::path& folder) {
        return folder.native().starts_with("cmake-build-") ||
               is_listed_in(" build target obj dist venv nbproject gradle CMakeFiles ", folder);
    });
}

/// A solution's project files, a drawing, and what grader itself prints or writes.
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
    return trim(start).empty() || start.starts_with("{\"schema\":") ||
           holds_any(start, {"<testsuites", "<mxfile"});
}

bool is_named_as_settings(const fs::path& file) {
    if (has_ending(file, " .yaml .yml .json .toml .xml .ini .conf .cfg .config .properties .plist .args "))
        return true;
    return (!file.has_extension() || has_ending(file, " .txt .csv .dat ")) &&
           is_listed_in(
               " config settings limits timelimit timeout memorylimit points score scores scoring "
               "weights subtasks groups mapping testplan tolerance args cmd command flags ",
               join(words_of_name(file.stem().native()), ""));
}

}  // namespace

bool has_ending(const fs::path& file, std::string_view endings) {
    return is_listed_in(endings, ascii_lower(file.extension().native()));
}

bool is_note_or_program(const fs::path& path) {
    return has_ending(path,
                      " .desc .hint .md .tex .pdf .docx .png .jpg .jpeg .gif .svg .drawio .html .interaction "
                      ".bak .orig .log .class .o ") ||
           is_program_file(path);
}

bool is_in_package_folder(const std::string& file) {
    return contains(file, "/") &&
           is_listed_in(
               " submissions statement problem_statement attachments solution include generators graders "
               "input_validators input_format_validators output_validator output_validators "
               "static_validator ",
               file.substr(0, file.find('/')));
}

void report_unused_programs(const Package& package, const std::set<std::string>& files,
                            Diagnostics& diagnostics) {
    for (const std::string& file : files) {
        if (!is_program_file(package.root / file)) continue;
        const std::string role = role_of_program(package.root, file);
        const bool is_checker = role == "a checker";
        if (role.empty() || (is_checker && package.has_given_checker)) continue;
        // An ICPC package says how it is judged, so a script beside it is only its author's tool.
        if (package.format != Format::plain &&
            (role == "a test script" || !package.problem.compares_by_default()))
            continue;
        const char* use = is_checker ? "name it with --checker, or put it in output_validator/"
                          : role == "an interactor"
                              ? "put it in output_validator/, and add \"type: interactive\" to problem.yaml"
                          : role == "a grader" ? "put it in include/LANGUAGE/"
                                               : "write its tests as inputs and answers";
        diagnostics.error(package.root / file, 0, "looks like " + role + ", and would not be used",
                          std::string(use) + "; if it is none, move it out of the problem or rename it");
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
