#include "contest/actions/package_review.hpp"

#include <algorithm>

#include "contest/actions/errors.hpp"

namespace grader::contest {

void PackageReviews::put(PackageReview review) {
    constexpr std::size_t max_reviews = 30;
    const std::lock_guard lock(mutex_);
    std::erase_if(reviews_, [&](const PackageReview& other) {
        return other.id == review.id || (other.problem.id == review.problem.id && !other.refusal.empty());
    });
    if (reviews_.size() == max_reviews) reviews_.pop_front();
    reviews_.push_back(std::move(review));
    has_news_ = true;
}

void PackageReviews::remove(const std::string& id) {
    const std::lock_guard lock(mutex_);
    std::erase_if(reviews_, [&](const PackageReview& review) { return review.id == id; });
    has_news_ = true;
}

PackageReview PackageReviews::get(const std::string& id) const {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(reviews_, id, &PackageReview::id);
    if (found == reviews_.end())
        throw NotFound(
            "This package no longer waits: it was accepted or discarded, or the server has restarted.");
    return *found;
}

std::vector<PackageReview> PackageReviews::all() const {
    const std::lock_guard lock(mutex_);
    return {reviews_.begin(), reviews_.end()};
}

}  // namespace grader::contest
