// This file verifies a package that an admin offers, and compares it with the contest's current problems.
#pragma once

#include "contest/service.hpp"

namespace grader::contest {

struct PackageOffer {
    /// For an existing problem, only the id is used. A new problem may also have a label, a name and a
    /// colour.
    ContestProblem problem;
    /// The package as a zip. If it is unset, the package is read from the contest's folder.
    std::optional<File> upload{};
};

/// Reviews the package, which may take minutes, and returns the review's id. The review is listed in
/// Service::package_reviews while it runs.
std::string review_package(Service& service, const Viewer& admin, const PackageOffer& offer,
                           const std::stop_token& stop);

}  // namespace grader::contest
