// These tests judge a problem of Library Checker.
#include "olympiad_fixture.hpp"

namespace grader::testing {

class LibraryChecker : public Olympiad {
protected:
    LibraryChecker() {
        files.write("common/random.h", "#include <cstdio>\n#include <cstdlib>\n");
        lay_out(
            {{"info.toml", R"(title = 'Twice'
timelimit = 2.0
[[tests]]
    name = "example.in"
    number = 1
[[tests]]
    name = "large.cpp"
    number = 2
[[solutions]]
    name = "wrong.py"
    expect = "WA"
[[solutions]]
    name = "function.cpp"
    function = true
[params]
    N_MAX = 1_000_000
)"},
             {"task.md",
              "## @{keyword.statement}\n@{lang.en}\nDouble $N \\leq "
              "@{param.N_MAX}$.\n~~~\n$a\\_1 \\ b$ "
              "$c$\n~~~\n@{lang.ja}\n二倍\n@{lang.end}\n@{example.example_00}\n"},
             {"gen/example_00.in", "1\n"},
             {"gen/large.cpp",
              "#include \"random.h\"\n#include \"../params.h\"\nint main(int, char** w) { "
              "printf(\"%lld\\n\", N_MAX - atoi(w[1])); }\n"},
             {"testlib.h", "void registerValidation(int, char**) {}\n"},
             {"verifier.cpp",
              "#include \"random.h\"\n#include \"params.h\"\n#include \"testlib.h\"\nint main(int argc, "
              "char** argv) { registerValidation(argc, argv); int n; return scanf(\"%d\", &n) != "
              "1 || n > N_MAX; }\n"},
             {"checker.cpp", R"(#include "random.h"
int number(const char* name) { int n = 0; fscanf(fopen(name, "r"), "%d", &n); return n; }
int main(int, char** w) { return number(w[2]) != number(w[3]); })"},
             {"io.h", "#include <cstdio>\n"},
             {"sol/correct.cpp",
              "#include \"../io.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n"},
             {"sol/wrong.py", doubling_below(1'000'000)},
             {"sol/function.cpp", "#include \"solve.hpp\"\nint solve(int n) { return 2 * n; }\n"},
             {"grader/solve.hpp", "int solve(int n);\n"},
             {"grader/grader.cpp",
              "#include <cstdio>\n#include \"solve.hpp\"\nint main() { int n; scanf(\"%d\", &n); "
              "printf(\"%d\", solve(n)); }\n"},
             // This is the SHA-256 hash of "1\n".
             {"hash.json",
              R"({"example_00.in": "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865"})"}});
    }
};

TEST_F(LibraryChecker, VerifiesGeneratesAndExports) {
    const Finished finished = grader({"verify", "p", "--strict", "--html", "page.html"});
    EXPECT_THAT(finished.out, HasSubstr("OK p: 3 of 3"));
    EXPECT_THAT(files.read("page.html"), AllOf(HasSubstr("N \\leq 10^{6}"), HasSubstr("a_1 \\ b"),
                                               HasSubstr("Sample output 1"), Not(HasSubstr("二倍"))));
    ASSERT_THAT(grader({"generate", "p"}), ExitsWith(0));
    EXPECT_EQ(files.read("p/out/large_01.out"), "1999998\n");
    expect_here_and_exported({{"p/sol/wrong.py", "WA"}});
}

TEST_F(LibraryChecker, DataThatDiffersFromItsRecordedHashIsAnError) {
    files.write("p/gen/example_00.in", "2\n");
    EXPECT_THAT(grader({"verify", "p"}).out, HasSubstr("error: p/in/example_00.in: does not have the hash"));
}

TEST_F(LibraryChecker, SaysWhereTheSharedHeadersBelong) {
    fs::create_directories(files.path("a/b/c/d"));
    fs::create_directory_symlink(files.path("p"), files.path("a/b/c/d/link"));
    EXPECT_EQ(result_of("p/sol/wrong.py", "a/b/c/d/link"), "WA");
    fs::remove_all(files.path("common"));
    EXPECT_THAT(refusal(), HasSubstr("copy the repository's common/"));
}

}  // namespace grader::testing
