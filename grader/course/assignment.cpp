#include "course/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/archive.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/term/course_settings.hpp"
#include "judge/judge.hpp"

namespace grader::course {
namespace {

constexpr std::int64_t assignment_version = 1;

const Words grade_columns = {"id", "name", "total", "late", "note"};

/// Reads a number from 0 to `most`. The number may be followed by `unit`, as in "10%".
Rational read_amount(const Yaml& node, std::int64_t most, std::string_view unit = "") {
    std::string_view text = node.text();
    if (text.ends_with(unit)) text.remove_suffix(unit.size());
    const std::optional<Rational> amount = Rational::parse(trim(text));
    if (amount && *amount >= 0 && *amount <= most) return *amount;
    node.fail(fmt::format("{} is not a number from 0 to {}", in_quotes(node.text()), most),
              "write it like 10 or 7.5");
}

ParsedTime parse_time_of(const Yaml& node, const std::string& zone) {
    try {
        return parse_time(node.text(), zone);
    } catch (const std::invalid_argument& error) {
        node.fail(error.what());
    }
}

Timestamp read_timestamp(const Yaml& node, const std::string& zone) {
    // A time such as 23:59 includes all of that minute, so 59 seconds are added.
    const ParsedTime time = parse_time_of(node, zone);
    return time.instant + std::chrono::seconds(time.ends_at_minute_59 ? 59 : 0);
}

/// Refuses a key without a value, so that a forgotten value does not pass for a key that was left out. This
/// also catches a value that starts with "#", which YAML takes for a comment.
void require_values(const Yaml& map) {
    for (const auto& [key, value] : map.entries()) {
        if (!value) key.fail(in_quotes(key.text()) + " has no value", "give one, or remove the key");
    }
}

FeedbackPolicy read_feedback_policy(const Yaml& node, FeedbackPolicy feedback_policy,
                                    Diagnostics& diagnostics) {
    const auto read_level = [](const Yaml& level, problem::Show& target) {
        if (level) target = checked_value(problem::show_called(level.choice(problem::show_names())));
    };
    if (node.is_text()) {
        read_level(node, feedback_policy.secret);
        return feedback_policy;
    }
    node.check_keys({"samples", "secret", "like_samples"}, diagnostics);
    read_level(node["samples"], feedback_policy.samples);
    read_level(node["secret"], feedback_policy.secret);
    if (node["like_samples"]) feedback_policy.like_samples = node["like_samples"].texts();
    return feedback_policy;
}

fs::path existing_path(const Yaml& node, const fs::path& folder) {
    fs::path path = (folder / replace_all(node.text(), "\\", "/")).lexically_normal();
    std::error_code error;
    if (!fs::exists(path, error))
        node.fail("there is no " + path.string(), "give the path from the folder that holds this file");
    return path;
}

std::string id_of_package(const fs::path& path) {
    return is_archive_name(path) ? path.stem().string() : base_name(path);
}

Task read_task(const Yaml& node, const fs::path& folder, const FeedbackPolicy& feedback_policy,
               Diagnostics& diagnostics) {
    const Yaml entry = node.is_text() ? Yaml() : node;
    entry.check_keys({"package", "id", "points", "files", "starter", "show", "time_limit", "memory_limit",
                      "compare", "ignore_prompts", "failing_input"},
                     diagnostics);
    require_values(entry);
    const Yaml package = node.is_text() ? node : entry["package"];
    if (!package) node.fail("this problem has no package", "add \"package: PATH\"");
    Task task{"", existing_path(package, folder)};
    task.settings = node;
    task.id = entry["id"] ? entry["id"].text() : id_of_package(task.package);
    if (entry["points"]) task.points = read_amount(entry["points"], max_points);
    task.patterns = entry["files"].texts();
    if (entry["starter"])
        task.starter = problem::read_submission(existing_path(entry["starter"], folder)).files;
    task.feedback_policy = read_feedback_policy(entry["show"], feedback_policy, diagnostics);
    if (entry["time_limit"]) task.time_limit = entry["time_limit"].seconds();
    if (entry["memory_limit"]) task.memory_limit = entry["memory_limit"].size_in(MiB);
    if (entry["compare"]) task.compare_flags = join(entry["compare"].words(), " ");
    return task;
}

/// Reads a key that a problem takes from the assignment, unless the problem has the key itself.
std::optional<bool> read_switch(const char* key, const Yaml& entry, const Yaml& assignment) {
    const Yaml& holder = entry.is_map() && entry.has(key) ? entry : assignment;
    return holder.has(key) ? std::optional(holder[key].boolean()) : std::nullopt;
}

void read_tasks(const Yaml& yaml, const fs::path& folder, Assignment& assignment, Diagnostics& diagnostics) {
    const FeedbackPolicy feedback_policy = read_feedback_policy(yaml["show"], {}, diagnostics);
    if (yaml["problems"].items().empty())
        yaml.fail("lists no problems", "add \"problems:\", and under it a line \"- package: PATH\" for each");
    std::set<std::string> taken(grade_columns.begin(), grade_columns.end());
    for (const Yaml& node : yaml["problems"].items()) {
        diagnostics.attempt([&] {
            Task& task = assignment.tasks.emplace_back(read_task(node, folder, feedback_policy, diagnostics));
            task.ignores_prompts = read_switch("ignore_prompts", node, yaml);
            task.gives_failing_input = read_switch("failing_input", node, yaml).value_or(false);
            if (task.id.empty() || !taken.insert(ascii_lower(task.id)).second)
                node.fail("the grades already have a column " + in_quotes(task.id),
                          "give this problem another \"id\"");
        });
    }
}

void read_rubric(const Yaml& node, Assignment& assignment) {
    if (node && !node.is_map())
        node.fail("rubric does not say what each item is worth", "write \"rubric: {style: 10}\"");
    require_values(node);
    std::set<std::string> taken(grade_columns.begin(), grade_columns.end());
    for (const Task& task : assignment.tasks) taken.insert(folded(task.id));
    for (const auto& [key, value] : node.entries()) {
        if (key.text().empty() || !taken.insert(folded(key.text())).second)
            key.fail("the grades already have a column " + in_quotes(key.text()),
                     "give this item another name");
        assignment.rubric.push_back({key.text(), read_amount(value, max_points)});
    }
}

LatePenalty read_penalty(const Yaml& node, Diagnostics& diagnostics) {
    if (node.is_text())
        node.fail("late_penalty does not say how often it applies",
                  "write \"late_penalty: {percent_per_day: 10}\"");
    node.check_keys({"percent", "percent_per_day", "most_percent", "grace_minutes"}, diagnostics);
    require_values(node);
    LatePenalty penalty;
    for (const auto& [key, target] : {std::pair{"percent", &penalty.once},
                                      {"percent_per_day", &penalty.per_day},
                                      {"most_percent", &penalty.most}}) {
        if (node[key]) *target = read_amount(node[key], 100, "%");
    }
    if (!node.entries().empty() && !node["percent"] && !node["percent_per_day"])
        node.fail("late_penalty takes nothing off", "add \"percent\" or \"percent_per_day\"");
    if (node["grace_minutes"])
        penalty.grace = std::chrono::minutes(node["grace_minutes"].integer(0, 100'000));
    return penalty;
}

/// Reads the points of an override. With a sign, as in "+8", the points are an adjustment.
void read_override_points(const Yaml& node, Override& change) {
    const std::string_view text = trim(node.text());
    change.is_adjustment = text.starts_with('+') || text.starts_with('-');
    change.points = Rational::parse(text);
    if (!change.points || change.points->abs() > max_points)
        node.fail(fmt::format("{} is not a number up to {}", in_quotes(node.text()), max_points),
                  "write 7.5 to set the points, and +2 or -2 to adjust them");
}

Timestamp read_submitted(const Yaml& node, const Assignment& assignment) {
    if (!assignment.deadline) node.fail("\"submitted\" has no effect without a deadline", "set one");
    if (node["problem"])
        node.fail("\"submitted\" is the time of the whole hand-in",
                  "give it an override without \"problem\"");
    return read_timestamp(node["submitted"], assignment.time_zone);
}

TimeSource read_time_source(const Yaml& node, const Assignment& assignment) {
    if (!node) return TimeSource::unknown;
    const std::string& name = node.choice({"commit", "files", "on_time"});
    if (!assignment.deadline) node.fail("hand_in_time has no effect without a deadline", "set one");
    return name == "commit" ? TimeSource::commit : name == "files" ? TimeSource::files : TimeSource::on_time;
}

Override read_override(const Yaml& node, const Assignment& assignment, Diagnostics& diagnostics) {
    node.check_keys({"student", "problem", "points", "file", "submitted", "comment"}, diagnostics);
    require_values(node);
    if (!node["student"].is_text()) node.fail("this override is for nobody", "add \"student: ID\"");
    Words ids;
    for (const Task& task : assignment.tasks) ids.push_back(task.id);
    Override change{node["student"], node["problem"] ? node["problem"].choice(ids) : "", std::nullopt,
                    node["file"] ? node["file"].text() : "", node["comment"] ? node["comment"].text() : ""};
    if (node["points"]) read_override_points(node["points"], change);
    if (node["submitted"]) {
        change.submitted = read_submitted(node, assignment);
        change.is_date_alone = parse_time(node["submitted"].text(), assignment.time_zone).is_date_alone;
    }
    if (change.points && change.comment.empty())
        node.fail("this override gives no reason", "add \"comment: TEXT\", which the student will see");
    if (!change.points && change.file.empty() && change.comment.empty() && !change.submitted)
        node.fail("this override changes nothing", "add \"points\", \"file\", \"submitted\" or \"comment\"");
    if (!change.file.empty() && change.task.empty() && ids.size() > 1)
        node.fail("this override does not say which problem the file is for", "add \"problem: ID\"");
    return change;
}

void read_server_keys(const Yaml& yaml, Assignment& assignment) {
    if (yaml.has("draft")) assignment.is_draft = yaml["draft"].boolean();
    if (yaml.has("groups")) assignment.is_for_groups = yaml["groups"].boolean();
    if (yaml.has("attempts")) assignment.max_attempts = yaml["attempts"].integer(1, max_points);
    if (yaml.has("closes")) assignment.closes = read_timestamp(yaml["closes"], assignment.time_zone);
    if (yaml.has("opens")) {
        // A date alone is read as the end of its day, but an assignment opens at the start of that day.
        const ParsedTime time = parse_time_of(yaml["opens"], assignment.time_zone);
        assignment.opens = time.is_date_alone
                               ? days_later(time.instant, -1, assignment.time_zone) + std::chrono::seconds(1)
                               : time.instant;
    }
    if (assignment.closes && assignment.closes < assignment.deadline)
        yaml["closes"].fail("the assignment closes before its deadline",
                            "give a later time, or remove the key");
    if (const auto end = assignment.deadline ? assignment.deadline : assignment.closes;
        end && assignment.opens > end)
        yaml["opens"].fail("the assignment opens only after it is due", "give an earlier time");
}

Assignment read_assignment(const fs::path& file) {
    const Yaml yaml = Yaml::load(file);
    if (yaml["version"] && yaml["version"].integer(1, max_points) > assignment_version)
        yaml["version"].fail("is of a later version than this grader reads", "install a newer grader");
    Diagnostics diagnostics;
    yaml.check_keys(
        {"version",       "name",       "problems",  "show",    "time_zone", "deadline", "hand_in_time",
         "late_penalty",  "extensions", "overrides", "earlier", "rubric",    "requires", "ignore_prompts",
         "failing_input", "draft",      "opens",     "closes",  "attempts",  "groups"},
        diagnostics);
    const fs::path folder = file.parent_path();
    Assignment assignment{yaml["name"] ? yaml["name"].text() : base_name(folder / ".")};
    assignment.settings = yaml;
    // Files such as hw1.yaml and hw2.yaml may share a folder, and must not share their marks.
    assignment.marks_file =
        folder / (file.stem() == "assignment" ? "marks.csv" : file.stem().native() + ".marks.csv");
    const Yaml zone = yaml["time_zone"] ? yaml["time_zone"] : settings_of_course_around(folder)["time_zone"];
    assignment.time_zone = read_time_zone(zone);
    diagnostics.attempt([&] { read_tasks(yaml, folder, assignment, diagnostics); });
    diagnostics.attempt([&] { read_rubric(yaml["rubric"], assignment); });
    diagnostics.attempt([&] { assignment.late_penalty = read_penalty(yaml["late_penalty"], diagnostics); });
    diagnostics.attempt([&] {
        if (yaml.has("deadline"))
            assignment.deadline = read_timestamp(yaml["deadline"], assignment.time_zone);
        if (assignment.deadline && !zone)
            assignment.is_time_zone_unclear =
                parse_time(yaml["deadline"].text(), assignment.time_zone).is_in_another_zone;
        assignment.hand_in_time = read_time_source(yaml["hand_in_time"], assignment);
        read_server_keys(yaml, assignment);
        for (const auto& [student, value] : yaml["extensions"].entries())
            assignment.extensions.push_back({student, read_extension(value, assignment)});
    });
    diagnostics.attempt([&] {
        for (const Yaml& node :
             yaml["earlier"].is_text() ? std::vector{yaml["earlier"]} : yaml["earlier"].items())
            assignment.earlier.push_back(existing_path(node, folder));
    });
    diagnostics.throw_if_errors();
    for (const Yaml& node : yaml["overrides"].items())
        diagnostics.attempt(
            [&] { assignment.overrides.push_back(read_override(node, assignment, diagnostics)); });
    diagnostics.throw_if_errors();
    return assignment;
}

}  // namespace

problem::Show FeedbackPolicy::of(const problem::TestCase& test) const {
    const bool is_like_sample = !like_samples.empty() && judge::Policy{.only = like_samples}.selects(test);
    return test.is_sample || is_like_sample ? samples : test.show.value_or(secret);
}

void Task::set_problem(const problem::Package& loaded, problem::Problem ready) {
    problem = std::move(ready);
    unpacked = loaded.unpacked;
    if (starter.empty()) starter = loaded.exercise_plan.starter;
    const auto refuse = [&](const std::string& message, const std::string& hint) {
        if (settings) settings.fail(id + " " + message, hint);
        throw InputError(package, message, hint);
    };
    if (!problem.is_scored) return;
    if (loaded.minimises)
        refuse("scores lower for a better solution, which gives no points", "grade it with judge --json");
    best_score = problem::best_score_of(problem);
    if (points && !(best_score > Rational(0)))
        refuse("has no maximum score to scale its points by",
               "set one in the package, or leave out \"points\"");
}

std::optional<Rational> Task::worth() const {
    return points ? points : problem.is_scored ? best_score : Rational(100);
}

std::optional<Rational> Assignment::worth() const {
    Rational sum = 0;
    for (const Task& task : tasks) {
        if (!task.worth()) return std::nullopt;
        sum = sum + checked_value(task.worth());
    }
    for (const RubricItem& item : rubric) sum = sum + item.points;
    return sum;
}

void Assignment::check_shown_tests(Diagnostics& diagnostics) const {
    for (const Task& task : tasks) {
        for (const std::string& pattern : task.feedback_policy.like_samples) {
            const auto has_it = [&](const Task& some) {
                return std::ranges::any_of(some.problem.tests, [&](const problem::TestCase& test) {
                    return judge::Policy{.only = {pattern}}.selects(test);
                });
            };
            if (std::ranges::none_of(tasks, has_it))
                diagnostics.add(task.settings.diagnostic(
                    Severity::error, "like_samples has " + in_quotes(pattern) + ", which is no test",
                    "name one like " + in_quotes(task.problem.tests.back().name)));
        }
    }
}

fs::path assignment_file(const fs::path& path) {
    std::error_code error;
    if (const std::string ending = ascii_lower(path.extension().native());
        ending == ".yaml" || ending == ".yml")
        return path.filename() == "problem.yaml" ? "" : path;
    for (const char* name : {"assignment.yaml", "assignment.yml"}) {
        if (fs::exists(path / name, error)) return path / name;
    }
    return {};
}

Timestamp read_extension(const Yaml& node, const Assignment& assignment) {
    const Words words = split_words(node.text());
    const bool is_length = words.size() == 2 && (words[1].starts_with("day") || words[1].starts_with("hour"));
    if (!is_length) return read_timestamp(node, assignment.time_zone);
    if (!assignment.deadline)
        node.fail("there is no deadline to extend", "set \"deadline\", or give a date here");
    const std::optional<Rational> count = Rational::parse(words[0]);
    if (!count || *count < 0 || *count > 10'000)
        node.fail(in_quotes(words[0]) + " is no count", "write it like \"3 days\"");
    if (words[1].starts_with("day") && *count == count->rounded(0))
        return days_later(*assignment.deadline, static_cast<std::int64_t>(count->to_double()),
                          assignment.time_zone);
    const double hours = count->to_double() * (words[1].starts_with("day") ? 24 : 1);
    return *assignment.deadline + std::chrono::round<std::chrono::seconds>(from_seconds(hours * 3600));
}

bool is_assignment(const fs::path& path) {
    return !assignment_file(path).empty();
}

Assignment load_assignment(const fs::path& path) {
    if (is_assignment(path)) return read_assignment(assignment_file(path));
    const std::string name = id_of_package(path);
    const bool is_taken = std::ranges::count(grade_columns, ascii_lower(name)) > 0;
    return {name, {{is_taken ? "problem " + name : name, path}}};
}

}  // namespace grader::course
