// These tests check that a change redoes the work that depends on it, and nothing else.
#include <sys/resource.h>

#include <thread>

#include "base/process.hpp"
#include "base/text.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {

class Caching : public GraderTest {
protected:
    Caching() {
        use_empty_cache();
        files.write("a.c", c_sum(""));
    }

    /// Judges a.c, and returns the work that was not cached: "compile", and the names of the tests that ran.
    Words redone(const Words& flags = {}) const {
        Words arguments = {"judge", "sum", "a.c", "--json", "-v", "--all-tests"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        const Finished finished = grader(arguments);
        Words steps;
        if (contains(finished.err, "compile a.c: ran")) steps.emplace_back("compile");
        const json::value submission = finished.submission();
        for (const json::value& test : submission.at("tests").as_array()) {
            if (!test.at("cached").as_bool()) steps.push_back(text_of(test.at("name")));
        }
        return steps;
    }
};

TEST_F(Caching, FollowsTheContentOfSourcesTestsAndLimits) {
    EXPECT_THAT(redone(), ElementsAre("compile", "1", "2", "10"));
    EXPECT_THAT(redone(), IsEmpty());
    EXPECT_THAT(redone({"--rerun"}), ElementsAre("1", "2", "10"));
    EXPECT_THAT(redone({"--time-limit", "3"}), ElementsAre("1", "2", "10"));
    EXPECT_THAT(redone({"--memory-limit", "99"}), ElementsAre("1", "2", "10"));

    files.write("a.c", c_sum(""));
    EXPECT_THAT(redone(), IsEmpty());
    files.write("a.c", c_sum("") + "// a comment\n");
    EXPECT_THAT(redone(), ElementsAre("compile"));
    files.write("a.c", c_sum("if (a == 77) return 1;"));
    EXPECT_THAT(redone(), ElementsAre("compile", "1", "2", "10"));

    const auto written = fs::last_write_time(files.path("sum/2.in"));
    fs::last_write_time(files.write("sum/2.in", "-6 6\n"), written);
    EXPECT_THAT(redone(), ElementsAre("2"));
    files.write("sum/2.ans", "1\n");
    EXPECT_THAT(redone(), IsEmpty());
    EXPECT_THAT(verdict_of_path("sum", "a.c"), StartsWith("WA 2:"));
}

TEST_F(Caching, FollowsTheCompilerAndItsFlags) {
    environment["PATH"] = files.path("bin").string() + ":/usr/bin:/bin";
    files.write("a.c", c_sum("a += EXTRA;"));
    files.write("bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc -DEXTRA=0 \"$@\"\n", 0755);
    EXPECT_EQ(verdict_of_path("sum", "a.c"), "AC");
    EXPECT_THAT(redone(), IsEmpty());
    files.write("bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc -DEXTRA=1 \"$@\"\n", 0755);
    EXPECT_THAT(verdict_of_path("sum", "a.c"), StartsWith("WA"));
    files.write("home/.config/grader/languages/c.yaml", "flags: [-w, -UEXTRA, -DEXTRA=0]\n");
    EXPECT_EQ(verdict_of_path("sum", "a.c"), "AC");
}

TEST_F(Caching, ForgetsWhatTheMachineMayHaveCaused) {
    files.write("a.c", "#include <not_installed_yet.h>\n");
    EXPECT_THAT(redone(), ElementsAre("compile"));
    EXPECT_THAT(redone(), IsEmpty());
    EXPECT_THAT(redone({"--rerun"}), ElementsAre("compile"));

    files.write("a.c", c_sum("if (a == 1) raise(SIGSTOP); if (a == -5) sleep(60);"));
    redone({"--time-limit", "0.05"});
    EXPECT_THAT(redone({"--time-limit", "0.05"}), ElementsAre("1"));
}

TEST_F(Caching, ATimeLimitExceededOnABusyMachineDoesNotComeBack) {
    // The program is slow while the marker exists. A hidden file is no library, so its removal changes no
    // key.
    const std::string marker = files.write("shown/.busy", "");
    files.write("home/.config/grader/languages/c.yaml", "expose: ['" + files.path("shown").string() + "']\n");
    files.write("in/ann.c", c_sum("while (a == 1 && access(\"" + marker +
                                  "\", F_OK) == 0) for (volatile int i = 0; i < 999999;) ++i;"));
    const auto graded = [&] {
        const Finished finished = grader(
            {"grade", "sum", "in", "--layout", "plain", "--output", "out", "--json", "--time-limit", "0.2"});
        return text_of(finished.json().at_pointer("/students/0/problems/0/verdict"));
    };
    {
        const std::jthread load([](const std::stop_token& stop) {
            while (!stop.stop_requested()) output_of(built_program("sandbox-probe"), {"spin", "200"});
        });
        EXPECT_EQ(graded(), "TLE");
    }
    fs::remove(marker);
    EXPECT_EQ(graded(), "AC");
}

TEST_F(Caching, KeepsApartWhatRanUnderAShellsHardLimit) {
    redone();
    // A hard limit cannot be raised again, so a child process takes it.
    EXPECT_EXIT(
        {
            const rlimit stack(8 * MiB, 8 * MiB);
            ::setrlimit(RLIMIT_STACK, &stack);
            const bool is_redone = redone().size() == 4;
            ::_exit(is_redone && contains(grader({"doctor"}).err, "\"ulimit -s 8192\" is in force") ? 0 : 1);
        },
        ::testing::ExitedWithCode(0), "");
}

TEST_F(Caching, SurvivesDamageAndTwoGradersAtOnce) {
    const Running first = start({"judge", "sum", "a.c"});
    EXPECT_THAT(grader({"judge", "sum", "a.c"}), ExitsWith(0));
    EXPECT_THAT(first.wait(), ExitsWith(0));
    for (const std::string& entry : files_beneath(files.path("cache")))
        files.write("cache/" + entry, std::string(100, 'x'));
    EXPECT_THAT(redone(), ElementsAre("compile", "1", "2", "10"));
    EXPECT_THAT(redone(), IsEmpty());
}

TEST_F(Caching, IsNotNeededForAVerdict) {
    environment["GRADER_CACHE_DIR"] = files.path("a.c/cache");
    const Finished finished = grader({"judge", "sum", "a.c"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.err, HasSubstr("cannot write to the cache"));
}

TEST_F(Caching, CanBeShownAndCleared) {
    redone();
    EXPECT_EQ(grader({"cache", "path"}).out, files.path("cache").string() + "\n");
    EXPECT_GT(grader({"cache", "--json"}).json().at("bytes").as_int64(), 0);
    EXPECT_THAT(grader({"cache", "clear"}).out, HasSubstr("removed"));
    EXPECT_EQ(grader({"cache", "--json"}).json().at("bytes"), 0);
    EXPECT_THAT(redone(), ElementsAre("compile", "1", "2", "10"));
    environment.erase("GRADER_CACHE_DIR");
    environment["XDG_CACHE_HOME"] = files.path("xdg");
    EXPECT_EQ(grader({"cache", "path"}).out, files.path("xdg/grader").string() + "\n");
}

}  // namespace grader::testing
