#include "course/roster/misread_names.hpp"

#include <memory>
#include <set>

#include "base/encoding.hpp"
#include "course/roster/sheet.hpp"

namespace grader::course {
namespace {

/// Person::name is not used, because tidying a cell drops bytes that are letters in another code page.
std::string name_as_read(const Person& person, const RosterColumns& columns) {
    std::string name;
    for (const Column& column :
         columns.name ? std::vector{columns.name} : std::vector{columns.given_name, columns.surname}) {
        if (column) name += person.cells.at(*column) + " ";
    }
    return name;
}

/// Holds a roster with one row for each other reading of each name.
struct OtherReadings {
    explicit OtherReadings(const Roster& original) {
        if (original.code_page.empty()) return;
        for (std::size_t index = 0; index < original.people.size(); ++index) {
            const std::string name = name_as_read(original.people[index], original.columns);
            for (const std::string& reading : other_readings(name, original.code_page)) {
                roster.people.push_back({"", cell_value(reading)});
                people.push_back(index);
            }
        }
    }

    Roster roster{};
    /// For each row, this is the person's index in the original roster.
    std::vector<std::size_t> people;
};

}  // namespace

std::function<Finding(const Claim&)> candidate_finder_for_any_encoding(
    const std::vector<Claim>& claims, const Roster& roster, const std::vector<std::string>& problem_ids) {
    const auto others = std::make_shared<const OtherReadings>(roster);
    return [others, find = candidate_finder(claims, roster, problem_ids),
            find_other = candidate_finder(claims, others->roster, problem_ids)](const Claim& claim) {
        Finding finding = find(claim);
        if (!finding.people.empty() && finding.evidence < Evidence::name) return finding;
        std::set<std::string> names;
        if (claim.has_guessed_name) names = other_readings(claim.name, western_zip_code_page);
        names.insert(claim.name);
        Candidates people = finding.people;
        for (const std::string& name : names) {
            const Claim reread{claim.id == claim.name ? name : claim.id, name, claim.platform};
            if (name != claim.name) people = united(people, find(reread).people);
            for (const std::size_t row : find_other(reread).people)
                people = united(people, {others->people[row]});
        }
        if (people == finding.people) return finding;
        return Finding{Evidence::name, people, "that depends on the encoding of names that are not in UTF-8"};
    };
}

}  // namespace grader::course
