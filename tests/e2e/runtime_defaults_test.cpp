// These tests check the defaults that programs written for other online judges count on.
#include "grader_fixture.hpp"

namespace grader::testing {

class RuntimeDefaults : public GraderTest {
protected:
    RuntimeDefaults() {
        files.write("five/1.in", "\n");
        files.write("five/1.ans", "5\n");
    }

    /// Judges all the sources with one command, and returns the language and the verdict of each.
    Words outcomes(const std::vector<std::pair<std::string, std::string>>& sources,
                   const Words& flags) const {
        Words arguments = {"judge", "five", "--json"};
        for (const auto& [name, source] : sources) arguments.push_back(files.write(name, source));
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        const Finished finished = grader(arguments);
        Words found;
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const json::value submission = finished.submission(index);
            found.push_back(text_of(submission.at("language")) + " " + text_of(submission.at("verdict")));
        }
        return found;
    }

    const std::string java_five =
        "class A { public static void main(String[] x) {\n"
        "if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.println(5); } }";
};

TEST_F(RuntimeDefaults, OnlineJudgeIsDefined) {
    const std::string guarded = "\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"5\");\n#endif\n}\n";
    // The macro stays defined when a user's recipe replaces the flags.
    files.write("home/.config/grader/languages/c.yaml", "flags: [-O1]\n");
    EXPECT_THAT(
        outcomes(
            {{"a.c", "#include <stdio.h>" + guarded},
             {"a.cpp", "#include <bits/stdc++.h>" + guarded},
             {"A.java", java_five},
             {"a.pas", "begin {$ifdef ONLINE_JUDGE} writeln(5) {$endif} end."},
             {"a.cs",
              "class A { static void Main() {\n#if ONLINE_JUDGE\nSystem.Console.WriteLine(5);\n#endif\n} }"},
             {"a.rs", "fn main() { if cfg!(ONLINE_JUDGE) { println!(\"5\"); } }"},
             {"a.py", "import os\nif os.environ['ONLINE_JUDGE']: print(5)"},
             {"a.mjs", "import { env } from 'process';\nif (env.ONLINE_JUDGE) console.log(5);"}},
            {"--time-limit", "20"}),
        ::testing::Each(::testing::EndsWith(" AC")));
}

TEST_F(RuntimeDefaults, OpeningStandardOutputAgainLosesNothing) {
    EXPECT_THAT(
        outcomes(
            {{"a.sh", "echo 5; echo >/dev/stdout\n"},
             {"a.py", "print(5, flush=True)\nopen('/dev/fd/1', 'w')\n"},
             {"a.c",
              "#include <stdio.h>\nint main() { puts(\"5\"); freopen(\"/dev/stdout\", \"w\", stdout); }"}},
            {}),
        ::testing::Each(::testing::EndsWith(" AC")));
}

TEST_F(RuntimeDefaults, PythonReadsAndPrintsIntegersOfAnyLength) {
    const std::string source = "print(int(str(10**5000)) // 2" + std::string(4999, '0') + ")\n";
    EXPECT_THAT(outcomes({{"a.py", source}}, {}), ElementsAre("python3 AC"));
    EXPECT_THAT(outcomes({{"a.py", source}}, {"--language", "pypy3"}), ElementsAre("pypy3 AC"));
}

TEST_F(RuntimeDefaults, ARuntimeThatCannotStartWithinTheLimitIsOutOfMemory) {
    EXPECT_THAT(
        outcomes(
            {{"A.java", java_five}, {"a.js", "console.log(5)"}, {"a.py", "print(5)"}, {"a.rb", "puts 5"}},
            {"--memory-limit", "1"}),
        ElementsAre("java MLE", "javascript MLE", "python3 MLE", "ruby MLE"));
}

TEST_F(RuntimeDefaults, PythonThatIsTooSlowGetsASecondChanceWithPyPy) {
    // The loop ends only under PyPy, so that the test does not depend on this machine's speed.
    const std::string slow = "import sys\nwhile sys.implementation.name != 'pypy': pass\n";
    EXPECT_THAT(outcomes({{"quick.py", "print(5)\n"},
                          {"slow.py", slow + "print(5)\n"},
                          {"wrong.py", slow + "print(6)\n"},
                          {"library.py", slow + "import only_for_cpython\n"}},
                         {"--time-limit", "0.5"}),
                ElementsAre("python3 AC", "pypy3 AC", "pypy3 WA", "python3 TLE"));
    // A PyPy that is installed and broken leaves the verdict open.
    files.write("home/.config/grader/languages/pypy3.yaml", "run: [/bin/false]\n");
    EXPECT_THAT(outcomes({{"slow.py", slow + "print(5)\n"}}, {"--time-limit", "0.5"}),
                ElementsAre("python3 JE"));
    files.write("home/.config/grader/languages/python3.yaml", "if_too_slow:\n");
    EXPECT_THAT(outcomes({{"slow.py", slow + "print(5)\n"}}, {"--time-limit", "0.5"}),
                ElementsAre("python3 TLE"));
}

}  // namespace grader::testing
