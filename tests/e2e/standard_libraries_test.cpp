// These tests check that standard libraries give the same output in the sandbox as in a terminal. Each source
// in testdata/libraries holds several small programs, and each program becomes a test.
#include "base/text.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {

struct LibraryPrograms {
    std::string language;
    /// An author would build and run the programs with these shell commands.
    std::string build;
    std::string run;
};

void PrintTo(const LibraryPrograms& programs, std::ostream* out) {
    *out << programs.language;
}

class StandardLibraries : public GraderTest, public ::testing::WithParamInterface<LibraryPrograms> {
protected:
    std::string output_in_terminal(const std::string& input) const {
        const Finished finished =
            shell("rm -rf run && cp -R built run && cd run && echo " + input + " | " + GetParam().run);
        EXPECT_THAT(finished, ExitsWith(0)) << input;
        return finished.out;
    }
};

INSTANTIATE_TEST_SUITE_P(, StandardLibraries,
                         ::testing::Values(LibraryPrograms{"c", "gcc -w main.c", "./a.out"},
                                           LibraryPrograms{"cpp", "g++ -std=c++20 main.cpp", "./a.out"},
                                           LibraryPrograms{"java", "javac Main.java", "java Main"},
                                           LibraryPrograms{"python", "true", "python3 -B main.py"}),
                         [](const auto& programs) { return programs.param.language; });

TEST_P(StandardLibraries, WorkAsInATerminal) {
    // A socket's path may have only 107 bytes, and the fixture's own folder lies deep.
    environment["TMPDIR"] = "/tmp";
    const fs::path testdata = environment_variable("GRADER_TESTDATA").value_or(GRADER_SOURCE_DIR "/testdata");
    fs::copy(testdata / "libraries" / GetParam().language, files.path("own"));
    files.write("own/data.txt", "first\nsecond\n");
    files.write("own/notes/old.txt", "old\n");
    ASSERT_THAT(shell("cp -R own built && cd built && " + GetParam().build), ExitsWith(0));
    const Words names = split_words(output_in_terminal("list"));
    ASSERT_GE(names.size(), 6);
    for (const std::string& name : names) {
        files.write("p/" + name + ".in", name + "\n");
        EXPECT_GT(fs::file_size(files.write("p/" + name + ".ans", output_in_terminal(name))), 0) << name;
    }
    for (const char* level : {"namespaces", "landlock"}) {
        const Finished finished = grader({"judge", "p", "own", "--all-tests", "--time-limit", "10",
                                          "--compare", "case_sensitive", "--sandbox", level});
        EXPECT_THAT(finished, ExitsWith(0)) << level;
    }
}

using SandboxUser = GraderTest;

TEST_F(SandboxUser, HasANameAndAHome) {
    const std::string source =
        "import getpass, grp, os, pwd\n"
        "assert pwd.getpwnam(getpass.getuser()).pw_dir == os.environ['HOME']\n"
        "assert grp.getgrgid(os.getgid()).gr_name and len(pwd.getpwall()) == 1\n"
        "print(sum(map(int, input().split())))\n";
    for (const char* level : {"namespaces", "landlock"})
        EXPECT_EQ(verdict_of("a.py", source, {"--sandbox", level}), "AC") << level;
}

}  // namespace grader::testing
