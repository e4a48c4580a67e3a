// This file measures how many responses a second a server gives for some paths.
#pragma once

#include "hosted_contest.hpp"

namespace bench {

/// Returns the responses per second for each path. The paths are fetched in turn, with the visitor's cookies,
/// while `goes_on` returns true. Every turn counts, since a median would hide the rare expensive request.
/// Throws for any status but 200.
std::vector<double> serving_rates(std::uint16_t port, const Visitor& visitor,
                                  const std::vector<std::string>& paths,
                                  const std::function<bool()>& goes_on);

}  // namespace bench
