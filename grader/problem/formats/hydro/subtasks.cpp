#include "problem/formats/hydro/subtasks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/compare/lines.hpp"
#include "problem/formats/hydro/file_names.hpp"
#include "problem/formats/olympiad/subtasks.hpp"
#include "problem/formats/settings.hpp"
#include "problem/package/test_files.hpp"

namespace grader::problem {
namespace {

constexpr std::int64_t max_hydro_number = 1'000'000'000;

/// Reads a number with a unit, such as "1.5s". `units` maps each unit to its size, and "" to the size of a
/// bare integer.
double quantity_in(const Yaml& value, const std::map<std::string, double>& units, double most,
                   const char* example) {
    const std::string text = ascii_lower(value.text());
    const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::optional<Rational> number = Rational::parse(text.substr(0, end));
    const auto unit = units.find(text.substr(end));
    const double amount = number && unit != units.end() ? number->to_double() * unit->second : 0;
    if (amount <= 0 || amount > most || (end == text.size() && contains(text, ".")))
        value.fail(in_quotes(value.text()) + " is no limit", fmt::format("write one like {}", example));
    return amount;
}

Duration hydro_time(const Yaml& value) {
    if (!value) return std::chrono::seconds(1);
    const double milliseconds = quantity_in(value, {{"", 1}, {"s", 1000}, {"ms", 1}, {"m", 1}, {"us", 0.001}},
                                            max_time_limit_seconds * 1000, "1s or 500ms");
    return std::chrono::milliseconds(std::max(1L, std::lround(milliseconds)));
}

Bytes hydro_memory(const Yaml& value) {
    if (!value) return 256 * MiB;
    const std::map<std::string, double> units = {{"", 1},           {"m", 1},   {"mb", 1},  {"k", 1.0 / KiB},
                                                 {"kb", 1.0 / KiB}, {"g", KiB}, {"gb", KiB}};
    return static_cast<Bytes>(
               std::ceil(quantity_in(value, units, static_cast<double>(max_size_limit) / MiB, "256m"))) *
           MiB;
}

/// Points of 0 are not given, and are then a share of what is left.
struct HydroCase {
    std::int64_t id = 0;
    std::int64_t points = 0;
    std::string input{};
    std::string output{};
    Yaml yaml{};
};

struct HydroSubtask {
    std::int64_t id = 0;
    std::int64_t points = 0;
    Aggregation aggregation = Aggregation::min;
    std::vector<HydroCase> cases{};
    Yaml yaml{};
};

/// Gives the parts without points whole shares of what the others leave. The last parts get the larger
/// shares.
template <class Part>
void share_out(std::int64_t total, std::vector<Part>& parts) {
    for (const Part& part : parts) total -= part.points;
    total = std::max<std::int64_t>(total, 0);
    std::int64_t left = std::ranges::count(parts, 0, &Part::points);
    for (Part& part : parts) {
        if (part.points == 0) total -= part.points = total / left--;
    }
}

std::int64_t integer_or(const Yaml& value, std::int64_t otherwise) {
    return value ? value.integer(0, max_hydro_number) : otherwise;
}

class HydroSubtaskReader {
public:
    HydroSubtaskReader(const Yaml& config, Package& package, Diagnostics& diagnostics)
        : config_(config), package_(package), problem_(package.problem), diagnostics_(diagnostics) {}

    void read() {
        if (!config_["cases"].items().empty()) {
            subtasks_.push_back({1, 0, Aggregation::sum, listed_cases(config_["cases"])});
        } else {
            for (const Yaml& subtask : config_["subtasks"].items()) read_subtask(subtask);
        }
        if (std::ranges::all_of(subtasks_, [](const HydroSubtask& subtask) { return subtask.cases.empty(); }))
            find_cases();
        std::ranges::stable_sort(subtasks_, {}, &HydroSubtask::id);
        share_out(100, subtasks_);
        problem_.groups.front() = {"", std::nullopt, Aggregation::sum, 0};
        for (HydroSubtask& subtask : subtasks_) diagnostics_.attempt([&] { add_group(subtask); });
        settle_limits();
        line_ends_.report(diagnostics_);
    }

private:
    std::vector<HydroCase> listed_cases(const Yaml& list) {
        std::vector<HydroCase> cases;
        for (const Yaml& item : list.items()) {
            check_settings(item, {"id", "input", "output", "score", "time", "memory"}, {}, diagnostics_);
            const auto file = [&](const char* key) {
                if (!item[key] || item[key].text().empty() || item[key].text() == "/dev/null")
                    return std::string();
                return named_file(package_.data, item[key].text(), item[key])
                    .lexically_relative(package_.data.lexically_normal())
                    .string();
            };
            cases.push_back({integer_or(item["id"], std::ssize(cases) + 1), integer_or(item["score"], 0),
                             file("input"), file("output"), item});
        }
        return cases;
    }

    void read_subtask(const Yaml& yaml) {
        if (subtasks_.size() == max_subtasks)
            yaml.fail(fmt::format("the problem has more than {} subtasks", max_subtasks));
        check_settings(yaml, {"id", "type", "score", "if", "time", "memory", "cases"}, {}, diagnostics_);
        const std::string type = yaml["type"] ? yaml["type"].choice({"min", "max", "sum"}) : "min";
        subtasks_.push_back({integer_or(yaml["id"], std::ssize(subtasks_) + 1), integer_or(yaml["score"], 0),
                             type == "sum"   ? Aggregation::sum
                             : type == "max" ? Aggregation::max
                                             : Aggregation::min,
                             listed_cases(yaml["cases"]), yaml});
    }

    void find_cases() {
        std::set<std::string> inputs;
        for (const HydroFiles& files : find_hydro_tests(package_.data)) {
            auto subtask = std::ranges::find(subtasks_, files.subtask, &HydroSubtask::id);
            if (subtask == subtasks_.end())
                subtask = subtasks_.insert(
                    subtask, {files.subtask, 0, files.is_in_subtask ? Aggregation::min : Aggregation::sum});
            subtask->cases.push_back({files.number, 0, files.input, files.output});
            inputs.insert(files.input);
        }
        for (const fs::path& file : entries_of(package_.data)) {
            if (ascii_lower(file.extension().native()) == ".in" && !inputs.contains(file.filename()))
                diagnostics_.warning(
                    file, 0, "is not judged, since Hydro needs a number in its name and an output beside it",
                    "list it under cases");
        }
    }

    /// A case of a min or max subtask is worth the subtask's points, unless it has its own.
    Rational settle_points(HydroSubtask& subtask) const {
        if (subtask.aggregation == Aggregation::sum) share_out(subtask.points, subtask.cases);
        std::set<std::int64_t> values;
        std::int64_t total = 0;
        for (HydroCase& one : subtask.cases) {
            if (one.points == 0 && subtask.aggregation != Aggregation::sum) one.points = subtask.points;
            values.insert(one.points);
            total += one.points;
        }
        if (subtask.aggregation == Aggregation::sum) return total;
        if (subtask.aggregation == Aggregation::max) return *values.rbegin();
        const std::int64_t most = std::min(subtask.points, *values.begin());
        if (*values.rbegin() > most && !problem_.compares_by_default())
            subtask.yaml.fail("the cases of a min subtask with a checker cannot have scores of their own",
                              "remove those scores");
        for (HydroCase& one : subtask.cases) one.points = most;
        return most;
    }

    void add_group(HydroSubtask& subtask) {
        const Yaml& place = subtask.yaml ? subtask.yaml : config_;
        if (subtask.cases.empty())
            place.fail(fmt::format("subtask {} has no cases", subtask.id), "add some, or remove it");
        std::ranges::stable_sort(subtask.cases, {}, &HydroCase::id);
        TestGroup group{fmt::format("subtask{}", subtask.id), 0, subtask.aggregation, settle_points(subtask)};
        group.passes_only_in_full = true;
        for (const Yaml& required : subtask.yaml["if"].items()) {
            const auto found = groups_.find(required.integer(0, max_hydro_number));
            if (found == groups_.end())
                required.fail("there is no earlier subtask " + in_quotes(required.text()),
                              "name one whose id is lower");
            group.required.push_back(found->second);
        }
        if (!groups_.emplace(subtask.id, problem_.groups.size()).second)
            place.fail(fmt::format("two subtasks have the id {}", subtask.id), "change one");
        std::optional<Rational>& total = problem_.groups.front().max_score;
        total = total.value_or(0) + group.max_score.value_or(0);
        problem_.groups.push_back(std::move(group));
        for (const HydroCase& one : subtask.cases) add_test(one, subtask);
    }

    /// A test of an output-only problem is named after the file that answers it. The settings or else the
    /// input give that name.
    std::string name_of_case(const HydroCase& one, const TestCase& test) const {
        if (problem_.task_type != "output-only")
            return one.input.empty() ? std::to_string(one.id) : fs::path(one.input).stem().string();
        if (const std::string pattern = stream_file_name(config_["filename"]); !pattern.empty())
            return replace_all(pattern, "#", std::to_string(one.id));
        std::string name(test.input.read().view().substr(0, 200));
        std::erase_if(name, [](char c) { return !is_name_character(c, "_.-"); });
        return name;
    }

    void add_test(const HydroCase& one, const HydroSubtask& subtask) {
        const auto open = [&](const std::string& file) {
            return file.empty() ? DataFile(Blob())
                                : open_data_file(package_.data / file, false, line_ends_, diagnostics_);
        };
        const auto setting = [&](const char* key) {
            return one.yaml[key] ? one.yaml[key] : subtask.yaml[key] ? subtask.yaml[key] : config_[key];
        };
        TestCase test{"", problem_.groups.size() - 1, open(one.input), open(one.output)};
        test.name = problem_.groups.back().name + "/" + name_of_case(one, test);
        if (package_.places.contains(test.name) || !is_safe_relative_path(test.name))
            test.name += fmt::format("-{}", problem_.tests.size() + 1);
        package_.places[test.name] = {one.input, one.output};
        test.max_score = one.points;
        test.time_limit = hydro_time(setting("time"));
        test.memory_limit = hydro_memory(setting("memory"));
        // Hydro gives a process its number even if it is the only one.
        if (problem_.channels && problem_.channels->processes == 1) test.arguments = {"0"};
        const bool is_strict = config_["checker_type"] && config_["checker_type"].text() == "strict";
        if (problem_.compares_by_default())
            test.output_validator_arguments = {"case_sensitive", by_lines_flag,
                                               is_strict ? "exact" : "trimmed"};
        package_.plan.validator_calls[test.name].resize(package_.input_validators.size());
        problem_.tests.push_back(std::move(test));
    }

    /// The problem gets the highest limits, and only the tests with lower ones keep their own.
    void settle_limits() {
        Limits& limits = problem_.limits;
        package_.states_memory_limit = true;
        if (problem_.tests.empty()) return;
        limits.time =
            std::ranges::max(problem_.tests, {}, &TestCase::time_limit).time_limit.value_or(limits.time);
        limits.memory = std::ranges::max(problem_.tests, {}, &TestCase::memory_limit)
                            .memory_limit.value_or(limits.memory);
        for (TestCase& test : problem_.tests) {
            if (test.time_limit == limits.time) test.time_limit.reset();
            if (test.memory_limit == limits.memory) test.memory_limit.reset();
        }
    }

    const Yaml& config_;
    Package& package_;
    Problem& problem_;
    Diagnostics& diagnostics_;
    std::vector<HydroSubtask> subtasks_;
    /// Maps a subtask's id to the index of its group.
    std::map<std::int64_t, std::size_t> groups_;
    IrregularLineEnds line_ends_;
};

}  // namespace

void read_hydro_subtasks(const Yaml& config, Package& package, Diagnostics& diagnostics) {
    HydroSubtaskReader(config, package, diagnostics).read();
}

}  // namespace grader::problem
