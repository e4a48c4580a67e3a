// Guarantee: a program changes nothing outside its scratch folder, and that is bounded.
#include <sys/stat.h>
#include <sys/xattr.h>

#include "sandbox_fixture.hpp"

namespace grader::testing {

TEST_P(EverySandbox, CannotChangeFilesOutside) {
    const std::string hidden = open_file("private/file");
    const std::string shown = open_file("shown/file");
    host().expose(files.path("shown"));
    for (const char* action :
         {"write", "truncate", "truncate-on-open", "remove", "rename", "chmod", "touch"}) {
        EXPECT_TRUE(works_unconfined({action, open_file("control")})) << action;
    }
    for (const std::string& path : {hidden, shown}) {
        const auto written = fs::last_write_time(path) - std::chrono::hours(1);
        fs::last_write_time(path, written);
        for (const char* action : {"write", "truncate", "truncate-on-open", "remove", "rename", "chmod",
                                   "touch", "set-attribute"}) {
            EXPECT_TRUE(is_refused({action, path})) << action << " " << path;
        }
        EXPECT_TRUE(is_refused({"write", path + ".new"}));
        EXPECT_EQ(read_file(path), "secret");
        EXPECT_EQ(fs::last_write_time(path), written);
        EXPECT_EQ(fs::status(path).permissions(), static_cast<fs::perms>(0666));
    }
}

TEST_P(EverySandbox, CannotChangeItsOwnProgramOrInput) {
    for (const char* action : {"write", "truncate", "truncate-on-open", "chmod"})
        EXPECT_TRUE(is_refused({action, "probe"})) << action;
    for (const std::size_t size : {std::size_t{10}, std::size_t{1'000'000}}) {
        RunRequest request = probe({"write", "/proc/self/fd/0"});
        request.input = Blob::read(files.write("input", std::string(size, 'q')));
        EXPECT_TRUE(run(request).result.exited_with(1));
        EXPECT_EQ(request.input.view(), std::string(size, 'q'));
    }
}

TEST_P(EverySandbox, HasBoundedScratchSpace) {
    RunRequest request = probe({"fill-files", "3"});
    request.command.limits.scratch = 4 * MiB;
    EXPECT_TRUE(run(request).result.exited_with(0));
    request.command.arguments.back() = "40";
    const RunResult result = run(request).result;
    EXPECT_TRUE(result.exited_with(1) || result.ending == Ending::output_limit);
}

TEST_P(EverySandbox, ClearsAwayAnyTreeThatAProgramLeaves) {
    run({"dig"});
    EXPECT_TRUE(is_refused({"list", "deeper"}));
}

}  // namespace grader::testing
