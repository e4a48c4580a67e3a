#include "problem/formats/polygon/statements.hpp"

#include <pugixml.hpp>

#include "problem/formats/icpc/statements.hpp"
#include "problem/formats/language_names.hpp"

namespace grader::problem {

std::vector<StatementSource> list_polygon_editorials(const fs::path& root) {
    std::vector<StatementSource> sources = list_icpc_editorials(root);
    for (const fs::path& language : entries_of(root / "statement-sections")) {
        if (fs::is_regular_file(language / "tutorial.tex"))
            sources.push_back(
                {StatementFormat::latex, language / "tutorial.tex", code_of_language(language.filename())});
    }
    return sources;
}

Statements list_polygon_statements(const fs::path& root) {
    // A setter may have added a statement where the ICPC format puts it, such as statement/problem.en.md.
    Statements found{list_icpc_statements(root).sources};
    const auto add_each = [&](const char* folder, const char* file, StatementFormat format) {
        for (const fs::path& language : entries_of(root / folder)) {
            if (fs::is_regular_file(language / file))
                found.sources.push_back({format, language / file, code_of_language(language.filename())});
        }
    };
    add_each("statements", "problem.tex", StatementFormat::polygon);
    add_each("statement-sections", "legend.tex", StatementFormat::polygon_sections);
    add_each("statements/.pdf", "problem.pdf", StatementFormat::pdf);

    pugi::xml_document document;
    document.load_file((root / "problem.xml").c_str());
    for (const pugi::xml_node name : document.child("problem").child("names").children("name"))
        found.titles.emplace(code_of_language(name.attribute("language").value()),
                             name.attribute("value").value());
    return found;
}

}  // namespace grader::problem
