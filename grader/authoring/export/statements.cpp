#include "authoring/export/statements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "problem/formats/program_roles.hpp"

namespace grader::authoring {
namespace {

void copy_icpc_statements(const problem::Package& package, bool is_modern, Export& result) {
    for (const char* folder : {"statement", "problem_statement"}) {
        for (File& file : read_tree(package.root / folder)) {
            const fs::path path = package.root / folder / file.name;
            if (file.name.ends_with(".md"))
                file.content = problem::with_constants(file.content, package.constants, path);
            if (file.name.ends_with(".tex"))
                file.content =
                    problem::with_constants(file.content, package.constants, path, {"\\constant{", "}"});
            if (file.name.ends_with(".md") && !is_modern)
                result.omissions.insert("a statement in Markdown, which is copied as it is");
            if (is_modern && (file.name == "problem.tex" || file.name == "problem.pdf"))
                file.name.insert(file.name.find('.'), ".en");
            result.add(is_modern ? "statement" : "problem_statement", Files{file});
        }
    }
}

/// Returns the statement's own PDF, or else one that is typeset now.
std::optional<Blob> pdf_of(const problem::Package& package, const problem::StatementSource& source,
                           const Typesetter& typeset) {
    for (const fs::path& path :
         {fs::path(source.file).replace_extension(".pdf"),
          package.root / "statements/.pdf" / source.file.parent_path().filename() / "problem.pdf"}) {
        if (fs::is_regular_file(path)) return Blob::read(path);
    }
    return typeset ? typeset(source) : std::nullopt;
}

/// Exports the statements that are not in the ICPC formats' folders. Markdown stays Markdown where the target
/// has it, and anything else becomes a PDF.
void convert_statements(const problem::Package& package, bool is_modern, const Typesetter& typeset,
                        Export& result) {
    const std::string folder = is_modern ? "statement/" : "problem_statement/";
    for (const problem::StatementSource& source : problem::find_statements(package)) {
        const bool is_at_root = source.file == package.root / "problem.pdf";
        if (package.conventions.has_icpc_statement && !is_at_root) continue;
        const std::string stem = is_at_root && !is_modern
                                     ? "problem"
                                     : "problem." + (source.language.empty() ? "en" : source.language);
        if (is_modern && source.format == problem::StatementFormat::markdown) {
            const std::string text = source.markdown.value_or(read_file(source.file));
            result.add(folder + stem + ".md", text);
            const auto is_unused = [&](const fs::path& path) {
                return is_dangling(path) || !contains(text, path.filename().native()) ||
                       !(fs::is_directory(path) ||
                         problem::has_ending(path, " .png .jpg .jpeg .svg .gif .webp .pdf "));
            };
            for (const std::string& name : files_beneath(source.file.parent_path(), is_unused))
                result.add(folder + name, read_file(source.file.parent_path() / name));
        } else if (const std::optional<Blob> pdf = pdf_of(package, source, typeset)) {
            result.files[folder + stem + ".pdf"] = {problem::DataFile(*pdf)};
        } else {
            result.omissions.insert(package.conventions.format_name + "'s statement");
        }
    }
}

/// DOMjudge shows only a PDF, HTML or text file, and looks for it under a name without a language.
void add_domjudge_statement(const problem::Package& package, const Typesetter& typeset, Export& result) {
    for (const char* name : {"problem.pdf", "problem.html", "problem.txt"}) {
        if (fs::is_regular_file(package.root / name)) return result.add(name, read_file(package.root / name));
    }
    const std::optional<problem::StatementSource> source = problem::find_statement(package);
    if (!source) return;
    if (const std::optional<Blob> pdf = pdf_of(package, *source, typeset)) {
        result.files["problem.pdf"] = {problem::DataFile(*pdf)};
    } else {
        result.omissions.insert("a statement that DOMjudge can show, which must be a PDF");
    }
}

}  // namespace

void export_statements(const problem::Package& package, const std::vector<problem::TestCase>& tests,
                       ExportFormat format, const Typesetter& typeset, Export& result) {
    const bool is_modern = format == ExportFormat::modern;
    const problem::Conventions& conventions = package.conventions;
    if (conventions.has_icpc_statement) copy_icpc_statements(package, is_modern, result);
    format == ExportFormat::domjudge ? add_domjudge_statement(package, typeset, result)
                                     : convert_statements(package, is_modern, typeset, result);
    result.add("attachments", package.attachments(tests));
    const Files solution =
        conventions.solution_folder.empty() ? Files() : read_tree(conventions.solution_folder);
    if (is_modern) result.add("solution", solution);
    if (!is_modern && !solution.empty()) result.omissions.insert("solution/");
}

}  // namespace grader::authoring
