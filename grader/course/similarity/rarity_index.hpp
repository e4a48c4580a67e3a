// Which works hold each fingerprint, and so how much it means that two of them share it.
#pragma once

#include <span>

#include "course/similarity/fingerprints.hpp"

namespace grader::course {

class RarityIndex {
public:
    /// Beyond `max_prints` in all, only a sample is kept: the same hashes of every work.
    RarityIndex(const std::vector<Document>& documents, const SimilarityOptions& options,
                const std::stop_token& stop, std::size_t max_prints = 4'000'000);

    /// Whether it is starter code, or most works hold it.
    bool is_discounted(Fingerprint print) const;
    bool discounts_anything() const { return !base_.empty() || !common_.empty(); }

    /// From 0 to 1.
    double score(std::size_t first, std::size_t second) const;

    /// The works that are likely to score highest with this one, judged by its rarest fingerprints.
    std::vector<std::size_t> likely_partners(std::size_t document) const;

private:
    /// A fingerprint of several works.
    struct Shared {
        /// Where they are in holders_.
        std::uint32_t start = 0;
        std::uint32_t count = 0;
        float weight = 0;
    };

    struct Profile {
        std::string_view family;
        bool is_earlier = false;
        /// Of all its fingerprints, shared or not.
        double weight = 0;
        /// Indices into shared_, in order.
        std::vector<std::uint32_t> shared{};
    };

    /// A fingerprint in the upper half, and a work that holds it in the lower.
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
    /// How many fingerprints each that is kept stands for.
    std::uint32_t sampling_ = 1;
};

}  // namespace grader::course
