#include "cli/client/courses.hpp"

#include <vector>

#include "base/base.hpp"
#include "base/base64.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "cli/client/answers.hpp"

namespace grader::cli::client {

std::optional<AssignmentChoice> choose_assignment(const ApiClient& api, const AssignmentChoice& typed) {
    const bool is_asked_for = !typed.assignment.empty() || !typed.course.empty();
    if (!is_asked_for && (!api.is_grader() || !api.login().contest.empty())) return std::nullopt;
    const json::value courses = api.get_if_there("courses");
    std::vector<AssignmentChoice> fitting;
    Words known;
    for (const json::value& course : items_of(courses)) {
        for (const json::value& assignment : items_of(field_of(course, "assignments"))) {
            const AssignmentChoice one{text_of(course, "id"), text_of(assignment, "id")};
            known.push_back(printable_line(one.assignment + " of " + one.course));
            if ((typed.course.empty() || typed.course == one.course) &&
                (typed.assignment.empty() || typed.assignment == one.assignment))
                fitting.push_back(one);
        }
    }
    if (!is_asked_for && known.empty()) return std::nullopt;
    const bool has_contests = !is_asked_for && !items_of(api.get("contests")).empty();
    if (fitting.size() == 1 && !has_contests) return fitting.front();
    if (known.empty())
        throw InputError("--assignment",
                         "names nothing, since you are in no course with an open assignment here");
    const std::string yours = "yours are " + join(known, ", ");
    if (fitting.empty())
        throw InputError(typed.assignment.empty() ? "--course" : "--assignment",
                         "names none of your open assignments", yours);
    throw InputError(typed.assignment.empty() ? "--assignment" : "--course",
                     has_contests ? "or --contest is needed" : "is needed",
                     yours + "; practice problems are submitted in the browser");
}

std::string hand_in(const ApiClient& api, const AssignmentChoice& choice, const std::string& problem,
                    const std::string& language, const Files& files) {
    json::array sent;
    for (const File& file : files)
        sent.push_back({{"name", json_text(file.name)}, {"data", base64(file.content)}});
    return api.send(
        "courses/" + percent_encoded(choice.course) + "/assignments/" + percent_encoded(choice.assignment) +
            "/hand-ins",
        {{"problem", json_text(problem)}, {"language", json_text(language)}, {"files", std::move(sent)}});
}

json::value hand_in_result(const ApiClient& api, const AssignmentChoice& choice, const std::string& id) {
    return api.get("courses/" + percent_encoded(choice.course) + "/hand-ins/" + percent_encoded(id));
}

}  // namespace grader::cli::client
