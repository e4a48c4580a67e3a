#include "problem/package/statement_source.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "base/text.hpp"

namespace grader::problem {
namespace {

/// By language code.
using Titles = std::map<std::string, std::string>;

std::string code_of_polygon_language(const std::string& name) {
    static const std::map<std::string, std::string> codes = {
        {"arabic", "ar"},  {"chinese", "zh"}, {"english", "en"},   {"french", "fr"},
        {"german", "de"},  {"italian", "it"}, {"japanese", "ja"},  {"korean", "ko"},
        {"persian", "fa"}, {"polish", "pl"},  {"russian", "ru"},   {"portuguese", "pt"},
        {"spanish", "es"}, {"turkish", "tr"}, {"ukrainian", "uk"}, {"vietnamese", "vi"}};
    const auto found = codes.find(name);
    return found != codes.end() ? found->second : "";
}

void add_polygon_statements(const fs::path& root, std::vector<StatementSource>& found) {
    const auto add_each = [&](const char* folder, const char* file, StatementFormat format) {
        for (const fs::path& language : entries_of(root / folder)) {
            if (fs::is_regular_file(language / file))
                found.push_back({format, language / file, code_of_polygon_language(language.filename())});
        }
    };
    add_each("statements", "problem.tex", StatementFormat::polygon);
    add_each("statement-sections", "legend.tex", StatementFormat::polygon_sections);
    add_each("statements/.pdf", "problem.pdf", StatementFormat::pdf);
}

void add_icpc_statements(const fs::path& folder, std::vector<StatementSource>& found) {
    static const std::map<std::string, StatementFormat> formats = {
        {"md", StatementFormat::markdown}, {"tex", StatementFormat::latex}, {"pdf", StatementFormat::pdf}};
    for (const fs::path& file : entries_of(folder)) {
        const std::vector<std::string> parts = split(file.filename().native(), '.');
        if (parts.size() > 3 || parts.front() != "problem" || !formats.contains(parts.back())) continue;
        found.push_back({formats.at(parts.back()), file, parts.size() == 3 ? parts[1] : "en"});
    }
}

Titles titles_in_problem_xml(const fs::path& root) {
    pugi::xml_document document;
    document.load_file((root / "problem.xml").c_str());
    Titles titles;
    for (const pugi::xml_node name : document.child("problem").child("names").children("name")) {
        titles.emplace(code_of_polygon_language(name.attribute("language").value()),
                       name.attribute("value").value());
    }
    return titles;
}

Titles titles_in_problem_yaml(const fs::path& root) {
    if (!fs::exists(root / "problem.yaml")) return {};
    const Yaml name = Yaml::load(root / "problem.yaml")["name"];
    if (name.is_text()) return {{"en", name.text()}};
    if (!name.is_map()) return {};
    Titles titles;
    for (const auto& [language, title] : name.entries()) {
        if (title.is_text()) titles.emplace(language.text(), title.text());
    }
    return titles;
}

std::string title_in(const std::string& language, const Package& package) {
    const Titles titles = package.format == Format::polygon ? titles_in_problem_xml(package.root)
                                                            : titles_in_problem_yaml(package.root);
    for (const std::string& wanted : {language, std::string("en")}) {
        if (titles.contains(wanted)) return titles.at(wanted);
    }
    return titles.empty() ? package.problem.name : titles.begin()->second;
}

}  // namespace

std::optional<StatementSource> find_statement(const Package& package) {
    std::vector<StatementSource> found;
    if (package.format == Format::polygon) add_polygon_statements(package.root, found);
    for (const char* folder : {"statement", "problem_statement"})
        add_icpc_statements(package.root / folder, found);
    if (found.empty() && fs::exists(package.root / "problem.pdf"))
        found.push_back({StatementFormat::pdf, package.root / "problem.pdf"});
    if (found.empty()) return std::nullopt;
    StatementSource best = std::ranges::min(found, {}, [](const StatementSource& source) {
        const bool is_english = source.language == "en" || source.language.starts_with("en-");
        return std::tuple(!is_english, source.language, source.format);
    });
    best.title = title_in(best.language, package);
    return best;
}

}  // namespace grader::problem
