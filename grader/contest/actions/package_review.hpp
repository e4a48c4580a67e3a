// This file keeps the reviews of packages that an admin has offered. An offered package is verified and
// compared with the current package. No submission is judged with the offered package until the admin has
// seen the review and accepted the package.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "base/text.hpp"
#include "contest/rules/contest.hpp"

namespace grader::contest {

struct PackageReview {
    struct Aspect {
        std::string name;
        /// The current package's value, which is empty for a new problem.
        std::string before;
        std::string after;
    };

    /// The id is random, so that a page from before a restart cannot refer to another review.
    std::string id{};
    /// The problem as it would be if the package were accepted.
    ContestProblem problem{};
    /// The digest of the package that the offer was compared with. It is empty for a new problem.
    std::string replaced_package{};
    /// The fingerprint (see PreparedProblem) is set only for a package from the contest's folder.
    std::string fingerprint{};
    /// The upload's name, or "the contest's folder".
    std::string source{};
    bool is_running = false;
    /// The reason why the package cannot be used at all. It is empty if the package can be used.
    std::string refusal{};
    std::vector<Aspect> aspects{};
    /// Sentences that describe the checks that passed.
    Words proofs{};
    /// Sentences that give reasons against using the package.
    Words doubts{};
    Words warnings{};
};

/// Holds in memory the reviews that wait for a decision. The class is safe to use from many threads.
class PackageReviews {
public:
    /// Adds a review, replacing the review with the same id and any refused review of the same problem. The
    /// oldest review is dropped when there are too many.
    void put(PackageReview review);
    void remove(const std::string& id);
    /// Throws NotFound.
    PackageReview get(const std::string& id) const;
    std::vector<PackageReview> all() const;
    /// Returns whether any review has changed since the last call.
    bool take_news() { return has_news_.exchange(false); }

private:
    mutable std::mutex mutex_;
    std::deque<PackageReview> reviews_;
    std::atomic<bool> has_news_ = false;
};

}  // namespace grader::contest
