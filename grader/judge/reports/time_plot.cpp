#include "judge/reports/time_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/template.hpp"
#include "judge/reports/page.hpp"

namespace grader::judge {
namespace {

constexpr int plot_heading_height = 58;
constexpr int plot_row_height = 38;
constexpr int plot_axis_height = 24;

/// Positions on the axis are percentages, so that the plot fits any width while its text keeps its size.
struct TimeAxis {
    double end_seconds;

    std::string place(double seconds) const { return fmt::format("{:.2f}%", 100 * seconds / end_seconds); }

    /// Returns up to six ticks, at round times.
    json::array ticks() const {
        double step = std::pow(10, std::floor(std::log10(end_seconds / 6)));
        for (const double factor : {2.0, 2.5, 2.0}) {
            if (end_seconds / step > 6) step *= factor;
        }
        json::array list;
        for (int count = 0; count * step < 0.96 * end_seconds; ++count) {
            list.push_back({{"x", place(count * step)},
                            {"anchor", count == 0 ? "start" : "middle"},
                            {"label", fmt::format("{:g} s", count * step)}});
        }
        return list;
    }

    /// Returns a vertical mark. Each mark's label is on a line of its own, because the marks may be close
    /// together.
    json::value mark(const char* kind, int line, double seconds, const std::string& label) const {
        const bool reads_leftward = seconds > end_seconds / 2;
        return {{"kind", kind},
                {"x", place(seconds)},
                {"y", 17 * line},
                {"anchor", reads_leftward ? "end" : "start"},
                {"shift", reads_leftward ? -5 : 5},
                {"label", fmt::format("{} {:.3g} s", label, seconds)}};
    }
};

}  // namespace

std::string render_time_plot(const ProblemReport& problem) {
    std::vector<std::pair<const SubmissionReport*, const problem::TestResult*>> slowest;
    for (const SubmissionReport& submission : problem.submissions) {
        const std::vector<problem::TestResult>& tests = submission.judgement.tests;
        if (!tests.empty())
            slowest.emplace_back(&submission,
                                 &*std::ranges::max_element(tests, {}, &problem::TestResult::cpu));
    }
    if (slowest.empty() || !problem.limits) return "";
    std::ranges::stable_sort(slowest, {}, [](const auto& entry) { return entry.second->cpu; });

    const TimeMargins margins = problem.margins.value_or(TimeMargins());
    const double limit = to_seconds(problem.limits->time);
    const double lower = limit / margins.wanted_lower;
    const double upper = limit * margins.wanted_upper;
    const TimeAxis axis{1.06 * std::max({limit, upper, to_seconds(slowest.back().second->cpu)})};

    json::array bars;
    int bottom = plot_heading_height;
    for (const auto& [submission, test] : slowest) {
        // A run that reached the upper margin was stopped there, so its time is shown as a lower bound.
        const bool was_stopped =
            test->verdict == problem::Verdict::TLE && !test->was_idle && to_seconds(test->cpu) >= upper;
        bars.push_back({{"y", bottom},
                        {"name", submission->name},
                        {"verdict", to_string(submission->judgement.verdict)},
                        {"time", (was_stopped ? "≥ " : "") + format_time(test->cpu)},
                        {"test", test->name},
                        {"width", axis.place(std::max(to_seconds(test->cpu), axis.end_seconds / 250))}});
        bottom += plot_row_height;
    }
    const json::array marks = {
        axis.mark("margin", 0, lower, fmt::format("limit ÷ {:g} =", margins.wanted_lower)),
        axis.mark("limit", 1, limit, "limit"),
        axis.mark("margin", 2, upper, fmt::format("limit × {:g} =", margins.wanted_upper))};
    return render_template(page_asset("time_plot.mustache"), {{"height", bottom + plot_axis_height},
                                                              {"top", plot_heading_height},
                                                              {"bottom", bottom},
                                                              {"band_x", axis.place(lower)},
                                                              {"band_width", axis.place(upper - lower)},
                                                              {"band_height", bottom - plot_heading_height},
                                                              {"marks", marks},
                                                              {"ticks", axis.ticks()},
                                                              {"bars", bars}});
}

}  // namespace grader::judge
