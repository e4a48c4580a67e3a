// This file has a course's gradebook and its log.
#include <numeric>

#include <fmt/format.h>

#include "contest/actions/errors.hpp"
#include "server/pages/responses.hpp"
#include "server/site_pages/course_parts.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/courses/gradebook.hpp"

namespace grader::server::pages {
namespace {

constexpr std::size_t log_entries_on_a_page = 100;

std::string number_text(const std::optional<Rational>& number) {
    return number ? number->to_string() : "";
}

}  // namespace

HandlerResult gradebook_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const ListPage list = page_of_students(context, *view.course);
    const course::TermGradebook gradebook = site::served_gradebook(view, list.indices);
    json::array columns;
    for (const course::TermColumn& column : gradebook.columns)
        columns.push_back({{"id", column.id},
                           {"name", column.assignment->name},
                           {"worth", number_text(column.assignment->worth())}});
    json::array rows;
    for (const course::TermRow& row : gradebook.rows) {
        const site::Member& member = view->students[list.indices[rows.size()]];
        json::array cells;
        for (const course::Grade& grade : row.grades)
            cells.push_back({{"points", grade.points         ? grade.points->to_string()
                                        : grade.is_undecided ? "?"
                                                             : "–"},
                             {"note", course::note_on_grade(grade)},
                             {"is_dropped", grade.is_dropped},
                             {"link", marking_path(context, gradebook.columns[cells.size()].id, member)}});
        rows.push_back({{"name", shown_name(member)},
                        {"student_id", member.student.id},
                        {"cells", std::move(cells)},
                        {"total", number_text(row.total.points)},
                        {"out_of", number_text(row.total.worth)},
                        {"percent", number_text(row.total.percent())},
                        {"late_days", number_text(row.total.late_days_left)}});
    }
    View page = course_view(context, *view.course, "", "gradebook", "Gradebook");
    page.values.insert({{"columns", std::move(columns)},
                        {"rows", std::move(rows)},
                        {"pages", list.markup},
                        {"has_late_days", view->settings.late_days > 0},
                        {"findings", finding_values(view->findings, view->folder)}});
    return page;
}

HandlerResult gradebook_file(RequestContext& context) {
    const std::string& name = context.arguments.at(1);
    if (name != "grades.csv" && name != "canvas.csv" && name != "moodle.csv")
        throw contest::NotFound("There is no such file.");
    const site::CourseView view = context.course->read();
    std::vector<std::size_t> everyone(view->students.size());
    std::iota(everyone.begin(), everyone.end(), 0);
    using enum course::GradebookFormat;
    Diagnostics warnings;
    std::string file = course::gradebook_file(site::served_gradebook(view, everyone),
                                              name == "canvas.csv"   ? canvas
                                              : name == "moodle.csv" ? moodle
                                                                     : csv,
                                              warnings);
    if (file.empty()) throw contest::Conflict(to_string(warnings.all().back()));
    const std::string saved_name = view->id + "-" + name;
    return name == "grades.csv" ? spreadsheet_download(saved_name, file)
                                : download_of(saved_name, http::chunk_of(std::move(file)));
}

HandlerResult course_log_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const std::string student =
        view->by_account.contains(context.query("student")) ? context.query("student") : "";
    const site::Id before = contest::parse_id(context.query("before"));
    json::array parameters = {before != 0 ? before : std::numeric_limits<site::Id>::max(),
                              log_entries_on_a_page};
    if (!student.empty()) parameters.emplace_back(student);
    json::array rows;
    site::Id last = 0;
    view.database->run(
        fmt::format("SELECT * FROM log WHERE id < ?1 {} ORDER BY id DESC LIMIT ?2",
                    student.empty() ? "" : "AND student = ?3"),
        parameters, [&](const site::Database::Row& row) {
            const auto found = view->by_account.find(site::text_in(row, "student"));
            last = site::number_in(row, "id");
            rows.push_back(
                {{"time",
                  format_timestamp(std::chrono::floor<std::chrono::seconds>(site::time_in(row, "time")),
                                   view->settings.time_zone)},
                 {"who", site::text_in(row, "who")},
                 {"text", site::text_in(row, "text")},
                 {"student", found != view->by_account.end() ? shown_name(view->students[found->second])
                                                             : site::text_in(row, "student")}});
        });
    View page = course_view(context, *view.course, "", "course_log", "Log");
    page.values["older"] =
        rows.size() == log_entries_on_a_page ? fmt::format("?student={}&before={}", student, last) : "";
    page.values["rows"] = std::move(rows);
    return page;
}

}  // namespace grader::server::pages
