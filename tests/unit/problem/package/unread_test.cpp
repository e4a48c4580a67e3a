// These tests check that whatever says how to judge is obeyed, or else the package is refused.
#include "base/text.hpp"
#include "loading_fixture.hpp"
#include "problem/formats/plain/plain_folder.hpp"

namespace grader::testing {

TEST_F(Loading, RefusesOtherFormatsByName) {
    for (const auto& [name, texts] : std::vector<std::pair<std::string, Texts>>{
             {"DMOJ", {{"init.yml", "test_cases: []\n"}}},
             {"UOJ", {{"problem.conf", "n_tests 1\n"}}},
             {"Sinol", {{"config.yml", "scores: {1: 100}\n"}}},
             {"Sinol", {{"prog/abcchk.cpp", ""}}},
             {"ejudge", {{"problem.cfg", ""}}},
             {"QDUOJ", {{"info", R"({"spj": false, "test_cases": {}})"}}},
             {"Moodle VPL", {{"vpl_evaluate.cases", "case = 1\n"}}},
             {"BOCA", {{"description/problem.info", "basename=a\n"}, {"compare/c", "#!/bin/sh\n"}}},
             {"check50", {{"__init__.py", "import check50\n"}}}}) {
        lay_out("1", texts);
        EXPECT_THAT(refusal(), AllOf(HasSubstr(name), HasSubstr("which grader cannot judge")));
    }
}

TEST_F(Loading, RefusesAPartOfAnOlympiadTask) {
    for (const auto& [words, texts] : std::vector<std::pair<std::string, Texts>>{
             {"seems to be a checker", {{"config.yaml", "time: 1s\nmemory: 64m\n"}, {"checker.cc", ""}}},
             {"holds its config.yaml", {{"problem.yaml", "pid: P1\n"}}},
             {"holds its task.yaml", {{"gen/GEN", "# ST: 100\n"}}},
             {"holds its problem.json and subtasks.json", {{"problem.json", R"({"type": "Batch"})"}}},
             {"holds its problem.json and subtasks.json", {{"tests/mapping", "full 1\n"}}}}) {
        lay_out("1", texts);
        EXPECT_THAT(refusal(), HasSubstr(words));
    }
}

TEST_F(Loading, SaysHowToMakeAnExerciseOfOtherTests) {
    for (const auto& [name, texts] : std::vector<std::pair<std::string, Texts>>{
             {"Gradescope", {{"run_autograder", ""}}},
             {"unit tests", {{"tests/of_sum.py", "def test_sum(): pass\n"}}},
             {"unit tests", {{"Sums.java", "import org.junit.Test;\n"}}},
             {"unit tests", {{"sums.cpp", "#include <gtest/gtest.h>\n"}}},
             {"command tests", {{"1.run", "./cat 1.in\n"}, {"1.rc", "0\n"}}}}) {
        lay_out("1", texts);
        EXPECT_THAT(refusal(), AllOf(HasSubstr(name), HasSubstr("grader new exercise")));
    }
}

TEST_F(Loading, RefusesProgramsAndSettingsThatWouldNotBeUsed) {
    for (const auto& [file, text, complaint] : std::vector<std::array<std::string, 3>>{
             {"checker.cpp", "", "looks like a checker"},
             {"check/main.py", "", "looks like a checker"},
             {"spj", "#!/bin/sh\n", "looks like a checker"},
             {"a.cpp", "registerTestlibCmd(argc, argv);", "looks like a checker"},
             {"eval.py", "sys.exit(42 if same else 43)", "looks like a checker"},
             {"a.c", "if (same) return 42;\nreturn 43;", "looks like a checker"},
             {"validate.py", "answer = open(sys.argv[2])", "looks like a checker"},
             {"sum_checker.py", "answer = open(sys.argv[3])", "looks like a checker"},
             {"Interactor.java", "", "looks like an interactor"},
             {"manager.cpp", "", "looks like an interactor"},
             {"sol/grader.c", "", "looks like a grader"},
             {"run_tests.sh", "", "looks like a test script"},
             {"judge.json", "{}", "may say how to judge"},
             {"problem.yml", "limits: {}", "may say how to judge"},
             {"2.yaml", "args: [x]", "may say how to judge"},
             {"1.args", "-n", "may say how to judge"},
             {"time_limit.txt", "1", "may say how to judge"},
             {"inner/problem.yaml", "name: x", "may say how to judge"}}) {
        lay_out("1", {{file, text}});
        EXPECT_THAT(refusal(), HasSubstr(file + ": " + complaint));
    }
    lay_out("data/secret/1", {{"problem.yaml", ""}, {"checker.cpp", ""}});
    EXPECT_THAT(refusal(), HasSubstr("looks like a checker"));
    EXPECT_NO_THROW(problem::load_package(files.path("p"), warnings, {.have_given_checker = true}));
}

TEST_F(Loading, NoticesACheckerUnderAnyNameAndInAnyPlace) {
    const std::string python = "sys.exit(sorted(open(sys.argv[1])) != sorted(open(sys.argv[2])))";
    for (const auto& [file, text] :
         Texts{{"eval.py", python},
               {"tools/is_right.py", python},
               {"solution_ok.py", python},
               {"make_verdict.py", python},
               {"input_output.py", python},
               {"solution/same.py", python},
               {"submissions/same.py", python},
               {"same.py.txt", python},
               {"helper.py",
                "def words(name): return open(name).read().split()\na, b = map(words, sys.argv[1:])"},
               {"paths.py", "a = Path('1').read_text()\nb = Path('2').read_text()"},
               {"fixed.cpp", "std::ifstream a(\"answer\"), b(\"theirs\");"},
               {"piped.c", "FILE* right = fopen(argv[1], \"r\");\nscanf(\"%d\", &got);"},
               {"Same.java", "new Scanner(new File(args[0]));"},
               {"same.js", "fs.readFileSync(process.argv[2])"},
               {"same.lua", "local a = io.open(arg[1])"},
               {"same", "#!/bin/sh\nsort \"$1\" | diff - \"$2\""},
               {"same.jar", "PK"},
               {"built", std::string("\177ELF\2\1\1") + "libc.so.6 fopen"},
               {"function.py", "def right(output, expected): return set(output) == set(expected)"},
               {"same.pas", "assign(f, ParamStr(1)); reset(f);"},
               {"same.hs", "main = do { [a, b] <- getArgs >>= mapM readFile }"},
               {"same.pl", "open my $f, '<', $ARGV[0];"},
               {"same.R", "a <- readLines(commandArgs(TRUE)[1])"},
               {"Same.cs", "static void Main(string[] p) { new StreamReader(p[0]); }"},
               {"reopens.c", "int main(int c, char** v) {\nfreopen(v[2], \"r\", stdin);"},
               {"shell.py", "os.system('diff ' + ' '.join(sys.argv[1:]))"},
               {"lines.py", "for line in fileinput.input(): pass"},
               {"named.py", "def words(name): return open(name).read()\nwords('a') == words('b')"},
               {"piped.py", "exit(open('answer.txt').read() != sys.stdin.read())"},
               {"solution_check.py", "exit(open(sys.argv[1]).read() != sys.stdin.read())"},
               {"model.py", "def words(name): return open(name).read()\n_, a, b = sys.argv"},
               {"wrapper.sh", "exec python3 ~/same.py \"$@\""},
               {"long.cpp", std::string(300'000, ' ') + "ifstream a(x), b(y);"},
               {"checker.txt", python},
               {"checker", "\xCF\xFA\xED\xFE"},
               {"kattis.cc", "init_io(argc, argv);"},
               {"checker.jl", ""},
               {"attachments/checker.py", ""},
               {"generators/a.cpp", "registerTestlibCmd(argc, argv);"},
               {".judge/checker.py", ""},
               {".checker.py", ""}}) {
        for (const char* test : {"1", "data/secret/1"}) {
            lay_out(test, {{file, text}});
            EXPECT_THAT(refusal(), HasSubstr(file + ": looks like a checker")) << file << " beside " << test;
            EXPECT_NO_THROW(problem::load_package(files.path("p"), warnings, {.have_given_checker = true}));
        }
    }
    lay_out("1", {{"out/CMakeCache.txt", ""}, {"out/checker", "#!/bin/sh\n"}});
    EXPECT_THAT(refusal(), HasSubstr("out/checker: looks like a checker"));
}

TEST_F(Loading, SolutionsAndGeneratorsThatUseFilesAreNoCheckers) {
    lay_out("1",
            {{"a.cpp", "#include <fstream>\nifstream in(\"a.in\");\nofstream out(\"a.out\");"},
             {"b.cpp", "int main(int argc, char* argv[]) {\nfreopen((s + \".in\").c_str(), \"r\", stdin);"},
             {"c.py", "expected, *output = open(0).read().split()\nopen('log', 'w')"},
             {"d.js", "require('fs').readFileSync('/dev/stdin')"},
             {"E.java", "main(String[] args) { new BufferedReader(new InputStreamReader(System.in));"},
             {"a", "\177ELF fopen"},
             {"solution.py", "open(sys.argv[1]) if sys.argv[1:] else sys.stdin"},
             {"mines.c", "#include <stdio.h>\nvoid open(int cell) { open(cell + 1); }"},
             {"random_tree.py", "n, seed = sys.argv[1:]"},
             {"gen.py", "open(sys.argv[1]), open(sys.argv[2])"},
             {"attachments/grader.cpp", ""},
             {"1.files/check.py", ""},
             {".ci/test.sh", ""}});
    EXPECT_EQ(refusal(), "");
}

TEST_F(Loading, APlainFolderMayHoldWhatHasNoSayInAVerdict) {
    lay_out("1", {{"README.md", "x"},
                  {"1.desc", "x"},
                  {"1.out", "1\r\n"},
                  {"1.yaml", "args: [table.json]"},
                  {"1.files/table.json", "{}"},
                  {"solution.cpp", ""},
                  {"gen_tests.py", ""},
                  {"validator.cpp", "registerValidation(argc, argv);"},
                  {"submissions/accepted/check.py", ""},
                  {"check_prime.py", ""},
                  {"compare_strings.py", ""},
                  {"grade_calculator.py", ""},
                  {"src/BankManager.java", ""},
                  {"spell_checker.py", ""},
                  {"answer.c", "return 42;"},
                  {"validate.py", "assert input().isdigit()\nexit(42)"},
                  {"pyproject.toml", "[project]"},
                  {"cmake-build-debug/x.json", "{}"},
                  {"figure.drawio.xml", "<a/>"},
                  {"info", "Adds two numbers."},
                  {"2.png", "x"},
                  {"1.in.bak", "x"},
                  {"feedback/17.txt", "x"},
                  {"results.xml", "<?xml version=\"1.0\"?>\n<testsuites>"}});
    EXPECT_THAT(names_of(load()), ElementsAre("1"));
    EXPECT_THAT(warnings.all(), IsEmpty());
}

TEST_F(Loading, TheNamedSolutionMayHaveAnyName) {
    lay_out("1", {{"check.py", ""}});
    EXPECT_NO_THROW(problem::load_package(files.path("p"), warnings, {.solution = files.path("p/check.py")}));
}

TEST_F(Loading, RefusesTestsThatWouldBeLost) {
    for (const std::string folder : {"", "data/secret/"}) {
        for (const std::string file : {"2.in.gz", "2.ans.xz", "big.in.bz2", "2.inp", "test2.dat", "2.txt"}) {
            lay_out(folder + "1", {{folder + file, "x"}});
            EXPECT_THAT(refusal(), HasSubstr(file + ": looks like part of a test"));
        }
        lay_out(folder + "1", {});
        files.zip("p/" + folder + "copy.zip", {{"a/01.in", "1\r\n"}, {"a/._01.in", "x"}, {"main.c", "x"}});
        EXPECT_EQ(refusal(), "");
        files.zip("p/" + folder + "secret.zip", {{"1.in", "2\n"}, {"1.ans", "2\n"}});
        files.write("p/" + folder + "more.rar", "x");
        EXPECT_THAT(refusal(), AllOf(HasSubstr("secret.zip: holds the test \"1.in\""),
                                     HasSubstr("more.rar: may hold tests")));
    }
    lay_out("1", {{"hidden/2.req", "x"}, {"hidden/2.res", "x"}});
    EXPECT_THAT(refusal(), HasSubstr("2.req: looks like part of a test"));
    lay_out("1", {{"2.in", "x"}, {"2.sol", "x"}});
    EXPECT_THAT(refusal(), AllOf(HasSubstr("2.sol: would not be read"), HasSubstr("rename it to 2.ans")));
    lay_out("1", {{"2.stdin", "x"}, {"2.stdout", "x"}});
    EXPECT_THAT(names_of(load()), ElementsAre("1", "2"));
    lay_out("1", {{"stdin2.txt", "x"}});
    EXPECT_THAT(refusal(), HasSubstr("add stdout2.txt"));
}

TEST_F(Loading, OnlyAWholeWordMakesASample) {
    for (const char* name : {"sample", "Sample1", "sampleA", "examples/a", "SAMPLE_2", "sampletests/1"})
        EXPECT_TRUE(problem::is_named_as_sample(name)) << name;
    for (const char* name : {"sampler", "SAMPLER", "sampled/1", "1sample", "test", "s"})
        EXPECT_FALSE(problem::is_named_as_sample(name)) << name;
}

TEST_F(Loading, APlainFolderWarnsOfASecondAnswerAndOfAHarmlessKey) {
    lay_out("1", {{"1.out", "7\n"}, {"problem.yaml", "flavour: mint"}});
    EXPECT_EQ(load().problem.tests.at(0).answer.read().view(), "1\n");
    EXPECT_THAT(text_of(warnings.all()),
                AllOf(HasSubstr("1.out: differs from 1.ans"), HasSubstr("unknown key \"flavour\"")));
}

TEST_F(Loading, RefusesSubtasksThatAreWorthMoreThanTheProblem) {
    const auto lay_out_with = [&](const std::string& points) {
        lay_out("data/secret/a/1", {{"problem.yaml", "problem_format_version: 2025-09\ntype: scoring"},
                                    {"data/secret/a/test_group.yaml", "max_score: " + points}});
    };
    const auto remarks = [&] { return text_of(load().remarks); };
    lay_out_with("120");
    EXPECT_THAT(refusal(), HasSubstr("is worth 100 points, but its subtasks add up to 120"));
    lay_out_with("80");
    EXPECT_THAT(remarks(), HasSubstr("add up to 80"));
    lay_out_with("100");
    EXPECT_THAT(remarks(), ::testing::Not(HasSubstr("add up to")));
}

TEST_F(Loading, RefusesKeysOfAPlainFolderThatWouldHaveNoEffect) {
    for (const auto& [file, text, complaint] : std::vector<std::array<std::string, 3>>{
             {"1.yaml", "max_score: 5", "1.yaml:1: max_score has no effect"},
             {"1.yaml", "time_limit: 5", "unknown key \"time_limit\""},
             {"test_group.yaml", "score_aggregation: min", "score_aggregation has no effect"},
             {"testdata.yaml", "accept_score: 5", "accept_score has no effect"},
             {"problem.yaml", "points: 5", "unknown key \"points\""},
             {"problem.yaml", "name: x\n---\n---\npoints: 1", "problem.yaml:4: starts a second document"},
             {"problem.yaml", "name: x\n---\nlimits: {memory: 1}",
              "problem.yaml:3: starts a second document"}}) {
        lay_out("1", {{file, text}});
        EXPECT_THAT(refusal(), HasSubstr(complaint));
    }
}

TEST_F(Loading, RefusesWhatAnIcpcPackageSaysInVain) {
    const std::string scoring = "problem_format_version: 2025-09\ntype: scoring\n";
    for (const auto& [complaint, texts] : std::vector<std::pair<std::string, Texts>>{
             {"unknown key \"memory_limit\"", {{"problem.yaml", "memory_limit: 64"}}},
             {"memory has no value", {{"problem.yaml", "limits:\n  memory:"}}},
             {"unknown key \"stack\"", {{"problem.yaml", "limits: {stack: 64}"}}},
             {"\"2031-01\" is unknown", {{"problem.yaml", "problem_format_version: 2031-01"}}},
             {"accept_score is not read here", {{"problem.yaml", "grading: {accept_score: 5}"}}},
             {"score has no effect", {{"problem.yaml", "validation: custom score"}}},
             {"rename it to problem.yaml", {{"problem.yml", "limits: {memory: 1}"}}},
             {"gives a time limit of 1 s, but problem.yaml gives 5 s",
              {{"problem.yaml", "limits: {time_limit: 5}"}, {".timelimit", "1"}}},
             {"ini:2: gives a time limit of 2 s, but .timelimit gives 1 s",
              {{"domjudge-problem.ini", "name = x\ntimelimit = 2"}, {".timelimit", "1"}}},
             {"special_compare names a program", {{"domjudge-problem.ini", "special_compare = float"}}},
             {"unknown key \"memlimit\"", {{"domjudge-problem.ini", "memlimit = 64"}}},
             {"output_validators: is not used", {{"output_validators/a.py", ""}}},
             {"would not be used", {{"output_validator/a.py", ""}, {"output_validators/b.py", ""}}},
             {"only one can interact",
              {{"problem.yaml", "validation: custom interactive"},
               {"output_validators/a.py", ""},
               {"output_validators/b.py", ""}}},
             {"graders: is used by no group", {{"graders/grader.cpp", ""}}},
             {"static_validator: is used by no group", {{"static_validator/a.py", ""}}},
             {"would not be added", {{"include/python/main.py", ""}}},
             {"no effect in a pass-fail problem", {{"data/secret/test_group.yaml", "max_score: 5"}}},
             {"grader_flags has no effect", {{"data/testdata.yaml", "grader_flags: always_accept"}}},
             {"max_score has no effect outside",
              {{"problem.yaml", scoring}, {"data/test_group.yaml", "max_score: 5"}}},
             {"the test \"secret/1\" is in none of them",
              {{"problem.yaml", scoring},
               {"data/secret/a/test_group.yaml", "max_score: 30"},
               {"data/secret/a/1.in", "1\n"},
               {"data/secret/a/1.ans", "1\n"}}},
             {"max_score has no effect beside",
              {{"problem.yaml", "type: scoring"}, {"data/secret/testdata.yaml", "max_score: 5"}}},
             {"did you mean \"min\"",
              {{"problem.yaml", "type: scoring"}, {"data/secret/testdata.yaml", "grader_flags: mim"}}},
             {"merge the two", {{"data/secret/test_group.yaml", ""}, {"data/secret/testdata.yaml", ""}}},
             {"contradicts line 1",
              {{"data/secret/1.yaml", "output_validator_args: []\noutput_validator_flags: case_sensitive"}}},
             {"test_group.yml: would not be read", {{"data/secret/test_group.yml", "args: [x]"}}}}) {
        lay_out("data/secret/1", texts);
        EXPECT_THAT(refusal(), HasSubstr(complaint));
    }
}

TEST_F(Loading, ReportsWhatIsHarmlessAndGoesOn) {
    lay_out("data/secret/n=5", {{"problem.yaml", "limits: {time_limit: 2}"},
                                {".timelimit", "2.0"},
                                {"data/secret/testdata.yaml", "on_reject: continue\nfull_feedback: true"}});
    const problem::Package package = load();
    EXPECT_THAT(names_of(package), ElementsAre("secret/n=5"));
    EXPECT_THAT(text_of(warnings.all()),
                HasSubstr("n=5.in: is judged, but the format does not allow its name"));
    EXPECT_THAT(text_of(package.remarks),
                AllOf(HasSubstr("on_reject has no effect"), HasSubstr("full_feedback is not used")));
}

TEST_F(Loading, ObeysLegacyScoringThatGeneratorsYamlHolds) {
    lay_out("data/secret/1",
            {{"problem.yaml", "type: scoring"},
             {"generators/generators.yaml", "data: {secret: {testdata.yaml: {accept_score: 7}}}"}});
    EXPECT_EQ(problem::best_score_of(load().problem), Rational(7));
}

TEST_F(Loading, RefusesWhatProblemXmlSaysInVain) {
    const std::string xml =
        "<problem><judging><testset name='tests'><time-limit>1</time-limit>"
        "<memory-limit>1</memory-limit><input-path-pattern>%d.in</input-path-pattern>"
        "<answer-path-pattern>%d.ans</answer-path-pattern><tests><test/></tests></testset>"
        "</judging><assets></assets></problem>";
    lay_out("1", {{"problem.xml", xml}});
    EXPECT_EQ(refusal(), "");
    for (const auto& [place, added, complaint] : std::vector<std::array<std::string, 3>>{
             {"</judging>", "<testset name='hard'><tests><test/></tests></testset>",
              "\"hard\" is not judged"},
             {"<tests>", "<test-count>2</test-count>", "but 1 are listed"},
             {"</tests>", "<test points='1,5'/>", "is no number of points"},
             {"</testset>", "<groups><group points-policy='best'/></groups>", "policy \"best\" is unknown"},
             {"</assets>", "<scorer/>", "\"scorer\" is not used"},
             {"</assets>", "<checker type='ejudge'/>", "cannot be run"}}) {
        files.write("p/problem.xml", replace_all(xml, place, added + place));
        EXPECT_THAT(refusal(), HasSubstr(complaint));
    }
}

TEST_F(Loading, ReadsLineEndsAsLfInTextThatIsNotAboutBytes) {
    const std::string far = std::string(100'000, 'x') + "\n";
    lay_out("data/secret/1", {{"data/secret/1.in", "a\r\nb\nc\r\r\nd\r"},
                              {"data/secret/1.ans", "a\rb\r"},
                              {"data/secret/2.in", far + "a\r\n"},
                              {"data/secret/2.ans", "\x01\r\n"},
                              {"data/secret/3.in", "a\r\n"},
                              {"data/secret/3.ans", "a\rb\n"},
                              {"data/secret/3.yaml", "output_validator_args: [space_change_sensitive]"},
                              {"data/invalid_input/1.in", "a\r\n"}});
    const problem::Package package = load();
    std::vector<std::string> texts;
    for (const problem::TestCase& test : package.problem.tests) {
        for (const problem::DataFile& file : {test.input, test.answer})
            texts.emplace_back(file.read().view());
    }
    EXPECT_THAT(texts, ElementsAre("a\nb\nc\nd", "a\nb\n", far + "a\n", "\x01\r\n", "a\r\n", "a\rb\n"));
    EXPECT_EQ(package.validator_tests.at(0).test.input.read().view(), "a\r\n");
    EXPECT_THAT(text_of(warnings.all()),
                AllOf(HasSubstr("1.in: has CRLF or CR line ends, which are read as LF (3 files in all)"),
                      HasSubstr("3.in: has CRLF or CR line ends, which count"),
                      HasSubstr("3.ans: has a CR within a line")));
}

}  // namespace grader::testing
