#pragma once

#include "contest/actions/accounts.hpp"

namespace grader::contest {

/// Registration closes when the contest has this many teams.
inline constexpr std::size_t max_registered_teams = 5000;

bool is_registration_open(const ContestState& state, Timestamp now);

struct TeamDetails {
    std::string name;
    std::string label{};
    /// The organisation's name. An unknown name adds a new organisation.
    std::string organization{};
    std::vector<std::string> group_ids{};
    bool is_hidden = false;
};

void register_team(Repository& repository, const TeamDetails& details, std::string_view username,
                   std::string_view password);
NewLogin add_team(Repository& repository, const Viewer& admin, const TeamDetails& details,
                  std::string_view username);
void edit_team(Repository& repository, const Actor& admin, const std::string& id, const TeamDetails& details);
/// A disqualified team keeps its submissions, but is not ranked and cannot submit.
void set_disqualified(Repository& repository, const Actor& admin, const std::string& id, bool is_disqualified,
                      std::string_view reason);

}  // namespace grader::contest
