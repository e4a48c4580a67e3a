// This file defines an exercise: a problem whose tests are a unit-test suite, or commands.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/bundle.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::problem {

/// Says how a command's output is compared. compare/matchers.hpp defines each kind.
enum class MatcherKind { text, exact, contains, lacks, lines, regex, last_number };

struct Matcher {
    MatcherKind kind = MatcherKind::text;
    /// `lines` has a text for each line, and `last_number` has the number and its tolerance. The other kinds
    /// have one text.
    Words texts{};
};

struct OutputCheck {
    /// The subject is "stdout", "stderr", or the name of a file that the command must write.
    std::string subject;
    bool is_file = false;
    Matcher matcher{};
};

struct CommandCase {
    /// Bash runs this text.
    std::string run{};
    std::string input{};
    /// These are the lowest and the highest exit status that pass.
    int min_status = 0;
    int max_status = 0;
    std::vector<OutputCheck> checks{};
    /// Only this case gets these files, so that a shown case cannot read a hidden case's input.
    Files files{};
    bool forbids_leaks = false;
};

/// Holds what an exercise knows about one test, beyond its TestCase.
struct ExerciseTest {
    /// If the limit is unset, the problem's limit holds.
    std::optional<Duration> time_limit{};
    /// The framework knows a unit test by this id.
    std::string id{};
    /// A unit test's code is in these lines of this test source. The file's name is empty if that is unknown.
    std::string file{};
    std::size_t first_line = 0;
    std::size_t last_line = 0;
    CommandCase command{};
};

struct Exercise {
    /// The framework is empty if the tests are commands.
    std::string framework{};
    /// This is the code of the language whose toolchain builds and runs a hand-in.
    std::string language{};
    /// These are the names or patterns of the files that are taken from a hand-in.
    Words wanted{};
    /// The instructor's files are put beside the hand-in's files, and win over files of the same name.
    Files given{};
    /// Names the given files that hold unit tests. A student's code cannot read these files.
    Words test_sources{};
    /// Bash runs this text to build a hand-in. It may be empty.
    std::string build{};
    /// These options are added to the compiler's, for unit tests in C, C++ or Java.
    Words flags{};
    /// Names the libraries and programs that must be installed.
    Words requirements{};
    /// This digest of the reference solution keeps a student from computing the proofs of a passed test.
    std::string secret{};
    /// The solution defines these names. A hand-in may hide a library's name, such as abs or Math, from the
    /// tests only if the solution does so too.
    Words solution_names{};
    /// The tests are keyed by TestCase::name.
    std::map<std::string, ExerciseTest> tests{};
};

}  // namespace grader::problem
