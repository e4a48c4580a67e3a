// These tests check what the commands say when a package cannot be judged as it stands, or proves nothing.
#include "authoring_fixture.hpp"

namespace grader::testing {

class Unread : public Authoring {};

TEST_F(Unread, AnUnusedCheckerIsRefusedUntilItIsNamed) {
    files.write("sum/checker.py", "exit(42)\n");
    const Finished refused = grader({"judge", "sum", "submissions/sum.py"});
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, HasSubstr("sum/checker.py: looks like a checker"));
    EXPECT_EQ(verdict_of_path("sum", "submissions/sum.py", {"--checker", "sum/checker.py", "--tests", "1"}),
              "AC");
}

TEST_F(Unread, NothingIsProvedWithoutASolution) {
    files.write("contest.yaml", "duration: 1:00\nlanguages: [c]\nregistration: true\n");
    files.write("problems.yaml", "- {id: sum}\n");
    EXPECT_THAT(
        grader({"verify", "sum", "--html", "page.html"}).out,
        AllOf(HasSubstr("UNPROVED sum: no solution was run, so nothing was proved"), Not(HasSubstr("OK"))));
    EXPECT_THAT(files.read("page.html"), HasSubstr(">UNPROVED<"));
    EXPECT_EQ(grader({"verify", "sum", "--json"}).json().at("problems").at(0).at("proved"), false);
    EXPECT_THAT(grader({"contest", "check", "."}).out,
                AllOf(HasSubstr("nothing was proved for A"), Not(HasSubstr("READY")), Not(HasSubstr("OK"))));
    EXPECT_EQ(grader({"contest", "check", ".", "--json"}).json().at("ready"), false);
}

TEST_F(Unread, ATimeLimitIsNotInventedWhenItsSubmissionsCannotRun) {
    files.write("home/.config/grader/languages/java.yaml", "tool: no-such-javac\n");
    files.write("q/submissions/accepted/Sum.java", files.read("submissions/Sum.java"));
    for (const char* name : {"q/data/secret/1.in", "q/data/secret/1.ans"}) files.write(name, "1\n");
    const Finished finished = grader({"judge", "q", "submissions/sum.py"});
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_THAT(finished.err, HasSubstr("has no time limit"));
}

TEST_F(Unread, GeneratedLineEndsAreReadAlikeInTheCacheAndInThePackage) {
    files.write("p/generators/pair.py", "print('1 2', end='\\r\\n')\n");
    files.write("a.py", "print(len(input()))\n");
    plan("      - a: pair.py\n");
    EXPECT_EQ(verdict_of_path("p", "a.py"), "AC");
    ASSERT_THAT(grader({"generate", "p"}), ExitsWith(0));
    const Finished finished = grader({"judge", "p", "a.py"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.err, AllOf(Not(HasSubstr("edited")), Not(HasSubstr("out of date"))));
    EXPECT_THAT(grader({"generate", "p", "--check"}), ExitsWith(0));
}

TEST_F(Unread, LineEndsAreReadAsLfUnlessTheyCount) {
    files.write("len/1.in", "ab\r\n");
    files.write("len/1.ans", "2\r\n");
    files.write("a.py", "print(len(input()))\n");
    EXPECT_EQ(verdict_of_path("len", "a.py"), "AC");
    EXPECT_THAT(grader({"verify", "len"}).out, HasSubstr("has CRLF or CR line ends"));
    EXPECT_THAT(grader({"judge", "len", "a.py", "--compare", "space_change_sensitive"}).out,
                AllOf(HasSubstr("got \"3\""), HasSubstr("expected line:  2\\r")));
}

}  // namespace grader::testing
