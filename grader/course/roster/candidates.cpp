#include "course/roster/candidates.hpp"

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::course {
namespace {

/// A word run is a sequence of consecutive words of a claim, with the people that those words name.
struct WordRun {
    std::size_t begin;
    std::size_t end;
    Candidates people;
};

/// Returns the runs for which `look_up` finds someone, except for runs that lie within a longer run.
template <class LookUp>
std::vector<WordRun> runs_naming_someone(WordSpan words, LookUp look_up) {
    constexpr std::size_t longest_run = 8;
    std::vector<WordRun> runs;
    for (std::size_t begin = 0; begin < words.size(); ++begin) {
        const std::size_t covered = std::max(begin, runs.empty() ? 0 : runs.back().end);
        for (std::size_t end = std::min(words.size(), begin + longest_run); end > covered; --end) {
            Candidates people = look_up(words.subspan(begin, end - begin));
            if (people.empty()) continue;
            runs.push_back({begin, end, std::move(people)});
            break;
        }
    }
    return runs;
}

template <class Test>
bool any_word_outside(WordSpan words, const WordRun& run, Test test) {
    return std::ranges::any_of(words.first(run.begin), test) ||
           std::ranges::any_of(words.subspan(run.end), test);
}

bool is_among(const Candidates& people, std::size_t person) {
    return std::ranges::binary_search(people, person);
}

bool has_all_of(WordSpan words, WordSpan wanted) {
    return std::ranges::all_of(wanted,
                               [&](const std::string& word) { return std::ranges::count(words, word) > 0; });
}

class CandidateFinder {
public:
    CandidateFinder(const std::vector<Claim>& claims, const Roster& roster,
                    const std::vector<std::string>& problem_ids)
        : roster_(roster), directory_(roster) {
        std::unordered_map<std::string, std::size_t> uses;
        std::unordered_set<std::string_view> seen;
        for (const Claim& claim : claims) {
            if (claim.platform == Platform::moodle) ++moodle_names_[claim.name];
            if (claim.platform != Platform::none || !seen.insert(claim.name).second) continue;
            std::vector<std::string> words = plain_words(claim.name);
            std::ranges::sort(words);
            words.erase(std::unique(words.begin(), words.end()), words.end());
            for (const std::string& word : words) ++uses[word];
        }
        for (const auto& [word, count] : uses) {
            if (count >= 3 && 2 * count > seen.size()) common_words_.insert(word);
        }
        for (const std::string& word : plain_words(join(problem_ids, " "))) problem_words_.insert(word);
    }

    Finding find(const Claim& claim) const {
        // Canvas's anonymous ids are random, and may happen to equal someone's number.
        if (claim.platform == Platform::canvas && claim.name.empty()) return {};
        if (claim.platform == Platform::blackboard) return find_by_login(claim);
        // No roster has Brightspace's own number, but a login or an id may stand before the name.
        if (claim.platform == Platform::brightspace) return find_plain({claim.name, claim.name});
        return claim.platform == Platform::none ? find_plain(claim) : find_from_platform(claim);
    }

private:
    Finding find_by_login(const Claim& claim) const {
        const Candidates by_login = united(directory_.with_id(claim.id), directory_.with_alias(claim.id));
        const Candidates by_name = directory_.with_name(plain_words(claim.name));
        if (by_login.empty()) return {Evidence::name, by_name};
        const bool agree = by_name.empty() || is_among(by_name, by_login[0]);
        return {Evidence::id, agree ? by_login : united(by_login, by_name)};
    }

    /// Returns whether the claim's name fits the Moodle participant who has the claim's number. The number
    /// alone is not enough, because Moodle numbers groups like participants, and numbers each assignment's
    /// participants anew.
    bool is_participant(std::size_t index, const Claim& claim, WordSpan words) const {
        const Person& person = roster_.people[index];
        const std::vector<std::string> own = plain_words(person.name);
        if (!own.empty() && has_all_of(words, own)) return true;
        // Under blind marking, each hand-in is named by the word before the number, such as "Participant".
        const std::string& identifier = person.cells.at(roster_.columns.id.value_or(0));
        const std::string label = join(plain_words(identifier.substr(0, identifier.rfind(person.id))), "");
        const auto uses = moodle_names_.find(claim.name);
        return (!label.empty() && join(words, "").ends_with(label)) ||
               (own.empty() && uses != moodle_names_.end() && uses->second > 1);
    }

    Finding find_from_platform(const Claim& claim) const {
        const Candidates by_id = directory_.with_id(claim.id);
        const std::vector<std::string> words = plain_words(claim.name);
        const bool has_own_number = claim.platform == roster_.platform && !by_id.empty();
        if (has_own_number && (claim.platform == Platform::canvas || is_participant(by_id[0], claim, words)))
            return {Evidence::id, by_id};
        const Candidates by_name = directory_.with_name(words);
        if (has_own_number)
            return {Evidence::id, united(by_id, by_name), "the names differ, so the number may be a group's"};
        if (claim.platform == roster_.platform)
            return {Evidence::name, by_name,
                    "the numbers differ, so the roster may be from another assignment or course"};
        if (roster_.platform != Platform::none || by_id.size() != 1) return {Evidence::name, by_name};
        // A participant number is not a student id, so it cannot tell namesakes apart.
        if (claim.platform == Platform::moodle) return {Evidence::name, by_name};
        if (by_name.empty() ? could_be_called(by_id[0], words) : is_among(by_name, by_id[0]))
            return {Evidence::id, by_id};
        return by_name.empty() ? Finding{Evidence::id, by_id, "the names differ"}
                               : Finding{Evidence::name, by_name};
    }

    /// Returns whether `words` could be this person's name. One side may have a middle name that the other
    /// lacks.
    bool could_be_called(std::size_t person, WordSpan words) const {
        const std::vector<std::string> parts = plain_words(roster_.people[person].name);
        const std::string mangled = join(words, "");
        const auto shared = std::ranges::count_if(
            parts, [&](const std::string& part) { return part.size() > 1 && contains(mangled, part); });
        return shared >= std::min<std::ptrdiff_t>(2, std::ssize(parts));
    }

    Finding find_plain(const Claim& claim) const {
        const std::string id = composed(trim(claim.id));
        // With a roster from Canvas, a folder's number could be a Canvas id or someone else's SIS id. So an
        // id takes precedence over the aliases only in a plain roster.
        if (const Candidates people = directory_.with_id(id);
            roster_.platform == Platform::none && !people.empty())
            return {Evidence::id, people};
        if (const Candidates people = directory_.with_alias(id); !people.empty())
            return {Evidence::alias, people};
        if (const Candidates people = directory_.with_number(id); !people.empty())
            return {Evidence::number, people};

        const std::vector<std::string> words = plain_words(claim.name);
        Finding by_name{Evidence::name, directory_.with_name(words)};
        if (by_name.people.empty()) by_name = find_name_inside(words);
        const Candidates inside = identifiers_inside(claim, words, by_name.people);
        if (inside.empty()) return by_name;
        if (by_name.people.empty() || (inside.size() == 1 && is_among(by_name.people, inside[0])))
            return {Evidence::identifier_inside, inside,
                    has_strange_word(words, inside[0]) ? "its name has other words too" : ""};
        return {Evidence::identifier_inside, united(inside, by_name.people)};
    }

    /// Returns whether a word is a label and not part of a name: it has a digit, as "hw1" has, or most
    /// hand-ins have it.
    bool is_label(const std::string& word) const {
        return std::ranges::any_of(word, is_digit) ||
               (common_words_.contains(word) && !directory_.is_in_a_name(word));
    }

    /// Returns whether a word may belong to someone else's name. "jdoe_late" and "hw2-jdoe" have no such
    /// word, while "jdoe-smith" and "jdoe-2" have one. If `words` have both an identifier and the whole name,
    /// the result is false.
    bool has_strange_word(WordSpan words, std::size_t index) const {
        const Person& person = roster_.people[index];
        if (const std::vector<std::string> name = plain_words(person.name);
            name.size() > 1 && has_all_of(words, name))
            return false;
        const std::vector<std::string> own =
            plain_words(person.id + " " + person.name + " " + join(person.aliases, " "));
        return std::ranges::any_of(words, [&](const std::string& word) {
            const std::string letters = word.substr(0, word.find_last_not_of("0123456789") + 1);
            return std::ranges::count(own, word) == 0 && !common_words_.contains(word) &&
                   !problem_words_.contains(word) && !is_among(directory_.with_number(word), index) &&
                   !contains(" late final fixed new resubmission v hw lab part task problem ",
                             " " + letters + " ");
        });
    }

    Candidates identifiers_inside(const Claim& claim, WordSpan words, const Candidates& named) const {
        const auto look_up = [&](WordSpan run) {
            const Candidates people = directory_.with_identifier(run);
            return people.empty() && run.size() == 1 ? directory_.with_number(run[0]) : people;
        };
        Candidates found;
        for (const WordRun& run : runs_naming_someone(words, look_up)) {
            if (!could_be_chance(claim, words, run, named)) found = united(found, run.people);
        }
        return found;
    }

    bool could_be_chance(const Claim& claim, WordSpan words, const WordRun& run,
                         const Candidates& named) const {
        const WordSpan own = words.subspan(run.begin, run.end - run.begin);
        // The "1" of "lab-1-bob" does not mean the student with id 1. A short id may still tell namesakes
        // apart.
        if (own.size() == 1 && common_words_.contains(own[0])) return true;
        // The number in "Team 123" or "submission_123" is not a student's id.
        if (run.begin > 0 && is_all_digits(own[0]) &&
            contains(" team group gruppe submission attempt participant question ",
                     " " + words[run.begin - 1] + " "))
            return true;
        if (own.size() == 1 && own[0].size() < 3)
            return run.people.size() != 1 || !is_among(named, run.people[0]);
        // "Jane Smith" does not mean the student whose login is "jane", and that login cannot tell two Jane
        // Does apart.
        if (!std::ranges::all_of(own, [&](const std::string& word) { return directory_.is_in_a_name(word); }))
            return false;
        if (!named.empty()) return true;
        const bool reads_as_name = own.size() == 1 || contains(claim.name, " ");
        return any_word_outside(words, run, [&](const std::string& word) {
            return !is_label(word) && (reads_as_name || directory_.is_in_a_name(word));
        });
    }

    Finding find_name_inside(WordSpan words) const {
        Finding finding{Evidence::name_inside};
        const auto look_up = [&](WordSpan some) {
            return std::ranges::any_of(some, [&](const std::string& word) { return is_label(word); })
                       ? Candidates()
                       : directory_.with_name(some);
        };
        for (const WordRun& run : runs_naming_someone(words, look_up)) {
            // A name beside other words is no match: "Mary Jane Doe" may not be Jane Doe.
            if (any_word_outside(words, run, [&](const std::string& word) { return !is_label(word); }))
                continue;
            finding.people = united(finding.people, run.people);
            const std::string& id = roster_.people[run.people[0]].id;
            const auto is_other_id = [&](const std::string& word) {
                return is_all_digits(word) && word.size() == id.size() && word != id &&
                       !common_words_.contains(word);
            };
            if (roster_.platform == Platform::none && is_all_digits(id) &&
                any_word_outside(words, run, is_other_id))
                finding.doubt = "the ids differ";
        }
        return finding;
    }

    const Roster& roster_;
    Directory directory_;
    std::unordered_set<std::string> common_words_;
    std::unordered_set<std::string> problem_words_;
    /// This counts how many of Moodle's hand-ins have each name.
    std::unordered_map<std::string, std::size_t> moodle_names_;
};

}  // namespace

std::function<Finding(const Claim&)> candidate_finder(const std::vector<Claim>& claims, const Roster& roster,
                                                      const std::vector<std::string>& problem_ids) {
    return [finder = std::make_shared<const CandidateFinder>(claims, roster, problem_ids)](
               const Claim& claim) { return finder->find(claim); };
}

}  // namespace grader::course
