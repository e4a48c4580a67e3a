#include "problem/formats/polygon/polygon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/formats/polygon/checks.hpp"
#include "problem/formats/polygon/statements.hpp"

namespace grader::problem {
namespace {

std::optional<Expectation> expectation_of_tag(const std::string& tag) {
    using enum Verdict;
    static const std::map<std::string, Rule> rules = {
        {"main", {{AC}}},
        {"accepted", {{AC}}},
        {"rejected", {{}, {WA, TLE, RTE}}},
        {"wrong-answer", {{AC, WA}, {WA}}},
        {"presentation-error", {{AC, WA}, {WA}}},
        {"time-limit-exceeded", {{AC, TLE}, {TLE}}},
        {"memory-limit-exceeded", {{AC, MLE}, {MLE}}},
        {"time-limit-exceeded-or-accepted", {{AC, TLE}}},
        {"time-limit-exceeded-or-memory-limit-exceeded", {{AC, TLE, MLE}, {TLE, MLE}}}};
    const auto found = rules.find(tag);
    if (found == rules.end()) return std::nullopt;
    Rule rule = found->second;
    if (!rule.required.empty() && rule.required != Verdicts{TLE}) rule.bound = Bound::none;
    return Expectation{{rule}, rule.required.empty() ? rule.permitted : rule.required};
}

class PolygonReader {
public:
    PolygonReader(Package& package, Diagnostics& diagnostics)
        : package_(package),
          problem_(package.problem),
          diagnostics_(diagnostics),
          path_(package.root / "problem.xml") {
        if (fs::file_size(path_) > 16 * MiB) throw InputError(path_, "is larger than 16 MiB");
        const std::string text = read_file(path_);
        for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
            line_ends_.push_back(static_cast<std::int32_t>(at));
        const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size());
        if (!parsed)
            throw InputError({{Severity::error, path_, line_at(parsed.offset),
                               std::string("is not valid XML: ") + parsed.description(), ""}});
        root_ = document_.child("problem");
    }

    void read() {
        const pugi::xml_node testset = check_problem_xml(root_, reporter());
        const pugi::xml_node judging = root_.child("judging");
        problem_.protocol = Protocol::testlib;
        problem_.input_file = file_name(judging, "input-file");
        problem_.output_file = file_name(judging, "output-file");
        problem_.limits.time = std::chrono::milliseconds(
            number_in(testset, "time-limit", static_cast<Bytes>(max_time_limit_seconds) * 1000));
        problem_.limits.memory = number_in(testset, "memory-limit", max_size_limit);
        package_.states_memory_limit = true;
        package_.timing.is_given = true;
        package_.timing.lower_margin = package_.timing.upper_margin = 2;
        read_resources();
        diagnostics_.attempt([&] { read_assets(root_.child("assets")); });
        read_task_type();
        read_scoring(testset);
        for (const pugi::xml_node executable :
             root_.child("files").child("executables").children("executable"))
            executables_.emplace(fs::path(executable.child("source").attribute("path").value()).stem(),
                                 executable);
        input_pattern_ = testset.child("input-path-pattern");
        answer_pattern_ = testset.child("answer-path-pattern");
        points_are_percent_ = judging.attribute("treat-points-from-checker-as-percent").as_bool();
        int number = 0;
        for (const pugi::xml_node test : testset.child("tests").children("test"))
            diagnostics_.attempt([&] { read_test(testset, test, ++number); });
        package_.reference = main_solution_;
    }

private:
    int line_at(std::ptrdiff_t offset) const {
        return 1 + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
    }

    XmlReporter reporter() {
        return [this](const pugi::xml_node& node, Severity severity, const std::string& message,
                      const std::string& hint) {
            const Diagnostic finding{severity, path_, line_at(node.offset_debug()), message, hint};
            if (severity == Severity::error) throw InputError({finding});
            package_.remarks.push_back(finding);
        };
    }

    [[noreturn]] void fail(const pugi::xml_node& node, const std::string& message) const {
        throw InputError({{Severity::error, path_, line_at(node.offset_debug()), message, ""}});
    }

    Bytes number_in(const pugi::xml_node& parent, const char* name, Bytes most) const {
        const Bytes number = parent.child(name).text().as_ullong();
        if (number == 0 || number > most)
            fail(parent, fmt::format("<{}> must hold a number from 1 to {}", name, most));
        return number;
    }

    std::string file_name(const pugi::xml_node& node, const char* attribute) const {
        const std::string name = node.attribute(attribute).value();
        if (contains(name, "/") || name == "." || name == "..")
            fail(node, in_quotes(name) + " is no plain file name");
        return name == "stdin" || name == "stdout" ? "" : name;
    }

    fs::path inside(const pugi::xml_node& node, const std::string& path) const {
        if (!is_safe_relative_path(path)) fail(node, in_quotes(path) + " is no path within the package");
        return package_.root / path;
    }

    /// Returns the program that an element names, with the package's resources that it uses, such as
    /// testlib.h.
    ProgramSource program(const pugi::xml_node& owner) const {
        const pugi::xml_node source = owner.child("source");
        const std::string path = source.attribute("path").value();
        ProgramSource found{path, with_libraries(inside(owner, path), libraries_)};
        const std::string_view type = source.attribute("type").value();
        if (contains(type, "pypy3")) found.language = "pypy3";
        if (type.starts_with("python.2") || contains(type, "pypy2")) found.language = "python2";
        return found;
    }

    /// Reads the resources. Some are added to every solution in a given language, and the rest are libraries
    /// for the package's own programs.
    void read_resources() {
        for (const pugi::xml_node resource : root_.child("files").child("resources").children("file")) {
            const fs::path path = inside(resource, resource.attribute("path").value());
            if (!resource.child("assets").find_child_by_attribute("asset", "name", "solution")) {
                libraries_.push_back(path);
                continue;
            }
            const std::string_view types = resource.attribute("for-types").value();
            for (const auto& [type, code] : {std::pair{"cpp.", "cpp"},
                                             {"c.", "c"},
                                             {"java", "java"},
                                             {"python.", "python3"},
                                             {"pas", "pascal"},
                                             {"kotlin", "kotlin"}}) {
                if (types.starts_with(type) || contains(types, std::string(";") + type))
                    put_file(problem_.included[code], ProgramSource{path, {path}}.read().files.front());
            }
        }
    }

    void read_assets(const pugi::xml_node& assets) {
        if (const pugi::xml_node checker = assets.child("checker"))
            problem_.checkers = {program(checker).read()};
        if (const pugi::xml_node interactor = assets.child("interactor"))
            problem_.interactor = program(interactor).read();
        for (const pugi::xml_node validator : assets.child("validators").children("validator"))
            package_.input_validators.push_back(program(validator));
        if (const pugi::xml_node validator = assets.child("validator"))
            package_.input_validators.push_back(program(validator));
        for (const pugi::xml_node solution : assets.child("solutions").children("solution")) {
            const std::string tag = solution.attribute("tag").value();
            if (tag == "do-not-run") continue;
            package_.examples.push_back(
                {program(solution), expectation_of_tag(tag), tag == "main" || tag == "accepted"});
            package_.examples.back().source.is_solution = true;
            if (tag == "main") main_solution_ = package_.examples.back().source;
        }
    }

    /// The interactor of a problem with several runs takes part in the first run, or in all runs if it lists
    /// them.
    void read_task_type() {
        const pugi::xml_node judging = root_.child("judging");
        const pugi::xml_node runs = root_.child("assets").child("interactor").child("runs");
        const int count = judging.attribute("run-count").as_int(1);
        if (problem_.interactor) problem_.task_type = "interactive";
        if (count == 1 && !root_.child("tags").find_child_by_attribute("tag", "value", "run-twice").empty() &&
            !judging.attribute("run-count"))
            fail(root_.child("tags"),
                 "the tag run-twice needs run-count=\"2\" in <judging>; download the package again");
        if (count == 1) return;
        if (count != 2) fail(judging, "run-count must be 1 or 2");
        if (!root_.child("assets").child("interactor"))
            fail(judging, "a problem with two runs needs an interactor, which makes the second input");
        Words listed;
        for (const pugi::xml_node run : runs.children("run")) listed.emplace_back(trim(run.text().get()));
        if (!listed.empty() && listed != Words{"1"} && listed != Words{"1", "2"})
            fail(runs, "the interactor must take part in the first run, or in both");
        problem_.max_passes = count;
        problem_.task_type = listed.size() == 2 ? "interactive-run-twice" : "run-twice";
    }

    static Rational points_of(const pugi::xml_node& node) {
        return Rational::parse(node.attribute("points").value()).value_or(0);
    }

    /// Returns the group's index. On first use the group is added, after the groups that it depends on.
    std::size_t group_called(const pugi::xml_node& testset, const std::string& name) {
        if (const auto found = groups_.find(name); found != groups_.end()) return found->second;
        const pugi::xml_node node =
            testset.child("groups").find_child_by_attribute("group", "name", name.c_str());
        if (!groups_begun_.insert(name).second)
            fail(node, "the group " + in_quotes(name) + " depends on itself");

        const bool is_whole = std::string_view(node.attribute("points-policy").value()) == "complete-group";
        TestGroup group{"group " + name, 0, is_whole ? Aggregation::min : Aggregation::sum,
                        points_by_group_[name]};
        if (is_whole && points_of(node) > 0) group.max_score = points_of(node);
        for (const pugi::xml_node dependency : node.child("dependencies").children("dependency"))
            group.required.push_back(group_called(testset, dependency.attribute("group").value()));
        problem_.groups.push_back(std::move(group));
        return groups_[name] = problem_.groups.size() - 1;
    }

    void read_scoring(const pugi::xml_node& testset) {
        const auto has_points = [](const pugi::xml_node& node) { return points_of(node) > 0; };
        problem_.is_scored = !testset.child("tests").find_child(has_points).empty() ||
                             !testset.child("groups").find_child(has_points).empty();
        if (problem_.is_scored) problem_.groups.front().aggregation = Aggregation::sum;
        for (const pugi::xml_node test : testset.child("tests").children("test")) {
            Rational& points = points_by_group_[test.attribute("group").value()];
            points = points + points_of(test);
        }
    }

    /// Sets the test's points. A group with the policy complete-group scores the same fraction of its maximum
    /// as its worst test does.
    void read_points(const pugi::xml_node& node, TestCase& test) const {
        if (points_are_percent_) test.full_marks = 100;
        if (!problem_.is_scored) return;
        const TestGroup& group = problem_.groups[test.group];
        const Rational points = points_of(node);
        test.max_score = group.aggregation == Aggregation::min ? checked_value(group.max_score) : points;
        if (!test.full_marks && points > 0 && test.max_score != points) test.full_marks = points;
    }

    /// Fills in a pattern such as "tests/%02d". The pattern is not given to printf, because a package is not
    /// trusted to supply a format string.
    std::string numbered_path(const pugi::xml_node& pattern, int number) const {
        const std::string text = pattern.text().get();
        const std::size_t start = text.find('%');
        const std::size_t end = text.find_first_not_of("0123456789", start + 1);
        if (start == std::string::npos || end == std::string::npos || text[end] != 'd' || end - start > 3)
            fail(pattern, in_quotes(text) + " is no pattern like tests/%02d");
        return fmt::format("{}{:0{}}{}", text.substr(0, start), number,
                           std::max(1, std::stoi("0" + text.substr(start + 1, end - start - 1))),
                           text.substr(end + 1));
    }

    std::optional<GeneratorCall> generator_call(const pugi::xml_node& test) {
        const std::vector<std::string> words = split_words(test.attribute("cmd").value());
        if (words.empty() || !executables_.contains(words[0])) return std::nullopt;
        std::map<std::string, ProgramSource>& programs = package_.plan.programs;
        if (!programs.contains(words[0])) programs[words[0]] = program(executables_.at(words[0]));
        GeneratorCall call{programs[words[0]], {words.begin() + 1, words.end()}};
        if (const pugi::xml_attribute file = test.attribute("from-file")) call.output_file = file.value();
        return call;
    }

    void read_test(const pugi::xml_node& testset, const pugi::xml_node& node, int number) {
        TestCase test{numbered_path(input_pattern_, number)};
        const fs::path input = inside(node, test.name);
        const TestPlace& place =
            package_.places[test.name] = {test.name, numbered_path(answer_pattern_, number)};
        const fs::path answer = inside(node, place.answer);
        // CRLF is read as LF, because tests that were made on Windows have it, and validators refuse it on
        // Linux.
        if (fs::exists(input)) test.input = DataFile(input, true);
        if (fs::exists(answer)) test.answer = DataFile(answer, true);
        const std::optional<GeneratorCall> call = generator_call(node);
        if (!test.input.exists() && !call)
            fail(node, "this test's file is missing, and no generator of the package makes it");
        package_.plan.tests[test.name].generator = call;
        // Appending {seed} makes the generator give a new input for each seed, because testlib seeds itself
        // from all arguments, used or not.
        if (call) (package_.plan.seeded_calls[test.name] = *call).arguments.emplace_back("{seed}");
        package_.plan.tests[test.name].solution = main_solution_;
        if (const std::string group = node.attribute("group").value(); !group.empty()) {
            test.input_validator_arguments[""] = {"--testset", testset.attribute("name").value(), "--group",
                                                  group};
            if (problem_.is_scored) test.group = group_called(testset, group);
        }
        read_points(node, test);
        test.is_sample = node.attribute("sample").as_bool();
        problem_.tests.push_back(std::move(test));
    }

    Package& package_;
    Problem& problem_;
    Diagnostics& diagnostics_;
    fs::path path_;
    std::vector<std::int32_t> line_ends_;
    pugi::xml_document document_;
    pugi::xml_node root_;
    std::optional<ProgramSource> main_solution_;
    std::vector<fs::path> libraries_;
    /// Maps a generator's name, as a test's command spells it, to the generator's element.
    std::map<std::string, pugi::xml_node> executables_;
    pugi::xml_node input_pattern_;
    pugi::xml_node answer_pattern_;
    bool points_are_percent_ = false;
    std::map<std::string, Rational> points_by_group_;
    std::map<std::string, std::size_t> groups_;
    std::set<std::string> groups_begun_;
};

}  // namespace

bool is_polygon_package(const fs::path& root) {
    return fs::exists(root / "problem.xml");
}

void load_polygon_package(Package& package, const Answers& /*answers*/, Diagnostics& diagnostics) {
    Conventions& conventions = package.conventions;
    conventions.validator_place = conventions.solution_place = "to problem.xml";
    package.plan.path = "problem.xml";
    package.plan.keeps_other_files = true;
    conventions.always_converts_line_ends = true;
    conventions.input_validator_protocol = Protocol::testlib;
    conventions.list_statements = list_polygon_statements;
    conventions.list_editorials = list_polygon_editorials;
    PolygonReader(package, diagnostics).read();
}

}  // namespace grader::problem
