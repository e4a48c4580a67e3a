#include "problem/statement/pandoc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <charconv>

#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/statement/latex_cursor.hpp"
#include "runner/language/program.hpp"

namespace grader::problem {
namespace {

constexpr runner::ToolLimits pandoc_limits{std::chrono::seconds(10), 1 * GiB, 64 * MiB};
constexpr std::size_t deepest_pandoc_tree = 256;

/// Returns the place in the statement that the first "line N" in pandoc's `words` refers to. Without such a
/// number, the place is the statement as a whole.
LatexSource::Place place_of(std::string_view words, const LatexSource& latex) {
    std::size_t line = 0;
    words = words.substr(std::min(words.find("line "), words.size()));
    if (!words.empty()) std::from_chars(words.data() + 5, words.data() + words.size(), line);
    return latex.place_of(line);
}

/// Returns whether the page reads the same without a piece of LaTeX that pandoc skipped.
bool is_only_layout(std::string_view skipped) {
    static const std::vector<std::string> commands = split_words(
        "bgroup egroup begingroup endgroup relax protect usepackage makeatletter makeatother end "
        "centering center raggedright raggedleft noindent indent vspace hspace vskip hskip hfill vfill "
        "smallskip medskip bigskip newpage clearpage pagebreak nopagebreak linebreak enlargethispage "
        "setlength addtolength itemsep parskip parindent tabcolsep cline hline sloppy phantom "
        "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge normalfont rm sf / - "
        "documentclass frenchspacing SetUnicodeOption pagestyle thispagestyle par selectfont quad qquad "
        "textwidth linewidth leftmargin labelwidth setcounter");
    // A bare number that pandoc skipped is the width of a table's column, and so only layout.
    if (skipped.find_first_of("0123456789.") == 0) return true;
    LatexCursor cursor(skipped);
    const std::string_view name = skipped.starts_with('\\') ? cursor.take_command().substr(1) : "";
    // Pandoc skips only the start of an unknown environment, and keeps its content.
    if (name == "begin") return cursor.take_argument() && trim(cursor.rest()).empty();
    return std::ranges::count(commands, name) > 0;
}

void warn_of_omissions(std::string_view log, const LatexSource& latex, Diagnostics& diagnostics) {
    constexpr std::string_view opening = "[INFO] Skipped '";
    std::set<std::string_view> told;
    for (std::size_t start = log.find(opening); start != std::string_view::npos; start = log.find(opening)) {
        log.remove_prefix(start + opening.size());
        const std::string_view entry = log.substr(0, log.find("\n["));
        const std::string_view skipped = entry.substr(0, entry.rfind("' at "));
        if (is_only_layout(skipped) || !told.insert(skipped).second) continue;
        const LatexSource::Place place = place_of(entry.substr(skipped.size()), latex);
        diagnostics.warning(place.file, place.line,
                            fmt::format("{} is unknown or malformed, and is left out of the page",
                                        abridged(trim(skipped.substr(0, skipped.find('\n'))), 40)));
    }
}

void warn_of_failure(const runner::RunOutcome& outcome, const LatexSource& latex, Diagnostics& diagnostics) {
    const std::string_view log = outcome.errors.view();
    const std::string_view error = log.substr(std::min(log.find("Error at "), log.size()));
    const std::vector<std::string_view> lines = split_lines(error);
    const LatexSource::Place place = place_of(error, latex);
    const std::string reason =
        lines.size() > 1
            ? replace_all(abridged(lines[1], 200), "unexpected ()", "a brace or environment is not closed")
            : "pandoc " + runner::describe_ending(outcome.result, pandoc_limits);
    diagnostics.warning(place.file, place.line,
                        fmt::format("the LaTeX cannot be read ({}), so the page shows its source{}", reason,
                                    error.empty() && !log.empty() ? "\n" + last_lines(log, 3) : ""));
}

}  // namespace

std::optional<runner::RunOutcome> call_pandoc(const Words& options, const std::string& text,
                                              runner::Executor& executor, const std::stop_token& stop) {
    const std::vector<fs::path> installed = runner::find_on_path("pandoc");
    if (installed.empty()) return std::nullopt;
    const fs::path pandoc = fs::canonical(installed.front());
    if (!is_within(pandoc, "/usr")) executor.host().expose(pandoc);
    runner::RunRequest request;
    // Pandoc's own --sandbox keeps it from every file, even those that grader's sandbox lets any program
    // read.
    request.command.arguments = {pandoc, "--sandbox"};
    request.command.arguments.insert(request.command.arguments.end(), options.begin(), options.end());
    request.command.limits = runner::run_limits(pandoc_limits);
    request.command.limits.stack = runner::RunLimits().stack;
    request.input = Blob(text);
    return executor.run_once(request, stop);
}

std::optional<boost::json::value> run_pandoc(const LatexSource& latex, Diagnostics& diagnostics,
                                             runner::Executor& executor, const std::stop_token& stop) {
    const fs::path statement = latex.place_of(1).file;
    const std::optional<runner::RunOutcome> ran =
        call_pandoc({"--verbose", "--from=latex", "--to=json"}, latex.text, executor, stop);
    if (!ran) {
        diagnostics.warning(statement, 0, "is shown as its source, because pandoc is not installed",
                            "run \"sudo apt-get install pandoc\"");
        return std::nullopt;
    }
    const runner::RunOutcome& outcome = *ran;
    if (!outcome.result.exited_with(0)) {
        warn_of_failure(outcome, latex, diagnostics);
        return std::nullopt;
    }
    boost::json::parse_options options;
    options.max_depth = deepest_pandoc_tree;
    boost::system::error_code error;
    boost::json::value tree = boost::json::parse(outcome.output.view(), error, {}, options);
    if (error) {
        diagnostics.warning(statement, 0, "is shown as its source, because it is nested too deeply");
        return std::nullopt;
    }
    warn_of_omissions(outcome.errors.view(), latex, diagnostics);
    return tree;
}

}  // namespace grader::problem
