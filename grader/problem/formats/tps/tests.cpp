#include "problem/formats/tps/tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/olympiad/line_reader.hpp"
#include "problem/formats/olympiad/sources.hpp"
#include "problem/formats/settings.hpp"

namespace grader::problem {
namespace {

class TpsTestReader {
public:
    explicit TpsTestReader(Package& package)
        : package_(package), settings_(Yaml::load(package.root / "subtasks.json")) {}

    Task read() {
        const bool is_published = fs::exists(package_.root / "tests/mapping");
        if (!is_published && !fs::exists(package_.root / "gen/data"))
            throw InputError(package_.root, "has neither tests/mapping nor gen/data",
                             "run \"tps gen\", or the script that writes gen/data");
        use_olympiad_conventions(package_, is_published ? "tests/mapping" : "gen/data");
        LineReader lines(package_.root / package_.plan.path);
        lines.each_line([&](std::string_view line) {
            if (line.empty() || line.starts_with('#')) return;
            if (task_.tests.size() == max_task_tests)
                lines.fail(fmt::format("the task has more than {} tests", max_task_tests));
            is_published ? read_mapping_line(split_words(line), lines)
                         : read_data_line(split_command(line), lines);
        });
        std::vector<Yaml::Entry> subtasks = settings_["subtasks"].entries();
        std::ranges::stable_sort(subtasks, {}, [](const Yaml::Entry& entry) {
            return entry.value["index"].integer(0, max_subtasks);
        });
        for (const auto& [name, subtask] : subtasks) add_subtask(name.text(), subtask);
        return std::move(task_);
    }

private:
    void require_known_subtask(const std::string& name, const LineReader& lines) const {
        if (!settings_["subtasks"].has(name))
            lines.fail("subtasks.json has no subtask " + in_quotes(name), "add it there");
    }

    std::size_t index_of_test(const std::string& name, const LineReader& lines) {
        if (contains(name, "/") || !is_safe_relative_path(name))
            lines.fail(in_quotes(name) + " is no name for a test");
        const auto [entry, is_new] = indices_.emplace(name, task_.tests.size());
        if (is_new) task_.tests.push_back({name, {"tests/" + name + ".in", "tests/" + name + ".out"}});
        return entry->second;
    }

    void read_mapping_line(const Words& words, const LineReader& lines) {
        if (words.size() != 2) lines.fail("this line must hold a subtask and a test");
        require_known_subtask(words[0], lines);
        testsets_[words[0]].insert(index_of_test(words[1], lines));
    }

    void read_data_line(const Words& words, const LineReader& lines) {
        if (words.size() > 1 && (words[0] == "@subtask" || words[0] == "@testset")) {
            if (words[0] == "@subtask") require_known_subtask(words[1], lines);
            current_ = words[1];
            if (!testsets_.try_emplace(current_).second)
                lines.fail(in_quotes(current_) + " is defined twice", "join the two");
            prefix_ = words[0] == "@subtask" ? std::to_string(subtask_count_++) : current_;
            tests_in_current_ = 0;
            return;
        }
        if (current_.empty()) lines.fail("this line belongs to no subtask", "put it after a @subtask line");
        if (words[0] == "@include") {
            for (const std::string& other : std::span(words).subspan(1)) {
                if (!testsets_.contains(other))
                    lines.fail(in_quotes(other) + " is not defined above this line", "correct its name");
                testsets_[current_].merge(std::set(testsets_.at(other)));
            }
            return;
        }
        if (words[0].starts_with('@'))
            lines.fail(in_quotes(words[0]) + " is no command",
                       "use @subtask NAME, @testset NAME or @include NAME");
        const std::string name = package_.problem.task_type == "output-only"
                                     ? fmt::format("{:02}", task_.tests.size() + 1)
                                     : fmt::format("{}-{:02}", prefix_, ++tests_in_current_);
        if (indices_.contains(name))
            lines.fail("two tests would be called " + in_quotes(name), "rename the testset");
        const std::size_t index = index_of_test(name, lines);
        task_.tests[index].recipe = recipe_of_line(words, lines);
        testsets_[current_].insert(index);
    }

    TestRecipe recipe_of_line(const Words& words, const LineReader& lines) {
        const fs::path folder = package_.root / "gen";
        const auto text_of = [&](const char* name) {
            return fs::exists(folder / name) ? read_file(folder / name) : "";
        };
        TestRecipe recipe;
        recipe.line = lines.number();
        if (words[0] == "manual" || words[0] == "copy") {
            if (words.size() != 2) lines.fail(words[0] + " needs the name of one file");
            const fs::path file = lines.file_in(
                package_.root, fs::path(words[0] == "manual" ? "gen/manual" : "gen") / words[1]);
            recipe.given[".in"] = text_of("input.header") + read_file(file) + text_of("input.footer");
            return recipe;
        }
        std::map<std::string, ProgramSource>& programs = package_.plan.programs;
        if (!programs.contains(words[0])) {
            const std::optional<fs::path> file =
                find_task_program(package_.root, {"gen/" + fs::path(words[0]).stem().string()});
            if (!file)
                lines.fail("gen/ has no generator " + in_quotes(words[0]), "add it, or correct its name");
            programs[words[0]] = task_program(package_, *file);
        }
        recipe.generator = GeneratorCall{.program = programs[words[0]],
                                         .arguments = {words.begin() + 1, words.end()},
                                         .header = text_of("input.header"),
                                         .footer = text_of("input.footer")};
        return recipe;
    }

    void add_validator(const Yaml& command, const std::string& subtask, std::vector<ValidatorCall>& calls) {
        const Words words = split_command(replace_all(command.text(), "{subtask}", subtask));
        if (words.empty() || contains(words[0], "/") ||
            !is_task_program(package_.root / "validator" / words[0])) {
            package_.remarks.push_back(command.diagnostic(
                Severity::warning,
                in_quotes(command.text()) + " is not run, since it is no program in validator/"));
            return;
        }
        const auto [entry, is_new] = validators_.emplace(words[0], package_.input_validators.size());
        if (is_new)
            package_.input_validators.push_back(
                task_program(package_, package_.root / "validator" / words[0]));
        calls.push_back({entry->second, {words.begin() + 1, words.end()}});
    }

    void add_subtask(const std::string& name, const Yaml& yaml) {
        if (name.empty()) yaml.fail("a subtask needs a name");
        const std::set<std::size_t>& tests = testsets_[name];
        Subtask subtask{name, read_points(yaml["score"]), {tests.begin(), tests.end()}};
        for (const Yaml& list : {settings_["global_validators"], settings_["subtask_sensitive_validators"],
                                 yaml["validators"]}) {
            for (const Yaml& command : list.items()) add_validator(command, name, subtask.validators);
        }
        for (const std::size_t test : tests)
            task_.tests[test].is_sample |= name == "samples" && subtask.points == 0;
        task_.subtasks.push_back(std::move(subtask));
    }

    Package& package_;
    Yaml settings_;
    Task task_;
    /// These maps go from a name to the tests of a subtask or testset, to a test's index, and to a
    /// validator's index.
    std::map<std::string, std::set<std::size_t>> testsets_;
    std::map<std::string, std::size_t> indices_;
    std::map<std::string, std::size_t> validators_;
    /// These members describe the subtask or testset that gen/data has reached. Its tests' names start with
    /// the prefix.
    std::string current_;
    std::string prefix_;
    int tests_in_current_ = 0;
    int subtask_count_ = 0;
};

}  // namespace

Task read_tps_tests(Package& package) {
    return TpsTestReader(package).read();
}

}  // namespace grader::problem
