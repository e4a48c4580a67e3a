#include "problem/formats/icpc/statements.hpp"

#include <map>

#include "base/text.hpp"
#include "base/yaml.hpp"

namespace grader::problem {

Statements list_icpc_statements(const fs::path& root) {
    static const std::map<std::string, StatementFormat> formats = {
        {"md", StatementFormat::markdown}, {"tex", StatementFormat::latex}, {"pdf", StatementFormat::pdf}};
    Statements found;
    for (const char* folder : {"statement", "problem_statement"}) {
        for (const fs::path& file : entries_of(root / folder)) {
            const Words parts = split(file.filename().native(), '.');
            if (parts.size() > 3 || parts.front() != "problem" || !formats.contains(parts.back())) continue;
            found.sources.push_back({formats.at(parts.back()), file, parts.size() == 3 ? parts[1] : "en"});
        }
    }
    const Yaml name = fs::exists(root / "problem.yaml") ? Yaml::load(root / "problem.yaml")["name"] : Yaml();
    if (name.is_text()) found.titles.emplace("en", name.text());
    if (!name.is_map()) return found;
    for (const auto& [language, title] : name.entries()) {
        if (title.is_text()) found.titles.emplace(language.text(), title.text());
    }
    return found;
}

}  // namespace grader::problem
