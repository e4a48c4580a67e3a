#include "problem/formats/polygon/checks.hpp"

#include <fmt/core.h>

#include <iterator>
#include <set>
#include <string_view>

#include "base/display.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

std::size_t count_children(const pugi::xml_node& parent) {
    return static_cast<std::size_t>(std::distance(parent.begin(), parent.end()));
}

void check_sizes(const pugi::xml_node& problem, const pugi::xml_node& testset, const XmlReporter& report) {
    constexpr std::size_t max_tests = 100'000;
    constexpr std::size_t max_others = 1000;
    const pugi::xml_node files = problem.child("files");
    const pugi::xml_node assets = problem.child("assets");
    for (const pugi::xml_node list :
         {testset, testset.child("tests"), testset.child("groups"), files.child("resources"),
          files.child("executables"), assets.child("solutions"), assets.child("validators")}) {
        const std::size_t most = list == testset.child("tests") ? max_tests : max_others;
        if (count_children(list) > most)
            report(list, Severity::error, fmt::format("<{}> holds more than {} elements", list.name(), most),
                   "");
    }
    std::set<std::string_view> groups;
    for (const pugi::xml_node test : testset.child("tests").children("test"))
        groups.insert(test.attribute("group").value());
    for (const pugi::xml_node group : testset.child("groups").children("group")) {
        for (const pugi::xml_node other : group.child("dependencies"))
            groups.insert(other.attribute("group").value());
    }
    groups.erase("");
    if (groups.size() > max_others)
        report(testset, Severity::error, fmt::format("has more than {} groups", max_others), "");
    constexpr std::size_t longest_name = 255;
    for (const char* name : {testset.attribute("name").value(), testset.child_value("input-path-pattern"),
                             testset.child_value("answer-path-pattern")}) {
        if (std::string_view(name).size() > longest_name)
            report(testset, Severity::error,
                   fmt::format("{} is longer than {} bytes", in_quotes(name), longest_name), "");
    }
}

pugi::xml_node judged_testset(const pugi::xml_node& problem, const XmlReporter& report) {
    const pugi::xml_node judging = problem.child("judging");
    pugi::xml_node judged = judging.find_child_by_attribute("testset", "name", "tests");
    if (!judged) judged = judging.child("testset");
    if (!judged)
        report(problem, Severity::error, "has no testset, so it is no Polygon package",
               "convert the problem to an ICPC package");
    for (const pugi::xml_node other : judging.children("testset")) {
        if (other == judged || !other.child("tests").child("test")) continue;
        // Ignoring pretests is only a warning, because they give only a provisional verdict.
        const std::string name = other.attribute("name").value();
        report(other, name == "pretests" ? Severity::warning : Severity::error,
               "the testset " + in_quotes(name) + " is not judged",
               "move its tests into one testset with the others");
    }
    return judged;
}

void check_tests(const pugi::xml_node& testset, const XmlReporter& report) {
    const pugi::xml_node tests = testset.child("tests");
    if (const pugi::xml_node count = testset.child("test-count");
        count && count.text().as_ullong() != count_children(tests))
        report(count, Severity::error,
               fmt::format("<test-count> is {}, but {} are listed", count.text().as_ullong(),
                           count_children(tests)),
               "download the package again");
    for (const pugi::xml_node list : {tests, testset.child("groups")}) {
        for (const pugi::xml_node node : list) {
            const pugi::xml_attribute points = node.attribute("points");
            if (points && !Rational::parse(points.value()))
                report(node, Severity::error, in_quotes(points.value()) + " is no number of points", "");
            const std::string_view policy = node.attribute("points-policy").as_string("each-test");
            if (policy != "each-test" && policy != "complete-group")
                report(node, Severity::error, "the points policy " + in_quotes(policy) + " is unknown",
                       "use each-test or complete-group");
        }
    }
}

void check_assets(const pugi::xml_node& assets, const XmlReporter& report) {
    for (const pugi::xml_node asset : assets) {
        const std::string name = asset.name();
        if (contains(" checker interactor validator validators solutions ", " " + name + " ")) continue;
        // The element <programs> lists helpers that take no part in judging.
        report(asset, name == "programs" ? Severity::warning : Severity::error,
               "the asset " + in_quotes(name) + " is not used", "convert the problem to an ICPC package");
    }
    const pugi::xml_node checker = assets.child("checker");
    if (const std::string_view type = checker.attribute("type").as_string("testlib"); type != "testlib")
        report(checker, Severity::error, "a checker of the type " + in_quotes(type) + " cannot be run",
               "use a testlib checker");
    for (const pugi::xml_node solution : assets.child("solutions")) {
        if (const pugi::xml_node tags = solution.child("extra-tags"); tags.first_child())
            report(tags, Severity::warning, "a solution's extra tags are not checked", "");
    }
}

}  // namespace

pugi::xml_node check_problem_xml(const pugi::xml_node& problem, const XmlReporter& report) {
    const pugi::xml_node testset = judged_testset(problem, report);
    check_sizes(problem, testset, report);
    check_tests(testset, report);
    check_assets(problem.child("assets"), report);
    return testset;
}

}  // namespace grader::problem
