#include "problem/formats/plain/plain_folder.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "problem/compare/compare.hpp"
#include "problem/formats/foreign_formats.hpp"
#include "problem/formats/icpc/icpc.hpp"
#include "problem/formats/icpc/test_tree.hpp"
#include "problem/formats/lost_tests.hpp"
#include "problem/formats/program_roles.hpp"
#include "problem/formats/unread_files.hpp"

namespace grader::problem {
namespace {

/// Says what part a file plays in a test. If a test has both an `output` and an `answer`, outputs are
/// compared with the `answer`.
enum class Role { none, input, output, answer };

Role role_of_word(const std::string& word) {
    static const std::map<std::string, Role> roles = {
        {"in", Role::input},        {"input", Role::input},   {"inputs", Role::input},
        {"out", Role::output},      {"output", Role::output}, {"outputs", Role::output},
        {"ans", Role::answer},      {"answer", Role::answer}, {"answers", Role::answer},
        {"expected", Role::answer}, {"stdin", Role::input},   {"stdout", Role::output}};
    const auto found = roles.find(ascii_lower(word));
    return found == roles.end() ? Role::none : found->second;
}

/// Returns one path component without the words that indicate a role, such as "1" for "input1". Sets `role`
/// if there is such a word.
std::string without_role(const std::string& part, Role& role) {
    std::string kept;
    for (auto at = part.begin(); at != part.end();) {
        const std::string word(
            at, is_ascii_letter(*at) ? std::find_if_not(at, part.end(), is_ascii_letter) : at + 1);
        if (role_of_word(word) == Role::none) {
            kept += word;
        } else {
            role = role_of_word(word);
        }
        at += std::ssize(word);
    }
    if (kept != part) kept.erase(kept.find_last_not_of("_-. ") + 1).erase(0, kept.find_first_not_of("_-. "));
    return kept;
}

/// Returns whether the file's extension allows test data: no extension, an extension for text, or a test's
/// number as in "abc.in.1a".
bool may_be_data(const fs::path& file) {
    if (has_ending(file, " .bz2 .tbz2 .lz4 .7z ")) return false;
    const std::string ending = ascii_lower(file.extension().native());
    return ending.empty() || ending == ".txt" || ending == ".dat" || ending == ".data" || ending == ".csv" ||
           is_digit(ending[1]) || is_digit(ending.back());
}

/// Returns a file's role and its test's name. The name is the path without the words that indicate the role.
std::pair<Role, std::string> classify(const std::string& file, const std::set<std::string>& files) {
    const std::string ending = fs::path(file).extension();
    const std::string stem = file.substr(0, file.size() - ending.size());
    if (files.contains(file + ".a")) return {Role::input, file};
    if (ending == ".a" && files.contains(stem)) return {Role::answer, stem};
    Role role = role_of_word(ending.substr(std::min<std::size_t>(1, ending.size())));
    const bool is_told_by_ending = role != Role::none;
    if (!is_told_by_ending && !may_be_data(file)) return {};

    std::string name;
    for (const std::string& part :
         split(is_told_by_ending || ascii_lower(ending) == ".txt" ? stem : file, '/')) {
        // If the extension gives the role, a role word is removed only where it is a folder's whole name, as
        // in "input/1.in".
        const bool repeats_role = role_of_word(part) != Role::none && !stem.ends_with(part);
        const std::string kept = !is_told_by_ending ? without_role(part, role) : repeats_role ? "" : part;
        if (!kept.empty()) name += (name.empty() ? "" : "/") + kept;
    }
    return {role, name.empty() ? "test" : name};
}

using FoundTests = std::map<std::string, std::map<Role, std::string>, decltype(&natural_less)>;

/// Adds the inputs whose names indicate no role, such as "3" or "test3.txt". Such a file is an input if it
/// has an answer. A numbered one is also an input if other inputs have such names, like "01" beside "01.a",
/// or if nothing else is an input.
void adopt_bare_inputs(const std::map<std::string, std::string>& bare, FoundTests& found) {
    bool has_inputs = false;
    bool has_bare_inputs = false;
    for (const auto& [name, parts] : found) {
        has_inputs = has_inputs || parts.contains(Role::input);
        has_bare_inputs = has_bare_inputs ||
                          (parts.contains(Role::input) ? parts.at(Role::input) == name : bare.contains(name));
    }
    for (const auto& [name, file] : bare) {
        const bool is_numbered = std::ranges::any_of(fs::path(file).filename().native(), is_digit);
        if (found.contains(name) || (is_numbered && (has_bare_inputs || !has_inputs)))
            found[name].emplace(Role::input, file);
    }
}

/// A .out file beside a .ans file is often what a solution last printed, so a difference is only a warning.
void compare_with_answer(const fs::path& output, const fs::path& answer, Diagnostics& diagnostics) {
    if (!compare(DataFile(answer, true).read(), DataFile(output, true).read(), {})) return;
    diagnostics.warning(output, 0,
                        "differs from " + answer.filename().native() + ", which counts as the answer",
                        "remove the wrong one");
}

/// Returns the folder's tests, and removes their inputs, answers and outputs from `unread`.
std::vector<TestFiles> find_plain_tests(const Package& package, const std::set<std::string>& files,
                                        std::set<std::string>& unread, Diagnostics& diagnostics) {
    FoundTests found(natural_less);
    std::map<std::string, std::string> bare;
    for (const std::string& file : files) {
        // The file a.out is a compiler's output, unless an a.in is beside it.
        const bool is_program =
            fs::path(file).filename() == "a.out" && !files.contains(file.substr(0, file.size() - 3) + "in");
        const auto [role, name] = classify(file, files);
        if (name.empty() || is_program || is_in_package_folder(file) || contains(file, ".files/")) continue;
        if (role == Role::none) {
            bare[name] = file;
            continue;
        }
        if (!found[name].emplace(role, file).second) {
            diagnostics.error(package.data / file, 0,
                              "and " + found[name][role] + " both stand for the test " + name,
                              "rename or remove one");
        }
    }
    adopt_bare_inputs(bare, found);

    std::vector<TestFiles> tests;
    tests.reserve(found.size());
    for (const auto& [name, parts] : found) {
        const auto& [last_role, last_file] = *parts.rbegin();
        if (parts.contains(Role::input)) {
            tests.push_back({name, parts.at(Role::input), last_role == Role::input ? "" : last_file,
                             is_named_as_sample(name)});
            for (const auto& [role, file] : parts) unread.erase(file);
            if (last_role == Role::answer && parts.contains(Role::output))
                compare_with_answer(package.data / parts.at(Role::output), package.data / last_file,
                                    diagnostics);
        } else {
            // A numbered answer belongs to a test that has lost its input, which is an error. Any other
            // answer may be a solution's own output, and gets only a warning.
            diagnostics.add({std::ranges::any_of(name, is_digit) ? Severity::error : Severity::warning,
                             package.data / last_file, 0, "has no input beside it, so it is not a test",
                             "add the input, or remove it"});
        }
    }
    return tests;
}

/// Returns `files` without the settings files that are read, and without the contents of the tests' .files
/// folders and of ICPC folders such as submissions/.
std::set<std::string> files_not_read(std::set<std::string> files, const std::vector<TestFiles>& tests) {
    for (const char* known : {"problem.yaml", "domjudge-problem.ini", ".timelimit"}) files.erase(known);
    std::set<std::string> folders = {""};
    for (const TestFiles& test : tests) {
        files.erase(test.name + ".yaml");
        for (fs::path above = test.name; above.has_parent_path();)
            folders.insert(above = above.parent_path());
    }
    for (const std::string& folder : folders) {
        for (const char* name : {"test_group.yaml", "testdata.yaml"}) files.erase(fs::path(folder) / name);
    }
    std::erase_if(files, [](const std::string& file) {
        return is_in_package_folder(file) || contains(file, ".files/");
    });
    return files;
}

void read_plain_tests(Package& package, const Metadata& metadata, const std::set<std::string>& files,
                      Diagnostics& diagnostics) {
    std::set<std::string> others = files;
    std::vector<TestFiles> tests = find_plain_tests(package, files, others, diagnostics);
    // Samples come first, as in every other format, so that a submission's first failed test is the same here
    // and in an exported package.
    std::ranges::stable_partition(tests, &TestFiles::is_sample);
    std::map<std::string, std::string> stems;
    for (const TestFiles& test : tests) {
        const std::string missing_answer = test.answer.empty() ? answer_name_for(test.input) : "";
        stems[test.name] = stems[fs::path(test.input).replace_extension()] = missing_answer;
    }
    report_unused_programs(package, others, diagnostics);
    others = files_not_read(std::move(others), tests);
    report_unread_settings(package, others, stems, diagnostics);
    // After an error this search is skipped, because it would name a refused file a second time.
    if (!diagnostics.has_errors()) report_lost_tests(package.data, others, tests, diagnostics);
    build_test_tree(package, metadata, tests, files, diagnostics);
}

/// A scored plain folder is worth 100 points. Samples earn no points, unless all tests are samples.
void share_points(Problem& problem) {
    problem.groups.front().max_score = 100;
    if (std::ranges::all_of(problem.tests, &TestCase::is_sample)) return;
    for (TestCase& test : problem.tests) {
        if (test.is_sample) test.max_score = 0;
    }
}

std::string plain_answer_file(const Package& package, const TestCase& test) {
    const bool is_here = !test.answer.path().empty() && is_within(test.answer.path(), package.data);
    return is_here ? test.answer.path().lexically_relative(package.data).string()
                   : answer_name_for(test.input.path().lexically_relative(package.data));
}

}  // namespace

bool is_plain_folder(const fs::path& /*root*/) {
    return true;
}

void load_plain_folder(Package& package, const Answers& answers, Diagnostics& diagnostics) {
    // Test files are not looked at one by one, because there may be many thousands of them.
    const Words listing = files_beneath(package.root, [](const fs::path& path) {
        return !has_ending(path, " .in .ans .out ") && is_generated_folder(path);
    });
    std::set<std::string> files(listing.begin(), listing.end());
    files.erase(named_solution(package.root, answers));
    std::set<std::string> loose = files;
    std::erase_if(loose, [](const std::string& file) {
        return is_in_package_folder(file) || contains(file, ".files/");
    });
    refuse_foreign_format(package.root, loose);

    const Metadata metadata = read_icpc_settings_and_programs(package, diagnostics);
    package.conventions.answer_file = plain_answer_file;
    // A plain folder's time limit is never derived from its example submissions.
    package.timing.is_given = true;
    diagnostics.attempt([&] { read_plain_tests(package, metadata, files, diagnostics); });
    if (package.problem.is_scored) share_points(package.problem);
    read_icpc_examples(package, diagnostics);
}

bool is_named_as_sample(const std::string& test) {
    // The first word ends before anything but a letter, or before an upper-case letter that follows a
    // lower-case one, as in "sampleA".
    std::string word;
    for (std::size_t at = 0; at < test.size() && is_ascii_letter(test[at]); ++at) {
        if (at > 0 && test[at] != ascii_lower(test[at]) && test[at - 1] == word.back()) break;
        word += ascii_lower(test[at]);
    }
    if (word.ends_with('s')) word.pop_back();
    if (word.ends_with("test") || word.ends_with("case")) word.resize(word.size() - 4);
    return word == "sample" || word == "example";
}

bool is_named_as_input(const std::string& file) {
    return classify(file, {}).first == Role::input;
}

std::string answer_name_for(const fs::path& input) {
    const std::string ending = input.extension();
    const bool is_told_by_ending = !ending.empty() && role_of_word(ending.substr(1)) == Role::input;
    const std::string told = (is_told_by_ending ? input.parent_path() / "" : input).native();
    std::string name;
    for (auto at = told.begin(); at != told.end();) {
        const std::string word(
            at, is_ascii_letter(*at) ? std::find_if_not(at, told.end(), is_ascii_letter) : at + 1);
        const bool is_role = role_of_word(word) == Role::input;
        const std::size_t in = ascii_lower(word).find("in");
        name += is_role ? word.substr(0, in) +
                              (word[in] == 'i'       ? "out"
                               : word[in + 1] == 'n' ? "Out"
                                                     : "OUT") +
                              word.substr(in + 2)
                        : word;
        at += std::ssize(word);
    }
    if (is_told_by_ending) return name + input.stem().native() + ".ans";
    return name != told
               ? name
               : (ascii_lower(ending) == ".txt" ? fs::path(input).replace_extension() : input).native() +
                     ".ans";
}

}  // namespace grader::problem
