// What is to be graded, and by which rules: assignment.yaml, or the defaults around a lone problem.
#pragma once

#include "base/instant.hpp"
#include "base/temporary_folder.hpp"
#include "base/yaml.hpp"
#include "problem/package/package.hpp"

namespace grader::course {

/// How much of a test its student sees. Each level adds to the one before.
enum class Disclosure { nothing, verdict, line, everything };
const std::vector<std::string>& disclosure_names();

struct FeedbackPolicy {
    Disclosure samples = Disclosure::everything;
    Disclosure secret = Disclosure::line;
    /// Patterns of secret tests that are shown like samples.
    std::vector<std::string> like_samples{};

    Disclosure of(const problem::TestCase& test) const;
};

/// One problem of an assignment.
struct Task {
    std::string id;
    fs::path package;
    /// Unset: 100, or the package's own score.
    std::optional<Rational> points{};
    /// Patterns of its files' names; empty to look for its id in them.
    std::vector<std::string> patterns{};
    Files starter{};
    FeedbackPolicy feedback_policy{};
    std::optional<Duration> time_limit{};
    std::optional<Bytes> memory_limit{};
    std::optional<std::string> compare_flags{};
    /// Where assignment.yaml describes it.
    Yaml settings{};

    // From set_problem().
    problem::Problem problem{};
    /// The most that the package can score, if it scores itself and has a maximum.
    std::optional<Rational> best_score{};
    std::shared_ptr<TemporaryFolder> unpacked{};

    /// `ready` has all its test files. Throws InputError if its scores cannot be turned into points.
    void set_problem(const problem::Package& loaded, problem::Problem ready);
    /// Unset if the package's score has no maximum.
    std::optional<Rational> worth() const;
};

/// In percent of the points earned.
struct LatePenalty {
    Rational once = 0;
    Rational per_day = 0;
    Rational most = 100;
    std::chrono::minutes grace{};
};

struct Extension {
    Yaml student;
    Instant deadline;
};

struct Override {
    Yaml student;
    /// Empty for the total, or for a lone problem's file.
    std::string task;
    std::optional<Rational> points;
    std::string file;
    std::string comment;
    /// Whether `points` are added to those earned, as "+8" and "-5" are.
    bool is_adjustment = false;
    std::optional<Instant> submitted{};
    bool is_date_alone = false;
};

/// Where the time of a hand-in comes from when no platform, roster or override gives it.
enum class TimeSource { unknown, commit, files, on_time };

struct Assignment {
    std::string name;
    std::vector<Task> tasks{};
    std::string time_zone{};
    std::optional<Instant> deadline{};
    TimeSource hand_in_time = TimeSource::unknown;
    LatePenalty late_penalty{};
    std::vector<Extension> extensions{};
    std::vector<Override> overrides{};
    /// The hand-ins of earlier years.
    std::vector<fs::path> earlier{};
    Yaml settings{};
    /// This is true if no `time_zone` is set, and the deadline is written in another zone than this
    /// machine's.
    bool is_time_zone_unclear = false;

    std::optional<Rational> worth() const;
    /// Once the problems are set.
    void check_shown_tests(Diagnostics& diagnostics) const;
};

/// Whether `path` is an assignment's YAML file, or the folder that holds it.
bool is_assignment(const fs::path& path);

/// Any other path is taken for a lone problem. The packages are not read yet. Throws InputError.
Assignment load_assignment(const fs::path& path);

/// Writes an assignment.yaml to start from into the folder `path`, for the packages that are there.
/// If there are none, `make_problem` makes one. Throws InputError.
void new_assignment(const fs::path& path, const std::function<void(const fs::path&)>& make_problem);

}  // namespace grader::course
