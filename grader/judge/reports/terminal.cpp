#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "judge/reports/report.hpp"
#include "judge/reports/summary.hpp"

namespace grader::judge {
namespace {

constexpr std::string_view indent = "     ";

std::string summary_of(std::string_view message) {
    return std::string(message.substr(0, message.find('\n')));
}

std::string_view details_of(std::string_view message) {
    return message.substr(std::min(summary_of(message).size() + 1, message.size()));
}

Table::Cell verdict_cell(problem::Verdict verdict) {
    return {std::string(to_string(verdict)), tone_of(verdict)};
}

/// Returns the verdict's code, padded so that the text after it lines up with `indent`.
std::string lead(problem::Verdict verdict, const Style& style) {
    const std::string_view code = to_string(verdict);
    return style.line(code, tone_of(verdict)) + std::string(indent.substr(code.size()));
}

std::string carets_under(const problem::Excerpt& excerpt) {
    const auto width_of = [&](std::size_t start, std::size_t length) {
        return display_width(printable(std::string_view(excerpt.text).substr(start, length)));
    };
    const auto [start, length] = checked_value(excerpt.mark);
    return std::string(width_of(0, start), ' ') +
           std::string(std::max<std::size_t>(width_of(start, length), 1), '^');
}

std::string render_excerpt(problem::Excerpt excerpt, const Style& style, Marks marks) {
    const bool is_marked = marks == Marks::shown && excerpt.mark && !excerpt.text.empty();
    if (is_marked) {
        std::ranges::replace(excerpt.text, '\t', ' ');
        excerpt.text += "\n" + carets_under(excerpt);
    }
    const std::string title =
        fmt::format("{}{}", indent, style.line(fmt::format("{:<15}", excerpt.title + ":"), Tone::faint));
    if (excerpt.text.empty()) return title + " " + style.line("(nothing)", Tone::faint) + "\n";
    return title + " " +
           style.block(excerpt.text, std::string(indent.size() + 16, ' ')).substr(indent.size() + 16);
}

/// Shows the cause of the verdict: the test that gave it, or whatever kept the tests from running.
std::string render_cause(const problem::Judgement& judgement, const Style& style, Marks marks = Marks::none) {
    if (const problem::TestResult* test = judgement.deciding_test())
        return render_failure(*test, style, marks);
    if (judgement.message.empty()) return "";
    return lead(judgement.verdict, style) + style.block(judgement.message, indent).substr(indent.size());
}

std::string render_tests(const problem::Judgement& judgement, const Style& style) {
    Table table("llrrrl");
    for (const problem::TestResult& test : judgement.tests) {
        table.add({verdict_cell(test.verdict),
                   {test.name},
                   {format_time(test.cpu)},
                   {format_size(test.memory)},
                   {test.score ? test.score->to_string() : ""},
                   {abridged(summary_of(test.message), 100)}});
    }
    return table.render(style);
}

std::string remeasuring_note(const problem::Judgement& judgement) {
    const auto count = std::ranges::count_if(
        judgement.tests, [](const problem::TestResult& test) { return test.measurements > 1; });
    if (count == 0) return "";
    return fmt::format(
        "{} near the time limit, measured again with nothing else running; the best time counts",
        count_of(static_cast<std::size_t>(count), "test"));
}

/// Names the interpreter of a Python submission, because PyPy and CPython differ much in speed.
std::string_view interpreter_of(const problem::Judgement& judgement) {
    return judgement.language == "pypy3" ? " (PyPy)" : judgement.language == "python3" ? " (CPython)" : "";
}

std::string outcome_of(const ProblemReport& problem, const problem::Judgement& judgement) {
    std::string text(problem::in_words(judgement.verdict));
    if (judgement.score) text += ", score " + judgement.score->to_string();
    if (judgement.tests.empty()) return text;
    const auto passed =
        std::ranges::count(judgement.tests, problem::Verdict::AC, &problem::TestResult::verdict);
    text += fmt::format(", passed {} of {}", passed, count_of(problem.test_count, "test"));
    if (judgement.tests.size() < problem.test_count)
        text += fmt::format(" ({} not run)", problem.test_count - judgement.tests.size());
    return text + fmt::format(", at most {} and {}{}", format_time(judgement.longest_time()),
                              format_size(judgement.peak_memory()), interpreter_of(judgement));
}

Table::Cell note_on(const SubmissionReport& submission) {
    const problem::Judgement& judgement = submission.judgement;
    if (submission.as_expected == false) return {"not as labelled", Tone::bad};
    if (judgement.language_missing) return {judgement.message, Tone::doubtful};
    const problem::TestResult* test = judgement.deciding_test();
    const std::string name = test != nullptr ? test->name : "";
    return {std::string(trim(name + (judgement.language == "pypy3" ? " (PyPy)" : ""))), Tone::faint};
}

std::string render_submission_table(const ProblemReport& problem, const Style& style) {
    const bool has_scores = std::ranges::any_of(
        problem.submissions, [](auto& entry) { return entry.judgement.score.has_value(); });
    Table table("llrrrl");
    table.add({{"submission", Tone::faint},
               {"verdict", Tone::faint},
               {has_scores ? "score" : "", Tone::faint},
               {"time", Tone::faint},
               {"memory", Tone::faint},
               {"first failure", Tone::faint}});
    for (const SubmissionReport& submission : problem.submissions) {
        const problem::Judgement& judgement = submission.judgement;
        const bool ran = !judgement.tests.empty();
        Table::Cell verdict = judgement.language_missing ? Table::Cell{"skipped", Tone::doubtful}
                                                         : verdict_cell(judgement.verdict);
        if (submission.as_expected) verdict.tone = *submission.as_expected ? Tone::good : Tone::bad;
        table.add({{submission.name},
                   verdict,
                   {judgement.score ? judgement.score->to_string() : ""},
                   {ran ? format_time(judgement.longest_time()) : "-"},
                   {ran ? format_size(judgement.peak_memory()) : "-"},
                   note_on(submission)});
    }
    return table.render_shortened(style, "  ");
}

/// Returns a table with a column for each group that has no subgroups.
std::string render_group_table(const ProblemReport& problem, const Style& style) {
    const auto judged = std::ranges::find_if(problem.submissions,
                                             [](auto& entry) { return !entry.judgement.groups.empty(); });
    if (judged == problem.submissions.end()) return "";
    const std::vector<problem::GroupResult>& groups = judged->judgement.groups;
    std::vector<std::size_t> columns;
    std::vector<Table::Cell> heading = {{"group", Tone::faint}};
    for (std::size_t index = 1; index < groups.size(); ++index) {
        if (index + 1 < groups.size() && groups[index + 1].name.starts_with(groups[index].name + "/"))
            continue;
        columns.push_back(index);
        heading.push_back({replace_all(groups[index].name, "secret/", ""), Tone::faint});
    }
    if (columns.empty()) return "";
    Table table(std::string(heading.size(), 'l'));
    table.add(heading);
    for (const SubmissionReport& submission : problem.submissions) {
        const problem::Judgement& judgement = submission.judgement;
        if (judgement.groups.empty()) continue;
        std::vector<Table::Cell> row = {{submission.name}};
        for (const std::size_t index : columns) {
            const problem::GroupResult& group = judgement.groups[index];
            row.push_back(group.verdict ? verdict_cell(*group.verdict) : Table::Cell{"-", Tone::faint});
            if (judgement.score && group.score != 0) row.back().text += " " + group.score.to_string();
        }
        table.add(row);
    }
    return "\n" + table.render_continued(style, "  ");
}

std::string render_margins(const ProblemReport& problem, const Style& style) {
    const std::vector<std::string> lines = margins_in_words(problem);
    if (lines.empty()) return "";
    const std::string text =
        fmt::format("time limit {}{}\n  {}\n", format_time_limit(checked_value(problem.limits).time),
                    checked_value(problem.margins).is_derived ? ", derived" : "", join(lines, "\n  "));
    return "\n" + style.block(text, "  ");
}

std::string render_summary(const ProblemReport& problem, const Style& style) {
    const auto [word, tone] = outcome_of_verification(problem);
    return fmt::format("{} {}: {}\n", style.line(word, tone), style.line(problem.name), tally_of(problem));
}

}  // namespace

std::string render_failure(const problem::TestResult& test, const Style& style, Marks marks) {
    std::string text =
        fmt::format("{}{}{}{}\n", lead(test.verdict, style), style.line(test.name, Tone::strong),
                    test.name.empty() ? "" : "   ", style.line(summary_of(test.message)));
    text += style.block(details_of(test.message), indent);
    for (const problem::Excerpt& excerpt : test.excerpts) text += render_excerpt(excerpt, style, marks);
    return text;
}

std::string render_fault(const problem::Fault& fault, const std::string& test, std::string_view margin,
                         const Style& style) {
    const std::string deeper = std::string(margin) + "  ";
    return fmt::format("{}{} {}\n", margin,
                       style.line(fmt::format("{}, line {}:", fault.file, fault.line), Tone::strong),
                       style.line(fault.kind + ", on " + test)) +
           style.block(fmt::format("{} | {}", fault.line, fault.source_line), deeper) +
           style.block(fault.details, deeper, Tone::faint);
}

std::string render_heading(const ProblemReport& problem, const SandboxReport& sandbox, const Style& style) {
    return fmt::format(
        "{}: {}, {}, {} {}\n", style.line(problem.name, Tone::strong), count_of(problem.test_count, "test"),
        format_time_limit(checked_value(problem.limits).time),
        format_size(checked_value(problem.limits).memory),
        style.line(fmt::format("(sandbox: {}, {})", sandbox.isolation, sandbox.limits), Tone::faint));
}

std::string render_judgement(const ProblemReport& problem, const SubmissionReport& submission,
                             bool every_test, const Style& style, Marks marks) {
    const problem::Judgement& judgement = submission.judgement;
    std::string text = every_test && !judgement.tests.empty() ? render_tests(judgement, style) + "\n" : "";
    text += render_cause(judgement, style, marks);
    const problem::TestResult* deciding = judgement.deciding_test();
    if (std::optional<problem::Fault> fault = judgement.fault) {
        if (deciding != nullptr && contains(deciding->message, fault->details)) fault->details.clear();
        text += render_fault(*fault, "test " + judgement.test_of_fault().name, indent, style);
    }
    if (deciding == nullptr || deciding->measurements == 1)
        text += style.block(remeasuring_note(judgement), indent, Tone::doubtful);
    return text + fmt::format("{}{}: {}\n", lead(judgement.verdict, style),
                              style.line(submission.name, Tone::strong), outcome_of(problem, judgement));
}

std::string render_verification(const ProblemReport& problem, const Style& style) {
    std::string text = problem.submissions.empty()
                           ? ""
                           : render_submission_table(problem, style) + render_margins(problem, style);
    for (const SubmissionReport& submission : problem.submissions) {
        const problem::Judgement& judgement = submission.judgement;
        if (const std::string note = remeasuring_note(judgement); !note.empty()) {
            text += style.block(submission.name + ": " + note, "", Tone::doubtful);
        }
        if (submission.as_expected != false && !was_misjudged(submission)) continue;
        text += fmt::format("\n{}: {}\n", style.line(submission.name, Tone::strong),
                            style.line(submission.surprise.empty() ? "judge error" : submission.surprise));
        const auto fault =
            std::ranges::find(judgement.tests, problem::Verdict::JE, &problem::TestResult::verdict);
        text +=
            fault != judgement.tests.end() ? render_failure(*fault, style) : render_cause(judgement, style);
    }
    for (const Diagnostic& finding : problem.findings.all()) text += render_diagnostic(finding, style);
    for (const Note& note : notes_on_tests(problem)) {
        for (const std::string& item : note.items)
            text += fmt::format("{} {}\n", style.line("note:", Tone::strong), style.line(item));
    }
    return text + render_group_table(problem, style) + render_summary(problem, style);
}

std::string render_diagnostic(const Diagnostic& diagnostic, const Style& style) {
    Diagnostic first_line = diagnostic;
    first_line.message = summary_of(diagnostic.message);
    const bool is_error = diagnostic.severity == Severity::error;
    return fmt::format("{} {}\n{}",
                       is_error ? style.line("error:", Tone::bad) : style.line("warning:", Tone::doubtful),
                       style.line(to_string(first_line)), style.block(details_of(diagnostic.message), "  "));
}

}  // namespace grader::judge
