// Loading reads a package, in whatever format it comes, into a Problem and the material around it.
//
// Loading runs nothing and writes nothing into the package. Test files that are still to be generated are
// listed like the others, and do not exist yet.
#pragma once

#include <memory>
#include <optional>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/temporary_folder.hpp"
#include "problem/package/plan.hpp"
#include "problem/model.hpp"
#include "problem/package/program_files.hpp"

namespace grader::problem {

struct Example {
    /// Named like "accepted/plain.cpp".
    ProgramSource source;
    std::optional<Expectation> expectation;
    bool is_accepted = false;
};

struct Package;
struct Statements;

/// The facts about a package's format that other code needs. The loader states them, so that no other code asks which format it was. The defaults suit a format that grader only reads.
struct Conventions {
    /// Names the format in messages, as in "is a Polygon package". load_package() sets this.
    std::string format_name{};
    /// Whether `generate` and `stress --save` may write tests into the package.
    bool is_writable = false;
    /// Follows a test's name in the name of its input file.
    std::string input_ending = ".in";
    /// Returns the path of a test's answer beneath the data folder. If this is null, the path is NAME.ans.
    std::string (*answer_file)(const Package& package, const TestCase& test) = nullptr;
    /// Whether the tests lie beneath sample/ and secret/ in the data folder, with a folder for each group.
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
    /// Whether those folders forbid other verdicts, so that an example in wrong_answer/ may never get TLE.
    bool has_strict_labels = false;
    /// Lists the statements and titles. If this is null, only a problem.pdf at the top is found.
    Statements (*list_statements)(const fs::path& root) = nullptr;
    /// Whether the statement's files can be copied into an ICPC package as they are.
    bool has_icpc_statement = false;
    /// The folder that describes the solution, or empty if the format has none.
    fs::path solution_folder{};
};

/// How the time limit relates to the examples' times. The defaults are the legacy format's.
struct Timing {
    /// If not, the problem's limit is only a stand-in until it has been derived.
    bool is_given = false;
    /// The limit is at least this many times the slowest time that must pass.
    double lower_margin = 5;
    /// What must be too slow takes at least this many times the limit.
    double upper_margin = 2;
    Duration resolution = std::chrono::seconds(1);
};

/// From invalid_input if it has no answer, and else from invalid_output or valid_output.
struct ValidatorTest {
    TestCase test;
    DataFile output;
    bool is_valid = false;
};

struct Package {
    /// As the user gave it.
    fs::path path;
    /// Where the files are: the folder itself, or where its archive was unpacked.
    fs::path root;
    /// Where the tests are.
    fs::path data;
    Problem problem{};
    std::vector<Example> examples{};
    std::vector<ProgramSource> input_validators{};
    GenerationPlan plan{};
    Conventions conventions{};
    Timing timing{};
    /// If not, the problem has this machine's default.
    bool states_memory_limit = false;
    /// Whether a lower score is the better one.
    bool minimises = false;
    Constants constants{};
    /// Whether the command line names a checker, which takes the place of the package's own.
    bool has_given_checker = false;
    std::vector<ValidatorTest> validator_tests{};
    /// Deviations that do not affect judging, and that only `verify` tells.
    std::vector<Diagnostic> remarks{};
    /// The solution that is trusted most: the one that makes answers, or else an accepted one.
    std::optional<ProgramSource> reference{};
    /// Holds an unpacked archive.
    std::shared_ptr<TemporaryFolder> unpacked{};

    /// One of the package's own programs that is no submission.
    ProgramSource tool(std::string name, std::vector<fs::path> paths) const;
    /// One of the package's programs by its name, or else any by its path. Throws InputError.
    ProgramSource program_called(const std::string& name) const;
    /// Where the test's answer is, or would be, beneath the data folder.
    std::string answer_file(const TestCase& test) const;
    /// Where the test's input is, or would be.
    fs::path input_path(const TestCase& test) const;
    /// Where the package's files really are, links followed: what no program may see.
    std::vector<fs::path> private_paths() const;
};

struct Answers {
    /// Makes all answers that the plan does not give; empty for the package's own choice.
    fs::path solution{};
    /// Whether a test that has none, and no way to get one, is an error.
    bool are_needed = true;
    /// Whether the caller brings the checker that reads them.
    bool have_given_checker = false;
};

/// Throws InputError with all that is wrong, and else adds any warnings to `diagnostics`. The paths in both
/// start with `path`, also for an archive.
Package load_package(const fs::path& path, Diagnostics& diagnostics, const Answers& answers = {});

/// Makes the paths in diagnostics about an unpacked archive start with the archive's own.
std::vector<Diagnostic> as_user_knows_them(std::vector<Diagnostic> diagnostics, const fs::path& root,
                                           const fs::path& path);

}  // namespace grader::problem
