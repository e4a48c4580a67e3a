#include "problem/package/statement_source.hpp"

#include <algorithm>
#include <tuple>

namespace grader::problem {

namespace {

/// Keeps the preferred source of each language, with English first.
void keep_best_sources(std::vector<StatementSource>& sources) {
    std::ranges::stable_sort(sources, {}, [](const StatementSource& source) {
        const bool is_english = source.language == "en" || source.language.starts_with("en-");
        return std::tuple(!is_english, source.language, source.format);
    });
    sources.erase(std::ranges::unique(sources, {}, &StatementSource::language).begin(), sources.end());
}

}  // namespace

std::vector<StatementSource> find_statements(const Package& package) {
    const auto list = package.conventions.list_statements;
    auto [sources, titles] = list != nullptr ? list(package.root) : Statements();
    if (sources.empty() && fs::exists(package.root / "problem.pdf"))
        sources.push_back({StatementFormat::pdf, package.root / "problem.pdf"});
    keep_best_sources(sources);
    for (StatementSource& source : sources) {
        source.title = titles.empty() ? package.problem.name : titles.begin()->second;
        for (const std::string& language : {std::string("en"), source.language}) {
            if (titles.contains(language)) source.title = titles.at(language);
        }
    }
    return sources;
}

std::optional<StatementSource> find_statement(const Package& package) {
    const std::vector<StatementSource> sources = find_statements(package);
    return sources.empty() ? std::nullopt : std::optional(sources.front());
}

std::optional<StatementSource> find_editorial(const Package& package) {
    const auto list = package.conventions.list_editorials;
    std::vector<StatementSource> sources =
        list != nullptr ? list(package.root) : std::vector<StatementSource>();
    keep_best_sources(sources);
    if (sources.empty()) return std::nullopt;
    sources.front().title = "Editorial";
    return sources.front();
}

}  // namespace grader::problem
