#include "course/roster/matching.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/display.hpp"
#include "base/text.hpp"
#include "course/roster/candidates.hpp"
#include "course/roster/misread_names.hpp"

namespace grader::course {
namespace {

std::string claim_label(const Claim& claim) {
    if (claim.name.empty() || claim.name == claim.id) return in_quotes(claim.id);
    return fmt::format("{} ({})", in_quotes(claim.name), printable_line(claim.id));
}

std::string candidates_label(const Candidates& people, const Roster& roster) {
    constexpr std::size_t max_shown = 5;
    std::vector<std::string> labels;
    for (const std::size_t index : std::span(people).first(std::min(people.size(), max_shown))) {
        const Person& person = roster.people[index];
        labels.push_back(fmt::format("{} on line {}", claim_label({person.id, person.name}), person.line));
    }
    if (people.size() > max_shown) labels.push_back(count_of(people.size() - max_shown, "other"));
    return join(labels, " or ");
}

bool could_be_different_people(const Claim& claim, const Finding& finding, const Claim& rival,
                               Evidence rivals) {
    if (claim.platform == rival.platform && claim.id == rival.id) return false;
    if (claim.platform == rival.platform && claim.platform != Platform::none) return true;
    if (finding.evidence == Evidence::identifier_inside) return false;
    return finding.evidence >= Evidence::number && rivals < finding.evidence;
}

/// `rivals` are the claims on one person. A claim gets a doubt if a rival has evidence at least as strong,
/// and the two could be from different people.
void settle_rivals(std::vector<std::size_t> rivals, const std::vector<Claim>& claims,
                   std::vector<Finding>& findings) {
    std::ranges::stable_sort(rivals, {}, [&](std::size_t claim) { return findings[claim].evidence; });
    // Each claim is compared only with the two strongest ids of each platform, which keeps the time linear.
    std::map<Platform, std::vector<std::size_t>> leaders;
    for (const std::size_t claim : rivals) {
        std::vector<std::size_t>& list = leaders[claims[claim].platform];
        if (list.empty() || (list.size() == 1 && claims[list[0]].id != claims[claim].id))
            list.push_back(claim);
    }
    for (const std::size_t claim : rivals) {
        Finding& finding = findings[claim];
        for (const auto& [platform, list] : leaders) {
            for (const std::size_t rival : list) {
                const Evidence theirs = findings[rival].evidence;
                if (theirs <= finding.evidence &&
                    could_be_different_people(claims[claim], finding, claims[rival], theirs))
                    finding.doubt = "so could " + claim_label(claims[rival]);
            }
        }
    }
}

}  // namespace

std::vector<Match> match_to_roster(const std::vector<Claim>& claims, const Roster& roster,
                                   Diagnostics& warnings, const std::vector<std::string>& problem_ids) {
    const auto find = candidate_finder_for_any_encoding(claims, roster, problem_ids);
    std::vector<Finding> findings;
    std::vector<std::vector<std::size_t>> claims_on(roster.people.size());
    for (std::size_t claim = 0; claim < claims.size(); ++claim) {
        const Finding& finding = findings.emplace_back(find(claims[claim]));
        if (finding.people.size() == 1 && finding.doubt.empty())
            claims_on[finding.people[0]].push_back(claim);
    }
    for (const std::vector<std::size_t>& rivals : claims_on) {
        if (rivals.size() > 1) settle_rivals(rivals, claims, findings);
    }
    std::vector<Match> matches(claims.size());
    for (std::size_t claim = 0; claim < claims.size(); ++claim) {
        const Finding& finding = findings[claim];
        if (finding.people.size() == 1 && finding.doubt.empty()) {
            matches[claim].person = finding.people[0];
        } else if (!finding.people.empty()) {
            matches[claim].candidates = finding.people;
            warnings.warning(roster.path, 0,
                             fmt::format("the hand-in {} is matched to nobody: it could be from {}{}",
                                         claim_label(claims[claim]), candidates_label(finding.people, roster),
                                         finding.doubt.empty() ? "" : ", but " + finding.doubt),
                             claims[claim].platform == Platform::none
                                 ? "rename it to that person's id"
                                 : "use the platform's own export for this assignment as the roster");
        }
    }
    return matches;
}

std::function<bool(const std::string&)> roster_test(const Roster& roster) {
    return [find = candidate_finder({}, roster, {})](const std::string& name) {
        const Finding finding = find({name, name});
        return finding.people.size() == 1 && finding.doubt.empty();
    };
}

}  // namespace grader::course
