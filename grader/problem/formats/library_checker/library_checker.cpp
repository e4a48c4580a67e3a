#include "problem/formats/library_checker/library_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/library_checker/statements.hpp"
#include "problem/formats/olympiad/sources.hpp"
#include "problem/formats/olympiad/subtasks.hpp"
#include "problem/formats/settings.hpp"
#include "problem/package/test_files.hpp"

namespace grader::problem {
namespace {

/// Returns params.h, from which the problem's programs take the bounds in info.toml.
File parameters_header(const Yaml& parameters) {
    std::string text;
    for (const auto& [name, value] : parameters.entries()) {
        const std::string& given = value.text();
        const bool is_number = is_decimal_number(given);
        const bool is_whole = is_number && given.find_first_of(".e") == std::string::npos;
        text += fmt::format("#define {} {}\n", name.text(),
                            is_whole    ? "(long long)" + given
                            : is_number ? given
                                        : '"' + given + '"');
    }
    return {"params.h", false, text};
}

/// Returns the folder of the headers that all problems share. In the repository it is two levels above a
/// problem.
std::optional<fs::path> common_headers_of(const fs::path& root) {
    // A contest's folder may hold a link to the problem.
    for (fs::path folder : {normal_path(root), fs::canonical(root)}) {
        for (int level = 0; level < 4; ++level, folder = folder.parent_path()) {
            if (fs::exists(folder / "common/random.h")) return folder / "common";
        }
    }
    return std::nullopt;
}

Expectation expectation_of_solution(const Yaml& solution) {
    using enum Verdict;
    static const std::map<std::string, Verdict> verdicts = {
        {"AC", AC}, {"WA", WA}, {"RE", RTE}, {"TLE", TLE}};
    Rule rule{.permitted = {AC}};
    for (const auto& [name, verdict] : verdicts) {
        const Yaml allows = solution["allow_" + ascii_lower(name)];
        const bool is_expected =
            solution["expect"] && solution["expect"].choice({"AC", "WA", "RE", "TLE"}) == name;
        if (is_expected || (allows && allows.boolean())) rule.permitted.insert(verdict);
        if (is_expected && verdict != AC) rule.required.insert(verdict);
    }
    return {.rules = {rule}, .final_verdicts = rule.required, .needs_every_test = false};
}

class LibraryCheckerReader {
public:
    LibraryCheckerReader(Package& package, Diagnostics& diagnostics)
        : package_(package), diagnostics_(diagnostics), info_(Yaml::load_toml(package.root / "info.toml")) {}

    void read() {
        check_settings(info_, {"timelimit", "tests", "solutions", "params", "checker", "verifier"},
                       {"title", "forum"}, diagnostics_);
        Problem& problem = package_.problem;
        problem.limits.time = info_["timelimit"].seconds();
        problem.limits.memory = 1 * GiB;
        problem.protocol = Protocol::testlib;
        package_.states_memory_limit = true;
        includes_.made = {parameters_header(info_["params"])};
        if (const std::optional<fs::path> common = common_headers_of(package_.root))
            includes_.folders = {*common};
        problem.checkers = {task_program(package_, file_of("checker", "checker.cpp"), includes_).read()};
        if (info_["verifier"] || fs::exists(package_.root / "verifier.cpp"))
            package_.input_validators = {
                task_program(package_, file_of("verifier", "verifier.cpp"), includes_)};
        read_solutions();
        if (fs::exists(package_.root / "hash.json")) hashes_ = Yaml::load(package_.root / "hash.json");
        for (const Yaml& tests : info_["tests"].items()) diagnostics_.attempt([&] { read_tests(tests); });
        line_ends_.report(diagnostics_);
    }

private:
    fs::path file_of(const char* key, const char* usual) const {
        return named_file(package_.root, info_[key] ? info_[key].text() : usual,
                          info_[key] ? info_[key] : info_);
    }

    void read_solutions() {
        package_.reference =
            task_solution(package_, named_file(package_.root, "sol/correct.cpp", info_), includes_);
        package_.examples.push_back({*package_.reference, expectation_of_solution(Yaml()), true});
        for (const Yaml& solution : info_["solutions"].items()) {
            solution.check_keys({"name", "expect", "allow_wa", "allow_re", "allow_tle", "function"},
                                {"wrong"}, diagnostics_);
            const fs::path file = named_file(package_.root, "sol/" + solution["name"].text(), solution);
            if (file.filename() == "correct.cpp") continue;
            const Expectation expectation = expectation_of_solution(solution);
            Example example{task_solution(package_, file, includes_), expectation,
                            expectation.rules.front().permitted.size() == 1};
            // A solution that is only a function is linked with the problem's main function.
            if (solution["function"] && solution["function"].boolean()) {
                for (const char* name : {"grader.cpp", "solve.hpp"})
                    example.source.made_files.push_back(
                        {name, false,
                         read_file(named_file(package_.root, std::string("grader/") + name, solution))});
            }
            package_.examples.push_back(std::move(example));
        }
    }

    const ProgramSource& generator_called(const std::string& name, const Yaml& place) {
        if (package_.plan.programs.contains(name)) return package_.plan.programs.at(name);
        const fs::path file = named_file(package_.root, "gen/" + name, place);
        const ProgramSource program = task_program(package_, file, includes_);
        const auto is_random = [](const fs::path& path) { return path.filename() == "random.h"; };
        if (contains(read_file(file), "\"random.h\"") && std::ranges::none_of(program.paths, is_random) &&
            !fs::is_directory(package_.root / "in"))
            throw InputError(package_.root, "needs the headers that Library Checker's problems share",
                             "copy the repository's common/ into this folder, or beside it");
        return package_.plan.programs[name] = program;
    }

    /// Reads one entry of `tests`. Its generator is run once for each number from 0 on, and a name that ends
    /// in .in stands for numbered files.
    void read_tests(const Yaml& entry) {
        entry.check_keys({"name", "number"}, {}, diagnostics_);
        const fs::path name = stream_file_name(entry["name"]);
        const auto room = static_cast<std::int64_t>(max_task_tests - package_.problem.tests.size());
        for (std::int64_t number = 0, count = entry["number"].integer(0, room); number < count; ++number) {
            TestCase test{fmt::format("{}_{:02}", name.stem().native(), number)};
            if (package_.places.contains(test.name))
                entry.fail("the test " + in_quotes(test.name) + " is listed twice", "remove one entry");
            const TestPlace& place =
                package_.places[test.name] = {"in/" + test.name + ".in", "out/" + test.name + ".out"};
            TestRecipe& recipe = package_.plan.tests[test.name];
            recipe.line = entry.line();
            recipe.solution = package_.reference;
            if (name.extension() == ".in") {
                recipe.given[".in"] = read_file(named_file(package_.root, "gen/" + test.name + ".in", entry));
            } else {
                recipe.generator = GeneratorCall{generator_called(name, entry), {std::to_string(number)}};
            }
            for (const auto& [ending, path, file] :
                 {std::tuple{".in", place.input, &test.input}, {".ans", place.answer, &test.answer}}) {
                if (fs::exists(package_.data / path))
                    *file = open_data_file(package_.data / path, false, line_ends_, diagnostics_);
                if (const Yaml hash = hashes_[fs::path(path).filename().native()])
                    recipe.hashes[ending] = hash.text();
            }
            test.is_sample = name == "example.in";
            package_.plan.validator_calls[test.name].resize(package_.input_validators.size());
            package_.problem.tests.push_back(std::move(test));
        }
    }

    Package& package_;
    Diagnostics& diagnostics_;
    Yaml info_;
    Yaml hashes_;
    IncludePath includes_;
    IrregularLineEnds line_ends_;
};

}  // namespace

bool is_library_checker_problem(const fs::path& root) {
    return fs::exists(root / "info.toml");
}

void load_library_checker_problem(Package& package, const Answers& /*answers*/, Diagnostics& diagnostics) {
    use_olympiad_conventions(package, "info.toml");
    package.conventions.list_statements = list_library_checker_statements;
    package.conventions.validator_place = "as verifier.cpp";
    LibraryCheckerReader(package, diagnostics).read();
}

}  // namespace grader::problem
