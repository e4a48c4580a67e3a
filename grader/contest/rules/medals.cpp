#include "contest/rules/medals.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace grader::contest {

constexpr const char* medals_import_id = "medals";

std::optional<std::size_t> medal_of_rank(const MedalCounts& counts, std::size_t rank) {
    std::size_t last_rank = 0;
    for (std::size_t medal = 0; medal < counts.size(); ++medal) {
        last_rank += counts[medal];
        if (rank <= last_rank) return medal;
    }
    return std::nullopt;
}

std::optional<std::size_t> medal_of(const MedalCounts& counts, const ScoreRow& row) {
    return row.total.solved > 0 || row.total.score > 0 ? medal_of_rank(counts, row.rank) : std::nullopt;
}

Import medals_record(const MedalCounts& counts) {
    return {medals_import_id, fmt::format("{}", fmt::join(counts, " "))};
}

MedalCounts medals_of(const ContestState& state) {
    const Import* record = state.imports.get(medals_import_id);
    if (record == nullptr) return default_medals;
    const std::vector<std::string> numbers = split_words(record->value);
    MedalCounts counts{};
    for (std::size_t medal = 0; medal < counts.size(); ++medal)
        counts[medal] = static_cast<std::size_t>(parse_id(numbers.at(medal)));
    return counts;
}

}  // namespace grader::contest
