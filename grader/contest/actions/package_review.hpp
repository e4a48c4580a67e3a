// A package that an admin has offered for a problem. It is verified and compared with the present one, and
// judges nothing until the admin has seen that and accepts it.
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
        /// Empty for a new problem.
        std::string before;
        std::string after;
    };

    /// Random, so that a page from before a restart cannot name another review.
    std::string id{};
    /// The problem as it would be.
    ContestProblem problem{};
    /// The package that it was compared with. Empty for a new problem.
    std::string replaced_package{};
    /// Set for a package from the contest's folder.
    std::string fingerprint{};
    /// The upload's name, or "the contest's folder".
    std::string source{};
    bool is_running = false;
    /// Why the package cannot be used at all. Empty if it can.
    std::string refusal{};
    std::vector<Aspect> aspects{};
    /// Sentences on what the checks have shown to be right.
    Words proofs{};
    /// Sentences on what speaks against using it.
    Words doubts{};
    Words warnings{};
};

/// The reviews that wait for a decision, in memory. Safe to use from many threads.
class PackageReviews {
public:
    /// Takes the place of the review with its id, and of refused ones for its problem. The oldest is
    /// forgotten when there are too many.
    void put(PackageReview review);
    void remove(const std::string& id);
    /// Throws NotFound.
    PackageReview get(const std::string& id) const;
    std::vector<PackageReview> all() const;
    /// Whether any has changed since the last call.
    bool take_news() { return has_news_.exchange(false); }

private:
    mutable std::mutex mutex_;
    std::deque<PackageReview> reviews_;
    std::atomic<bool> has_news_ = false;
};

}  // namespace grader::contest
