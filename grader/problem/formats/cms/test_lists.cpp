#include "problem/formats/cms/test_lists.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "problem/formats/foreign_formats.hpp"
#include "problem/formats/olympiad/sources.hpp"
#include "problem/formats/program_roles.hpp"

namespace grader::problem {
namespace {

std::optional<fs::path> usual_validator(const fs::path& root) {
    return find_task_program(root, {"gen/validator", "gen/valida"});
}

/// Starts a subtask of GEN, or the one subtask of a task that has none. The validator counts subtasks from 1.
void start_numbered_subtask(CmsTestList& list, const std::optional<Rational>& points) {
    Subtask& subtask = list.add_subtask("", points.value_or(100));
    if (!points) subtask.name.clear();
    if (const std::optional<fs::path> validator = usual_validator(list.root()))
        list.set_validator(*validator, {validated_file, std::to_string(list.task().subtasks.size())});
}

void read_stored_tests(CmsTestList& list, const Yaml& count) {
    start_numbered_subtask(list, std::nullopt);
    const std::vector<TaskTest>& tests = list.task().tests;
    const auto has_more = [&] {
        return count ? std::ssize(tests) < count.integer(1, max_task_tests)
                     : fs::exists(list.root() / fmt::format("input/input{}.txt", tests.size()));
    };
    while (has_more()) list.add_stored(0);
    if (tests.empty())
        throw InputError(list.root(), "has no tests",
                         "list them in gen/GEN, or add input/input0.txt and so on");
    // Without a count, a gap in the numbers would silently drop the tests after it.
    for (const fs::path& file : count ? std::vector<fs::path>() : entries_of(list.root() / "input")) {
        const auto is_this = [&](const TaskTest& test) {
            return fs::path(test.place.input).filename() == file.filename();
        };
        if (file.filename().native().starts_with("input") && file.extension() == ".txt" &&
            std::ranges::none_of(tests, is_this))
            throw InputError(file,
                             fmt::format("would not be judged, since there is no input{}.txt", tests.size()),
                             "number the inputs without gaps");
    }
}

/// A task that was built elsewhere may come with its data and without the sources of that data.
void add_copy_in_gen(CmsTestList& list, const std::string& source, const LineReader& lines) {
    const fs::path stored = list.root() / fmt::format("input/input{}.txt", list.task().tests.size());
    if (fs::exists(stored) && !fs::exists(list.root() / source)) {
        list.add_stored(lines.number());
    } else {
        list.add_copied(lines.file_in(list.root(), source), lines.number());
    }
}

}  // namespace

std::size_t CmsTestList::add_stored(int line) {
    const std::size_t index = task_.tests.size();
    if (index == max_task_tests)
        throw InputError(root() / package_.plan.path, fmt::format("has more than {} tests", max_task_tests));
    task_.tests.push_back(
        {fmt::format("{:03}", index),
         {fmt::format("input/input{}.txt", index), fmt::format("output/output{}.txt", index)}});
    task_.tests.back().recipe.line = line;
    if (!task_.subtasks.empty()) task_.subtasks.back().tests.push_back(index);
    return index;
}

std::size_t CmsTestList::add_copied(const fs::path& file, int line) {
    const std::size_t index = add_stored(line);
    TaskTest& test = task_.tests[index];
    test.recipe.given[".in"] = read_file(file);
    // Only an input that the statement shows is public. A copy from elsewhere is a test that was written by
    // hand.
    test.is_sample = is_within(normal_path(file), normal_path(root() / "statement")) ||
                     is_within(normal_path(file), normal_path(root() / "testo"));
    return index;
}

std::size_t CmsTestList::add_generated(const fs::path& generator, Words arguments, int line) {
    const std::size_t index = add_stored(line);
    ProgramSource& program = program_at(generator);
    // cmsMake runs a generator in the task's folder, so an argument may name one of the task's files.
    for (const std::string& argument : arguments) {
        std::error_code error;
        if (is_safe_relative_path(argument) && fs::is_regular_file(root() / argument, error))
            put_file(program.made_files, {argument, false, read_file(root() / argument)});
    }
    task_.tests[index].recipe.generator =
        GeneratorCall{{.name = "", .paths = {generator}}, std::move(arguments)};
    return index;
}

Subtask& CmsTestList::add_subtask(const std::string& name, const Rational& points) {
    if (task_.subtasks.size() == max_subtasks)
        throw InputError(root() / package_.plan.path, fmt::format("has more than {} subtasks", max_subtasks));
    return task_.subtasks.emplace_back(
        Subtask{name.empty() ? fmt::format("subtask{}", task_.subtasks.size() + 1) : name, points});
}

void CmsTestList::set_validator(const fs::path& validator, Words arguments) {
    const auto [entry, is_new] = validators_.emplace(validator, package_.input_validators.size());
    if (is_new) package_.input_validators.push_back(program_at(validator));
    Subtask& subtask = task_.subtasks.back();
    subtask.validators = {
        {entry->second,
         std::move(arguments),
         {fmt::format("TM_SUBTASK={}", task_.subtasks.size() - 1), "TM_SUBTASK_NAME=" + subtask.name}}};
}

ProgramSource& CmsTestList::program_at(const fs::path& file) {
    if (const auto known = programs_.find(file); known != programs_.end()) return known->second;
    ProgramSource program = task_program(package_, file);
    // task-maker puts these files beside every generator and validator.
    for (const char* name : {"limiti.yaml", "constraints.yaml", "gen.toml"}) {
        if (fs::is_regular_file(root() / "gen" / name))
            program.made_files.push_back({name, false, read_file(root() / "gen" / name)});
    }
    // Older generators copy the samples out of the statement.
    const auto names_statement = [](const fs::path& path) { return contains(start_of_text(path), "testo"); };
    for (const fs::path& text : std::ranges::any_of(program.paths, names_statement)
                                    ? entries_of(root() / "testo")
                                    : std::vector<fs::path>()) {
        if (has_ending(text, " .tex .txt .xml ") && fs::is_regular_file(text))
            program.made_files.push_back({"testo/" + text.filename().string(), false, read_file(text)});
    }
    return programs_.emplace(file, std::move(program)).first->second;
}

void CmsTestList::add_dependencies(const Words& names, int line) {
    for (const std::string& name : names) dependencies_[task_.subtasks.size() - 1].emplace(name, line);
}

Task CmsTestList::finish() {
    resolve_dependencies();
    // A generator is complete only now, since any of its calls may have added a file to it.
    for (TaskTest& test : task_.tests) {
        std::optional<GeneratorCall>& call = test.recipe.generator;
        if (!call) continue;
        call->program = programs_.at(call->program.paths.front());
        package_.plan.programs.try_emplace(call->program.paths.front().stem(), call->program);
    }
    return std::move(task_);
}

void CmsTestList::resolve_dependencies() {
    const std::vector<Subtask> own = task_.subtasks;
    std::vector<std::vector<std::size_t>> direct(own.size());
    for (const auto& [index, names] : dependencies_) {
        for (const auto& [name, line] : names) {
            const std::size_t before = direct[index].size();
            for (std::size_t other = 0; other < own.size(); ++other) {
                if (name == "*" || own[other].name == name) direct[index].push_back(other);
            }
            if (direct[index].size() == before)
                throw InputError({{Severity::error, root() / package_.plan.path, line,
                                   "there is no subtask " + in_quotes(name), "correct its name"}});
        }
    }
    for (std::size_t index = 0; index < own.size(); ++index) {
        std::vector<bool> seen(own.size());
        std::set<std::size_t> tests;
        for (std::vector<std::size_t> pending = {index}; !pending.empty();) {
            const std::size_t next = pending.back();
            pending.pop_back();
            if (seen[next]) continue;
            seen[next] = true;
            tests.insert(own[next].tests.begin(), own[next].tests.end());
            std::ranges::copy_if(direct[next], std::back_inserter(pending),
                                 [&](std::size_t other) { return !seen[other]; });
        }
        task_.subtasks[index].tests.assign(tests.begin(), tests.end());
    }
}

Rational points_in_line(const std::string& word, const LineReader& lines) {
    const std::optional<Rational> points = Rational::parse(word);
    if (!points || *points < 0)
        lines.fail(in_quotes(word) + " is no number of points", "write a number such as 20");
    return *points;
}

void read_gen_file(CmsTestList& list) {
    LineReader lines(list.root() / "gen/GEN");
    const std::optional<fs::path> generator =
        find_task_program(list.root(), {"gen/generator", "gen/generatore"});
    std::vector<Subtask>& subtasks = list.task().subtasks;
    lines.each_line([&](std::string_view line) {
        // CMS, unlike task-maker, also takes "# ST:" and "# COPY:" with a space.
        const std::string_view command = line.starts_with('#') ? trim(line.substr(1)) : "";
        const std::string_view rest = command.substr(std::min(command.find(':'), command.size() - 1) + 1);
        const Words words =
            split_words(command.empty() ? line.substr(0, line.find('#')) : rest.substr(0, rest.find('#')));
        const bool is_copy = command.starts_with("COPY:");
        const bool is_test = is_copy || (command.empty() && !words.empty());
        if (is_test && subtasks.empty()) start_numbered_subtask(list, std::nullopt);
        const bool describes_subtask = line.starts_with("#STNAME:") || line.starts_with("#STDEP:");
        if (describes_subtask && (subtasks.empty() || subtasks.back().name.empty()))
            lines.fail("this line belongs to no subtask", "put it after a #ST: line");
        if (command.starts_with("ST:")) {
            if (!subtasks.empty() && subtasks.front().name.empty())
                lines.fail("the tests above this line are in no subtask", "add a #ST: line before them");
            start_numbered_subtask(list, points_in_line(join(words, " "), lines));
        } else if (line.starts_with("#STNAME:") && !words.empty()) {
            subtasks.back().name = words.front();
            for (ValidatorCall& call : subtasks.back().validators)
                call.environment.back() = "TM_SUBTASK_NAME=" + words.front();
        } else if (line.starts_with("#STDEP:")) {
            list.add_dependencies(words, lines.number());
        } else if (is_copy) {
            add_copy_in_gen(list, join(words, " "), lines);
        } else if (is_test && generator) {
            list.add_generated(*generator, words, lines.number());
        } else if (is_test) {
            list.add_stored(lines.number());
        }
    });
}

Task read_cms_tests(Package& package, const CmsSettings& settings, Diagnostics& diagnostics) {
    const auto has = [&](const char* file) { return fs::exists(package.root / file); };
    const std::string plan = settings.file.extension() == ".toml" ? "gen/gen.toml"
                             : has("gen/cases.gen")               ? "gen/cases.gen"
                             : has("gen/GEN")                     ? "gen/GEN"
                                                                  : settings.file.filename().native();
    use_olympiad_conventions(package, plan);
    CmsTestList list(package);
    const Yaml count = settings.values["n_input"];
    if (plan == "gen/gen.toml") {
        read_gen_toml(list, package.problem.module_name, diagnostics);
    } else if (plan == "gen/cases.gen") {
        read_cases_gen(list);
    } else if (plan == "gen/GEN") {
        read_gen_file(list);
    } else {
        read_stored_tests(list, count);
    }
    if (count && count.integer(0, max_task_tests) != std::ssize(list.task().tests))
        count.fail(fmt::format("n_input is {}, but {} lists {}", count.text(), plan,
                               count_of(list.task().tests.size(), "test")),
                   "correct one of them");
    if (list.task().tests.empty())
        throw InputError(package.root / plan, "lists no tests", "add a line for each test");
    return list.finish();
}

}  // namespace grader::problem
