#include "classroom/students.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/platform_names.hpp"
#include "roster/groups.hpp"

namespace grader {
namespace {

/// `taken` counts how often each key was wanted.
std::string unique_among(const std::string& wanted, std::map<std::string, int>& taken,
                         std::string (*key)(std::string_view)) {
    int& uses = taken[key(wanted)];
    if (uses++ == 0) return wanted;
    while (!taken.try_emplace(key(fmt::format("{}-{}", wanted, uses)), 1).second) ++uses;
    return fmt::format("{}-{}", wanted, uses);
}

/// The feedback may be copied to any system, and its names typed into a shell.
std::string as_file_name(const std::string& id) {
    constexpr std::size_t longest = 150;
    std::string name = abridged(printable_line(id), longest);
    std::ranges::replace_if(name, [](char c) { return contains(R"(/\:*?"<>|)", {&c, 1}); }, '_');
    if (name.empty() || contains(".- ", name.substr(0, 1))) name.insert(0, "_");
    return name;
}

/// Each keeps a folder of its own, so that neither hides the other's files.
void merge_hand_in(HandIn& into, HandIn other) {
    other.may_have_more = other.may_have_more || into.may_have_more;
    if (into.claim.id.empty()) {
        into = std::move(other);
        return;
    }
    into.may_have_more = other.may_have_more;
    for (Upload& upload : other.uploads) {
        upload.parts.insert(upload.parts.begin(), other.claim.id);
        into.uploads.push_back(std::move(upload));
    }
    if (into.claim.platform == Platform::none && other.claim.platform != Platform::none)
        into.claim = other.claim;
}

std::vector<Claim> claims_of(const std::vector<HandIn>& hand_ins) {
    std::vector<Claim> claims;
    claims.reserve(hand_ins.size());
    for (const HandIn& hand_in : hand_ins) claims.push_back(hand_in.claim);
    return claims;
}

/// A student, a task's id and a key.
using OverrideTarget = std::tuple<const Student*, std::string, std::string>;

/// "Doe, Jane" and "jane doe" are one name.
std::string in_any_order(const std::string& name) {
    Words words = split_words(folded(replace_all(name, ",", " ")));
    std::ranges::sort(words);
    return join(words, " ");
}

class StudentFinder {
public:
    /// Where only one student is in sight, a name could as well be a namesake's.
    StudentFinder(std::vector<Student>& students, bool is_whole_class) {
        for (Student& student : students) {
            by_id_[student.id] = &student;
            ids_.push_back(student.id);
            Words others = student.person != nullptr ? student.person->aliases : Words();
            others.push_back(student.id);
            if (is_whole_class) others.push_back(student.name);
            // Moodle's number may be a group's, or equal someone's id by chance.
            if (student.hand_in.claim.platform != Platform::moodle)
                others.push_back(student.hand_in.claim.id);
            for (const std::string& other : others) by_other_name_[in_any_order(other)].insert(&student);
        }
        by_other_name_.erase("");
    }

    /// Null unless the text means exactly one.
    Student* find(const std::string& text) {
        if (const auto exact = by_id_.find(composed(text)); exact != by_id_.end()) return exact->second;
        const std::set<Student*>& found = by_other_name_[in_any_order(text)];
        return found.size() == 1 ? *found.begin() : nullptr;
    }

    bool means_several(const std::string& text) { return by_other_name_[in_any_order(text)].size() > 1; }

    std::string hint_for(const std::string& text) {
        // Each suggestion goes through the whole class.
        constexpr int most_suggestions = 20;
        const std::string near = ++hints_ > most_suggestions ? "" : near_match(text, ids_);
        return near.empty() ? "give the id that grades.csv shows" : "did you mean " + in_quotes(near) + "?";
    }

private:
    std::map<std::string, Student*> by_id_;
    std::map<std::string, std::set<Student*>> by_other_name_;
    Words ids_;
    int hints_ = 0;
};

/// Gives each group's hand-in to its members, and returns the other hand-ins.
std::vector<HandIn> hand_to_groups(std::vector<HandIn> hand_ins, const Roster& roster,
                                   std::vector<Student>& students, std::vector<HandIn>& unmatched,
                                   Diagnostics& diagnostics) {
    const std::vector<GroupMatch> groups = match_to_groups(claims_of(hand_ins), roster, diagnostics);
    std::vector<HandIn> others;
    for (std::size_t index = 0; index < hand_ins.size(); ++index) {
        const auto& [members, is_certain] = groups[index];
        HandIn& hand_in = hand_ins[index];
        for (const std::size_t member : members) {
            Student& student = students[member];
            const bool takes_it = is_certain && !student.hands_in_with;
            student.hand_in.may_have_more =
                student.hand_in.may_have_more || hand_in.may_have_more || !takes_it;
            if (!takes_it) continue;
            student.hand_in.claim = hand_in.claim;
            student.hands_in_with = members.front();
            if (member == members.front()) student.hand_in.uploads = std::move(hand_in.uploads);
        }
        if (!is_certain) (members.empty() ? others : unmatched).push_back(std::move(hand_in));
    }
    return others;
}

/// Returns the hand-ins that are from nobody on the roster.
std::vector<HandIn> hand_to_roster(std::vector<HandIn> all, const Roster& roster, const Words& problem_ids,
                                   std::vector<Student>& students, Diagnostics& diagnostics) {
    std::vector<HandIn> unmatched;
    std::vector<HandIn> hand_ins = hand_to_groups(std::move(all), roster, students, unmatched, diagnostics);
    const std::vector<Match> matches = match_to_roster(claims_of(hand_ins), roster, diagnostics, problem_ids);
    for (std::size_t index = 0; index < hand_ins.size(); ++index) {
        const Claim claim = hand_ins[index].claim;
        for (const std::size_t candidate : matches[index].candidates)
            students[candidate].hand_in.may_have_more = true;
        if (!matches[index].person) {
            unmatched.push_back(std::move(hand_ins[index]));
            continue;
        }
        Student& student = students[*matches[index].person];
        if (student.name.empty()) student.name = claim.name;
        if (claim.platform == Platform::canvas && roster.platform == Platform::canvas &&
            !roster.columns.group && ascii_core(claim.name) != ascii_core(student.name)) {
            diagnostics.warning(
                roster.path, student.person->line,
                fmt::format("the hand-in of {} is called {}", in_quotes(student.name), in_quotes(claim.name)),
                "if that is a group, add a column \"group\", so that its other members get a score");
        }
        if (student.hands_in_with) {
            diagnostics.error(
                roster.path, student.person->line,
                fmt::format("{} has the hand-in {}, and that of the group {}", in_quotes(student.name),
                            in_quotes(claim.id), in_quotes(student.hand_in.claim.name)),
                "remove one of them, or take the student out of the group here");
        } else if (!student.hand_in.claim.id.empty()) {
            diagnostics.warning(
                roster.path, student.person->line,
                fmt::format("{} and {} are both taken to be from {}", in_quotes(student.hand_in.claim.id),
                            in_quotes(claim.id), in_quotes(student.name)),
                "if one is someone else's, add them to the roster");
        }
        merge_hand_in(student.hand_in, std::move(hand_ins[index]));
    }
    return unmatched;
}

void add_override(Student& student, const Override& change, const Assignment& assignment,
                  std::set<OverrideTarget>& taken, Diagnostics& diagnostics) {
    for (const auto& [key, is_set] : {std::pair{"points", change.points && !change.is_adjustment},
                                      {"file", !change.file.empty()},
                                      {"submitted", change.submitted.has_value()}}) {
        if (is_set && !taken.emplace(&student, change.task, key).second)
            diagnostics.add(
                change.student.diagnostic(Severity::error, "an earlier override sets the same", "keep one"));
    }
    const auto task = std::ranges::find(assignment.tasks, change.task, &Task::id);
    const std::optional<Rational> worth = task == assignment.tasks.end() ? assignment.worth() : task->worth();
    if (worth && change.points > worth)
        diagnostics.add(change.student.diagnostic(
            Severity::warning,
            "this override gives more than the " + worth->to_string() + " points that there are"));
    if (change.submitted) student.submitted = change.submitted;
    student.overrides.push_back(&change);
}

void read_submission_times(std::vector<Student>& students, const Assignment& assignment, const Roster& roster,
                           Diagnostics& diagnostics) {
    for (Student& student : students) {
        if (student.person == nullptr || student.person->submitted.empty()) continue;
        try {
            student.submitted = parse_instant(student.person->submitted, assignment.time_zone);
        } catch (const std::invalid_argument& error) {
            return diagnostics.error(roster.path, student.person->line, error.what());
        }
    }
}

}  // namespace

std::vector<Student> list_students(std::vector<HandIn> hand_ins, const Roster* roster,
                                   Diagnostics& diagnostics, const Words& problem_ids) {
    std::vector<Student> students;
    if (roster != nullptr) {
        for (const Person& person : roster->people) students.push_back({person.id, person.name, "", &person});
        hand_ins = hand_to_roster(std::move(hand_ins), *roster, problem_ids, students, diagnostics);
    }
    std::multimap<std::string, Student> others;
    for (HandIn& hand_in : hand_ins) {
        const Claim claim = hand_in.claim;
        others.emplace(sort_key(claim.name + " " + claim.id),
                       Student{claim.id, claim.name, "", nullptr, std::move(hand_in)});
    }
    for (auto& [key, student] : others) students.push_back(std::move(student));

    std::map<std::string, int> ids;
    std::map<std::string, int> file_names;
    for (Student& student : students) {
        student.id = unique_among(student.id, ids, composed);
        student.file_name = unique_among(as_file_name(student.id), file_names, folded);
    }
    return students;
}

void apply_assignment(std::vector<Student>& students, const Assignment& assignment, const Roster* roster,
                      bool is_whole_class, Diagnostics& diagnostics) {
    if (roster != nullptr && (assignment.deadline || !assignment.extensions.empty()))
        read_submission_times(students, assignment, *roster, diagnostics);
    if (assignment.extensions.empty() && assignment.overrides.empty()) return;
    StudentFinder finder(students, is_whole_class);
    const auto student_of = [&](const Yaml& name) {
        Student* student = finder.find(name.text());
        if (student == nullptr && is_whole_class) {
            // Without a roster, it may be someone who handed in nothing.
            const bool is_wrong = roster != nullptr || finder.means_several(name.text());
            diagnostics.add(name.diagnostic(is_wrong ? Severity::error : Severity::warning,
                                            "no one student is called " + in_quotes(name.text()),
                                            finder.hint_for(name.text())));
        }
        return student;
    };
    for (const Extension& extension : assignment.extensions) {
        Student* student = student_of(extension.student);
        if (student == nullptr) continue;
        // On Gradescope, a group's hand-in has the longest extension of its members.
        if (student->extended_deadline && is_whole_class)
            diagnostics.add(extension.student.diagnostic(Severity::error,
                                                         "this student has another extension", "keep one"));
        student->extended_deadline = std::max(student->extended_deadline, std::optional(extension.deadline));
    }
    std::set<OverrideTarget> taken;
    for (const Override& change : assignment.overrides) {
        if (Student* student = student_of(change.student))
            add_override(*student, change, assignment, taken, diagnostics);
    }
}

}  // namespace grader
