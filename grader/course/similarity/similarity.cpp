#include "course/similarity/similarity.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "base/base.hpp"
#include "base/parallel.hpp"
#include "course/similarity/evidence.hpp"

namespace grader::course {
namespace {

constexpr double least_score = 0.35;
constexpr double always_worth_a_look = 0.6;

struct ScoredPair {
    std::size_t first = 0;
    std::size_t second = 0;
    double score = 0;

    bool operator==(const ScoredPair&) const = default;
};

/// Returns the least score that is reported. If a problem has few ways to solve it, everyone resembles
/// someone, so the threshold rises with the median of the documents' best scores.
double least_score_among(std::vector<double> best_of_each_document) {
    // In a smaller class, a few plagiarised documents would determine the median.
    constexpr std::size_t enough_documents = 20;
    if (best_of_each_document.size() < enough_documents) return least_score;
    std::ranges::sort(best_of_each_document);
    return std::clamp(2 * best_of_each_document[best_of_each_document.size() / 2], least_score,
                      always_worth_a_look);
}

/// Returns the pairs whose score is high enough to be reported, best first.
std::vector<ScoredPair> scored_pairs(const std::vector<Document>& documents, const RarityIndex& index,
                                     unsigned jobs, const std::stop_token& stop) {
    std::vector<std::vector<ScoredPair>> of_document(documents.size());
    std::vector<double> best(documents.size());
    parallel_for(documents.size(), jobs, [&](std::size_t document) {
        throw_if_cancelled(stop);
        for (const std::size_t other : index.likely_partners(document)) {
            const bool leads = std::pair(documents[document].is_earlier, document) <
                               std::pair(documents[other].is_earlier, other);
            const double score = index.score(document, other);
            best[document] = std::max(best[document], score);
            if (score >= least_score)
                of_document[document].push_back({leads ? document : other, leads ? other : document, score});
        }
    });
    std::vector<ScoredPair> pairs;
    for (const std::vector<ScoredPair>& own : of_document) pairs.insert(pairs.end(), own.begin(), own.end());
    const double least = least_score_among(std::move(best));
    std::erase_if(pairs, [&](const ScoredPair& pair) { return pair.score < least; });
    std::ranges::sort(
        pairs, {}, [](const ScoredPair& pair) { return std::tuple(-pair.score, pair.first, pair.second); });
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

/// Returns the indices of the pairs, in the order in which they get a place in the report. A group of 15
/// documents with the same code has over 100 pairs, which would crowd out everyone else. So a pair comes last
/// if better pairs already connect its two documents.
std::vector<std::size_t> most_telling_first(const std::vector<ScoredPair>& pairs, std::size_t documents) {
    std::vector<std::size_t> leader(documents);
    std::iota(leader.begin(), leader.end(), 0);
    const auto leader_of = [&](std::size_t document) {
        while (leader[document] != document) document = leader[document] = leader[leader[document]];
        return document;
    };
    std::vector<std::size_t> ranks;
    std::vector<std::size_t> connected_already;
    for (std::size_t rank = 0; rank < pairs.size(); ++rank) {
        const std::size_t first = leader_of(pairs[rank].first);
        const std::size_t second = leader_of(pairs[rank].second);
        (first == second ? connected_already : ranks).push_back(rank);
        leader[second] = first;
    }
    ranks.insert(ranks.end(), connected_already.begin(), connected_already.end());
    return ranks;
}

}  // namespace

std::vector<SimilarPair> find_similar(const std::vector<Document>& documents,
                                      const SimilarityOptions& options, const std::stop_token& stop) {
    // The threads are limited, because each thread may hold the tokens of two documents of the largest size.
    constexpr unsigned max_jobs = 4;
    const unsigned jobs = std::min(options.jobs, max_jobs);
    const RarityIndex index(documents, {.base = options.base, .jobs = jobs}, stop);
    const std::vector<ScoredPair> scored = scored_pairs(documents, index, jobs, stop);
    const std::vector<std::size_t> ranks = most_telling_first(scored, documents.size());
    // A pair that shares too little leaves its place to the next pair. The bound on the tries keeps the cost
    // linear.
    const std::size_t max_tried = std::min(ranks.size(), options.max_pairs + documents.size());
    std::map<std::size_t, SimilarPair> by_rank;
    for (std::size_t tried = 0; tried < max_tried && by_rank.size() < options.max_pairs;) {
        std::vector<std::optional<SimilarPair>> batch(
            std::min(max_tried - tried, options.max_pairs - by_rank.size()));
        parallel_for(batch.size(), jobs, [&](std::size_t at) {
            throw_if_cancelled(stop);
            const ScoredPair& candidate = scored[ranks[tried + at]];
            SimilarPair pair{candidate.first, candidate.second, candidate.score};
            if (add_evidence(pair, documents, index)) batch[at] = std::move(pair);
        });
        for (std::optional<SimilarPair>& pair : batch) {
            if (pair) by_rank.emplace(ranks[tried], std::move(*pair));
            ++tried;
        }
    }
    std::vector<SimilarPair> pairs;
    pairs.reserve(by_rank.size());
    for (auto& [rank, pair] : by_rank) pairs.push_back(std::move(pair));
    return pairs;
}

}  // namespace grader::course
