// The command line itself, and the smaller commands.
#include <fcntl.h>
#include <unistd.h>

#include "grader_fixture.hpp"

namespace grader::testing {
namespace {

Words keys_of(const json::value& object) {
    Words keys;
    for (const auto& entry : object.as_object()) keys.emplace_back(entry.key());
    return keys;
}

}  // namespace

class CommandLine : public GraderTest {
protected:
    /// All that the command writes to a terminal.
    std::string on_terminal(const Words& arguments) const {
        const Fd screen(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
        EXPECT_EQ(::unlockpt(screen.get()), 0);
        const Running running =
            start(arguments, "", open_or_throw(AT_FDCWD, ::ptsname(screen.get()), O_RDWR | O_NOCTTY).get());
        std::string shown;
        for (char c = 0; ::read(screen.get(), &c, 1) == 1;) shown += c;
        running.wait();
        return shown;
    }
};

TEST_F(CommandLine, AGradebookCannotSteerTheTerminal) {
    files.write("cs/course.yaml", "name: A\n");
    files.write("cs/roster.csv", "id,name\n1,\033[32mAnn\n");
    EXPECT_THAT(on_terminal({"gradebook", "cs"}), AllOf(HasSubstr("Ann"), Not(HasSubstr("\033[32mAnn"))));
}

TEST_F(CommandLine, PrintsTheJsonThatProgramsRelyOn) {
    using ::testing::IsSupersetOf;
    files.write("sum/problem.yaml", "name: Sum\n\nflavour: mint\n");
    const json::value document =
        grader({"judge", "sum/", "submissions/sum.c", "--json", "--time-limit", "1"}).json();
    EXPECT_EQ(document.at("schema"), 1);
    EXPECT_THAT(keys_of(document.at("sandbox")), IsSupersetOf({"isolation", "limits"}));
    const json::value& problem = document.at("problems").at(0);
    EXPECT_EQ(problem.at("name"), "sum");
    EXPECT_EQ(problem.at("time_limit"), 1.0);
    const json::value& diagnostic = problem.at("diagnostics").at(0);
    EXPECT_EQ(diagnostic.at("severity"), "warning");
    EXPECT_EQ(diagnostic.at("path"), "problem.yaml");
    EXPECT_EQ(diagnostic.at("line"), 3);
    EXPECT_THAT(text_of(diagnostic.at("message")), HasSubstr("flavour"));
    const json::value& submission = problem.at("submissions").at(0);
    EXPECT_THAT(keys_of(submission),
                IsSupersetOf({"name", "language", "verdict", "score", "message", "as_expected", "tests"}));
    EXPECT_TRUE(submission.at("score").is_null());
    EXPECT_TRUE(submission.at("as_expected").is_null());
    const json::value& test = submission.at("tests").at(0);
    EXPECT_THAT(keys_of(test), IsSupersetOf({"name", "verdict", "cpu_seconds", "wall_seconds", "memory_bytes",
                                             "cached", "message"}));
    EXPECT_GT(test.at("cpu_seconds").as_double(), 0);
    EXPECT_GT(test.at("memory_bytes").as_int64(), 0);
}

TEST_F(CommandLine, NamesEachMistakeAndItsFix) {
    files.write("notes.txt", "text");
    files.write("mixed/a.c", "");
    files.write("mixed/b.py", "");
    const std::vector<std::pair<Words, std::string>> mistakes = {
        {{}, "no command was given"},
        {{"jugde"}, "did you mean \"judge\"?"},
        {{"judge", "sum"}, "SUBMISSION is required; the usage is: grader judge PROBLEM SUBMISSION..."},
        {{"new", "sum"},
         "usage is: grader new problem|exercise|assignment|contest|course|site|examples PATH\n"},
        {{"export", "sum"}, "usage is: grader export PATH --format 2025-09|legacy|"},
        {{"contest", "restore"}, "usage is: grader contest restore CONTEST BACKUP\n"},
        {{"help", "jugde"}, "did you mean \"judge\"?"},
        {{"judge", "sum", "submissions/sum.c", "--fast"}, "--fast"},
        {{"judge", "sum", "submissions/sum.c", "--time-limit", "1s"},
         "--time-limit: cannot be \"1s\"; give a number"},
        {{"judge", "sum", "submissions/sum.c", "--time-limit", "nan"}, "--time-limit: cannot be"},
        {{"judge", "sum", "submissions/sum.c", "-j", "0"}, "-j: cannot be \"0\""},
        {{"judge", "sum", "submissions/sum.c", "--sandbox", "namespace"}, "did you mean \"namespaces\"?"},
        {{"judge", "sum", "submissions/sum.c", "--language", "python"}, "did you mean \"python3\"?"},
        {{"judge", "sum", "submissions/sum.c", "--compare", "exact"}, "--compare: unknown comparison flag"},
        {{"judge", "submissions/sum.c", "sum"}, "give the problem's folder or zip first"},
        {{"judge", "sum", "missing.c"}, "missing.c: there is no such file"},
        {{"judge", "sum", "notes.txt"}, "choose with --language"},
        {{"judge", "sum", "mixed"}, "several languages: c, python3"},
        {{"compare", "sum/1.ans", "missing"}, "missing: cannot be read"},
        {{"cache", "claer"}, "did you mean \"clear\"?"},
    };
    for (const auto& [arguments, message] : mistakes) {
        const Finished finished = grader(arguments);
        EXPECT_THAT(finished, ExitsWith(2));
        EXPECT_THAT(finished.err, HasSubstr(message));
        EXPECT_EQ(finished.out, "");
    }
    EXPECT_THAT(grader({"judge", "--help"}).out, HasSubstr("--all-tests"));
    EXPECT_EQ(grader({"help", "contest", "check"}).out, grader({"contest", "check", "--help"}).out);
    EXPECT_THAT(grader({"help"}).out, HasSubstr("Host a contest"));
    EXPECT_THAT(grader({"--version"}).out, StartsWith("grader "));
}

TEST_F(CommandLine, ShowsColourAndProgressOnlyOnATerminal) {
    files.write("slow.c", c_sum("usleep(400000);"));
    const Words arguments = {"judge", "sum", "slow.c", "--rerun"};
    EXPECT_THAT(on_terminal(arguments), AllOf(HasSubstr("\033[1;32mAC"), HasSubstr("/4  slow.c on ")));
    const Finished piped = grader(arguments);
    EXPECT_THAT(piped.out, Not(HasSubstr("\033")));
    EXPECT_EQ(piped.err, "");
    environment["NO_COLOR"] = "1";
    EXPECT_THAT(on_terminal(arguments), AllOf(HasSubstr("AC   slow.c"), Not(HasSubstr("\033[1"))));
}

TEST_F(CommandLine, ComparesFilesWithTheFormatsFlags) {
    files.write("answer", as_utf16("1.00\r\n"));
    files.write("output", "1.01\n");
    const Finished wrong = grader({"compare", "answer", "output"});
    EXPECT_THAT(wrong, ExitsWith(1));
    EXPECT_EQ(wrong.out, "WA   line 1: expected \"1.00\", got \"1.01\"\n");
    EXPECT_THAT(wrong.err, HasSubstr("UTF-16"));
    EXPECT_THAT(grader({"compare", "answer", "output", "float_tolerance", "0.01"}), ExitsWith(0));
    EXPECT_EQ(grader({"compare", "answer", "-", "--json"}, "1.00").json().at("verdict"), "AC");
}

class Exec : public GraderTest {};

TEST_F(Exec, PassesStreamsAndArgumentsThrough) {
    files.write("a.py", "import sys\nprint(input(), sys.argv[1:])\nprint('aside', file=sys.stderr)\n");
    const Finished finished = grader({"exec", "a.py", "--", "--json", "[a,b]", "judge", ""}, "typed\n");
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_EQ(finished.out, "typed ['--json', '[a,b]', 'judge', '']\n");
    EXPECT_THAT(finished.err, StartsWith("aside\nOK  "));
    EXPECT_EQ(grader({"exec", "-q", "echo", "--", "hello"}).out, "hello\n");
}

TEST_F(Exec, AppliesLimitsAndSaysHowItEnded) {
    const Finished stopped =
        grader({"exec", built_program("sandbox-probe"), "--time-limit", "0.1", "--", "spin", "20000"});
    EXPECT_THAT(stopped, ExitsWith(1));
    EXPECT_THAT(stopped.err, StartsWith("TLE  used more than the time limit of 0.1 s"));
    EXPECT_THAT(
        grader({"exec", built_program("sandbox-probe"), "--memory-limit", "16", "--", "fill", "99"}).err,
        StartsWith("MLE"));

    const json::value failed =
        grader({"exec", "--json", "/bin/sh", "--", "-c", "cat; exit 4"}, "typed").json();
    EXPECT_EQ(failed.at("verdict"), "RTE");
    EXPECT_EQ(failed.at("exit_status"), 4);
    EXPECT_EQ(failed.at("stdout"), "typed");
}

class Doctor : public GraderTest {};

TEST_F(Doctor, SaysWhatIsInForceAndWhichLanguagesWork) {
    const Finished finished = grader({"doctor", "--json"});
    EXPECT_THAT(finished, ExitsWith(0));
    const json::value checkup = finished.json();
    EXPECT_THAT(text_of(checkup.at("sandbox").at("isolation")), ::testing::AnyOf("namespaces", "landlock"));
    Words working;
    for (const json::value& language : checkup.at("languages").as_array()) {
        if (language.at("state") == "works") working.push_back(text_of(language.at("code")));
    }
    EXPECT_THAT(working, ::testing::IsSupersetOf({"c", "cpp", "java", "python3"}));
}

TEST_F(Doctor, TellsAMissingLanguageFromABrokenOneAndNeitherIsTheStudentsFault) {
    files.write("bin/gcc", "#!/bin/sh\necho 'cc1 is gone' >&2\nexit 1\n", 0755);
    environment["PATH"] = files.path("bin");
    const Finished finished = grader({"doctor"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.out,
                AllOf(::testing::ContainsRegex(
                          "java +Java +missing +to get it: sudo apt install default-jdk-headless"),
                      ::testing::ContainsRegex("c +C +broken"), HasSubstr("cc1 is gone")));
    EXPECT_THAT(verdict_of_path("sum", "submissions/sum.c"),
                AllOf(StartsWith("JE"), HasSubstr("fails its self-test")));
    EXPECT_THAT(verdict_of_path("sum", "submissions/Sum.java"), StartsWith("JE Java is not installed"));
}

TEST_F(Doctor, LooksBehindAVersionManagersShimAndTakesAUsersOwnLanguage) {
    files.write("home/shims/python3", "#!/bin/sh\ntest -d \"$HOME/shims\" && exec /usr/bin/python3 \"$@\"\n",
                0755);
    environment["PATH"] = files.path("home/shims");
    EXPECT_EQ(verdict_of_path("sum", "submissions/sum.py"), "AC");
    files.write("home/.config/grader/languages/shell.yaml",
                "extensions: [.shell]\ntool: /bin/sh\nrun: ['{tool}', './{entry}']\n");
    EXPECT_EQ(verdict_of("a.shell", "read a b\necho $((a + b))\n"), "AC");
}

}  // namespace grader::testing
