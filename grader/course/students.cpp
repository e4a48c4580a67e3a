#include "course/students.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/downloads/canvas.hpp"
#include "course/roster/groups.hpp"
#include "course/student_finder.hpp"

namespace grader::course {
namespace {

/// Returns `wanted`, or "wanted-2" and so on if its key is taken. `taken` counts how often each key was
/// wanted.
std::string unique_among(const std::string& wanted, std::map<std::string, int>& taken,
                         std::string (*key)(std::string_view)) {
    int& uses = taken[key(wanted)];
    if (uses++ == 0) return wanted;
    while (!taken.try_emplace(key(fmt::format("{}-{}", wanted, uses)), 1).second) ++uses;
    return fmt::format("{}-{}", wanted, uses);
}

/// Turns an id into a file name that is safe on any system and in a shell, since the feedback may be copied
/// anywhere.
std::string as_file_name(const std::string& id) {
    constexpr std::size_t longest = 150;
    std::string name = abridged(printable_line(id), longest);
    std::ranges::replace_if(name, [](char c) { return contains(R"(/\:*?"<>|)", {&c, 1}); }, '_');
    if (name.empty() || contains(".- ", name.substr(0, 1))) name.insert(0, "_");
    return name;
}

/// Adds `other` to a student's hand-in. The added files get a folder of their own, so that they hide none of
/// the earlier files.
void merge_hand_in(HandIn& into, HandIn other) {
    other.may_have_more = other.may_have_more || into.may_have_more;
    if (into.claim.id.empty()) {
        into = std::move(other);
        return;
    }
    into.may_have_more = other.may_have_more;
    for (UploadedFile& upload : other.uploads) {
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

/// An override's target consists of a student, a task's id, and the key that the override sets.
using OverrideTarget = std::tuple<const Student*, std::string, std::string>;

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

/// Gives each hand-in to its student on the roster, and returns the hand-ins that are from nobody on the
/// roster.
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
        Student& student = students[checked_value(matches[index].person)];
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
    if (change.submitted) {
        student.submitted = change.submitted;
        student.is_date_alone = change.is_date_alone;
    }
    student.overrides.push_back(&change);
}

/// Call this for a recorded time that names no zone. If the deadline is in a zone other than this machine's,
/// and the assignment has no `time_zone`, then the recorded time could be in either zone, which is an error.
void require_time_zone(const Assignment& assignment, Diagnostics& diagnostics) {
    if (!assignment.is_time_zone_unclear) return;
    diagnostics.add(assignment.settings["deadline"].diagnostic(
        Severity::error, "the deadline has a time zone of its own, but the times of the hand-ins have none",
        "add the platform's zone, like \"time_zone: Europe/Berlin\""));
}

void read_submission_times(std::vector<Student>& students, const Assignment& assignment, const Roster& roster,
                           Diagnostics& diagnostics) {
    for (Student& student : students) {
        if (student.person == nullptr || student.person->submitted.empty()) continue;
        try {
            const ParsedTime time = parse_time(student.person->submitted, assignment.time_zone);
            student.submitted = time.instant;
            student.is_date_alone = time.is_date_alone;
            if (!time.names_its_zone) require_time_zone(assignment, diagnostics);
        } catch (const std::invalid_argument& error) {
            return diagnostics.error(roster.path, student.person->line, error.what());
        }
    }
}

/// Applies the extensions that Moodle or Gradescope has granted. An extension in assignment.yaml takes
/// precedence.
void read_platform_extensions(std::vector<Student>& students, const Assignment& assignment,
                              const Roster& roster, Diagnostics& diagnostics) {
    for (Student& student : students) {
        if (student.person == nullptr || student.person->extension.empty() || student.extended_deadline)
            continue;
        try {
            const Timestamp until = parse_timestamp(student.person->extension, assignment.time_zone);
            if (until > assignment.deadline) student.extended_deadline = until;
        } catch (const std::invalid_argument& error) {
            diagnostics.error(roster.path, student.person->line, error.what(),
                              "give this student's extension in the assignment");
        }
    }
}

/// Sets `may_have_more` on hand-ins whose names differ only in case, accents or punctuation. "Di_sum.py" and
/// "di_mul.py" may be from one student.
void mark_similar_names(std::vector<HandIn>& hand_ins, Diagnostics& diagnostics) {
    std::map<std::string, HandIn*> by_letters;
    for (HandIn& hand_in : hand_ins) {
        const std::string letters = join(plain_words(hand_in.claim.id), "");
        if (hand_in.claim.platform != Platform::none || letters.empty()) continue;
        const auto [first, is_new] = by_letters.try_emplace(letters, &hand_in);
        if (is_new) continue;
        first->second->may_have_more = hand_in.may_have_more = true;
        diagnostics.warning("", 0,
                            in_quotes(first->second->claim.id) + " and " + in_quotes(hand_in.claim.id) +
                                " may be one student",
                            "spell the names alike, or give a roster");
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
    if (problem_ids.size() > 1) mark_similar_names(hand_ins, diagnostics);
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
    const auto has_dated_attempt = [](const Student& student) {
        return !student.hand_in.uploads.empty() && !student.hand_in.uploads.front().submitted.empty();
    };
    if (std::ranges::any_of(students, has_dated_attempt)) require_time_zone(assignment, diagnostics);
    std::optional<StudentFinder> finder;
    const auto student_of = [&](const Yaml& name) {
        if (!finder) finder.emplace(students, roster, is_whole_class);
        Student* student = finder->find(name.text());
        if (student == nullptr && is_whole_class) {
            diagnostics.add(name.diagnostic(Severity::error,
                                            "no one student is called " + in_quotes(name.text()),
                                            finder->hint_for(name.text())));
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
    if (roster != nullptr && assignment.deadline)
        read_platform_extensions(students, assignment, *roster, diagnostics);
    std::set<OverrideTarget> taken;
    for (const Override& change : assignment.overrides) {
        if (Student* student = student_of(change.student))
            add_override(*student, change, assignment, taken, diagnostics);
    }
}

}  // namespace grader::course
