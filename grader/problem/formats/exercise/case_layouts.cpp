#include "problem/formats/exercise/case_layouts.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "runner/language/file_tree.hpp"

namespace grader::problem {
namespace {

int status_in(const File& file, const fs::path& root) {
    const std::string text(trim(decode_unicode(file.content)));
    int status = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), status);
    if (error != std::errc() || end != text.data() + text.size() || status < 0 ||
        status > highest_exit_status)
        throw InputError(root / file.name, "holds no exit status", "write a number from 0 to 255");
    return status;
}

std::string take_text(CaseFiles& files, const std::string& name) {
    const File* file = files.take(name);
    return file != nullptr ? std::string(trim(as_unix_text(file->content))) : "";
}

std::string silently(const std::string& commands) {
    return commands.empty() ? "" : "{ " + commands + "\n} >/dev/null 2>&1\n";
}

/// Adds a check of the subject against the named file, and returns that file. Returns null if there is none.
const File* expect_file(OutputCheck subject, const std::string& name, CaseFiles& files,
                        CommandCase& command) {
    const File* expected = files.take(name);
    if (expected == nullptr) return nullptr;
    subject.matcher = {MatcherKind::exact, {expected->content}};
    command.checks.push_back(std::move(subject));
    return expected;
}

ListedTest read_run_file(const std::string& stem, CaseFiles& files, const fs::path& root) {
    ListedTest listed{without_tests_folder(stem)};
    if (const std::string description = take_text(files, stem + ".desc"); !description.empty())
        listed.name += ": " + first_lines(description, 1);
    CommandCase& command = listed.test.command;
    const std::string written = "tests-out/" + runner::file_name_of(stem) + ".other";
    const std::array expected = {expect_file({"stdout"}, stem + ".out", files, command),
                                 expect_file({"stderr"}, stem + ".err", files, command),
                                 expect_file({written, /*is_file=*/true}, stem + ".other", files, command)};
    if (expected[0] == nullptr && expected[1] != nullptr)
        throw InputError(root / (stem + ".out"), "is missing", "add it, or remove that test's other files");
    if (const File* status = files.take(stem + ".rc"))
        command.min_status = command.max_status = status_in(*status, root);

    const std::string before = silently(take_text(files, runner::folder_of_file(stem) + "pre")) +
                               silently(take_text(files, stem + ".pre"));
    command.run = before + take_text(files, stem + ".run");
    // Each case has a fresh folder, so the commands after it matter only if they write the checked file.
    if (const std::string after = take_text(files, stem + ".post"); contains(after, written))
        command.run += "\nstatus=$?\n" + silently(after) + "exit $status";
    // OSTEP's runner makes this folder, and some commands write into it.
    if (contains(command.run, "tests-out")) command.run = "mkdir -p tests-out\n" + command.run;
    command.files = files.take_mentioned(replace_all(command.run, written, ""));
    // A test may have its expected output written anew, because the messages of tools differ among systems.
    if (std::ranges::any_of(
            expected, [&](const File* file) { return file != nullptr && contains(before, file->name); })) {
        CommandCase& writer = listed.writes_expected.emplace();
        writer.run = before;
        writer.files = command.files;
        for (const File* file : expected) {
            if (file == nullptr) continue;
            put_file(writer.files, *file);
            writer.checks.push_back({file->name, /*is_file=*/true});
        }
    }
    if (command.checks.empty()) {
        listed.checks_from_solution = {0};
        command.checks.push_back({"stdout", false, {MatcherKind::text, {""}}});
    }
    return listed;
}

ListedTest read_case_folder(const std::string& folder, CaseFiles& files, const fs::path& root) {
    ListedTest listed{without_tests_folder(folder.substr(0, folder.size() - 1))};
    CommandCase& command = listed.test.command;
    command.run = take_text(files, folder + "run.sh");
    if (command.run.empty()) command.run = take_text(files, "run.sh");
    if (command.run.empty())
        throw InputError(root / folder, "has no run.sh",
                         "write the command into one, here or among the test_files");
    command.input = as_unix_text(files.take(folder + "input")->content);
    command.files = files.take_mentioned(command.run);
    command.max_status = highest_exit_status;
    expect_file({"stdout"}, folder + "output", files, command);
    expect_file({"stderr"}, folder + "err", files, command);

    const Yaml settings =
        Yaml::parse(take_text(files, folder + "settings.yml"), root / folder / "settings.yml");
    listed.settings.points = settings["weight"] ? Rational::parse(settings["weight"].text()) : 1;
    if (!listed.settings.points || *listed.settings.points < 0)
        settings["weight"].fail("this weight is no number of points", "write one like 2.5");
    if (settings["timeout"]) listed.settings.time_limit = settings["timeout"].seconds();
    if (const Yaml visibility = settings["visibility"])
        listed.settings.show =
            show_called(visibility.choice({"visible", "hidden", "after_due_date", "after_published"}));
    return listed;
}

}  // namespace

bool starts_a_case(const File& file, const Files& all) {
    return file.name.ends_with(".run") ||
           (file.name.ends_with("/output") &&
            find_file(all, runner::folder_of_file(file.name) + "input") != nullptr);
}

std::vector<ListedTest> read_case_layouts(CaseFiles& files, const fs::path& root) {
    Words names;
    for (const File& file : files.all()) {
        if (starts_a_case(file, files.all())) names.push_back(file.name);
    }
    std::ranges::sort(names, natural_less);
    std::vector<ListedTest> cases;
    for (const std::string& name : names) {
        cases.push_back(name.ends_with(".run")
                            ? read_run_file(fs::path(name).replace_extension(), files, root)
                            : read_case_folder(runner::folder_of_file(name), files, root));
    }
    return cases;
}

}  // namespace grader::problem
