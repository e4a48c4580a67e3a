// These tests run the built solvers as a user would, and check their options, output and errors.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

struct SolverRun {
    int status = 0;
    std::string output;
    std::string errors;
};

/// An InheritedFile is an unnamed temporary file, which a child process inherits and can open by path().
class InheritedFile {
public:
    explicit InheritedFile(const std::string& text = "") {
        if (!file_) throw std::runtime_error("cannot make a temporary file");
        std::fwrite(text.data(), 1, text.size(), file_.get());
        std::fflush(file_.get());
    }

    std::string path() const { return "/dev/fd/" + std::to_string(fileno(file_.get())); }

    std::string text() const {
        std::string text;
        for (int c = 0; (c = std::fgetc(file_.get())) != EOF;) text += static_cast<char>(c);
        return text;
    }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

/// Runs a solver on `input`. `command` is a problem's name with any options, as in "curling --moves".
SolverRun run_solver(const std::string& command, const std::string& input) {
    const InheritedFile in(input);
    const InheritedFile out;
    const InheritedFile err;
    const std::string line = "<" + in.path() + " >" + out.path() + " 2>" + err.path() +
                             " '" GRADER_BIN_DIR "'/reference-" + command;
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, out.text(), err.text()};
}

void expect_answers(const std::string& command, const std::string& input, const std::string& answers) {
    const SolverRun run = run_solver(command, input);
    EXPECT_EQ(run.status, 0) << run.errors;
    EXPECT_EQ(run.output, answers);
}

void expect_malformed(const std::string& problem, const std::string& input, int line,
                      const std::string& reason) {
    SCOPED_TRACE(input.substr(0, 200));
    const SolverRun run = run_solver(problem, input);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.errors,
                testing::StartsWith("reference-" + problem + ": line " + std::to_string(line) + ": "));
    EXPECT_THAT(run.errors, testing::HasSubstr(reason));
}

std::string repeated_text(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

TEST(ReferencePrograms, PrintMovesOnlyWhenAsked) {
    const std::string rinks = "3 2\n2 0 1\n0 3 0\n3 1\n2 1 3\n0 0\n";
    expect_answers("curling", rinks, "2\n-1\n");
    expect_answers("curling --moves", rinks, "2 R D\n-1\n");

    const std::string canvases = "2\n3 5\n5 3\n1\n4\n0\n";
    expect_answers("floodit", canvases, "2\n0\n");
    expect_answers("floodit --moves", canvases, "2 5 3\n0\n");
}

TEST(ReferencePrograms, AlwaysPrintMovesWhereTheProblemAsksForThem) {
    expect_answers("curlingpath", "3 2\n2 0 1\n0 3 0\n3 1\n2 1 3\n0 0\n", "2 R D\n-1\n");
    expect_answers("floodbig", "2\n3 5\n5 3\n1\n4\n0\n", "2 5 3\n0\n");
}

TEST(ReferencePrograms, FollowTheRepliesOfTheOddstoneJudge) {
    expect_answers("oddstone", "3\n9\nright\nequal\n1\n2\nleft\n",
                   "? 1 4 3\n? 4 5 1\n! 6\n! 1\n? 1 2 1\n! 1\n");
    for (const std::string broken : {"", "1\n0\n", "1\n3\n", "1\n3\nheavy\n"}) {
        const SolverRun run = run_solver("oddstone", broken);
        EXPECT_EQ(run.status, 2) << broken;
        EXPECT_THAT(run.errors, testing::StartsWith("reference-oddstone: expected "));
    }
}

TEST(ReferencePrograms, TakeAnyNumberOfBoards) {
    expect_answers("curling", "0 0\n", "");
    expect_answers("floodit", "0\n", "");
    expect_answers("curling", repeated_text("10 1\n2 0 0 1 0 0 0 0 0 3\n", 9000) + "0 0\n",
                   repeated_text("2\n", 9000));
    expect_answers("floodit", repeated_text("2\n0 1\n1 1\n", 9000) + "0\n", repeated_text("1\n", 9000));
}

TEST(ReferencePrograms, AcceptAnyWhiteSpace) {
    expect_answers("curling", repeated_text("3 2\r\n2 0 1\r\n0 3 0\r\n", 9) + "0 0\r\n",
                   repeated_text("2\n", 9));
    expect_answers("curling", repeated_text("\n 3\t2 2\n0  1 0 3\n\n0 ", 9) + "0 0", repeated_text("2\n", 9));
    expect_answers("floodit", "2\r\n0\t1\r\n\r\n1  2 \r\n0", "2\n");
}

TEST(ReferencePrograms, RejectTruncatedInput) {
    expect_malformed("curling", "", 1, "found the end of the input");
    expect_malformed("curling", "2 2\n2 3\n0\n", 3, "expected a cell (0 to 3), found the end of the input");
    expect_malformed("curling", "2 1\n2 3\n", 2, "end marker");
    expect_malformed("curling", "2 1\n2 3\n0", 3, "the rest of the end marker");
    expect_malformed("floodit", "2\n0 1\n", 2, "expected a colour (0 to 5), found the end of the input");
    expect_malformed("floodit", "1\n0\n", 2, "end marker");
}

TEST(ReferencePrograms, RejectNumbersOutOfRange) {
    expect_malformed("curling", "21 1\n", 1, "width");
    expect_malformed("curling", "1 2\n2\n3\n0 0\n", 1, "width (2 to 20)");
    expect_malformed("curling", "2 0\n", 1, "height (1 to 20)");
    expect_malformed("curling", "2 21\n", 1, "height (1 to 20)");
    expect_malformed("curling", "0 5\n", 1, "end marker");
    expect_malformed("floodit", "9\n", 1, "board size");
    expect_malformed("floodbig", "31\n", 1, "board size");
    expect_malformed("floodit", "2\n0 1\n6 0\n0\n", 3, "found \"6\"");
    expect_malformed("floodit", "1\n-1\n0\n", 2, "found \"-1\"");
    expect_malformed("floodit", "1\n4294967296\n0\n", 2, "found \"4294967296\"");
}

TEST(ReferencePrograms, RejectWhatIsNotANumber) {
    expect_malformed("floodit", "1\nred\n0\n", 2, "found \"red\"");
    expect_malformed("floodit", "1\n1.0\n0\n", 2, "found \"1.0\"");
    expect_malformed("floodit", std::string("1\n\0\x1b\xff\n", 6), 2, "found \"?\?\?\"");
    expect_malformed("floodit", "1\n" + std::string(100'000, '0'), 2, "found \"00000000000000000000...\"");
}

// The curling solver has a fast path that reads a whole row when more text follows the row. Each bad cell is
// therefore tried with and without text after it.
TEST(ReferencePrograms, RejectABadCellInAnyColumn) {
    for (const std::string& rest : {std::string(), std::string(100, '\n')}) {
        for (const std::string cell : {"4", "x", "10", "0,"}) {
            for (const int column : {0, 3, 4, 19}) {
                const std::string row =
                    repeated_text("0 ", column) + cell + repeated_text(" 1", 19 - column) + "\n";
                expect_malformed("curling", "20 2\n2 3" + repeated_text(" 0", 18) + "\n" + row + rest, 3,
                                 '"' + cell + '"');
            }
        }
    }
}

TEST(ReferencePrograms, RejectABoardWithoutOneStartAndOneGoal) {
    expect_malformed("curling", "2 2\n0 3\n0 0\n0 0\n", 3, "no start");
    expect_malformed("curling", "2 2\n0 2\n0 0\n0 0\n", 3, "no goal");
    expect_malformed("curling", "2 3\n2 3\n2 0\n0 0\n0 0\n", 3, "second start");
    expect_malformed("curling", "3 2\n3 2 3\n0 0 0\n0 0\n", 2, "second goal");
}

TEST(ReferencePrograms, RejectTextAfterTheEndMarker) {
    expect_malformed("curling", "2 1\n2 3\n0 0\n\n2 1\n", 5, "after the end marker");
    expect_malformed("floodit", "0\nbye\n", 2, "after the end marker, found \"bye\"");
}

TEST(ReferencePrograms, CountLinesThroughALongInput) {
    expect_malformed("curling", repeated_text("2 1\r\n2 3\r\n", 20'000) + "x", 40'001, "found \"x\"");
}

TEST(ReferencePrograms, ExplainTheirOptions) {
    for (const std::string problem : {"curling", "curlingpath", "floodit", "floodbig"}) {
        const SolverRun unknown = run_solver(problem + " --fast", "");
        EXPECT_EQ(unknown.status, 2);
        EXPECT_THAT(unknown.errors, testing::HasSubstr("unknown option \"--fast\"\nusage: "));

        const SolverRun help = run_solver(problem + " --help", "");
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.output, testing::HasSubstr("--moves"));
    }
}

TEST(ReferencePrograms, FailWhenTheOutputCannotBeWritten) {
    const SolverRun run = run_solver("floodit >&-", "1\n0\n0\n");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.errors, testing::HasSubstr("cannot write"));
}

}  // namespace
