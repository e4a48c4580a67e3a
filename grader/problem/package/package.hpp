// This file loads a package of any format into a Problem and the material around it.
//
// Loading runs nothing and writes nothing into the package. Test files that are still to be generated are
// listed like the others, and do not exist yet.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/temporary_folder.hpp"
#include "problem/model.hpp"
#include "problem/package/exercise_plan.hpp"
#include "problem/package/plan.hpp"
#include "problem/package/program_files.hpp"

namespace grader::problem {

struct Example {
    /// The source has a name such as "accepted/plain.cpp".
    ProgramSource source;
    std::optional<Expectation> expectation;
    bool is_accepted = false;
};

struct Package;
struct Statements;
struct StatementSource;

/// Holds the facts about a package's format that other code needs. The loader sets them, so that no other
/// code branches on the format. The defaults suit a format that grader only reads.
struct Conventions {
    /// Names the format in messages, as in "is a Polygon package". load_package() sets this.
    std::string format_name{};
    /// Whether `stress --save` may add a test to the package.
    bool is_writable = false;
    /// Returns the path of the answer of a test that has no entry in Package::places. If this is null, the
    /// path is NAME.ans.
    std::string (*answer_file)(const Package& package, const TestCase& test) = nullptr;
    /// Whether the tests are beneath sample/ and secret/ in the data folder, with a folder for each group.
    bool has_sample_and_secret = false;
    /// Whether a file NAME.out beside a test must be an output that the checker accepts.
    bool has_right_outputs = false;
    /// Whether CRLF in test files is read as LF even for a test with the flag space_change_sensitive.
    bool always_converts_line_ends = false;
    /// Whether running a solution can make a test's answer.
    bool solution_makes_answers = true;
    /// An input validator accepts with the exit status 42 under `icpc`, and with 0 under `testlib`.
    Protocol input_validator_protocol = Protocol::icpc;
    /// Whether an example's name starts with the folder that labels it, as "wrong_answer/a.cpp" does.
    bool labels_examples_by_folder = false;
    /// Whether the labelling folders forbid other verdicts, so that an example in wrong_answer/ may never get
    /// TLE.
    bool has_strict_labels = false;
    /// Lists the statements and titles. If this is null, only a problem.pdf at the top is found.
    Statements (*list_statements)(const fs::path& root) = nullptr;
    /// Lists the files that explain the solution. If this is null, the format has none.
    std::vector<StatementSource> (*list_editorials)(const fs::path& root) = nullptr;
    /// Whether the statement's files can be copied into an ICPC package as they are.
    bool has_icpc_statement = false;
    /// Names the folder that describes the solution. The path is empty if the format has no such folder.
    fs::path solution_folder{};
    /// This folder of the package holds the files that contestants get.
    std::string attachments_folder = "attachments";
    /// Whether contestants also get every input, as they do for an olympiad's output-only task.
    bool publishes_inputs = false;
    /// These two texts follow "add one" in a hint. A text is empty if the format has no place for such a
    /// program.
    std::string validator_place = "in input_validators/";
    std::string solution_place = "in submissions/accepted/";
};

/// Says how the time limit relates to the example submissions' running times. The defaults are those of the
/// legacy ICPC format.
struct Timing {
    /// Whether the time limit is final. If not, the problem holds a default until the limit has been derived.
    bool is_given = false;
    /// The limit must be at least this many times the time of the slowest example that must pass.
    double lower_margin = 5;
    /// An example that must be too slow has to take at least this many times the limit.
    double upper_margin = 2;
    Duration resolution = std::chrono::seconds(1);
};

/// Holds a test of the validators. It comes from invalid_input/ if it has no answer, and otherwise from
/// invalid_output/ or valid_output/.
struct ValidatorTest {
    TestCase test;
    DataFile output;
    bool is_valid = false;
};

/// Holds the paths of a test's files beneath the data folder.
struct TestPlace {
    std::string input;
    std::string answer;
};

struct Package {
    /// This is the package's path as the user gave it.
    fs::path path;
    /// This folder holds the package's files. For an archive, it is where the archive was unpacked.
    fs::path root;
    /// This folder holds the tests.
    fs::path data;
    Problem problem{};
    std::vector<Example> examples{};
    std::vector<ProgramSource> input_validators{};
    GenerationPlan plan{};
    Conventions conventions{};
    Timing timing{};
    /// Whether the package gives a memory limit. If not, the problem has this machine's default.
    bool states_memory_limit = false;
    /// Whether a lower score is the better one.
    bool minimises = false;
    Constants constants{};
    /// Whether the command line names a checker, which takes the place of the package's own checker.
    bool has_given_checker = false;
    std::vector<ValidatorTest> validator_tests{};
    /// Lists the deviations from the format that do not affect judging. Only `verify` shows them.
    std::vector<Diagnostic> remarks{};
    /// This is the solution that is trusted most: the one that makes answers, or else an accepted one.
    std::optional<ProgramSource> reference{};
    /// Keeps an unpacked archive on disk while the package is in use.
    std::shared_ptr<TemporaryFolder> unpacked{};
    /// An exercise is loaded without tests. authoring::prepare_exercise() makes them from this plan.
    ExercisePlan exercise_plan{};
    /// Maps a test's name to its files, in a format that does not name the files after the tests.
    std::map<std::string, TestPlace> places{};

    /// Describes one of the package's own programs that is not a submission, such as a validator.
    ProgramSource tool(std::string name, std::vector<fs::path> paths) const;
    /// Returns the package's program with this name, or else any program at this path. Throws InputError if
    /// there is neither.
    ProgramSource program_called(const std::string& name) const;
    /// These two functions return where the test's file is, or would be, relative to the data folder.
    std::string input_file(const TestCase& test) const;
    std::string answer_file(const TestCase& test) const;
    /// Returns where the test's input is, or would be.
    fs::path input_path(const TestCase& test) const;
    /// Returns the files that contestants get besides the samples. `tests` are the package's tests with their
    /// files made.
    Files attachments(const std::vector<TestCase>& tests) const;
    /// Returns the paths that must be hidden from every sandboxed program, including the symlinks that may
    /// lead out of the package.
    std::vector<fs::path> private_paths() const;
};

struct Answers {
    /// Names the solution that makes all answers which the generation plan does not give as text. If this is
    /// empty, the package chooses.
    fs::path solution{};
    /// Whether it is an error for a test to have no answer and no way to get one.
    bool are_needed = true;
    /// Whether the caller supplies the checker, as --checker does.
    bool have_given_checker = false;
};

/// Loads a folder or an archive. If anything is wrong, this throws one InputError with all the faults.
/// Otherwise it adds any warnings to `diagnostics`. Every path in a message starts with `path`, also for an
/// archive.
Package load_package(const fs::path& path, Diagnostics& diagnostics, const Answers& answers = {});

/// Returns the package that holds `folder`, which may be the folder itself, or nothing if there is none.
std::optional<fs::path> package_around(const fs::path& folder);

/// Rewrites the paths in diagnostics about an unpacked archive, so that they start with the archive's own
/// path.
std::vector<Diagnostic> as_user_knows_them(std::vector<Diagnostic> diagnostics, const fs::path& root,
                                           const fs::path& path);

}  // namespace grader::problem
