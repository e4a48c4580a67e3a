#include "problem/formats/icpc/statements.hpp"

#include <map>

#include "base/text.hpp"
#include "base/yaml.hpp"

namespace grader::problem {

namespace {

/// Lists the files like STEM.en.md in these folders.
std::vector<StatementSource> list_icpc_sources(const fs::path& root, const Words& folders,
                                               const std::string& stem) {
    static const std::map<std::string, StatementFormat> formats = {
        {"md", StatementFormat::markdown}, {"tex", StatementFormat::latex}, {"pdf", StatementFormat::pdf}};
    std::vector<StatementSource> sources;
    for (const std::string& folder : folders) {
        for (const fs::path& file : entries_of(root / folder)) {
            const Words parts = split(file.filename().native(), '.');
            if (parts.size() > 3 || parts.front() != stem || !formats.contains(parts.back())) continue;
            sources.push_back({formats.at(parts.back()), file, parts.size() == 3 ? parts[1] : "en"});
        }
    }
    return sources;
}

}  // namespace

std::vector<StatementSource> list_icpc_editorials(const fs::path& root) {
    return list_icpc_sources(root, {"solution", "problem_statement"}, "solution");
}

Statements list_icpc_statements(const fs::path& root) {
    Statements found{list_icpc_sources(root, {"statement", "problem_statement"}, "problem")};
    const Yaml name = fs::exists(root / "problem.yaml") ? Yaml::load(root / "problem.yaml")["name"] : Yaml();
    if (name.is_text()) found.titles.emplace("en", name.text());
    if (!name.is_map()) return found;
    for (const auto& [language, title] : name.entries()) {
        if (title.is_text()) found.titles.emplace(language.text(), title.text());
    }
    return found;
}

}  // namespace grader::problem
