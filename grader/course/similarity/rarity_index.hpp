// This file records which documents hold each fingerprint, and so how much it means that two documents share
// a fingerprint.
#pragma once

#include <span>

#include "course/similarity/fingerprints.hpp"

namespace grader::course {

class RarityIndex {
public:
    /// If there are more than `max_prints` fingerprints in all, only a sample is kept. Sampling is by hash
    /// value, so a fingerprint is kept either for every document or for none.
    RarityIndex(const std::vector<Document>& documents, const SimilarityOptions& options,
                const std::stop_token& stop, std::size_t max_prints = 4'000'000);

    /// Returns whether the fingerprint is from starter code, or is held by most documents.
    bool is_discounted(Fingerprint print) const;
    bool discounts_anything() const { return !base_.empty() || !common_.empty(); }

    /// Returns a score from 0 to 1.
    double score(std::size_t first, std::size_t second) const;

    /// Returns the documents that are likely to score highest with `document`, judged by its rarest
    /// fingerprints.
    std::vector<std::size_t> likely_partners(std::size_t document) const;

private:
    /// This describes a fingerprint that several documents hold.
    struct Shared {
        /// The documents that hold the fingerprint start at this index of holders_.
        std::uint32_t start = 0;
        std::uint32_t count = 0;
        float weight = 0;
    };

    struct Profile {
        std::string_view family;
        bool is_earlier = false;
        /// This is the weight of all the document's fingerprints, whether shared or not.
        double weight = 0;
        /// These are indices into shared_, in ascending order.
        std::vector<std::uint32_t> shared{};
    };

    /// A holding has a fingerprint in its upper half, and a document that holds the fingerprint in its lower
    /// half.
    using Holding = std::uint64_t;

    std::vector<Holding> gather(const std::vector<Document>& documents, unsigned jobs,
                                const std::stop_token& stop, std::size_t max_prints);
    void weigh(std::span<const Holding> holdings);
    double score_of(double shared_weight, std::size_t first, std::size_t second) const;

    std::vector<Profile> profiles_;
    std::vector<Shared> shared_;
    std::vector<std::uint32_t> holders_;
    Fingerprints base_;
    Fingerprints common_;
    /// Sampling keeps one in this many fingerprints.
    std::uint32_t sampling_ = 1;
};

}  // namespace grader::course
