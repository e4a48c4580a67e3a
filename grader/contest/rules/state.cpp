#include "contest/rules/state.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace grader::contest {
namespace {

template <class Index>
const typename Index::mapped_type& listed_under(const Index& index, const typename Index::key_type& key) {
    static const typename Index::mapped_type none;
    const auto found = index.find(key);
    return found == index.end() ? none : found->second;
}

template <class Row, class... Kinds>
constexpr bool is_one_of = (std::is_same_v<Row, Kinds> || ...);

}  // namespace

template <class Row>
ById<Row>& ContestState::table() {
    return std::get<ById<Row>&>(std::tie(problems, groups, organizations, teams, accounts, submissions,
                                         judgings, rejudges, clarifications, balloons, credentials, sessions,
                                         imports, participations));
}

void ContestState::put(Record record) {
    if (std::holds_alternative<Account>(record)) remove(record);
    std::visit(
        [&]<class Row>(Row& row) {
            if constexpr (is_one_of<Row, ContestSettings, Schedule>) {
                std::get<Row&>(std::tie(settings, schedule)) = std::move(row);
            } else {
                const auto id = row.id;
                const auto [place, is_new] = table<Row>().insert_or_assign(id, std::move(row));
                const Row& kept = place->second;
                if (!is_new) return;
                if constexpr (is_one_of<Row, ContestSubmission>) by_team_[kept.team_id].push_back(&kept);
                if constexpr (is_one_of<Row, Judging>) by_submission_[kept.submission_id].push_back(&kept);
                if constexpr (is_one_of<Row, Account>) by_username_[folded(kept.username)] = id;
            }
        },
        record);
}

void ContestState::remove(const Record& record) {
    std::visit(
        [&]<class Row>(const Row& row) {
            if constexpr (is_one_of<Row, ContestSettings, Schedule, ContestSubmission, Judging>) {
                throw std::logic_error("this kind of record is never removed");
            } else {
                if constexpr (is_one_of<Row, Account>) {
                    // Another account may have taken over the username.
                    const Account* old = accounts.get(row.id);
                    if (old != nullptr && account_named(old->username) == old)
                        by_username_.erase(folded(old->username));
                }
                table<Row>().erase(row.id);
            }
        },
        record);
}

std::vector<const ContestProblem*> ContestState::problems_in_order() const {
    std::vector<const ContestProblem*> list = all_problems_in_order();
    std::erase_if(list, [](const ContestProblem* problem) { return problem->is_withdrawn; });
    return list;
}

bool ContestState::counts(const ContestSubmission& submission) const {
    return !submission.is_practice && !problems.at(submission.problem_id).is_withdrawn;
}

std::vector<const ContestProblem*> ContestState::all_problems_in_order() const {
    std::vector<const ContestProblem*> list;
    list.reserve(problems.size());
    for (const auto& [id, problem] : problems) list.push_back(&problem);
    std::ranges::sort(list, {},
                      [](const ContestProblem* problem) { return std::tie(problem->ordinal, problem->id); });
    return list;
}

const std::vector<const ContestSubmission*>& ContestState::submissions_of(const std::string& team_id) const {
    return listed_under(by_team_, team_id);
}

const std::vector<const Judging*>& ContestState::judgings_of(Id submission_id) const {
    return listed_under(by_submission_, submission_id);
}

const Judging& ContestState::judging_of(const ContestSubmission& submission) const {
    return judgings.at(submission.judging_id);
}

const Account* ContestState::account_named(std::string_view username) const {
    return accounts.get(listed_under(by_username_, folded(username)));
}

const Rejudge* ContestState::open_rejudge() const {
    const Rejudge* last = rejudges.get(rejudges.next_id() - 1);
    return last != nullptr && last->state == RejudgeState::open ? last : nullptr;
}

const Judging& ContestState::judging_after(const ContestSubmission& submission, Id rejudge_id) const {
    const Judging& current = judging_of(submission);
    if (rejudge_id == 0) return current;
    for (const Judging* other : judgings_of(submission.id)) {
        // An override made after the rejudge began takes precedence (its judging has a higher id), and a
        // judge error never replaces a result.
        if (other->rejudge_id == rejudge_id && other->id > current.id && other->has_result()) return *other;
    }
    return current;
}

}  // namespace grader::contest
