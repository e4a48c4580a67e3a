#include "problem/legacy_grading.hpp"

#include <algorithm>
#include <array>

namespace grader::problem {
namespace {

/// Returns the mode that the flags name last, or the first of `modes` if they name none.
std::string_view chosen_mode(std::span<const std::string> flags,
                             std::initializer_list<std::string_view> modes) {
    const auto named = std::find_first_of(flags.rbegin(), flags.rend(), modes.begin(), modes.end());
    return named == flags.rend() ? *modes.begin() : std::string_view(*named);
}

Verdict combined_verdict(std::span<const Grade> parts, std::span<const std::string> flags) {
    using enum Verdict;
    const auto has = [&](Verdict verdict) { return std::ranges::count(parts, verdict, &Grade::verdict) > 0; };
    const std::string_view mode =
        chosen_mode(flags, {"worst_error", "no_errors", "first_error", "always_accept"});
    if (mode == "always_accept" || (has(AC) && std::ranges::count(flags, "accept_if_any_accepted") > 0))
        return AC;
    if (mode == "first_error") {
        const auto failed = std::ranges::find_if(parts, [](const Grade& part) { return part.verdict != AC; });
        return failed == parts.end() ? AC : failed->verdict;
    }
    constexpr std::array worst_first = {JE, RTE, MLE, TLE, OLE, WA};
    const auto* worst = std::ranges::find_if(worst_first, has);
    return worst == worst_first.end() ? AC : *worst;
}

Rational combined_score(std::span<const Grade> parts, std::span<const std::string> flags) {
    const std::string_view mode = chosen_mode(flags, {"sum", "avg", "min", "max"});
    if (mode == "min") return std::ranges::min(parts, {}, &Grade::score).score;
    if (mode == "max") return std::ranges::max(parts, {}, &Grade::score).score;
    Rational sum;
    for (const Grade& part : parts) sum = sum + part.score;
    return mode == "avg" ? sum / std::ssize(parts) : sum;
}

}  // namespace

Grade grade_by_default(std::span<const Grade> parts, std::span<const std::string> flags) {
    if (parts.empty()) return {};
    if (std::ranges::count(flags, "ignore_sample") > 0) parts = parts.last(1);
    return {combined_verdict(parts, flags), combined_score(parts, flags)};
}

}  // namespace grader::problem
