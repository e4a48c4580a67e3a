// These tests check each language's recipe. Every language has one program in testdata/submissions/feats. Its
// input names what it should do, such as recursing deeply, so that one compilation serves many checks.
#include "grader_fixture.hpp"

namespace grader::testing {

struct LanguageSample {
    std::string code;
    std::string ending;
};

void PrintTo(const LanguageSample& sample, std::ostream* out) {
    *out << sample.code;
}

class Languages : public GraderTest {
protected:
    Languages() {
        for (const std::string feat : {"1/answer", "2/recurse", "3/hoard", "4/grab", "5/throw"}) {
            files.write("feats/" + feat.substr(0, 1) + ".in", feat.substr(2) + "\n");
            files.write("feats/" + feat.substr(0, 1) + ".ans", "done\n");
        }
    }

    void expect_feats(const std::string& code, const Words& flags) const {
        Words arguments = {"judge",  "feats",        "submissions/feats/" + code,
                           "--json", "--all-tests",  "--memory-limit",
                           "192",    "--time-limit", "20"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        if (code == "pypy3") arguments.insert(arguments.end(), {"--language", code});
        const Finished finished = grader(arguments);
        EXPECT_EQ(text_of(finished.submission().at("language")), code);
        EXPECT_THAT(each_test(finished.submission(), "verdict"), ElementsAre("AC", "AC", "MLE", "MLE", "RTE"))
            << finished.out;
    }

    std::string language_of(const std::string& path) const {
        return text_of(grader({"judge", "sum", path, "--json"}).submission().at("language"));
    }
};

class LanguagesEach : public Languages, public ::testing::WithParamInterface<LanguageSample> {};

constexpr const char* sum_only_on_pypy = "import __pypy__\nprint(sum(map(int, input().split())))\n";

TEST_P(LanguagesEach, RecursesDeeplyAndTellsFullMemoryFromACrashUnderAnOddFileName) {
    const auto& [code, ending] = GetParam();
    const fs::path folder = files.path("submissions/feats/" + code);
    fs::rename(folder / ("feats" + ending), folder / ("-1 r\u00E9ponse (v2.0)_test" + ending));
    expect_feats(code, {});
}

TEST_P(LanguagesEach, DoesTheSameUnderLandlockWithoutCgroups) {
    expect_feats(GetParam().code, {"--sandbox", "landlock", "--limits", "watch"});
}

TEST_P(LanguagesEach, ASyntaxErrorIsACompileErrorThatNamesTheFile) {
    const auto& [code, ending] = GetParam();
    EXPECT_THAT(verdict_of("broken" + ending, ") (\n", {"--language", code}),
                AllOf(StartsWith("CE"), HasSubstr("does not compile"), HasSubstr("broken" + ending)));
}

INSTANTIATE_TEST_SUITE_P(, LanguagesEach,
                         ::testing::ValuesIn(std::vector<LanguageSample>{{"bash", ".sh"},
                                                                         {"csharp", ".cs"},
                                                                         {"go", ".go"},
                                                                         {"haskell", ".hs"},
                                                                         {"javascript", ".js"},
                                                                         {"kotlin", ".kt"},
                                                                         {"pascal", ".pas"},
                                                                         {"pypy3", ".py"},
                                                                         {"ruby", ".rb"},
                                                                         {"rust", ".rs"}}),
                         ::testing::PrintToStringParamName());

TEST_F(Languages, PythonStartsOnPyPyOnlyByAFlagOrAUsersRecipe) {
    EXPECT_THAT(verdict_of("a.py", sum_only_on_pypy), AllOf(StartsWith("RTE"), HasSubstr("__pypy__")));
    EXPECT_EQ(verdict_of("a.py", sum_only_on_pypy, {"--language", "pypy3"}), "AC");
    files.write("home/.config/grader/languages/python3.yaml", "based_on: pypy3\ndetected: true\n");
    EXPECT_EQ(verdict_of("a.py", sum_only_on_pypy), "AC");
    EXPECT_EQ(language_of("a.py"), "python3");
}

TEST_F(Languages, AShellScriptBesideAnotherProgramDoesNotDecideTheLanguage) {
    files.write("source/sum.c", c_sum(""));
    files.write("source/try.sh", "#!/bin/sh\nexit 1\n", 0755);
    EXPECT_EQ(language_of("source"), "c");
    files.write("built/run", "#!/bin/sh\n. ./sum.sh\n", 0755);
    files.write("built/sum.sh", "read a b\necho $((a + b))\n");
    EXPECT_EQ(language_of("built"), "executable");
    EXPECT_EQ(language_of("built/sum.sh"), "bash");
}

TEST_F(Languages, FindsTheToolBehindAShimThatNamesOnlyItsInstallation) {
    files.write("home/shims/go",
                "#!/bin/sh\ntest -d \"$HOME/shims\" && PATH=/usr/local/bin:/usr/bin exec go \"$@\"\n", 0755);
    environment["PATH"] = files.path("home/shims");
    expect_feats("go", {});
}

TEST_F(Languages, KotlinMayStartInACompanionObject) {
    EXPECT_EQ(verdict_of("a.kt", R"(
        class Other { fun main() {} }
        class Solver {
            companion object {
                @JvmStatic fun main(args: Array<String>) = println(readLine()!!.split(" ").map { it.toLong() }.sum())
            }
        })"),
              "AC");
}

TEST_F(Languages, JavaRecursesDeeply) {
    EXPECT_EQ(verdict_of("Deep.java", R"(
        public class Deep {
            static long plus(long a, int depth) { return depth == 0 ? a : plus(a + 1, depth - 1) - 1; }
            public static void main(String[] args) {
                java.util.Scanner in = new java.util.Scanner(System.in);
                System.out.println(plus(in.nextLong() + in.nextLong(), 1_000_000));
            }
        })",
                         {"--time-limit", "20"}),
              "AC");
}

TEST_F(Languages, AnEndingMayBeInCapitals) {
    EXPECT_EQ(verdict_of("SUM.HS", "main = getLine >>= print . sum . map read . words\n"), "AC");
}

TEST_F(Languages, AsksForTheEntryPointWhenNoFileImportsTheOther) {
    files.write("two/first.rb", "puts gets.split.sum(&:to_i)\n");
    files.write("two/second.rb", "first = 0\nputs first\n");
    EXPECT_THAT(verdict_of_path("sum", "two"), AllOf(StartsWith("CE"), HasSubstr("--entry-point")));
    EXPECT_EQ(verdict_of_path("sum", "two", {"--entry-point", "first.rb"}), "AC");
}

TEST_F(Languages, ARecipeMayPutACeilingOnTheMemoryThatItPassesOn) {
    files.write("home/.config/grader/languages/bash.yaml",
                "run: ['{tool}', './{entry}', '{memory_mib<=100}m', '{memory_mib<=900}']\n");
    files.write("show.sh", "echo \"$@\"\n");
    EXPECT_EQ(grader({"exec", "show.sh", "--memory-limit", "256"}).out, "100m 256\n");
}

}  // namespace grader::testing
