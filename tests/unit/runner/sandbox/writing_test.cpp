// These tests check that a program changes nothing outside its scratch space, and that the space is bounded.
#include <sys/stat.h>
#include <sys/xattr.h>

#include "base/bundle.hpp"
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
        run({"write", path + ".new"});
        EXPECT_FALSE(fs::exists(path + ".new"));
        EXPECT_EQ(read_file(path), "secret");
        EXPECT_EQ(fs::last_write_time(path), written);
        EXPECT_EQ(fs::status(path).permissions(), static_cast<fs::perms>(0666));
    }
}

TEST_P(EverySandbox, ChangesOnlyItsOwnCopyOfItsFiles) {
    const auto with_data = [&](std::vector<std::string> arguments) {
        runner::RunRequest request = probe(std::move(arguments));
        Files program = unpack(request.program.view());
        program.push_back({"data/file", false, "as given"});
        program.push_back({"data/other", false, ""});
        request.program = Blob(pack(program));
        request.collect = ".";
        return run(request);
    };
    EXPECT_EQ(unpack(with_data({"write", "data/file"}).files.view()),
              (Files{{"data/file", false, "changedn"}}));
    for (const char* action : {"write", "truncate", "remove", "rename"}) {
        EXPECT_TRUE(with_data({action, "data/file"}).result.exited_with(0)) << action;
        with_data({action, "probe"});
        EXPECT_EQ(with_data({"read", "data/file"}).output.view(), "as given") << action;
    }
}

TEST_P(EverySandbox, CannotChangeItsInput) {
    for (const std::size_t size : {std::size_t{10}, std::size_t{1'000'000}}) {
        runner::RunRequest request = probe({"write", "/proc/self/fd/0"});
        request.input = Blob::read(files.write("input", std::string(size, 'q')));
        EXPECT_TRUE(run(request).result.exited_with(1));
        request.command.arguments[1] = "close-to-all";
        run(request);
        request.command.arguments[1] = "read";
        EXPECT_EQ(run(request).output.view(), std::string(size, 'q'));
    }
}

TEST_P(EverySandbox, HasBoundedScratchSpace) {
    runner::RunRequest request = probe({"fill-files", "3"});
    request.command.limits.scratch = 4 * MiB;
    EXPECT_TRUE(run(request).result.exited_with(0));
    request.command.arguments = {"./probe", "fill-and-delete-files"};
    EXPECT_TRUE(run(request).result.exited_with(0));
    for (const char* action : {"fill-files", "fill-deleted-files"}) {
        request.command.arguments = {"./probe", action, "40"};
        const runner::RunResult result = run(request).result;
        EXPECT_TRUE(result.exited_with(1) || result.ending == runner::Ending::output_limit) << action;
    }
}

TEST_P(EverySandbox, BlamesTheProgramForFilesThatCannotBeBroughtBack) {
    runner::RunRequest request = probe({"write-sparse-files"});
    request.collect = ".";
    const runner::RunResult result = run(request).result;
    EXPECT_EQ(result.ending, runner::Ending::output_limit);
    EXPECT_EQ(result.code, ENOSPC);
    request.collect = "7";
    const runner::RunOutcome outcome = run(request);
    EXPECT_TRUE(outcome.result.exited_with(0));
    EXPECT_EQ(unpack(outcome.files.view()).at(0).content.size(), 7 * MiB);
}

TEST_P(EverySandbox, ClearsAwayAnyTreeThatAProgramLeaves) {
    run({"dig"});
    EXPECT_TRUE(is_refused({"list", "deeper"}));
}

}  // namespace grader::testing
