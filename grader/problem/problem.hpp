// This file defines a problem: its limits, tests, groups and judging programs.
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
#include "problem/exercise.hpp"
#include "runner/exec/channels.hpp"
#include "runner/language/submission.hpp"
#include "runner/language/tool_limits.hpp"

namespace grader::problem {

struct Limits {
    Duration time = std::chrono::seconds(2);
    Bytes memory = default_memory_limit();
    /// If the output limit is unset, it is 8 MiB, or twice a test's answer if that is more.
    std::optional<Bytes> output{};
    std::optional<Bytes> code{};
    runner::ToolLimits compilation{};
    runner::ToolLimits validation{};
};

/// Stands for a test's input or answer, which is read only when it is needed.
class DataFile {
public:
    /// Makes a placeholder for a file that is still to be generated.
    DataFile() = default;
    /// With `decode`, UTF-16 is read as UTF-8, a byte-order mark is dropped, and CRLF is read as LF.
    explicit DataFile(const std::filesystem::path& path, bool decode = false)
        : path_(path), decode_(decode) {}
    explicit DataFile(Blob content) : content_(std::move(content)) {}

    bool exists() const { return content_ || !path_.empty(); }
    /// Returns an empty path for a file that is only in memory.
    std::filesystem::path path() const { return path_; }
    Blob read() const;

private:
    /// The path is a string, because a path object takes five times the memory and a problem may have many
    /// thousands of files.
    std::string path_;
    bool decode_ = false;
    std::optional<Blob> content_;
};

/// Turns CRLF into LF. A lone CR becomes LF only if the text has no LF at all. Otherwise a CR in the middle
/// of a line stays.
std::string with_unix_line_ends(std::string_view text);

/// Says how much of a test a student sees in the feedback. Each of the first four levels includes the levels
/// before it. The last two show nothing at first, and everything later.
enum class Show { nothing, verdict, line, everything, after_due_date, after_published };

/// Returns the word for each level, in the order of the enumerators.
const std::vector<std::string>& show_names();
const std::string& name_of(Show level);
/// Returns the level that a word names. Gradescope's words "hidden" and "visible" are understood too.
std::optional<Show> show_called(std::string_view word);

struct TestCase {
    std::string name;
    /// This is an index into Problem::groups.
    std::size_t group = 0;
    DataFile input{};
    DataFile answer{};
    std::vector<std::string> arguments{};
    std::vector<std::string> output_validator_arguments{};
    /// Maps an input validator's name to its arguments. The arguments under the empty name are for all
    /// validators.
    std::map<std::string, std::vector<std::string>> input_validator_arguments{};
    /// Names a folder whose files are copied into the working folder. The path is empty if there is none.
    std::filesystem::path files{};
    /// This is the most that the test can score. If it is unset, the test's group decides.
    std::optional<Rational> max_score{};
    /// These are the points that a testlib checker gives for a perfect output, if they differ from max_score.
    std::optional<Rational> full_marks{};
    /// Whether the test runs the static validator on the source, with `arguments`, in place of running the
    /// submission.
    bool is_static = false;
    /// Whether those who solve the problem may see the test.
    bool is_sample = false;
    /// If this is set, it takes the place of the assignment's level for secret tests.
    std::optional<Show> show{};
    /// Tests with the same non-empty key are one test that several subtasks share, and are run only once.
    std::string shared_key{};
    /// If these limits are set, they take the place of the problem's.
    std::optional<Duration> time_limit{};
    std::optional<Bytes> memory_limit{};
};

/// Says how a group's score follows from its parts. With `legacy`, the group's LegacyGrading decides. With
/// `product`, the shares that the tests earn are multiplied.
enum class Aggregation { pass_fail, sum, min, legacy, product, max };

struct LegacyGrading {
    bool breaks_on_reject = true;
    /// Whether the problem's custom grader, a program in graders/, combines the group's results.
    bool is_custom = false;
    std::vector<std::string> flags{};
    Rational accept_score = 1;
    Rational reject_score = 0;
    /// This score and the group's max_score are the ends of the allowed range.
    std::optional<Rational> min_score{};
};

struct TestGroup {
    std::string name;
    /// The parent is an index into Problem::groups, and is unset for the root.
    std::optional<std::size_t> parent{};
    Aggregation aggregation = Aggregation::pass_fail;
    /// If the maximum is unset, the score is unbounded.
    std::optional<Rational> max_score{};
    /// Lists the earlier groups that must be passed in full for this group to count.
    std::vector<std::size_t> required{};
    LegacyGrading legacy{};
    /// If this is set, the number that a CMS checker prints is a measure and not a share. A test passes if
    /// that number is above 0 and at most this.
    std::optional<Rational> threshold{};
    /// Whether a test that earns only part of its points keeps the groups that require this one from
    /// counting.
    bool passes_only_in_full = false;
};

/// Names the way in which a checker, an interactor or a validator gets its files and gives its verdict.
/// judge/protocols/ implements each of them.
enum class Protocol { icpc, testlib, cms, hydro, hustoj, lemon, qduoj, syzoj };

struct Problem {
    /// This is the name of the problem's folder or archive.
    std::string name;
    Limits limits{};
    bool is_scored = false;
    bool allows_file_writing = true;
    /// The tests are in the order of judging.
    std::vector<TestCase> tests{};
    /// The root comes first, and every group comes before the groups inside it.
    std::vector<TestGroup> groups{TestGroup{}};

    Protocol protocol = Protocol::icpc;
    /// Every checker must accept an output. Without a checker or an interactor, the default output validator
    /// is used.
    std::vector<runner::Submission> checkers{};
    std::optional<runner::Submission> interactor{};
    std::optional<runner::Submission> static_validator{};
    std::optional<runner::Submission> custom_grader{};
    /// Whether checkers and interactors run in a folder that holds the submission's files, as the ICPC
    /// 2025-09 format requires. Otherwise their working folder holds their own files.
    bool checkers_see_submission = false;
    /// Names the task type that builds and runs submissions. The names are in judge/tasks/task_types.cpp.
    std::string task_type = "batch";
    /// Limits the passes of a test. Only the multi-pass task types run more than one pass.
    int max_passes = 1;
    /// These files take the place of standard input and output. An empty name means the stream.
    std::string input_file{};
    std::string output_file{};
    /// Lists the codes of the languages that may be used. An empty list allows all languages.
    std::vector<std::string> languages{};
    /// Maps a language code to the files that are added to each submission. The key "default" is for all
    /// other languages.
    std::map<std::string, Files> included{};
    /// This is set if the tests are a unit-test suite or commands.
    std::optional<Exercise> exercise{};
    /// This is set in a communication task, whose `interactor` is the manager.
    std::optional<runner::Channels> channels{};
    /// The compiler defines these macros for a submission.
    std::vector<std::string> macros{};
    /// The included files import the submission under this name, so a submission's only source is renamed to
    /// it.
    std::string module_name{};
    /// Whether each test's score is rounded down to a whole number.
    bool has_whole_scores = false;
    /// Whether a submission may be written in an earlier standard of its language, such as C++17.
    bool allows_older_standard = false;

    bool compares_by_default() const { return checkers.empty() && !interactor; }
    /// These two functions set a limit for every test, including the tests that had their own.
    void set_time_limit(Duration time);
    void set_memory_limit(Bytes memory);
    /// Returns every program that judging runs besides the submission.
    std::vector<const runner::Submission*> own_programs() const;
};

/// Returns the name of the task type for the ICPC format's types "interactive", "multi-pass" and
/// "submit-answer".
std::string task_type_for(bool is_interactive, bool is_multi_pass, bool submits_answers);

/// Returns whether the whole name matches a pattern, in which "*" stands for any text within one path
/// component, and "{a,b}" for a or b. Throws InputError for a pattern that is too long or has too many
/// choices.
bool matches_whole(const std::string& name, const std::string& pattern);
/// Returns whether `name`, or a folder above it, matches the pattern.
bool is_selected_by(const std::string& name, const std::string& pattern);

}  // namespace grader::problem
