#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/blob.hpp"
#include "base/cgroup.hpp"
#include "base/rational.hpp"
#include "base/units.hpp"
#include "runner/language/submission.hpp"
#include "runner/language/tool_limits.hpp"

namespace grader::problem {

struct Limits {
    Duration time = std::chrono::seconds(2);
    Bytes memory = default_memory_limit();
    /// Unset: 8 MiB, or twice a test's answer if that is more.
    std::optional<Bytes> output{};
    std::optional<Bytes> code{};
    runner::ToolLimits compilation{};
    runner::ToolLimits validation{};
};

/// A test's input or answer, which is read only when it is needed.
class DataFile {
public:
    /// One that is still to be generated.
    DataFile() = default;
    /// With `decode`, the file is read as text from Windows: without UTF-16, a byte-order mark or CRLF.
    explicit DataFile(const std::filesystem::path& path, bool decode = false)
        : path_(path), decode_(decode) {}
    explicit DataFile(Blob content) : content_(std::move(content)) {}

    bool exists() const { return content_ || !path_.empty(); }
    /// Empty for one that is in memory.
    std::filesystem::path path() const { return path_; }
    Blob read() const;

private:
    /// A path object takes five times the memory, and a problem may have many thousands.
    std::string path_;
    bool decode_ = false;
    std::optional<Blob> content_;
};

/// CRLF becomes LF, and so does CR in a text that has no LF. A CR in the middle of a line stays.
std::string with_unix_line_ends(std::string_view text);

struct TestCase {
    std::string name;
    /// An index into Problem::groups.
    std::size_t group = 0;
    DataFile input{};
    DataFile answer{};
    std::vector<std::string> arguments{};
    std::vector<std::string> output_validator_arguments{};
    /// By the validator's name; under the empty name, for all of them.
    std::map<std::string, std::vector<std::string>> input_validator_arguments{};
    /// A folder whose files are copied into the working folder; empty for none.
    std::filesystem::path files{};
    /// The most that it can score. Unset: by its group.
    std::optional<Rational> max_score{};
    /// The points by which a checker gives full marks, where that is not max_score.
    std::optional<Rational> full_marks{};
    /// Runs the static validator on the source, with `arguments`, instead of running the program.
    bool is_static = false;
    /// Those who solve the problem may see it.
    bool is_sample = false;
};

/// `legacy` leaves it to the group's LegacyGrading.
enum class Aggregation { pass_fail, sum, min, legacy };

struct LegacyGrading {
    bool breaks_on_reject = true;
    /// Whether the problem's own grader is used.
    bool is_custom = false;
    std::vector<std::string> flags{};
    Rational accept_score = 1;
    Rational reject_score = 0;
    /// With max_score, the range of scores.
    std::optional<Rational> min_score{};
};

struct TestGroup {
    std::string name;
    /// An index into Problem::groups; unset for the root.
    std::optional<std::size_t> parent{};
    Aggregation aggregation = Aggregation::pass_fail;
    /// Unset: unbounded.
    std::optional<Rational> max_score{};
    /// Earlier groups that must be passed whole for this one to count.
    std::vector<std::size_t> required{};
    LegacyGrading legacy{};
};

/// How checkers, interactors and validators get their files and give their verdict.
enum class Protocol { icpc, testlib };

struct Problem {
    /// The name of its folder or archive.
    std::string name;
    Limits limits{};
    bool is_scored = false;
    bool allows_file_writing = true;
    /// In the order of judging.
    std::vector<TestCase> tests{};
    /// The root comes first, and every group before those inside it.
    std::vector<TestGroup> groups{TestGroup{}};

    Protocol protocol = Protocol::icpc;
    /// All must accept an output. With none, and no interactor, the default output validator is used.
    std::vector<runner::Submission> checkers{};
    std::optional<runner::Submission> interactor{};
    std::optional<runner::Submission> static_validator{};
    std::optional<runner::Submission> custom_grader{};
    /// Whether checkers and interactors run in a folder that holds the submission's files, as the 2025-09 format requires. Otherwise their working folder holds their own files.
    bool checkers_see_submission = false;
    /// Names the task type that builds and runs submissions. The names are in judge/tasks/task_types.cpp.
    std::string task_type = "batch";
    /// The limit on a test's passes. Only the multi-pass task types run more than one.
    int most_passes = 1;
    /// The files that take the place of standard input and output; empty for the streams.
    std::string input_file{};
    std::string output_file{};
    /// The codes of the languages that may be used; empty for all.
    std::vector<std::string> languages{};
    /// Added to each submission, by language code or else under "default".
    std::map<std::string, Files> included{};

    bool compares_by_default() const { return checkers.empty() && !interactor; }
    /// All that judging runs, beside the submission.
    std::vector<const runner::Submission*> own_programs() const;
};

/// Returns the name of the task type for the ICPC format's types "interactive", "multi-pass" and "submit-answer".
std::string task_type_for(bool is_interactive, bool is_multi_pass, bool submits_answers);

/// In a pattern, "*" stands for any text within one part of a path, and "{a,b}" for either. Throws
/// InputError for a pattern that is too long or has too many choices.
bool matches_whole(const std::string& name, const std::string& pattern);
/// Whether `name` or a folder above it matches.
bool is_selected_by(const std::string& name, const std::string& pattern);

}  // namespace grader::problem
