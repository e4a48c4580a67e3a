#include "course/term/course_settings.hpp"

#include <algorithm>
#include <set>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/timestamp.hpp"

namespace grader::course {
namespace {

constexpr std::int64_t course_version = 1;
constexpr std::int64_t largest_course_setting = 100'000;

Words read_assignment_ids(const Yaml& node) {
    Words ids = node.words();
    std::set<std::string> taken;
    for (const std::string& id : ids) {
        // An id is part of URLs, and names a column of the gradebook.
        const bool is_plain = !id.empty() && !id.starts_with('.') && id != "state" &&
                              std::ranges::all_of(id, [](char c) { return is_name_character(c, "_-."); });
        if (!is_plain)
            node.fail(
                in_quotes(id) + " cannot be an assignment's folder",
                R"(list folders beside this file, named with letters, digits and "-", as in [hw01, hw02])");
        if (!taken.insert(ascii_lower(id)).second) node.fail(in_quotes(id) + " is listed twice", "keep one");
    }
    return ids;
}

}  // namespace

bool is_course(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / course_file_name, error);
}

std::string read_time_zone(const Yaml& node) {
    if (!node) return local_time_zone();
    if (!is_time_zone(node.text()))
        node.fail("unknown time zone " + in_quotes(node.text()), "write it like Europe/Berlin or UTC");
    return node.text();
}

CourseSettings read_course_settings(const fs::path& folder) {
    if (!is_course(folder))
        throw InputError(folder, "has no course.yaml", R"(start a course with "grader new course PATH")");
    const Yaml yaml = Yaml::load(folder / course_file_name);
    if (yaml["version"] && yaml["version"].integer(1, largest_course_setting) > course_version)
        yaml["version"].fail("is of a later version than this grader reads", "install a newer grader");
    Diagnostics diagnostics;
    yaml.check_keys({"version", "name", "time_zone", "assignments", "counts", "submissions_per_day",
                     "late_days", "missing", "drop_lowest", "staff"},
                    diagnostics);
    CourseSettings settings{.name = valid_utf8(base_name(folder)), .yaml = yaml};
    const auto read = [&](const char* key, const auto& take) {
        if (yaml.has(key)) diagnostics.attempt([&] { take(yaml[key]); });
    };
    diagnostics.attempt([&] { settings.time_zone = read_time_zone(yaml["time_zone"]); });
    read("name", [&](const Yaml& node) { settings.name = node.text(); });
    read("assignments", [&](const Yaml& node) { settings.assignments = read_assignment_ids(node); });
    read("counts", [&](const Yaml& node) {
        settings.counts = node.choice({"last", "best"}) == "best" ? Counts::best : Counts::last;
    });
    read("submissions_per_day",
         [&](const Yaml& node) { settings.submissions_per_day = node.integer(1, largest_course_setting); });
    read("late_days", [&](const Yaml& node) { settings.late_days = static_cast<int>(node.integer(0, 366)); });
    read("missing", [&](const Yaml& node) { settings.is_missing_zero = node.choice({"0", "blank"}) == "0"; });
    read("drop_lowest", [&](const Yaml& node) {
        settings.drop_lowest = static_cast<std::size_t>(node.integer(0, largest_course_setting));
    });
    read("staff", [&](const Yaml& node) { settings.staff = node.words(); });
    diagnostics.throw_if_errors();
    return settings;
}

Yaml settings_of_course_around(const fs::path& folder) {
    const fs::path own = normal_path(folder / ".");
    if (!is_course(own.parent_path())) return {};
    const Yaml yaml = Yaml::load(own.parent_path() / course_file_name);
    return std::ranges::count(yaml["assignments"].words(), own.filename().native()) > 0 ? yaml : Yaml();
}

}  // namespace grader::course
