// This file finds the student that an extension, an override or a mark names.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "course/students.hpp"

namespace grader::course {

class StudentFinder {
public:
    /// Students are found by name only if `is_whole_class` is true. When only one student is graded, a
    /// matching name could belong to a classmate with the same name.
    StudentFinder(std::vector<Student>& students, const Roster* roster, bool is_whole_class);

    /// Returns null unless the text means exactly one student.
    Student* find(const std::string& text);
    std::string hint_for(const std::string& text);

private:
    const std::set<Student*>& candidates(const std::string& text);

    std::map<std::string, Student*> by_id_;
    std::map<std::string, std::set<Student*>> by_other_name_;
    /// The keys are e-mail addresses up to their "@", and numbers without leading zeros.
    std::map<std::string, std::set<Student*>> by_short_form_;
    Words ids_;
    bool has_roster_;
    int hints_ = 0;
};

}  // namespace grader::course
