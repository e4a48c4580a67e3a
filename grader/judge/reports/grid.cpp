#include "judge/reports/grid.hpp"

#include <fmt/core.h>

#include <map>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/template.hpp"
#include "base/text.hpp"
#include "judge/reports/page.hpp"

namespace grader::judge {
namespace {

/// A cell's message is cut to this length, because a grid may have thousands of cells.
constexpr std::size_t longest_cell_message = 500;

std::string_view mark_of(problem::Verdict verdict) {
    return verdict == problem::Verdict::AC ? "✓" : to_string(verdict).substr(0, 1);
}

/// Returns the cells of one submission's row. The HTML is written directly, because a template would take
/// seconds on a large grid.
std::string cells_of(const ProblemReport& problem, const problem::Judgement& judgement) {
    std::map<std::string_view, const problem::TestResult*> results;
    for (const problem::TestResult& test : judgement.tests) results[test.name] = &test;
    const problem::TestResult* deciding = judgement.deciding_test();
    std::string cells;
    for (const ListedTest& listed : problem.tests) {
        const auto found = results.find(listed.name);
        if (found == results.end()) {
            cells += R"(<td class="unrun" title="not run">–</td>)";
            continue;
        }
        const problem::TestResult& test = *found->second;
        const bool is_slow = test.verdict == problem::Verdict::AC && problem.margins &&
                             test.cpu * problem.margins->wanted_lower > checked_value(problem.limits).time;
        cells += fmt::format(R"(<td class="{}{}" title="{}">{}</td>)", to_string(test.verdict),
                             is_slow ? " slow" : "", escape_html(account_of(test, &test == deciding)),
                             is_slow ? "!" : mark_of(test.verdict));
    }
    return cells;
}

/// Returns a column group for each stretch of consecutive tests that are in the same test group.
json::array column_groups(const std::vector<ListedTest>& tests) {
    json::array groups;
    for (std::size_t start = 0, end = 0; start < tests.size(); start = end) {
        json::array columns;
        const std::string& group = tests[start].group;
        for (; end < tests.size() && tests[end].group == group; ++end) {
            const std::string& name = tests[end].name;
            const std::string label = name.starts_with(group + "/") ? name.substr(group.size() + 1) : name;
            columns.push_back({{"test", name}, {"label", label}, {"is_first", end == start}});
        }
        groups.push_back({{"group", group}, {"span", end - start}, {"columns", columns}});
    }
    return groups;
}

}  // namespace

std::string account_of(const problem::TestResult& test, bool with_excerpts) {
    std::string text = fmt::format("{}, {}, {}", problem::in_words(test.verdict), format_time(test.cpu),
                                   format_size(test.memory));
    if (test.score) text += ", score " + test.score->to_string();
    if (test.measurements > 1) text += fmt::format(", best of {} runs", test.measurements);
    if (!test.message.empty())
        text += "\n" + (with_excerpts ? test.message : abridged(test.message, longest_cell_message));
    if (!with_excerpts) return text;
    for (const problem::Excerpt& excerpt : test.excerpts)
        text += fmt::format("\n{:<15} {}", excerpt.title + ":",
                            replace_all(excerpt.text, "\n", "\n" + std::string(16, ' ')));
    return text;
}

std::string render_grid(const ProblemReport& problem) {
    json::array rows;
    for (const SubmissionReport& submission : problem.submissions) {
        rows.push_back({{"name", submission.name},
                        {"is_unexpected", submission.as_expected == false},
                        {"cells", cells_of(problem, submission.judgement)}});
    }
    json::array legend;
    using enum problem::Verdict;
    for (const problem::Verdict verdict : {AC, WA, TLE, MLE, OLE, RTE, JE})
        legend.push_back({{"code", to_string(verdict)},
                          {"mark", mark_of(verdict)},
                          {"words", problem::in_words(verdict)}});
    return render_template(page_asset("grid.mustache"),
                           {{"groups", column_groups(problem.tests)}, {"rows", rows}, {"legend", legend}});
}

}  // namespace grader::judge
