#include "course/similarity/rarity_index.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory_resource>
#include <unordered_map>
#include <utility>

#include "base/base.hpp"
#include "base/parallel.hpp"

namespace grader::course {
namespace {

struct HeadCount {
    std::size_t all = 0;
    std::size_t current = 0;

    void add(bool is_earlier) {
        ++all;
        if (!is_earlier) ++current;
    }
    /// This year's documents are also counted by themselves, because their starter code may be new.
    bool is_most_of(const HeadCount& whole, std::size_t and_more_than) const {
        return all > std::max(and_more_than, whole.all / 2) ||
               current > std::max(and_more_than, whole.current / 2);
    }
};

bool is_common(const HeadCount& holders, const HeadCount& family, const HeadCount& everyone) {
    // Code is common only if more than a few documents hold it, since a few students may all have copied. The
    // threshold is higher within one language, whose users may be so few that one group of plagiarists is
    // most of them.
    constexpr std::size_t tiny_class = 5;
    constexpr std::size_t large_ring = 10;
    return holders.is_most_of(everyone, tiny_class) || holders.is_most_of(family, large_ring);
}

/// Returns how surprising it is that two documents share a fingerprint. The result is 1 if no third document
/// holds the fingerprint, and falls the more documents do.
double rarity(std::size_t holders, std::size_t among) {
    // A few imaginary empty documents are added, so that plagiarised code in a tiny class still looks rare.
    constexpr double unseen = 5;
    const double documents = static_cast<double>(std::max(among, holders)) + unseen;
    return 1 - std::log(static_cast<double>(std::max<std::size_t>(holders - 1, 1))) / std::log(documents);
}

}  // namespace

RarityIndex::RarityIndex(const std::vector<Document>& documents, const SimilarityOptions& options,
                         const std::stop_token& stop, std::size_t max_prints)
    : profiles_(documents.size()) {
    // Each starter file is also read by itself. A document may hold only some of the files, and a name's
    // token depends on whether the document defines that function itself.
    std::vector<Files> starters = {options.base};
    for (const File& file : options.base) starters.push_back({file});
    for (const Files& starter : starters) {
        const Fingerprints prints = fingerprints_of(token_stream(starter).tokens);
        base_.insert(base_.end(), prints.begin(), prints.end());
    }
    sort_uniquely(base_);
    std::vector<Holding> holdings = gather(documents, options.jobs, stop, max_prints);
    std::ranges::sort(holdings);
    throw_if_cancelled(stop);
    weigh(holdings);
}

std::vector<RarityIndex::Holding> RarityIndex::gather(const std::vector<Document>& documents, unsigned jobs,
                                                      const std::stop_token& stop, std::size_t max_prints) {
    constexpr std::size_t batch_size = 16;
    const auto is_left_out = [&](Holding holding) { return (holding >> 32) % sampling_ != 0; };
    std::vector<Holding> holdings;
    // Reserved pages cost nothing until they are written, whereas a growing vector would hold two copies at
    // once.
    holdings.reserve(max_prints + 2 * max_tokens_per_document);
    for (std::size_t start = 0; start < documents.size(); start += batch_size) {
        std::vector<Fingerprints> batch(std::min(batch_size, documents.size() - start));
        parallel_for(batch.size(), jobs, [&](std::size_t at) {
            throw_if_cancelled(stop);
            const TokenStream stream = token_stream(documents[start + at].files);
            profiles_[start + at] = {stream.family, documents[start + at].is_earlier};
            std::ranges::set_difference(fingerprints_of(stream.tokens), base_, std::back_inserter(batch[at]));
        });
        for (std::size_t at = 0; at < batch.size(); ++at) {
            for (const Holding print : batch[at]) {
                if (!is_left_out(print << 32)) holdings.push_back(print << 32 | (start + at));
            }
            while (holdings.size() > max_prints && sampling_ < 1U << 31) {
                sampling_ *= 2;
                std::erase_if(holdings, is_left_out);
            }
        }
    }
    return holdings;
}

void RarityIndex::weigh(std::span<const Holding> holdings) {
    HeadCount everyone;
    std::map<std::string_view, HeadCount> families;
    for (const Profile& profile : profiles_) {
        if (profile.family.empty()) continue;
        everyone.add(profile.is_earlier);
        families[profile.family].add(profile.is_earlier);
    }
    holders_.reserve(holdings.size());
    shared_.reserve(holdings.size() / 2);
    std::vector<std::uint32_t> holders;
    for (; !holdings.empty(); holdings = holdings.subspan(holders.size())) {
        const auto print = static_cast<Fingerprint>(holdings.front() >> 32);
        HeadCount count;
        holders.clear();
        while (holders.size() < holdings.size() && holdings[holders.size()] >> 32 == print) {
            holders.push_back(static_cast<std::uint32_t>(holdings[holders.size()]));
            count.add(profiles_[holders.back()].is_earlier);
        }
        const HeadCount& family = families[profiles_[holders.front()].family];
        if (is_common(count, family, everyone)) {
            common_.push_back(print);
            continue;
        }
        const auto weight = static_cast<float>(sampling_ * rarity(count.all, family.all));
        for (const std::uint32_t document : holders) profiles_[document].weight += weight;
        if (count.all == 1 || count.current == 0) continue;
        for (const std::uint32_t document : holders)
            profiles_[document].shared.push_back(static_cast<std::uint32_t>(shared_.size()));
        shared_.push_back(
            {static_cast<std::uint32_t>(holders_.size()), static_cast<std::uint32_t>(count.all), weight});
        holders_.insert(holders_.end(), holders.begin(), holders.end());
    }
}

bool RarityIndex::is_discounted(Fingerprint print) const {
    return std::ranges::binary_search(base_, print) || std::ranges::binary_search(common_, print);
}

double RarityIndex::score_of(double shared_weight, std::size_t first, std::size_t second) const {
    if (shared_weight <= 0) return 0;
    // The overlap is mostly the smaller document's share, which a plagiarist cannot lower by adding code.
    const auto [smaller, larger] = std::minmax(profiles_[first].weight, profiles_[second].weight);
    const double overlap = 0.8 * shared_weight / smaller + 0.2 * shared_weight / larger;
    // Short documents agree by chance, and the longest such agreement grows with the class. A handful of
    // documents cannot flood the list of pairs, so in a tiny class a few shared lines are enough.
    const auto documents = static_cast<double>(profiles_.size());
    const double by_chance = std::min(16 + std::log2(documents), 2 + 2 * documents);
    return std::min(overlap, 1.0) * (1 - std::exp(-std::pow(shared_weight / by_chance, 3)));
}

double RarityIndex::score(std::size_t first, std::size_t second) const {
    const std::vector<std::uint32_t>& theirs = profiles_[second].shared;
    double weight = 0;
    auto other = theirs.begin();
    for (const std::uint32_t index : profiles_[first].shared) {
        while (other != theirs.end() && *other < index) ++other;
        if (other != theirs.end() && *other == index) weight += shared_[index].weight;
    }
    return score_of(weight, first, second);
}

std::vector<std::size_t> RarityIndex::likely_partners(std::size_t document) const {
    constexpr std::size_t max_partners = 32;
    std::vector<std::uint32_t> rarest_first = profiles_[document].shared;
    std::ranges::stable_sort(rarest_first, {}, [&](std::uint32_t index) { return shared_[index].count; });
    // The effort depends on the document's size, and not on the size of the class.
    std::size_t visits_left = 256 + 2 * rarest_first.size();
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::size_t, double> weights(&memory);
    weights.reserve(std::min(visits_left, profiles_.size()));
    for (const std::uint32_t index : rarest_first) {
        const Shared& print = shared_[index];
        const std::size_t visits = std::min<std::size_t>(print.count, visits_left);
        for (const std::uint32_t other : std::span(holders_).subspan(print.start, visits))
            weights[other] += print.weight;
        visits_left -= visits;
    }
    std::vector<std::pair<double, std::size_t>> ranked;
    for (const auto& [other, weight] : weights) {
        if (other != document && !(profiles_[document].is_earlier && profiles_[other].is_earlier))
            ranked.emplace_back(-weight, other);
    }
    const auto keep_best = [&](std::size_t most) {
        if (ranked.size() <= most) return;
        std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(most));
        ranked.resize(most);
    };
    // A score costs more than a weight, so only the partners with the most shared weight are scored.
    keep_best(2 * max_partners);
    for (auto& [rank, other] : ranked) rank = -score_of(-rank, document, other);
    keep_best(max_partners);
    std::ranges::sort(ranked);
    std::vector<std::size_t> partners(ranked.size());
    std::ranges::transform(ranked, partners.begin(), [](const auto& entry) { return entry.second; });
    return partners;
}

}  // namespace grader::course
