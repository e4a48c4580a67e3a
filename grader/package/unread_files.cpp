#include "package/unread_files.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "package/foreign_formats.hpp"

namespace grader {
namespace {

/// `list` has a space before and after each word.
bool is_listed_in(std::string_view list, const std::string& word) {
    return !word.empty() && contains(list, " " + word + " ");
}

std::string ending_of(const fs::path& file) {
    return ascii_lower(file.extension().native());
}

bool is_program_file(const fs::path& path) {
    if (is_listed_in(
            " .c .cc .cpp .cxx .c++ .h .hpp .py .java .kt .pas .dpr .rs .go .js .hs .rb .pl .php .cs .sh "
            ".bash .bat .exe .jar ",
            ending_of(path)))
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

/// What a program seems to be, by its name, its folder's name or its use of testlib. Empty if it has no say
/// in a verdict.
std::string role_of_program(const fs::path& root, const fs::path& file) {
    static const std::vector<std::pair<const char*, const char*>> roles = {
        {"an interactor", " interactor interact interactive interaction manager "},
        {"a checker",
         " checker check chk spj compare comparator cmp validator validate verifier scorer correttore cor "},
        {"a grader", " grader graders stub driver harness "},
        {"a test script", " judge grade autograder evaluator evaluate tester runner runtests test tests "}};
    if (file.filename() == "testlib.h") return "";
    const std::string source = start_of_text(root / file);
    if (contains(source, "registerInteraction(")) return "an interactor";
    if (contains(source, "registerTestlibCmd(")) return "a checker";
    if (contains(source, "registerValidation(") || contains(source, "registerGen(")) return "";
    std::vector<std::string> words = words_of_name(file.stem().native());
    const auto has_one_of = [&](std::string_view list) {
        return std::ranges::any_of(words, [&](const std::string& word) { return is_listed_in(list, word); });
    };
    if (has_one_of(" gen generate generator make input inputs ")) return "";
    // A folder of tests is no sign of a test script.
    const std::string folder = ascii_lower(file.parent_path().filename().native());
    if (!folder.starts_with("test")) words.push_back(folder);
    for (const auto& [role, names] : roles) {
        if (has_one_of(names)) return role;
    }
    return "";
}

/// A solution's project files, and what grader itself prints or writes.
bool is_known_to_be_harmless(const fs::path& path) {
    if (is_listed_in(" assignment.yaml compile_commands.json CMakePresets.json Cargo.toml ", path.filename()))
        return true;
    const std::string start = start_of_text(path).substr(0, 100);
    return trim(start).empty() || start.starts_with("{\"schema\":") || contains(start, "<testsuites");
}

bool looks_like_settings(const fs::path& file, const std::set<std::string>& tests) {
    const std::string ending = ending_of(file);
    if (is_listed_in(" .yaml .yml .json .toml .xml .ini .conf .cfg .config .properties .plist ", ending))
        return true;
    if (ending.empty() || is_listed_in(" .txt .csv .dat ", ending)) {
        const std::string name = join(words_of_name(file.stem().native()), "");
        if (is_listed_in(" config settings limits timelimit timeout memorylimit points score scores scoring "
                         "weights subtasks groups mapping testplan tolerance args cmd command flags ",
                         name))
            return true;
    }
    // Of the files that are named after a test, only notes, pictures and programs are known to be harmless.
    return !ending.empty() && tests.contains(fs::path(file).replace_extension()) &&
           !is_listed_in(
               " .desc .hint .md .pdf .png .jpg .jpeg .gif .svg .html .interaction .zip .bak .log .class .o ",
               ending);
}

}  // namespace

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
                            const std::set<std::string>& tests, Diagnostics& diagnostics) {
    for (const std::string& file : files) {
        const fs::path path = package.root / file;
        if (!looks_like_settings(file, tests) || is_program_file(path) || is_known_to_be_harmless(path))
            continue;
        diagnostics.error(path, 0, "may say how to judge, and would not be read",
                          "put limits in problem.yaml and a test's arguments in NAME.yaml, then remove it");
    }
}

}  // namespace grader
