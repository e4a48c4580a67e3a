#include "problem/formats/cms/statements.hpp"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "problem/formats/cms/settings.hpp"
#include "problem/formats/language_names.hpp"

namespace grader::problem {

Statements list_cms_statements(const fs::path& root) {
    static const std::map<std::string, StatementFormat> formats = {
        {".md", StatementFormat::markdown}, {".tex", StatementFormat::cms}, {".pdf", StatementFormat::pdf}};
    const CmsSettings settings = read_cms_settings(root);
    const Yaml primary = settings.values["primary_language"];
    const std::string primary_language = primary.is_text()         ? primary.text()
                                         : settings.is_task_makers ? "en"
                                                                   : "it";
    Statements found;
    std::set<std::string> typeset;
    for (const char* folder : {"statement", "testo"}) {
        for (const fs::path& file : entries_of(root / folder)) {
            const std::string stem = file.stem();
            const std::string language =
                stem == "statement" || stem == "testo" ? primary_language : code_of_language(stem);
            if (language.empty() || !formats.contains(file.extension()) || !fs::is_regular_file(file))
                continue;
            found.sources.push_back({formats.at(file.extension()), file, language});
            if (file.extension() == ".pdf") typeset.insert(language);
        }
    }
    // Contestants of CMS get the PDF, which also has the drawings that only LaTeX can make.
    std::erase_if(found.sources, [&](const StatementSource& source) {
        return source.format != StatementFormat::pdf && typeset.contains(source.language);
    });
    if (const Yaml title = settings.either("title", "nome"); title.is_text())
        found.titles.emplace(primary_language, title.text());
    return found;
}

}  // namespace grader::problem
