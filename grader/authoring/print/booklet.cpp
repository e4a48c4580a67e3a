#include "authoring/print/booklet.hpp"

#include <fmt/format.h>
#include <boost/json/serialize.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "authoring/print/statement_tree.hpp"
#include "authoring/print/typst.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "problem/statement/statement.hpp"

namespace grader::authoring {
namespace {

json::object json_of_printed(const PrintedProblem& problem, Typst& typst, Files& files,
                             runner::Executor& executor, Diagnostics& diagnostics,
                             const std::stop_token& stop) {
    const bool is_pdf = problem.source.format == problem::StatementFormat::pdf;
    json::object entry = {
        {"label", json_text(problem.label)},
        {"name", json_text(problem.name.empty() && is_pdf ? problem.source.title : problem.name)},
        {"language", json_text(ascii_lower(problem.source.language))},
        {"time", format_time_limit(problem.limits.time)},
        {"memory", format_size(problem.limits.memory)},
        {"input", json_text(problem.input_file)},
        {"output", json_text(problem.output_file)}};
    if (is_pdf) {
        const File& pdf = files.emplace_back(
            File{fmt::format("{}.pdf", files.size()), false, read_file(problem.source.file)});
        entry["pdf"] = {{"file", pdf.name}, {"pages", typst.count_pages(pdf, problem.source.file)}};
    } else {
        entry["tree"] =
            statement_tree(problem.statement, problem.source.file, files, executor, diagnostics, stop);
    }
    return entry;
}

}  // namespace

std::optional<problem::StatementSource> statement_in(const problem::Package& package,
                                                     const std::string& language) {
    const std::vector<problem::StatementSource> sources = problem::find_statements(package);
    for (const bool may_have_region : {false, true}) {
        for (const problem::StatementSource& source : sources) {
            const std::string own =
                ascii_lower(may_have_region ? split(source.language, '-').front() : source.language);
            if (language.empty() || own == ascii_lower(language)) return source;
        }
    }
    return std::nullopt;
}

PrintedProblem printed_problem(const problem::Package& package, const problem::Problem& problem,
                               const problem::StatementSource& source, runner::Executor& executor,
                               Diagnostics& diagnostics, const std::stop_token& stop) {
    Diagnostics found;
    std::optional<Html> statement =
        problem::render_source(package, source, problem::samples_of(package, problem), executor, found, stop);
    std::vector<Diagnostic> faults = found.all();
    for (Diagnostic& fault : faults) {
        if (!statement) fault.severity = Severity::error;
        diagnostics.add(fault);
    }
    if (!statement) throw InputError(std::move(faults));
    return {"", "", source, std::move(*statement), problem.limits, problem.input_file, problem.output_file};
}

Blob typeset(const Booklet& booklet, runner::Executor& executor, Diagnostics& diagnostics,
             const std::stop_token& stop) {
    const problem::StatementSource& first = booklet.problems.at(0).source;
    if (booklet.title.empty() && first.format == problem::StatementFormat::pdf) return Blob::read(first.file);
    Typst typst(executor, stop);
    Files files;
    json::array problems;
    for (const PrintedProblem& problem : booklet.problems) {
        problems.emplace_back(json_of_printed(problem, typst, files, executor, diagnostics, stop));
        if (const std::string lacking =
                typst.characters_without_font(json::serialize(problems.back()) + valid_utf8(booklet.title));
            !lacking.empty())
            diagnostics.warning(problem.source.file, 0,
                                "has characters that no installed font can show, such as " + lacking,
                                fonts_advice);
    }
    const json::object document = {
        {"title", json_text(booklet.title)}, {"date", booklet.date}, {"problems", std::move(problems)}};
    files.push_back({"booklet.json", false, json::serialize(document)});
    return typst.compile_booklet(std::move(files),
                                 booklet.title.empty() ? first.file.string() : booklet.title);
}

}  // namespace grader::authoring
