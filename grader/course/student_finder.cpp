#include "course/student_finder.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::course {
namespace {

/// Returns a key that is the same for "Doe, Jane" and "jane doe".
std::string in_any_order(const std::string& name) {
    Words words = split_words(folded(replace_all(name, ",", " ")));
    std::ranges::sort(words);
    return join(words, " ");
}

std::string without_leading_zeros(const std::string& text) {
    if (text.empty() || !std::ranges::all_of(text, is_digit)) return text;
    return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
}

}  // namespace

StudentFinder::StudentFinder(std::vector<Student>& students, const Roster* roster, bool is_whole_class)
    : has_roster_(roster != nullptr) {
    for (Student& student : students) {
        by_id_[student.id] = &student;
        ids_.push_back(student.id);
        Words others = student.person != nullptr ? student.person->aliases : Words();
        // A platform's own number never has leading zeros, so "0042" must not find the platform's user 42.
        const bool is_listed = roster != nullptr && student.person != nullptr;
        if ((is_listed ? roster->platform : student.hand_in.claim.platform) == Platform::none)
            others.push_back(student.id);
        for (const std::string& other : others)
            by_short_form_[without_leading_zeros(folded(other.substr(0, other.find('@'))))].insert(&student);
        others.push_back(student.id);
        if (is_whole_class) others.push_back(student.name);
        // Moodle's number is not indexed, because it may be a group's, or equal someone's id by chance.
        if (student.hand_in.claim.platform != Platform::moodle) others.push_back(student.hand_in.claim.id);
        for (const std::string& other : others) by_other_name_[in_any_order(other)].insert(&student);
    }
    by_other_name_.erase("");
    by_short_form_.erase("");
}

const std::set<Student*>& StudentFinder::candidates(const std::string& text) {
    const std::set<Student*>& found = by_other_name_[in_any_order(text)];
    return found.empty() ? by_short_form_[without_leading_zeros(folded(text))] : found;
}

Student* StudentFinder::find(const std::string& text) {
    if (const auto exact = by_id_.find(composed(text)); exact != by_id_.end()) return exact->second;
    const std::set<Student*>& found = candidates(text);
    return found.size() == 1 ? *found.begin() : nullptr;
}

std::string StudentFinder::hint_for(const std::string& text) {
    Words fitting;
    for (const Student* student : candidates(text)) fitting.push_back(in_quotes(student->id));
    if (!fitting.empty()) return "give the id of the one you mean: " + abridged(join(fitting, " or "), 200);
    // Suggestions are limited, because each suggestion goes through the whole class.
    constexpr int max_suggestions = 20;
    const std::string near = ++hints_ > max_suggestions ? "" : near_match(text, ids_);
    if (!near.empty()) return "did you mean " + in_quotes(near) + "?";
    return has_roster_ ? "give the id that the roster has"
                       : "give the id of their hand-in; someone who handed in nothing needs a --roster";
}

}  // namespace grader::course
