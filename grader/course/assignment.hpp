// This file describes what is graded, and by which rules. An assignment comes from assignment.yaml, or
// consists of a lone problem with the default rules.
#pragma once

#include "base/temporary_folder.hpp"
#include "base/timestamp.hpp"
#include "base/yaml.hpp"
#include "problem/package/package.hpp"

namespace grader::course {

inline constexpr std::int64_t max_points = 1'000'000;

struct FeedbackPolicy {
    problem::Show samples = problem::Show::everything;
    problem::Show secret = problem::Show::line;
    /// Secret tests that match one of these patterns are shown like samples.
    std::vector<std::string> like_samples{};

    problem::Show of(const problem::TestCase& test) const;
};

/// A task is one problem of an assignment, with the assignment's settings for it.
struct Task {
    std::string id;
    fs::path package;
    /// If this is unset, a package that scores itself is worth `best_score`, and any other is worth 100
    /// points.
    std::optional<Rational> points{};
    /// The names of the task's files match these patterns. Without patterns, the names must mention the
    /// task's id.
    std::vector<std::string> patterns{};
    Files starter{};
    FeedbackPolicy feedback_policy{};
    std::optional<Duration> time_limit{};
    std::optional<Bytes> memory_limit{};
    std::optional<std::string> compare_flags{};
    /// If this is unset, the package's own flags decide.
    std::optional<bool> ignores_prompts{};
    bool gives_failing_input = false;
    /// This is the task's entry in assignment.yaml. Error messages take their line number from it.
    Yaml settings{};

    // set_problem() fills in the following members.
    problem::Problem problem{};
    /// This is the highest score of a package that scores itself, if that score has a maximum.
    std::optional<Rational> best_score{};
    std::shared_ptr<TemporaryFolder> unpacked{};

    /// Stores the problem `ready`, which must have all its test files. Throws InputError if the problem's
    /// scores cannot be turned into points.
    void set_problem(const problem::Package& loaded, problem::Problem ready);
    /// Returns the most points that the task gives, or nothing if the package's score has no maximum.
    std::optional<Rational> worth() const;
};

/// The amounts are percentages of the points that a student earned.
struct LatePenalty {
    Rational once = 0;
    Rational per_day = 0;
    Rational most = 100;
    std::chrono::minutes grace{};
};

struct Extension {
    Yaml student;
    Timestamp deadline;
};

struct Override {
    Yaml student;
    /// This is a task's id. It is empty if the override is for the total, or if it chooses the file in an
    /// assignment with one problem.
    std::string task;
    std::optional<Rational> points;
    std::string file;
    std::string comment;
    /// This is true if `points` are added to the points earned, as with "+8" and "-5".
    bool is_adjustment = false;
    std::optional<Timestamp> submitted{};
    bool is_date_alone = false;
};

/// A rubric item is a part of the assignment that is marked by hand, such as "style".
struct RubricItem {
    std::string id;
    Rational points;
};

/// This says where the time of a hand-in comes from if no platform, roster or override gives the time.
enum class TimeSource { unknown, commit, files, on_time };

struct Assignment {
    std::string name;
    std::vector<Task> tasks{};
    std::string time_zone{};
    std::optional<Timestamp> deadline{};
    TimeSource hand_in_time = TimeSource::unknown;
    LatePenalty late_penalty{};
    std::vector<Extension> extensions{};
    std::vector<Override> overrides{};
    /// These paths hold the hand-ins of earlier years, for the similarity check.
    std::vector<fs::path> earlier{};
    Yaml settings{};
    /// This is true if no `time_zone` is set, and the deadline is written in a zone other than this
    /// machine's.
    bool is_time_zone_unclear = false;
    std::vector<RubricItem> rubric{};
    /// This file need not exist. The path is empty for a lone problem.
    fs::path marks_file{};

    // Only a server uses the following members. term/opening.hpp has their rules.
    bool is_draft = false;
    std::optional<Timestamp> opens{};
    std::optional<Timestamp> closes{};
    std::optional<std::int64_t> max_attempts{};
    /// Whether the members of each of the roster's groups share their hand-ins.
    bool is_for_groups = false;

    std::optional<Rational> worth() const;
    /// Adds an error for each pattern of `like_samples` that matches no test. Call this after the problems
    /// are set.
    void check_shown_tests(Diagnostics& diagnostics) const;
};

/// Returns the YAML file of the assignment that `path` is or holds, or an empty path if there is none.
fs::path assignment_file(const fs::path& path);
/// Returns whether `path` is an assignment's YAML file, or the folder that holds it.
bool is_assignment(const fs::path& path);

/// Reads an assignment. A path that is not an assignment is treated as a lone problem. The packages are not
/// read yet. Throws InputError.
Assignment load_assignment(const fs::path& path);

/// Returns a student's own deadline. The node has a date, or a duration such as "3 days" that is added to the
/// common deadline.
Timestamp read_extension(const Yaml& node, const Assignment& assignment);

/// Writes an initial assignment.yaml into the folder `path`. The file lists the packages in that folder. If
/// the folder has no package, `make_problem` is called to make one. Throws InputError.
void new_assignment(const fs::path& path, const std::function<void(const fs::path&)>& make_problem);

}  // namespace grader::course
