#include "problem/package/package.hpp"

#include "base/text.hpp"
#include "loading_fixture.hpp"

namespace grader::testing {

TEST_F(Loading, APlainFolderInNaturalOrder) {
    for (const char* name : {"10", "2", "more/1"}) add_test(name);
    files.write("p/3.in", "1\n");
    files.write("p/3.out", "out\n");
    files.write("p/mine.out", "1\n");
    const problem::Package package = load();
    EXPECT_THAT(names_of(package), ElementsAre("2", "3", "10", "more/1"));
    EXPECT_EQ(package.problem.tests[1].answer.read().view(), "out\n");
    ASSERT_EQ(warnings.all().size(), 1);
    EXPECT_THAT(to_string(warnings.all()[0]), HasSubstr("mine.out: has no input beside it"));
    files.write("p/4.out", "1\n");
    EXPECT_THAT(refusal(), HasSubstr("4.out: has no input beside it"));
}

TEST_F(Loading, PlainFoldersUnderAllTheUsualNames) {
    for (const auto& [input, answer] : {std::pair{"input#.txt", "output#.txt"},
                                        {"input/#.txt", "output/#.txt"},
                                        {"in/input#", "out/output#"},
                                        {"#", "#.a"},
                                        {"#.IN", "#.OUT"},
                                        {"#.txt", "#.ans"},
                                        {"input/#.in", "output/#.out"},
                                        {"#_input.txt", "#_expected.txt"}}) {
        fs::remove_all(files.path("p"));
        files.write("p/input_reader.py", "");
        for (const char* number : {"10", "9"}) {
            files.write("p/" + replace_all(input, "#", number), "question");
            files.write("p/" + replace_all(answer, "#", number), number);
        }
        const problem::Package package = load();
        EXPECT_THAT(names_of(package), ElementsAre("9", "10")) << input;
        EXPECT_EQ(package.problem.tests.back().answer.read().view(), "10") << input;
    }
    EXPECT_THAT(warnings.all(), IsEmpty());
}

TEST_F(Loading, APlainFolderLosesNoTestForItsEndingOrForLackOfAnAnswer) {
    for (const char* name : {"abc.in.1a", "abc.out.1a", "input/b.dat", "output/b.dat", "01", "01.a"})
        files.write(std::string("p/") + name, "1\n");
    EXPECT_EQ(load().problem.tests.size(), 3);
    files.write("p/02", "1\n");
    EXPECT_THAT(refusal(), HasSubstr("02: has no answer"));
}

TEST_F(Loading, DomjudgesSettingsAsPeopleTypeThem) {
    add_test("data/secret/1");
    files.write("p/domjudge-problem.ini", "name=Sum\rTimeLimit = 3 ; seconds\r");
    EXPECT_EQ(load().problem.limits.time, std::chrono::seconds(3));
}

TEST_F(Loading, LinksAndNamesInAZip) {
    files.zip("a.zip", {{"real/1.in", "1"},
                        {"real/1.ans", "1"},
                        {"alias", "real", true},
                        {"2.in", "alias/1.in", true},
                        {"2.ans", "1"}});
    EXPECT_THAT(names_of(load("a.zip")), ElementsAre("2", "alias/1", "real/1"));
    files.zip("b.zip", {{"1.in", "1"}, {".hidden", "../outside", true}});
    EXPECT_THAT(refusal_of([&] { load("b.zip"); }), HasSubstr("leaves the archive"));
    files.zip("c.zip", {{std::string(300, 'n') + ".in", "1"}});
    EXPECT_THAT(refusal_of([&] { load("c.zip"); }), HasSubstr("overlong name"));
}

TEST_F(Loading, DomjudgesTimeLimits) {
    add_test("data/secret/1");
    files.write("p/domjudge-problem.ini", "name = x\r\ntimelimit = '3.5'\r\n");
    EXPECT_EQ(load().problem.limits.time, std::chrono::milliseconds(3500));
    files.zip("p.kpp", {{"p/.timelimit", "7\n"}, {"p/data/secret/1.in", ""}, {"p/data/secret/1.ans", ""}});
    EXPECT_EQ(load("p.kpp").problem.limits.time, std::chrono::seconds(7));
    files.write("p/.timelimit", "soon");
    EXPECT_THAT(refusal(), HasSubstr(".timelimit:1: \"soon\" is no time limit"));
}

TEST_F(Loading, RefusesACustomValidationWithNoValidator) {
    add_test("data/secret/1");
    files.write("p/problem.yaml", "name: x\nvalidation: custom\n");
    EXPECT_THAT(refusal(), HasSubstr("problem.yaml:2: the problem needs an output validator, and has none"));
}

TEST_F(Loading, RefusesPolygonPathsThatLeaveThePackage) {
    files.write(
        "p/problem.xml",
        "<problem><judging><testset><time-limit>1</time-limit><memory-limit>1</memory-limit>\n"
        "<input-path-pattern>../%d</input-path-pattern><answer-path-pattern>%s</answer-path-pattern>\n"
        "<tests><test/></tests></testset></judging></problem>");
    EXPECT_THAT(refusal(), HasSubstr("problem.xml:3: \"../1\" is no path within the package"));
}

TEST_F(Loading, IncludesEarlierGeneratedTestsInLaterGroups) {
    files.write("p/generators/generators.yaml",
                "data:\n  sample: {data: {a: {in: x, ans: y}}}\n  secret: {include: [sample]}\n");
    EXPECT_THAT(names_of(load()), ElementsAre("sample/a", "secret/a"));
}

TEST_F(Loading, QuotedGeneratorArgumentsAndSamplesThatAreOnlyShown) {
    files.write("p/generators/gen.py", "");
    files.write("p/generators/generators.yaml",
                "data:\n  sample: {data: {a: {in.statement: x}}}\n  secret:\n    data:\n      b: {generate: "
                "gen.py 'x y' \"\" z\\ z, ans: y}\n");
    const problem::Package package = load();
    EXPECT_THAT(names_of(package), ElementsAre("secret/b"));
    EXPECT_THAT(package.plan.tests.at("secret/b").generator->arguments, ElementsAre("x y", "", "z z"));
}

TEST_F(Loading, APackageInLexicographicOrderWithInheritedSettings) {
    for (const char* name : {"secret/g/2", "secret/g/10", "secret/g-b/1", "sample/1"})
        add_test(std::string("data/") + name);
    files.write("p/data/secret/test_group.yaml", "output_validator_args: [case_sensitive]\n");
    files.write("p/data/secret/g/2.yaml", "output_validator_args: []\nargs: [x]\n");
    const problem::Package package = load();
    EXPECT_THAT(names_of(package), ElementsAre("sample/1", "secret/g/10", "secret/g/2", "secret/g-b/1"));
    const std::vector<problem::TestCase>& tests = package.problem.tests;
    EXPECT_THAT(tests[0].output_validator_arguments, IsEmpty());
    EXPECT_THAT(tests[1].output_validator_arguments, ElementsAre("case_sensitive"));
    EXPECT_THAT(tests[2].output_validator_arguments, IsEmpty());
    EXPECT_THAT(tests[2].arguments, ElementsAre("x"));
}

TEST_F(Loading, ProblemYamlFromWindowsAsTheCleanFile) {
    add_test("data/secret/1");
    const std::string clean =
        "problem_format_version: 2025-09\r\nlimits:\r\n  time_limit: 1.5\r\n  memory: 64\r\n";
    for (const std::string& saved : {"\xEF\xBB\xBF" + clean, as_utf16(clean)}) {
        files.write("p/problem.yaml", saved);
        const problem::Problem problem = load().problem;
        EXPECT_EQ(problem.limits.time, std::chrono::milliseconds(1500));
        EXPECT_EQ(problem.limits.memory, 64 * MiB);
        EXPECT_FALSE(problem.allows_file_writing);
        EXPECT_THAT(warnings.all(), IsEmpty());
    }
}

TEST_F(Loading, ZipsAsPeopleMakeThem) {
    files.zip("mac.zip", {{"p/problem.yaml", "limits: {memory: 9}"},
                          {"p/data/secret/1.in", "1"},
                          {"p/data/secret/1.ans", "1"},
                          {"p/data/secret/.DS_Store", "x"},
                          {"__MACOSX/p/data/secret/._1.in", "x"}});
    EXPECT_THAT(names_of(load("mac.zip")), ElementsAre("secret/1"));
    EXPECT_EQ(load("mac.zip").problem.limits.memory, 9 * MiB);
    files.zip("bare.zip", {{"1.in", "1"}, {"1.out", "1"}});
    EXPECT_THAT(names_of(load("bare.zip")), ElementsAre("1"));
    files.zip("bad.zip", {{"1.in", "1"}});
    EXPECT_THAT(refusal_of([&] { load("bad.zip"); }), HasSubstr("bad.zip/1.in: has no answer"));
}

TEST_F(Loading, SettingsHoldInAZipOfDataAloneAndInAPlainFolder) {
    const std::vector<ZipEntry> entries = {{"p/data/secret/1.in", "1"},
                                           {"p/data/secret/1.ans", "1"},
                                           {"p/data/secret/test_group.yaml", "args: [x]"}};
    files.zip("p.zip", entries);
    for (const ZipEntry& entry : entries) files.write(entry.name, entry.content);
    EXPECT_THAT(names_of(load("p.zip")), ElementsAre("secret/1"));
    for (const char* path : {"p.zip", "p/data/secret"})
        EXPECT_THAT(load(path).problem.tests.at(0).arguments, ElementsAre("x"));
}

TEST_F(Loading, LeavesOutNoTest) {
    add_test("data/sample/1");
    files.write("p/data/secret/4.in", "");
    files.write("p/data/secret/4.out", "four");
    EXPECT_EQ(load().problem.tests.at(1).answer.read().view(), "four");
    add_test("data/hidden/2");
    files.write("p/data/secret/3.IN", "");
    files.write("p/data/secret/5.ans", "");
    EXPECT_THAT(refusal(),
                AllOf(HasSubstr("hidden/2.in: would not be judged"),
                      HasSubstr("secret/3.IN: would not be judged"), HasSubstr("5.ans: has no input")));
}

TEST_F(Loading, NamesAllFaultsAtOnce) {
    add_test("data/secret/1");
    files.write("p/problem.yaml", "name: x\nlimits:\n  time_limt: 1\n  memory: lots\nflavour: mint\n");
    files.write("p/data/secret/test_group.yaml", "output_validator_args: [float_tolerance]\n");
    EXPECT_THAT(refusal(),
                AllOf(HasSubstr("problem.yaml:3: unknown key \"time_limt\"; did you mean \"time_limit\"?"),
                      HasSubstr("problem.yaml:4: memory must be a number"),
                      HasSubstr("test_group.yaml:1: float_tolerance needs a number")));
    files.write("p/problem.yaml", "flavour: mint\n");
    fs::remove(files.path("p/data/secret/test_group.yaml"));
    EXPECT_EQ(refusal(), "");
    EXPECT_EQ(warnings.all().size(), 1);
}

TEST_F(Loading, NamesAndSeedsTestsAsBapctoolsDoes) {
    files.write("p/generators/gen.py", "");
    files.write("p/submissions/accepted/a.py", "");
    files.write("p/generators/generators.yaml", R"(solution: /submissions/accepted/a.py
random_salt: salt
data:
  sample:
    data:
      - '': {in: '1', ans: '2'}
  secret:
    data:
      - one: gen.py {seed}
      - many:
          generate: gen.py {count} {seed:7}
          count: 10
)");
    const problem::Package package = load();
    EXPECT_EQ(package.problem.tests.size(), 12);
    EXPECT_EQ(package.plan.tests.at("sample/01").given.at(".ans"), "2\n");
    // The seeds are the SHA-512 of "saltgen.py {seed}" and of "salt:1gen.py 2 {seed:7}", modulo 2^31.
    EXPECT_THAT(package.plan.tests.at("secret/02-one").generator->arguments_for_try(0),
                ElementsAre("888493338"));
    EXPECT_THAT(package.plan.tests.at("secret/04-many-02").generator->arguments_for_try(0),
                ElementsAre("2", "763552124"));
}

TEST_F(Loading, NamesTheLineOfAFaultyGeneratorEntry) {
    files.write("p/generators/tree.py", "");
    files.write("p/generators/generators.yaml",
                "data:\n  secret:\n    data:\n      a: tre.py 5\n      b:\n      c: {copy: ../../outside}\n  "
                "    ../d: tree.py\n      e: tree.py 5\u00A06\n");
    EXPECT_THAT(
        refusal(),
        AllOf(
            HasSubstr("generators.yaml:4: there is no generators/tre.py; did you mean \"tree.py\"?"),
            HasSubstr("generators.yaml:5: the test \"secret/b\" has no input"),
            HasSubstr("generators.yaml:6: \"../../outside\" leaves the package"),
            HasSubstr("generators.yaml:7: \"../d\" cannot name a test"),
            HasSubstr(
                "generators.yaml:8: the command cannot be split into words; it holds a non-breaking space")));
}

TEST_F(Loading, SuggestsAListedGenerator) {
    files.write("p/generators/main.py", "");
    files.write("p/generators/generators.yaml",
                "generators: {uniform: [main.py]}\ndata: {secret: {data: {a: unifrom 5}}}\n");
    EXPECT_THAT(refusal(), HasSubstr("there is no generators/unifrom; did you mean \"uniform\"?"));
}

TEST_F(Loading, TellsALinkThatLeadsNowhereFromAMissingProgram) {
    files.write("p/generators/generators.yaml", "data:\n  secret:\n    data:\n      a: tree.py 5\n");
    fs::create_symlink("gone.py", files.path("p/generators/tree.py"));
    EXPECT_THAT(refusal(), HasSubstr("generators.yaml:4: generators/tree.py is a link that leads nowhere"));
}

TEST_F(Loading, RefusesAManifestFromANewerGrader) {
    add_test("data/secret/1");
    files.write("p/generators/manifest.json", R"({"version": 2, "files": []})");
    EXPECT_THAT(refusal(), HasSubstr("manifest.json: has version 2, which this grader does not know"));
}

}  // namespace grader::testing
