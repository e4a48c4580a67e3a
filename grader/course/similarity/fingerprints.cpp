#include "course/similarity/fingerprints.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

namespace grader::course {
namespace {

using TokenSpan = std::span<const NormalToken>;

std::vector<TokenSpan> units_of(TokenSpan tokens) {
    std::vector<TokenSpan> units;
    while (!tokens.empty()) {
        units.emplace_back(tokens.begin(),
                           std::find_if(tokens.begin() + 1, tokens.end(),
                                        [](const NormalToken& token) { return token.starts_unit; }));
        tokens = tokens.subspan(units.back().size());
    }
    return units;
}

std::uint64_t hash_of_symbols(TokenSpan tokens) {
    std::uint64_t hash = tokens.size();
    for (const NormalToken& token : tokens) hash = hash_with(hash, token.symbol);
    return hash;
}

Fingerprint fingerprint_from(std::uint64_t hash) {
    return static_cast<Fingerprint>(hash_with(hash, 0) >> 32);
}

/// Adds a fingerprint for each link between two successive uses of a name. A link hashes the surroundings of
/// both uses. It ignores their distance, which any inserted line would change.
void add_links(TokenSpan unit, Fingerprints& prints) {
    constexpr std::size_t reach = 2;
    std::unordered_map<std::uint32_t, std::uint64_t> previous_use;
    for (std::size_t at = 0; at < unit.size(); ++at) {
        if (unit[at].name == 0) continue;
        const std::size_t from = at - std::min(at, reach);
        const std::uint64_t use =
            hash_of_symbols(unit.subspan(from, std::min(at + reach + 1, unit.size()) - from));
        const auto [entry, is_first] = previous_use.try_emplace(unit[at].name, use);
        if (!is_first)
            prints.push_back(fingerprint_from(hash_with(std::exchange(entry->second, use) + 1, use)));
    }
}

}  // namespace

std::vector<Gram> grams_of(const std::vector<NormalToken>& tokens) {
    std::vector<Gram> grams;
    for (const TokenSpan unit : units_of(tokens)) {
        const std::size_t length = std::min(gram_length, unit.size());
        for (std::size_t at = 0; at + length <= unit.size(); ++at) {
            grams.push_back({fingerprint_from(hash_of_symbols(unit.subspan(at, length))),
                             static_cast<std::uint32_t>(&unit[at] - tokens.data()),
                             static_cast<std::uint32_t>(length)});
        }
    }
    return grams;
}

Fingerprints fingerprints_of(const std::vector<NormalToken>& tokens) {
    Fingerprints prints;
    for (const Gram& gram : grams_of(tokens)) prints.push_back(gram.print);
    for (const TokenSpan unit : units_of(tokens)) add_links(unit, prints);
    sort_uniquely(prints);
    return prints;
}

void sort_uniquely(Fingerprints& prints) {
    std::ranges::sort(prints);
    prints.erase(std::unique(prints.begin(), prints.end()), prints.end());
}

}  // namespace grader::course
