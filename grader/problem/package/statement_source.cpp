#include "problem/package/statement_source.hpp"

#include <algorithm>
#include <tuple>

namespace grader::problem {

std::optional<StatementSource> find_statement(const Package& package) {
    const auto list = package.conventions.list_statements;
    auto [sources, titles] = list != nullptr ? list(package.root) : Statements();
    if (sources.empty() && fs::exists(package.root / "problem.pdf"))
        sources.push_back({StatementFormat::pdf, package.root / "problem.pdf"});
    if (sources.empty()) return std::nullopt;

    StatementSource best = std::ranges::min(sources, {}, [](const StatementSource& source) {
        const bool is_english = source.language == "en" || source.language.starts_with("en-");
        return std::tuple(!is_english, source.language, source.format);
    });
    best.title = titles.empty() ? package.problem.name : titles.begin()->second;
    for (const std::string& language : {std::string("en"), best.language}) {
        if (titles.contains(language)) best.title = titles.at(language);
    }
    return best;
}

}  // namespace grader::problem
