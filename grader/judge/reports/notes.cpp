#include <fmt/core.h>

#include "judge/reports/report.hpp"

namespace grader::judge {

std::vector<Note> notes_on_tests(const ProblemReport& problem) {
    Note bounds{"Bounds that no test reaches"};
    for (const auto& [name, is_upper, value, arguments] : problem.unreached_bounds) {
        bounds.items.push_back(fmt::format(
            "no test{} reaches the {} bound of \"{}\"{}", arguments.empty() ? "" : " with " + arguments,
            is_upper ? "upper" : "lower", name, value.empty() ? "" : ", " + value));
    }
    Note catches{"Wrong solutions that only one test catches"};
    for (const SubmissionReport& submission : problem.submissions) {
        if (!submission.only_failed_test.empty())
            catches.items.push_back(
                fmt::format("only {} catches {}", submission.only_failed_test, submission.name));
    }
    std::vector<Note> notes = {bounds, catches};
    std::erase_if(notes, [](const Note& note) { return note.items.empty(); });
    return notes;
}

}  // namespace grader::judge
