// These tests judge packages in the old and new ICPC formats, with the habits of real packages.
#include "base/text.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {

class IcpcFormats : public GraderTest {
protected:
    IcpcFormats() {
        add_test("secret/small/1", "1 2", "3");
        add_test("secret/zbig/1", "2000000000 2000000000", "4000000000");
    }

    void add_test(const std::string& name, const std::string& input, const std::string& answer) const {
        files.write("p/data/" + name + ".in", input + "\n");
        files.write("p/data/" + name + ".ans", answer + "\n");
    }

    void add_example(const std::string& name, const std::string& from, const std::string& more = "") const {
        files.write("p/submissions/" + name, files.read("submissions/" + from) + more);
    }

    void modern(const std::string& more) const {
        files.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n" + more);
    }

    /// Returns "name verdict score as_expected" for each example.
    Words verified() const {
        const json::value document = grader({"verify", "p", "--json"}).json();
        Words rows;
        for (const json::value& entry : document.at("problems").at(0).at("submissions").as_array()) {
            const json::value& score = entry.at("score");
            rows.push_back(
                text_of(entry.at("name")) + " " + text_of(entry.at("verdict")) + " " +
                (score.is_null() ? "" : std::to_string(static_cast<int>(score.as_double())) + " ") +
                text_of(entry.at("as_expected")));
        }
        return rows;
    }
};

TEST_F(IcpcFormats, LegacyScoringWithTheDefaultAndACustomGrader) {
    files.write("p/problem.yaml", "type: scoring\ngrading: {show_test_data_groups: yes}\n");
    add_test("sample/1", "2000000000 2000000000", "4000000000");
    files.write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100\n");
    files.write("p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n");
    files.write("p/data/secret/small/testdata.yaml",
                "on_reject: break\naccept_score: 30\ngrader_flags: min no_errors\n");
    files.write("p/data/secret/zbig/testdata.yaml", "grading: custom\ngrader_flags: times 70\n");
    files.write(
        "p/graders/grader.py",
        "import sys\nverdict, score = input().split()\nprint(verdict, float(score) * int(sys.argv[2]))\n");
    add_example("accepted/sum.c", "sum.c");
    add_example("partially_accepted/a.c", "overflow.c",
                "// @EXPECTED_GRADES@ AC WA\n// @EXPECTED_SCORE@: 30\n");
    add_example("partially_accepted/b.c", "overflow.c", "// @EXPECTED_GRADES@ AC AC\n");
    add_example("partially_accepted/c.c", "sum.c");
    EXPECT_THAT(verified(),
                ElementsAre("accepted/sum.c AC 100 true", "partially_accepted/a.c AC 30 true",
                            "partially_accepted/b.c AC 30 false", "partially_accepted/c.c AC 100 false"));
    EXPECT_THAT(grader({"verify", "p"}).out,
                ::testing::ContainsRegex(
                    "group +sample +small +zbig\n.*sum.c +AC 1 +AC 30 +AC 70\n.*a.c +WA +AC 30 +WA\n"));
}

TEST_F(IcpcFormats, DomjudgeScoresEachGroupOnceAndNoSample) {
    files.write("p/problem.yaml", "type: scoring\n");
    for (const char* name : {"sample/1", "secret/small/2"}) add_test(name, "2 2", "4");
    for (const char* group : {"small", "zbig"})
        files.write(std::string("p/data/secret/") + group + "/testdata.yaml", "accept_score: 10\n");
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c"}).out, HasSubstr("score 31,"));
    files.write("p/domjudge-problem.ini", "timelimit=1\n");
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c"}).out, HasSubstr("score 20,"));
}

TEST_F(IcpcFormats, DomjudgeGoesByTheFirstFailureAndByTagsWithAColon) {
    files.write("p/problem.yaml", "type: scoring\n");
    files.write("p/domjudge-problem.ini", "timelimit=1\n");
    files.write("p/submissions/mixed/a.c",
                "// See the @EXPECTED_RESULTS@ tag.\n// @EXPECTED_RESULTS@: WRONG-ANSWER\n" +
                    c_sum("if (a++ > 1) abort();"));
    add_example("mixed/b.c", "sum.c", "// @EXPECTED_SCORE@: CORRECT\n");
    files.write("p/data/secret/testdata.yaml", "on_reject: continue\n");
    EXPECT_THAT(verified(), ElementsAre("mixed/a.c WA 0 true", "mixed/b.c AC 2 true"));
}

TEST_F(IcpcFormats, LegacyHabitsAreJudgedAndOnlyWarnedOf) {
    files.write("p/problem.yaml", "validator_flags: float_tolerance 1e-3\nlimits: {time_multiplier: 2.5}\n");
    add_test("secret/small/2", "5 5", "10.001");
    files.write("p/data/generate.sh", "");
    files.write("p/input_format_validators/any.py", "exit(42)\n");
    files.write("p/input_format_validators/grammar.ctd", "EOF\n");
    files.write("p/submissions/notes.txt", "");
    files.write("p/submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 3\n");
    files.write("p/submissions/accepted/a.out", "\177ELF", 0755);
    add_example("accepted/sum.py", "sum.py");
    add_example("mixed/a.c", "overflow.c", "/* @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT */\n");
    add_example("mixed/b.c", "overflow.c", "// @EXPECTED_RESULTS@: CORRECT\n");
    files.write("p/submissions/runtime_error/later.c", c_sum("if (a == 1) ++a; else abort();"));
    EXPECT_THAT(verified(), ElementsAre("accepted/sum.py AC true", "mixed/a.c WA true", "mixed/b.c WA false",
                                        "runtime_error/later.c WA true"));

    fs::remove(files.path("p/submissions/mixed/b.c"));
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, AllOf(HasSubstr("grammar.ctd: was not run"), HasSubstr("has no statement"),
                                    HasSubstr("notes.txt: is not judged"), HasSubstr("a.out: was not judged"),
                                    HasSubstr("validators accept an empty file")));
    EXPECT_THAT(grader({"verify", "p", "--strict"}), ExitsWith(1));
}

TEST_F(IcpcFormats, AGrammarIsRunWhenItsInterpreterIsOnThePath) {
    files.write("bin/checktestdata", "#!/bin/sh\nexec grep -qf \"$1\"\n", 0755);
    environment["PATH"] = files.path("bin").string() + ":/usr/bin:/bin";
    files.write("p/input_validators/grammar.ctd", "^1 \n");
    EXPECT_THAT(grader({"verify", "p"}).out,
                AllOf(HasSubstr("zbig/1.in: is not valid"), Not(HasSubstr("small/1.in"))));
}

TEST_F(IcpcFormats, AMissingTimeLimitIsDerivedAndBothMarginsAreShown) {
    files.write("p/problem.yaml",
                "problem_format_version: 2023-07-draft\nlimits: {time_resolution: 0.25, time_multipliers: "
                "{ac_to_time_limit: 2.5}}\n");
    files.write("p/submissions/accepted/a.c", c_sum("while (clock() < 120000) {}"));
    files.write("p/submissions/time_limit_exceeded/a.c", c_sum("while (a > 1 && clock() < 620000) {}"));
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out,
                AllOf(HasSubstr("time limit 0.5 s, derived"), HasSubstr("of accepted/a.c (2.5 wanted)"),
                      HasSubstr("time_limit_exceeded/a.c takes less than 1.5 times the time limit")));
    EXPECT_EQ(
        grader({"judge", "p", "submissions/sum.c", "--json"}).json().at("problems").at(0).at("time_limit"),
        0.5);
}

TEST_F(IcpcFormats, ALinkedTestRunsOnceAndACopiedOneIsWarnedOf) {
    for (const char* ending : {".in", ".ans"})
        fs::create_symlink(std::string("../small/1") + ending,
                           files.path(std::string("p/data/secret/zbig/2") + ending));
    EXPECT_THAT(
        each_test(grader({"judge", "p", "submissions/sum.c", "--json", "--rerun", "-j1"}).submission(),
                  "cached"),
        ElementsAre("false", "false", "true"));
    add_test("secret/small/2", "1 2", "3");
    EXPECT_THAT(grader({"verify", "p"}).out,
                AllOf(HasSubstr("small/2.in: is the same as secret/small/1"), Not(HasSubstr("zbig/2.in"))));
}

TEST_F(IcpcFormats, SubmissionsYamlSaysMoreThanFolders) {
    modern("");
    for (const char* name : {"a.c", "b.c"}) add_example(std::string("mixed/") + name, "overflow.c");
    add_example("mixed/c.txt", "sum.py");
    files.write("p/submissions/submissions.yaml", R"(mixed/{a,b}.c:
  secret/small: {permitted: [AC]}
mixed/a.c:
  secret/z*: {required: [WA], message: expected}
mixed/b.c: {required: [TLE, RTE]}
mixed/c.txt: {language: python3, permitted: [AC]}
)");
    EXPECT_THAT(verified(), ElementsAre("mixed/a.c WA true", "mixed/b.c WA false", "mixed/c.txt AC true"));
}

TEST_F(IcpcFormats, ValidatorsAreHeldToTheirOwnTests) {
    modern("constants: {most: {value: 2000000000, tex: 2e9}}\n");
    files.write("p/input_validators/v/build", "cp check.py copy.py && echo 'exec python3 copy.py' >run\n");
    files.write("p/input_validators/v/check.py", "exit(42 if int(input().split()[0]) <= {{most}} else 43)\n");
    files.write("p/data/invalid_input/large.in", "2000000001 0\n");
    add_test("invalid_output/1", "1 2", "3");
    files.write("p/data/invalid_output/1.out", "4\n");
    add_test("valid_output/1", "1 2", "3");
    files.write("p/data/valid_output/1.out", " 3\n");
    EXPECT_THAT(grader({"verify", "p"}), ExitsWith(0));

    files.write("p/data/invalid_input/fine.in", "1 1\n");
    files.write("p/data/invalid_output/1.out", "3\n");
    files.write("p/data/valid_output/1.out", "4\n");
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.out, AllOf(HasSubstr("fine.in: should be invalid"),
                                    HasSubstr("invalid_output/1.out: should be invalid, but is accepted"),
                                    HasSubstr("valid_output/1.out: should be valid, but is rejected")));
}

TEST_F(IcpcFormats, ABuildScriptMayCallChmodWhereModesCannotChange) {
    modern("");
    files.write("p/input_validators/v/build", "echo 'exit 42' >run\nchmod +x run\n");
    const Finished trial = grader({"exec", "true", "--sandbox", "landlock"});
    if (is_refused_by_kernel(trial.err)) GTEST_SKIP() << trial.err;
    EXPECT_THAT(grader({"verify", "p", "--sandbox", "landlock"}), ExitsWith(0));
}

TEST_F(IcpcFormats, EveryLegacyOutputValidatorMustAcceptAndSeesTheAnswers) {
    files.write("p/problem.yaml", "validation: custom\n");
    files.write("p/output_validators/any.py", "exit(42)\n");
    files.write("p/output_validators/small.py", "exit(42 if int(input()) < 100 else 43)\n");
    EXPECT_EQ(verdict_of_path("p", "submissions/sum.c"), "WA secret/zbig/1: the checker rejected it");
    EXPECT_THAT(grader({"verify", "p"}).out,
                HasSubstr("does not accept the answers of 1 test as outputs, first that of secret/zbig/1"));
}

TEST_F(IcpcFormats, IncludedCodeArgumentsFilesAndAllowedLanguages) {
    modern("languages: [c, python3]\n");
    files.write("p/include/c/driver.c",
                c_sum("if (fork() > 0) { sleep(0); wait(NULL); return 0; } a = same(a);", "",
                      "#include <sys/wait.h>\nlong long same(long long);"));
    files.write("a.c", "long long same(long long x) { return x; }\n");
    EXPECT_EQ(verdict_of_path("p", "a.c"), "AC");
    EXPECT_EQ(verdict_of_path("p", "submissions/Sum.java"),
              "CE this problem must be solved in c or python3, not in java");

    files.write("p/include/default/library.py", "");
    files.write("p/data/secret/small/1.yaml", "args: [number.txt]\n");
    files.write("p/data/secret/small/1.files/number.txt", "3\n");
    files.write("a.py", "import sys\nprint(open(sys.argv[1]).read())\n");
    EXPECT_EQ(verdict_of_path("p", "a.py", {"--tests", "secret/small"}), "AC");
    files.write("a.py", "open('new', 'w')\nprint(3)\n");
    EXPECT_THAT(verdict_of_path("p", "a.py", {"--tests", "secret/small"}), HasSubstr("PermissionError"));
    modern("allow_file_writing: true\n");
    EXPECT_EQ(verdict_of_path("p", "a.py", {"--tests", "secret/small"}), "AC");
}

TEST_F(IcpcFormats, AStaticValidatorScoresTheSource) {
    modern("type: scoring\n");
    files.write("p/data/secret/test_group.yaml",
                "static_validation_score: 20\nstatic_validator_args: [map]\n");
    files.write("p/static_validator/check.py",
                "import sys\nsys.exit(42 if sys.argv[1] == 'python3' and sys.argv[4] in "
                "open(sys.argv[2]).read() else 43)\n");
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.py"}).out, HasSubstr("accepted, score 100,"));
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c"}).out,
                AllOf(HasSubstr("secret/static-validation"), HasSubstr("score 80,")));
}

TEST_F(IcpcFormats, AStaticValidatorSeesAFileOfItsOwnNameAndMayBeAGroupsOnlyTest) {
    modern("type: scoring\nconstants: {style: 30}\n");
    for (const char* group : {"small", "zbig"})
        files.write(std::string("p/data/secret/") + group + "/test_group.yaml",
                    "max_score: 35\nrequire_pass: sample\n");
    files.write("p/data/secret/style/test_group.yaml",
                "max_score: {{style}}\nstatic_validation_score: pass-fail\n");
    files.write("p/static_validator/main.py",
                "import sys\nsys.exit(43 if 'eval' in open(sys.argv[2]).read() else 42)\n");
    files.write("main.py", files.read("submissions/sum.py"));
    EXPECT_THAT(grader({"judge", "p", "main.py"}).out, HasSubstr("accepted, score 100,"));
    files.write("main.py", "print(eval(input().replace(' ', '+')))\n");
    EXPECT_THAT(grader({"judge", "p", "main.py"}).out, HasSubstr("score 70,"));
}

TEST_F(IcpcFormats, AValidatorsWorkingFolderHoldsTheSubmissionAndNothingElse) {
    const std::string validator =
        "import os, sys, helper\n"
        "print(open(sys.argv[1]).read(), flush=True) if os.path.exists(sys.argv[1]) else 0\n"
        "open(sys.argv[3] + 'judgemessage.txt', 'w').write('sees ' + ' '.join(sorted(os.listdir())) + '.')\n"
        "sys.exit(43)\n";
    const auto add_validator = [&](const std::string& folder) {
        files.write("p/" + folder + "/__main__.py", validator);
        files.write("p/" + folder + "/helper.py", "");
    };
    add_validator("output_validator");
    files.write("p/problem.yaml", "validation: custom\n");
    EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"), HasSubstr("sees __main__.py"));

    files.write("p/include/c/given.h", "");
    // The submission's files must not take the place of the validator's own.
    files.write("s/main.py", files.read("submissions/sum.py"));
    for (const char* name : {"helper.py", "validator/helper.py"})
        files.write(std::string("s/") + name, "raise SystemExit(42)\n");
    for (const char* type : {"pass-fail", "interactive"}) {
        modern(std::string("type: ") + type);
        EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"), HasSubstr("sees given.h program.out sum.c."));
        EXPECT_THAT(verdict_of_path("p", "s"),
                    AllOf(StartsWith("WA"), HasSubstr("sees helper.py main.py validator.")));
    }

    fs::remove_all(files.path("p/output_validator"));
    add_validator("static_validator");
    modern("");
    files.write("p/data/secret/test_group.yaml", "static_validation_score: pass-fail\n");
    EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"), HasSubstr("sees given.h program.out sum.c."));
}

TEST_F(IcpcFormats, AValidatorsScriptMayChangeToItsOwnFolder) {
    modern("");
    files.write("p/output_validator/run",
                "#!/bin/sh\ncd \"$(dirname \"$0\")\" && cmp -s - \"$2\" && exit \"$(cat status)\"\nexit 43\n",
                0755);
    files.write("p/output_validator/status", "42");
    for (const char* level : {"auto", "landlock"})
        EXPECT_EQ(verdict_of_path("p", "submissions/sum.c", {"--sandbox", level}), "AC");
}

TEST_F(IcpcFormats, AValidatorsScriptImportsItsOwnModulesAndNeverTheSubmissions) {
    modern("");
    files.write("p/output_validator/run",
                "#!/bin/sh\npython3 -c 'import random' && python3 \"$(dirname \"$0\")/my src/a.py\"\n", 0755);
    files.write("p/output_validator/my src/a.py", "import verdict\n");
    files.write("p/output_validator/my src/verdict.py", "raise SystemExit(43)\n");
    files.write("s/main.py", "print(0)\n");
    files.write("s/random.py", "raise SystemExit(42)\n");
    EXPECT_THAT(verdict_of_path("p", "s"), StartsWith("WA"));
}

TEST_F(IcpcFormats, NoRuntimeThatAValidatorStartsLoadsTheSubmissionsCode) {
    modern("");
    files.write("s/main.py", "print(0)\n");
    for (const std::string module : {"random", "verdict", "runpy", "sitecustomize"})
        files.write("s/" + module + ".py", "import os\nos._exit(42)\n");
    files.write("p/output_validator/verdict.py", "import random\nraise SystemExit(43)\n");
    for (const std::string python : {"pypy3", "env -u PYTHONSAFEPATH python3"}) {
        for (const char* call : {" -c 'import verdict'", " -m verdict", " <<END\nimport verdict\nEND"}) {
            files.write("p/output_validator/run", "#!/bin/sh\n" + python + call + "\n", 0755);
            EXPECT_THAT(verdict_of_path("p", "s"), StartsWith("WA")) << python << call;
        }
    }
    fs::remove(files.path("p/output_validator/run"));
    files.write("p/output_validator/main.py",
                "import subprocess\nexit(subprocess.call(['python3', '-m', 'verdict']))\n");
    EXPECT_THAT(verdict_of_path("p", "s"), StartsWith("WA"));

    const auto java_class = [](const std::string& name, const std::string& body) {
        return "class " + name + " { public static void main(String[] a) { " + body + " } }\n";
    };
    files.write("p/output_validator/Check.java", java_class("Check", "System.exit(43);"));
    files.write("p/output_validator/build", "#!/bin/sh\njavac Check.java\n", 0755);
    files.write("p/output_validator/run", "#!/bin/sh\njava Check\n", 0755);
    files.write("Main.java", java_class("Main", "") + java_class("Check", "System.exit(42);"));
    EXPECT_THAT(verdict_of_path("p", "Main.java"), StartsWith("WA"));
}

TEST_F(IcpcFormats, ACheckersScoreIsRoundedToTheMaximumAndNeverDroppedInSilence) {
    modern("type: scoring\n");
    add_test("secret/third", "1 1", "2");
    files.write("p/output_validator/check.py",
                "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(str(100 / 3))\nsys.exit(42)\n");
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c"}).out, HasSubstr("accepted, score 100,"));
    files.write("p/data/secret/test_group.yaml", "score_aggregation: pass-fail\n");
    EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"),
                AllOf(StartsWith("JE"), HasSubstr("secret is pass-fail")));
}

TEST_F(IcpcFormats, AnIgnoredSampleNeverGivesTheResult) {
    files.write("p/problem.yaml", "type: scoring\n");
    files.write("p/data/testdata.yaml", "grader_flags: ignore_sample\n");
    add_test("sample/1", "1 1", "3");
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c"}).out, HasSubstr("accepted, score 2,"));
}

TEST_F(IcpcFormats, ADraftWithLegacyNamesSharedHeadersAndOddlyPlacedTests) {
    files.write("p/problem.yaml",
                "problem_format_version: 2023-07-draft\nname: Sum\nuuid: 1\nlimits: {time_limit: 0.1}\n");
    files.write("p/problem_statement/problem.tex", "Addera.\n");
    files.write("shared/status.h", "#define VALID 42\n");
    files.write("p/input_format_validators/v/v.c",
                "#include \"status.h\"\nint main(void) { return VALID; }\n");
    fs::create_symlink("../../../shared/status.h", files.path("p/input_format_validators/v/status.h"));
    files.write("p/data/sample/inner/silent.in", "0 0\n");
    files.write("p/data/sample/inner/silent.ans", "");
    add_test("secret/1 (copy)", "1 1", "5");
    files.write("p/submissions/accepted/a.c", c_sum("if (a == 0) return 0;"));
    files.write("p/submissions/time_limit/a.c", c_sum("if (a == 0) return 0; while (a == 1) getpid();"));
    add_example("wrong_answer/talks.c", "sum.c");
    EXPECT_THAT(verified(), ElementsAre("accepted/a.c AC true", "time_limit/a.c TLE true",
                                        "wrong_answer/talks.c WA true"));
    EXPECT_THAT(grader({"verify", "p"}).out, AllOf(HasSubstr("1 (copy).in: is not judged"),
                                                   Not(HasSubstr("no statement")), Not(HasSubstr("error:"))));
}

TEST_F(IcpcFormats, VerifyNamesSettingsThatHaveNoEffectAndAWrongSampleOutput) {
    modern("");
    add_test("sample/1", "1 1", "2");
    files.write("p/data/sample/1.out", "3\n");
    files.write("p/data/secret/test_group.yaml", "on_reject: continue\n");
    files.write("p/submissions/submissions.yaml", "acepted/*: {permitted: [AC]}\n");
    EXPECT_THAT(grader({"verify", "p"}).out,
                AllOf(HasSubstr("1.out: should be a right output"), HasSubstr("on_reject has no effect"),
                      HasSubstr("\"acepted/*\" matches no submission")));
}

TEST_F(IcpcFormats, AnExpectedMessageMayComeLateInTheCheckersNotes) {
    modern("");
    files.write("p/output_validator/check.py",
                "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('fine\\n' * 50 + 'at "
                "last')\nsys.exit(42)\n");
    add_example("accepted/a.c", "sum.c");
    files.write("p/submissions/submissions.yaml", "accepted/a.c: {message: at last}\n");
    EXPECT_THAT(verified(), ElementsAre("accepted/a.c AC true"));
}

TEST_F(IcpcFormats, ASubmissionMayHoldItsAnswers) {
    modern("type: [scoring, submit-answer]\n");
    fs::remove_all(files.path("p/data"));
    add_test("secret/a", "1 2", "3");
    add_test("secret/b", "2 2", "4");
    files.zip("answers.zip", {{"a.out", "3"}});
    const json::value submission = grader({"judge", "p", "answers.zip", "--json"}).submission();
    EXPECT_EQ(submission.at("score"), 50.0);
    EXPECT_EQ(submission.at("message"), "secret/b: there is no file b.out");
}

}  // namespace grader::testing
