// Verifying a package that an admin offers, and comparing it with the contest as it is.
#pragma once

#include "contest/service.hpp"

namespace grader::contest {

struct PackageOffer {
    /// Only the id counts for a problem that the contest has. A new one may also have a label, a name and a
    /// colour.
    ContestProblem problem;
    /// A zip. Without one, the package is what the contest's folder has now.
    std::optional<File> upload{};
};

/// Gives the id of the review, which is in Service::package_reviews from the start. This may take minutes.
std::string review_package(Service& service, const Viewer& admin, const PackageOffer& offer,
                           const std::stop_token& stop);

}  // namespace grader::contest
