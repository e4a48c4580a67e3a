// This file reads task-maker's gen/gen.toml. Tests are listed in named groups, and a subtask is a group that
// has points.
#include <fmt/format.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/display.hpp"
#include "problem/formats/cms/test_lists.hpp"
#include "problem/formats/olympiad/sources.hpp"
#include "problem/formats/settings.hpp"

namespace grader::problem {
namespace {

class GenTomlReader {
public:
    GenTomlReader(CmsTestList& list, Diagnostics& diagnostics)
        : list_(list), diagnostics_(diagnostics), top_(Yaml::load_toml(list.root() / "gen/gen.toml")) {}

    void read(const std::string& task_name) {
        read_samples(task_name);
        for (const char* kind : {"group", "subtask"}) {
            for (const auto& [name, group] : top_[kind].entries()) read_group(name.text(), group);
        }
        for (const auto& [name, subtask] : top_["subtask"].entries()) read_subtask(name.text(), subtask);
    }

private:
    struct Group {
        std::set<std::size_t> tests{};
        std::vector<Yaml> included{};
    };

    /// A group's own setting or constant wins over the one at the top.
    Yaml setting(const Yaml& group, const std::string& key) const {
        return group[key] ? group[key] : top_[key];
    }

    fs::path program_called(const Yaml& name, const char* usual) const {
        const std::string stem = name ? stream_file_name(name) : usual;
        const std::optional<fs::path> file = find_task_program(list_.root(), {"gen/" + stem});
        if (!file)
            (name ? name : top_)
                .fail("gen/ has no program called " + in_quotes(stem), "add it, or correct its name");
        return *file;
    }

    Words filled_in(Words arguments, const Yaml& group,
                    const std::map<std::string, std::string>& built_in) const {
        for (std::string& argument : arguments) {
            if (!argument.starts_with('$')) continue;
            const std::string name = argument.substr(1);
            const Yaml constant = setting(group, name);
            if (!built_in.contains(name) && !constant.is_text())
                group.fail("there is no constant " + in_quotes(name), "define it in gen.toml");
            argument = built_in.contains(name) ? built_in.at(name) : constant.text();
            // task-maker prints a whole float, such as 1e5, without a point.
            if (argument.ends_with(".0") && is_decimal_number(argument)) argument.resize(argument.size() - 2);
        }
        return arguments;
    }

    void read_samples(const std::string& task_name) {
        const Yaml samples = top_["samples"];
        const Yaml details = samples.is_map() ? samples : Yaml();
        const std::string pattern =
            details["pattern"] ? details["pattern"].text() : "statement/" + task_name + ".input$#.txt";
        Group& group = groups_[details["group_name"] ? details["group_name"].text() : "samples"];
        const std::int64_t count =
            samples ? (samples.is_map() ? samples["num"] : samples).integer(0, max_task_tests) : 0;
        for (std::int64_t number = 0; number < count; ++number) {
            const std::size_t test = list_.add_copied(
                named_file(list_.root(), replace_all(pattern, "$#", std::to_string(number)), samples),
                samples.line());
            list_.task().tests[test].is_sample = true;
            group.tests.insert(test);
        }
    }

    void read_group(const std::string& name, const Yaml& yaml) {
        Group& group = groups_[name];
        group.included.insert(group.included.end(), yaml["include"].items().begin(),
                              yaml["include"].items().end());
        for (const Yaml& file : yaml["copy"].items())
            group.tests.insert(list_.add_copied(named_file(list_.root(), file.text(), file), file.line()));
        for (const Yaml& test : yaml["testcases"].items()) {
            const Yaml details = test.is_map() ? test : Yaml();
            details.check_keys({"generator", "args", "group_name", "repeat"}, diagnostics_);
            const fs::path generator = program_called(
                details["generator"] ? details["generator"] : setting(yaml, "generator"), "generator");
            const Yaml repeat = details["repeat"] ? details["repeat"] : yaml["repeat"];
            for (std::int64_t left = repeat ? repeat.integer(0, max_task_tests) : 1; left > 0; --left) {
                const std::string id = std::to_string(list_.task().tests.size());
                const std::size_t index = list_.add_generated(
                    generator, filled_in((test.is_map() ? test["args"] : test).words(), yaml, {{"#", id}}),
                    test.line());
                group.tests.insert(index);
                if (details["group_name"]) groups_[details["group_name"].text()].tests.insert(index);
            }
        }
    }

    /// Adds the tests of a group, and of the groups that it includes. "*" includes every group.
    void gather(const std::string& name, std::set<std::string>& seen, std::set<std::size_t>& tests) const {
        for (Words pending = {name}; !pending.empty();) {
            const std::string next = pending.back();
            pending.pop_back();
            if (!seen.insert(next).second) continue;
            if (next == "*") {
                for (const auto& [other, group] : groups_) pending.push_back(other);
                continue;
            }
            tests.insert(groups_.at(next).tests.begin(), groups_.at(next).tests.end());
            for (const Yaml& other : groups_.at(next).included) {
                if (other.text() != "*" && !groups_.contains(other.text()))
                    other.fail("there is no group " + in_quotes(other.text()), "correct its name");
                pending.push_back(other.text());
            }
        }
    }

    void read_subtask(const std::string& name, const Yaml& yaml) {
        if (!yaml["score"]) yaml.fail("the subtask " + in_quotes(name) + " has no score", "add one");
        std::set<std::string> seen;
        std::set<std::size_t> tests;
        gather(name, seen, tests);
        list_.add_subtask(name, read_points(yaml["score"])).tests.assign(tests.begin(), tests.end());
        const Yaml arguments = setting(yaml, "validator_args");
        list_.set_validator(program_called(setting(yaml, "validator"), "validator"),
                            filled_in(arguments ? arguments.words() : Words{"$FILENAME#", "$SUBTASK_NAME#"},
                                      yaml, {{"FILENAME#", validated_file}, {"SUBTASK_NAME#", name}}));
    }

    CmsTestList& list_;
    Diagnostics& diagnostics_;
    Yaml top_;
    std::map<std::string, Group> groups_;
};

}  // namespace

void read_gen_toml(CmsTestList& list, const std::string& task_name, Diagnostics& diagnostics) {
    GenTomlReader(list, diagnostics).read(task_name);
    std::vector<bool> is_used(list.task().tests.size());
    for (const Subtask& subtask : list.task().subtasks) {
        for (const std::size_t test : subtask.tests) is_used[test] = true;
    }
    for (std::size_t test = 0; test < is_used.size(); ++test) {
        if (!is_used[test])
            diagnostics.error(list.root() / "gen/gen.toml", list.task().tests[test].recipe.line,
                              "this test is in no subtask", "include its group in one");
    }
}

}  // namespace grader::problem
