#include "site/courses/enrolment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/unicode.hpp"
#include "contest/actions/merging.hpp"
#include "contest/config/readers.hpp"
#include "course/marks/marks.hpp"
#include "course/roster/sheet.hpp"

namespace grader::site {
namespace {

/// Names the record that says which course's roster made an account.
std::string origin_mark(const std::string& account_id) {
    return "made-by/" + account_id;
}

class RosterAccounts {
public:
    RosterAccounts(LoadedCourse& course, const contest::ContestState& people, const std::string& secret,
                   Diagnostics& diagnostics)
        : course_(course),
          roster_(*course.roster),
          people_(people),
          secret_(secret),
          diagnostics_(diagnostics) {}

    void add(const course::Person& person) {
        Member member{{person.id, person.name, "", &person}};
        if (roster_.columns.group) member.group = course::cell_value(person.cells.at(*roster_.columns.group));
        const std::string username = contest::roster_username(roster_, person);
        if (const contest::Account* account = account_of(person, username)) {
            member.account_id = account->id;
            member.username = account->username;
        } else if (const contest::Account* holder = people_.account_named(username)) {
            diagnostics_.warning(
                roster_.path, person.line,
                fmt::format("{} has no account, since the username {} belongs to {}", in_quotes(person.name),
                            in_quotes(username), in_quotes(name_of(people_, *holder))),
                is_confirmed(people_, *holder)
                    ? "give this student a login or an e-mail address of their own"
                    : "if that is the same person, confirm the account under Admin → People");
        } else {
            member.account_id = person_id(secret_, username);
            member.username = username;
            missing.push_back({username, composed(join(split_words(person.name), " "))});
        }
        if (!member.account_id.empty() &&
            !course_.by_account.emplace(member.account_id, course_.students.size()).second)
            diagnostics_.error(roster_.path, person.line,
                               "another student has the account " + in_quotes(member.username) + " too",
                               "give each a login of their own");
        if (!member.group.empty()) course_.groups[member.group].push_back(course_.students.size());
        course_.students.push_back(std::move(member));
    }

    std::vector<NewPerson> missing;

private:
    const contest::Account* account_of(const course::Person& person, const std::string& username) const {
        const Words logins = contest::logins_on_roster(roster_, person);
        for (const std::string& login : logins) {
            if (const contest::Account* account = confirmed_account(people_, login)) return account;
        }
        const contest::Account* account = confirmed_account(people_, logins.empty() ? username : person.id);
        if (account == nullptr) return nullptr;
        // Two rosters may number their students alike, so an id alone does not give away another course's
        // account.
        const std::string origin = contest::imported_value(people_, origin_mark(account->id));
        const bool is_listed = people_.imports.contains("account/" + account->id);
        const bool has_the_name = plain_words(name_of(people_, *account)) ==
                                  plain_words(person.name.empty() ? username : person.name);
        return is_listed || origin.empty() || origin == course_.id || has_the_name ? account : nullptr;
    }

    LoadedCourse& course_;
    const course::Roster& roster_;
    const contest::ContestState& people_;
    const std::string& secret_;
    Diagnostics& diagnostics_;
};

}  // namespace

void read_course_roster(LoadedCourse& course, Diagnostics& diagnostics) {
    const fs::path path = course.folder / course::roster_file_name;
    if (std::error_code error; !fs::exists(fs::symlink_status(path, error))) return;
    course::Roster roster = course::read_roster(path, diagnostics);
    // A platform's list may have one assignment's times, which say nothing of the others.
    for (course::Person& person : roster.people) person.submitted = person.extension = "";
    course.roster = std::make_shared<const course::Roster>(std::move(roster));
}

std::vector<NewPerson> enrol(LoadedCourse& course, const contest::ContestState& people,
                             const std::string& secret, Diagnostics& diagnostics) {
    std::vector<NewPerson> missing;
    if (course.roster) {
        RosterAccounts accounts(course, people, secret, diagnostics);
        for (const course::Person& person : course.roster->people) accounts.add(person);
        missing = std::move(accounts.missing);
    }
    for (const auto& [account_id, role] : invited_members(people, course.id)) {
        const contest::Account& account = people.accounts.at(account_id);
        course.add_member(account, name_of(people, account), role);
    }
    for (const std::string& username : course.settings.staff) {
        if (const contest::Account* account = confirmed_account(people, username)) {
            course.staff.insert(account->id);
        } else if (!people.settings.id.empty()) {
            diagnostics.add(course.settings.yaml["staff"].diagnostic(
                Severity::warning, "there is no confirmed account " + in_quotes(username),
                "add it to accounts.yaml, or add or confirm it under Admin → People"));
        }
    }
    return missing;
}

void create_accounts(contest::Repository& people, const std::string& course_id,
                     const std::vector<NewPerson>& missing) {
    if (missing.empty()) return;
    people.change([&](contest::Transaction& transaction) {
        for (const NewPerson& person : missing) {
            const contest::Account account = put_person(transaction, person);
            transaction.put.emplace_back(contest::Import{origin_mark(account.id), course_id});
        }
        transaction.note("the roster of " + course_id, "added " + count_of(missing.size(), "account"));
    });
}

std::vector<course::Student> students_with_adjustments(const LoadedCourse& course,
                                                       const course::Assignment& assignment,
                                                       const Words& groups, Diagnostics& diagnostics) {
    std::vector<course::Student> students;
    std::map<std::string, std::size_t> first_members;
    for (const Member& member : course.students) {
        const std::size_t index = students.size();
        course::Student& student = students.emplace_back(member.student);
        if (groups[index].empty() || student.person == nullptr) continue;
        student.hand_in.claim.name = groups[index];
        student.hands_in_with = first_members.try_emplace(groups[index], index).first->second;
    }
    diagnostics.attempt([&] {
        course::apply_marks(students, course::read_marks(assignment, diagnostics), assignment,
                            course.roster.get(), diagnostics);
    });
    course::apply_assignment(students, assignment, course.roster.get(), true, diagnostics);
    std::map<std::size_t, std::optional<Timestamp>> longest;
    for (const course::Student& student : students) {
        if (student.hands_in_with)
            longest[*student.hands_in_with] =
                std::max(longest[*student.hands_in_with], student.extended_deadline);
    }
    for (course::Student& student : students) {
        if (student.hands_in_with) student.extended_deadline = longest[*student.hands_in_with];
    }
    return students;
}

}  // namespace grader::site
