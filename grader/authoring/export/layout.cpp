#include "authoring/export/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/judge.hpp"
#include "problem/scoring.hpp"

namespace grader::authoring {
namespace {

/// Returns whether the problem's checker or interactor may give a part of a test's points. For testlib, its
/// source decides.
bool may_give_points(const problem::Problem& problem) {
    using enum problem::Protocol;
    if (problem.compares_by_default() || problem.protocol == icpc || problem.protocol == hustoj ||
        problem.protocol == qduoj)
        return false;
    if (problem.protocol != testlib && problem.protocol != hydro) return true;
    return std::ranges::any_of(problem.own_programs(), [](const runner::Submission* judge) {
        return std::ranges::any_of(std::array{"quitp", "_pc", "points", "partially"}, [&](const char* sign) {
            return contains(judge->files.front().content, sign);
        });
    });
}

/// In an ICPC package, the tests of a group are worth the same, and only a pass-fail group can be required.
/// So a group that adds up its tests becomes one group for each test, where it has to.
void split_uneven_groups(problem::Problem& problem, bool gives_points) {
    const std::vector<std::optional<Rational>> most = problem::max_test_scores(problem);
    std::vector<problem::TestGroup> old = std::exchange(problem.groups, {problem.groups.front()});
    std::vector<std::vector<std::size_t>> members(old.size());
    for (std::size_t test = 0; test < most.size(); ++test) members[problem.tests[test].group].push_back(test);
    std::vector<std::vector<std::size_t>> successors(old.size());
    for (std::size_t index = 1; index < old.size(); ++index) {
        problem::TestGroup group = old[index];
        group.required.clear();
        for (const std::size_t other : old[index].required)
            std::ranges::copy(successors[other], std::back_inserter(group.required));
        const auto differs = [&](std::size_t test) { return most[test] != most[members[index].front()]; };
        const auto requires_it = [&](const problem::TestGroup& other) {
            return std::ranges::count(other.required, index) > 0;
        };
        const bool splits = group.aggregation == problem::Aggregation::sum &&
                            (std::ranges::any_of(members[index], differs) ||
                             (!gives_points && std::ranges::any_of(old, requires_it)));
        if (!splits) problem.groups.push_back(group);
        for (const std::size_t test : members[index]) {
            if (splits)
                problem.groups.push_back(
                    {problem.tests[test].name, 0, problem::Aggregation::min, most[test], group.required});
            problem.tests[test].group = problem.groups.size() - 1;
            if (successors[index].empty() || splits) successors[index].push_back(problem.tests[test].group);
        }
    }
}

/// Returns a problem that is not from an ICPC package, with its groups arranged as the ICPC formats require.
problem::Problem rearranged(problem::Problem problem) {
    const bool gives_points = may_give_points(problem);
    const auto is_nested = [](const problem::TestGroup& group) { return group.parent.value_or(0) != 0; };
    if (std::ranges::none_of(problem.groups, is_nested)) split_uneven_groups(problem, gives_points);
    for (problem::TestGroup& group : problem.groups) {
        if ((group.aggregation == problem::Aggregation::min ||
             group.aggregation == problem::Aggregation::product) &&
            !gives_points)
            group.aggregation = problem::Aggregation::pass_fail;
    }
    // An ICPC group holds either tests or groups, so the tests that are in no group get one of their own.
    problem::TestGroup loose{"loose", 0, problem::Aggregation::sum, 0};
    const bool has_groups = problem.groups.size() > 1;
    for (problem::TestCase& test : problem.tests) {
        if (gives_points && test.full_marks) test.output_validator_arguments = {test.full_marks->to_string()};
        if (!has_groups || test.group != 0) continue;
        test.group = problem.groups.size();
        loose.max_score = *loose.max_score + test.max_score.value_or(0);
    }
    if (std::ranges::count(problem.tests, problem.groups.size(), &problem::TestCase::group) > 0)
        problem.groups.push_back(loose);
    Rational total;
    for (const problem::TestGroup& group : problem.groups | std::views::drop(1))
        total = total + group.max_score.value_or(0);
    if (has_groups) problem.groups.front().max_score = total;
    return problem;
}

/// Returns a numbered folder for each group. Only the group "loose", which holds the tests that were in no
/// group, may have to move to the front, because every other group already follows the groups that it
/// requires.
std::vector<std::string> numbered_folders(const problem::Problem& problem) {
    const std::size_t count = problem.groups.size();
    const bool starts_loose =
        problem.groups.back().name == "loose" && problem.tests.front().group == count - 1;
    std::vector<std::string> folders = {"secret"};
    for (std::size_t group = 1; group < count; ++group) {
        const std::size_t place = !starts_loose ? group : group == count - 1 ? 1 : group + 1;
        folders.push_back(fmt::format("secret/group{:0{}}", place, std::to_string(count).size()));
    }
    return folders;
}

TestLayout with_numbers(problem::Problem problem) {
    // If a problem has only samples, they also become its secret tests.
    const bool has_secrets = !std::ranges::all_of(problem.tests, &problem::TestCase::is_sample);
    TestLayout layout;
    std::vector<std::string> numbers;
    const std::vector<problem::TestCase> tests = std::exchange(problem.tests, {});
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const problem::TestCase& test = tests[index];
        // A submitted answer is found by its test's name, so an output-only problem keeps its names.
        const std::string number =
            judge::takes_answers(problem)
                ? fs::path(test.name).filename().string()
                : fmt::format("{:0{}}", index + 1, std::to_string(tests.size()).size());
        if (test.is_sample) layout.samples.emplace_back(test, "sample/" + number);
        const bool counts = problem.is_scored && (test.group != 0 || test.max_score != Rational(0));
        if (test.is_sample && has_secrets && !counts) continue;
        problem.tests.push_back(test);
        numbers.push_back(number);
    }
    layout.problem = rearranged(std::move(problem));
    layout.group_folders = numbered_folders(layout.problem);
    for (std::size_t index = 0; index < numbers.size(); ++index)
        layout.test_names.push_back(layout.group_folders[layout.problem.tests[index].group] + "/" +
                                    numbers[index]);
    return layout;
}

/// Replaces the characters that the ICPC formats do not allow in a name, because other judges skip such a
/// file.
class LawfulNames {
public:
    explicit LawfulNames(const problem::Problem& problem) {
        for (const problem::TestCase& test : problem.tests) {
            for (fs::path path = test.name; !path.empty(); path = path.parent_path()) taken_.insert(path);
        }
    }

    std::string of(const fs::path& path) {
        if (path.empty()) return "";
        if (const auto known = given_.find(path); known != given_.end()) return known->second;
        std::string part = path.filename();
        std::ranges::replace_if(part, [](char c) { return !is_name_character(c, "_.-"); }, '_');
        if (part.starts_with('-')) part.front() = '_';
        const std::string wanted = fs::path(of(path.parent_path())) / part;
        std::string name = wanted;
        while (name != path && !taken_.insert(name).second) name = fmt::format("{}_{}", wanted, ++clashes_);
        return given_[path] = name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, std::string> given_;
    std::size_t clashes_ = 0;
};

}  // namespace

TestLayout lay_out_tests(problem::Problem problem, bool keeps_names) {
    if (!keeps_names) return with_numbers(std::move(problem));
    TestLayout layout{std::move(problem)};
    LawfulNames names(layout.problem);
    for (const problem::TestCase& test : layout.problem.tests)
        layout.test_names.push_back(names.of(test.name));
    for (const problem::TestGroup& group : layout.problem.groups)
        layout.group_folders.push_back(names.of(group.name));
    return layout;
}

}  // namespace grader::authoring
