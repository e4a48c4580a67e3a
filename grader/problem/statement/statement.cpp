#include "problem/statement/statement.hpp"

#include "problem/statement/latex_source.hpp"
#include "problem/statement/markdown.hpp"
#include "problem/statement/pandoc.hpp"
#include "problem/statement/pandoc_tree.hpp"

namespace grader::problem {
namespace {

constexpr Bytes largest_pdf = 32 * MiB;

/// Refuses a statement whose folder holds a secret test, for example through a symlink. A statement may show
/// any file in its folder, and so could leak the test.
void check_apart_from_tests(const Package& package, const fs::path& folder) {
    const fs::path real = fs::canonical(folder);
    for (const TestCase& test : package.problem.tests) {
        if (!test.is_sample && is_within(fs::weakly_canonical(package.input_path(test)), real))
            throw InputError(folder, "holds the secret test " + test.name,
                             "keep the statement apart from them");
    }
}

void warn_of_faults(const InputError& error, Diagnostics& diagnostics) {
    for (const Diagnostic& fault : error.diagnostics())
        diagnostics.warning(fault.path, fault.line, fault.message + ", so no statement is shown", fault.hint);
}

void write_latex(const StatementSource& source, const Constants& constants, StatementFolder& folder,
                 StatementWriter& writer, runner::Executor& executor, const std::stop_token& stop) {
    LatexSource latex = prepare_latex(source, constants, folder);
    if (!latex.samples.empty()) writer.replace_samples(std::move(latex.samples));
    if (const std::optional<boost::json::value> tree =
            run_pandoc(latex, folder.diagnostics(), executor, stop)) {
        write_pandoc_tree(*tree, writer);
        return;
    }
    for (const StatementFolder::Text& file : folder.texts()) writer.element("pre", file.content);
}

}  // namespace

std::optional<Html> render_source(const Package& package, const StatementSource& source,
                                  std::vector<Sample> samples, runner::Executor& executor,
                                  Diagnostics& diagnostics, const std::stop_token& stop) {
    try {
        StatementFolder folder(source.file, diagnostics);
        StatementWriter writer(source, std::move(samples), folder);
        const std::string name = source.file.filename();
        if (source.format == StatementFormat::pdf) {
            const std::string pdf = folder.read(name, largest_pdf);
            if (!is_pdf(pdf)) throw InputError(source.file, "is no PDF file");
            writer.pdf(pdf, package.problem.name + ".pdf");
            return writer.finish();
        }
        // Some formats have their Markdown at the top, above the tests. Markdown reads no files but its
        // figures.
        if (!package.problem.exercise && !source.markdown)
            check_apart_from_tests(package, source.file.parent_path());
        if (source.format == StatementFormat::markdown) {
            write_markdown(source.markdown.value_or(
                               with_constants(folder.read_text(name), package.constants, source.file)),
                           writer);
        } else {
            write_latex(source, package.constants, folder, writer, executor, stop);
        }
        return writer.finish();
    } catch (const InputError& error) {
        warn_of_faults(error, diagnostics);
    } catch (const fs::filesystem_error& error) {
        diagnostics.warning(error.path1(), 0, "cannot be read: " + error.code().message());
    }
    return std::nullopt;
}

std::optional<Html> render_statement(const Package& package, std::vector<Sample> samples,
                                     runner::Executor& executor, Diagnostics& diagnostics,
                                     const std::stop_token& stop) {
    try {
        const std::optional<StatementSource> source = find_statement(package);
        return source ? render_source(package, *source, std::move(samples), executor, diagnostics, stop)
                      : std::nullopt;
    } catch (const InputError& error) {
        warn_of_faults(error, diagnostics);
        return std::nullopt;
    }
}

}  // namespace grader::problem
