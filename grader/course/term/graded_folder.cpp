#include "course/term/graded_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/json.hpp"

namespace grader::course {
namespace {

constexpr const char* results_name = "results.json";

std::string string_in(const json::value& object, const char* key) {
    const json::value* value = object.as_object().if_contains(key);
    return value == nullptr || value->is_null() ? "" : std::string(value->as_string());
}

std::optional<Rational> rational_in(const json::value& object, const char* key) {
    const json::value& value = object.at(key);
    if (value.is_null()) return std::nullopt;
    return checked_value(Rational::parse(json::serialize(value))).rounded(6);
}

GradingStatus status_called(const std::string& name) {
    for (int number = 0; number <= static_cast<int>(GradingStatus::judge_error); ++number) {
        if (to_string(static_cast<GradingStatus>(number)) == name) return static_cast<GradingStatus>(number);
    }
    throw std::runtime_error("it has the unknown status " + in_quotes(name));
}

/// Calls `read` with the folder's results, and turns any fault in them into an InputError.
template <class Read>
auto with_results(const fs::path& folder, Read read) {
    if (!is_graded_folder(folder))
        throw InputError(folder, "is not a folder that \"grader grade\" wrote", "give its --output");
    try {
        const json::value results = json::parse(read_file(folder / results_name));
        if (results.at("schema") != 1) throw std::runtime_error("a newer grader wrote it");
        return read(results);
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& fault) {
        throw InputError(folder / results_name, "cannot be read: " + first_lines(fault.what(), 1),
                         "run \"grader grade\" again");
    }
}

void take_worths(const json::value& results, const fs::path& folder, Assignment& assignment) {
    const auto refuse = [&](const std::string& what) {
        throw InputError(folder,
                         fmt::format("was graded with {} than {} has now", what, in_quotes(assignment.name)),
                         "run \"grader grade\" again");
    };
    const json::array& problems = results.at("problems").as_array();
    if (problems.size() != assignment.tasks.size()) refuse("other problems");
    for (std::size_t index = 0; index < problems.size(); ++index) {
        Task& task = assignment.tasks[index];
        const std::optional<Rational> worth = rational_in(problems[index], "points");
        if (string_in(problems[index], "id") != task.id) refuse("other problems");
        if (task.points && task.points->rounded(6) != worth) refuse("other points");
        task.points = worth;
        task.problem.is_scored = !worth;
    }
    if (string_in(results, "deadline") != (assignment.deadline ? iso_timestamp(*assignment.deadline) : ""))
        refuse("another deadline");
}

GradedStudent read_graded_student(const json::value& row) {
    GradedStudent student{string_in(row, "id"), string_in(row, "name"), string_in(row, "group")};
    if (const std::string time = string_in(row, "submitted"); !time.empty())
        student.submitted = parse_timestamp(time, "UTC");
    const json::value& days = row.at("late_days");
    const Lateness lateness{days.is_null() ? std::nullopt : std::optional(days.to_number<int>()),
                            rational_in(row, "late_percent")};
    const json::array& problems = row.at("problems").as_array();
    for (std::size_t task = 0; task < problems.size(); ++task) {
        const GradingStatus status = status_called(string_in(problems[task], "status"));
        // Release 0.1 had no marks, and wrote only the points after the overrides.
        const bool is_old = !problems[task].as_object().contains("test_points");
        if (status != GradingStatus::nothing_handed_in)
            student.attempts.push_back(
                {0, task, status, rational_in(problems[task], is_old ? "points" : "test_points"), lateness});
    }
    return student;
}

}  // namespace

bool is_graded_folder(const fs::path& folder) {
    std::error_code error;
    return fs::is_regular_file(folder / results_name, error);
}

std::vector<fs::path> find_graded_folders(const fs::path& course_folder, const std::string& assignment_id) {
    std::vector<fs::path> folders = entries_of(course_folder / assignment_id);
    for (const fs::path& folder : entries_of(course_folder)) folders.push_back(folder / assignment_id);
    std::erase_if(folders, [](const fs::path& folder) { return !is_graded_folder(folder); });
    return folders;
}

std::string name_of_graded_assignment(const fs::path& folder) {
    return with_results(folder, [](const json::value& results) { return string_in(results, "name"); });
}

std::vector<GradedStudent> read_graded_folder(const fs::path& folder, Assignment& assignment) {
    return with_results(folder, [&](const json::value& results) {
        take_worths(results, folder, assignment);
        std::vector<GradedStudent> students;
        for (const json::value& row : results.at("students").as_array()) {
            if (row.at("problems").as_array().size() != assignment.tasks.size())
                throw std::runtime_error("a student has other problems");
            students.push_back(read_graded_student(row));
        }
        return students;
    });
}

}  // namespace grader::course
