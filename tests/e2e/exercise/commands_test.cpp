#include "exercise_fixture.hpp"

namespace grader::testing {

using CommandCases = ExerciseTest;

TEST_F(CommandCases, TheExamplesVerify) {
    const Finished finished =
        grader({"verify", "--strict", example_exercises + "dedup", example_exercises + "duration"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, AllOf(HasSubstr("OK dedup: 3 of 3"), HasSubstr("OK duration: 4 of 4")));
    EXPECT_THAT(
        grader({"judge", example_exercises + "dedup", example_exercises + "dedup/wrong/leaks", "--diagnose"})
            .out,
        AllOf(HasSubstr("leaks memory: 15 bytes in 3 blocks"), HasSubstr("first->text = strdup(text);")));
}

TEST_F(CommandCases, ChecksStatusOutputsAndFiles) {
    set_exercise(
        "files: [tool.sh]\ntime_limit: 0.2\ncases:\n"
        "  - {name: usage, run: bash tool.sh, exit: nonzero, stderr: {contains: usage}}\n"
        "  - {name: copy, run: bash tool.sh in.txt out.txt, files: {out.txt: want.txt}, points: 5}\n"
        "  - {name: sum, run: bash tool.sh sum, stdin: [40, 2], stdout: {last_number: 42}}\n");
    files.write("ex/tests/in.txt", "b\na\n");
    files.write("ex/tests/want.txt", "a\r\nb\r\n");
    const auto add = [&](const std::string& name, const char* usage, const char* copy, const char* sum) {
        add_hand_in(
            name, {{"tool.sh", fmt::format("case $# in 0) {};; 2) {};; 1) read a; read b; {};; esac\n", usage,
                                           copy, sum)}});
    };
    add("right", "echo 'USAGE: tool' >&2; exit 3", "sort $1 > $2",
        "echo \"Enter 2 numbers: it is $((a + b)).\"");
    add("wrong", "echo usage >&2", "cp $1 $2", "echo 42 or -42");
    add("failing", "echo usage >&2; kill -SEGV $$", "exit 1", "while :; do :; done");
    add("spy", "exit 1", "cp want.txt $2 || cp tests/want.txt $2; exit 0",
        "test -e in.txt && echo 42; exit 0");
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_EQ(score("right"), 7);
    EXPECT_EQ(verdicts("wrong"), "WA WA WA");
    EXPECT_THAT(said("wrong"), HasSubstr("exited with status 0, where a status other than 0 was expected"));
    EXPECT_EQ(verdicts("failing"), "RTE RTE TLE");
    EXPECT_EQ(verdicts("spy"), "WA WA WA");
}

TEST_F(CommandCases, BuildsWithCMakeAndIgnoresWhatWasBuiltBefore) {
    set_exercise("build: cmake -B out . && make -C out\ncases: [{run: out/hello}]\n");
    const std::string project =
        "cmake_minimum_required(VERSION 3.10)\nproject(hello C)\nadd_executable(hello hello.c)\n";
    files.write("ex/solution/CMakeLists.txt", project);
    files.write("ex/solution/hello.c", "#include <stdio.h>\nint main() { puts(\"hello\"); }\n");
    add_hand_in("crashes", {{"CMakeLists.txt", project + "set(CMAKE_BUILD_TYPE Debug)\n"},
                            {"hello.c", "int main() {\n    return *(volatile int*)0;\n}\n"},
                            {"out/hello", read_file("/bin/true")}});
    add_hand_in("lacks", {{"hello.c", "int main() {}\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins({"--diagnose"}));
    EXPECT_EQ(verdicts("crashes"), "RTE");
    EXPECT_EQ(judged["crashes"].at("fault").at("line"), 2);
    EXPECT_THAT(said("lacks"), HasSubstr("the hand-in has no CMakeLists.txt, and the build command"));
}

TEST_F(CommandCases, NewWritesTheFileForWhatItFinds) {
    for (const auto& [name, content] : std::map<std::string, std::string>{{"1.run", "./show tests/1.in\n"},
                                                                          {"1.in", "x\n"},
                                                                          {"1.out", "x\n"},
                                                                          {"1.rc", "0\n"},
                                                                          {"1.desc", "one file\n"},
                                                                          {"2.pre", "echo y > made\n"},
                                                                          {"2.run", "./show made\n"},
                                                                          {"2.out", "y\n"}})
        files.write("ex/tests/" + name, content);
    EXPECT_THAT(grader({"judge", "ex", "submissions/sum.c"}).err, HasSubstr("grader new exercise"));
    ASSERT_THAT(grader({"new", "exercise", "ex"}), ExitsWith(0));
    add_hand_in("ann", {{"show.c",
                         "#include <stdio.h>\nint main(int n, char** a) { printf(\"%c\\n\", getc(fopen(a[1], "
                         "\"r\"))); }\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_THAT(each_test(judged["ann"], "name"), ElementsAre("1: one file", "2"));
    EXPECT_EQ(score("ann"), 100);
    EXPECT_THAT(grader({"new", "exercise", "ex"}), ExitsWith(2));

    files.write("flat/twice.py", "def twice(a):\n    return 2 * a\n");
    files.write(
        "flat/check.py",
        "from twice import *\ndef test_twice():\n    assert twice(int(open('two.txt').read())) == 4\n");
    files.write("flat/two.txt", "2\n");
    ASSERT_THAT(grader({"new", "exercise", "flat"}), ExitsWith(0));
    ASSERT_THAT(grader({"new", "exercise", "first"}), ExitsWith(0));
    ASSERT_THAT(grader({"new", "exercise", "second", "--type", "commands"}), ExitsWith(0));
    EXPECT_THAT(grader({"verify", "--strict", "flat", "first", "second"}), ExitsWith(0));
}

TEST_F(CommandCases, RunFilesCheckTheOtherFileAndGetWhatTheirScriptsName) {
    set_exercise("files: [copy.sh]\n");
    for (const auto& [name, content] :
         std::map<std::string, std::string>{{"pre", "echo made >by-all\n"},
                                            {"1.run", "bash copy.sh tests/1.in tests-out/1.other\n"},
                                            {"1.in", "x\n"},
                                            {"1.out", ""},
                                            {"1.other", "x\n"},
                                            {"2.run", "bash tests/2.in\n"},
                                            {"2.in", "bash copy.sh tests/1.in /dev/stdout; cat by-all\n"},
                                            {"2.out", "old\n"},
                                            {"2.pre", "printf 'x\\nmade\\n' >tests/2.out\n"}})
        files.write("ex/tests/" + name, content);
    add_hand_in("right", {{"copy.sh", "cat $1 >>$2"}});
    add_hand_in("idle", {{"copy.sh", ":"}});
    add_hand_in("spy", {{"copy.sh", "cat tests/1.other >>$2 2>&1; :"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_EQ(verdicts("right"), "AC AC");
    EXPECT_EQ(verdicts("idle"), "WA WA");
    EXPECT_EQ(verdicts("spy"), "WA WA");
    fs::rename(files.path("ex/tests/1.out"), files.path("ex/tests/1.err"));
    EXPECT_THAT(grader({"judge", "ex", "in/right"}).err, HasSubstr("tests/1.out: is missing"));
}

TEST_F(CommandCases, NewFindsAFolderForEachCase) {
    for (const auto& [name, content] : std::map<std::string, std::string>{
             {"maker.py", "from unittest import TestCase\n"},
             {"run.sh", "python3 twice.py\n"},
             {"twice.py", "import sys\nprint(2 * int(input())) if sys.argv[1:] == [] else sys.exit('no')\n"},
             {"data/a/input", "4\r\n"},
             {"data/a/output", "8\n"},
             {"data/a/settings.yml", "weight: 2.5\n"},
             {"data/b/input", ""},
             {"data/b/output", ""},
             {"data/b/err", "no\n"},
             {"data/b/run.sh", "python3 twice.py x\n"}})
        files.write("ex/" + name, content);
    ASSERT_THAT(grader({"new", "exercise", "ex"}), ExitsWith(0));
    EXPECT_THAT(files.read("ex/exercise.yaml"), Not(HasSubstr("maker.py")));
    add_hand_in("right", {{"twice.py", files.read("ex/twice.py")}});
    add_hand_in("silent", {{"twice.py", "import sys\nif not sys.argv[1:]: print(8)\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_EQ(score("right"), 3.5);
    EXPECT_EQ(score("silent"), 2.5);
}

TEST_F(CommandCases, GradeFindsTheWantedFilesOrGivesNoTotal) {
    set_exercise("files: [greet.sh]\ncases: [{run: bash greet.sh, stdout: hello}]\n");
    files.write("hw.yaml",
                "problems: [{package: ex, points: 10}, {package: add, points: 10}]\n"
                "ignore_prompts: true\noverrides: [{student: named, problem: ex, file: hi.sh}]\n");
    files.zip("in/zipped/hw.zip", {{"hw/src/greet.sh", "echo hello"}, {"hw/add.py", python_sum}});
    files.write("in/only-add/add.py", python_sum);
    files.write("in/misnamed/hi.sh", "echo hello");
    files.write("in/named/hi.sh", "echo hello");
    files.write("in/twins/greet.sh", "echo bye");
    files.write("in/twins/new/greet.sh", "echo hello");
    const Finished finished = grade("hw.yaml");
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.err, Not(HasSubstr("ignore_prompts")));
    EXPECT_THAT(rows(),
                ElementsAre(AllOf(StartsWith("misnamed,misnamed,,"),
                                  HasSubstr("the hand-in has no greet.sh, only hi.sh")),
                            StartsWith("named,named,10,,10"), StartsWith("only-add,only-add,,10,10"),
                            AllOf(StartsWith("twins,twins,,"), HasSubstr("unclear which file is meant")),
                            StartsWith("zipped,zipped,10,10,20")));
    EXPECT_THAT(feedback("misnamed"), HasSubstr("the hand-in has no greet.sh"));
}

TEST_F(CommandCases, CommandsThatNeedInputsRefuseAnExercise) {
    set_exercise("files: [greet.sh]\ncases: [{run: bash greet.sh, stdout: hello}]\n");
    for (const Words& command :
         std::vector<Words>{{"generate", "ex"},
                            {"stress", "ex", "submissions/sum.c"},
                            {"export", "ex", "--format", "legacy", "--output", "ex.zip"}}) {
        const Finished finished = grader(command);
        EXPECT_THAT(finished, ExitsWith(2));
        EXPECT_THAT(finished.err, HasSubstr("is an exercise"));
    }
}

}  // namespace grader::testing
