// These tests check that nothing passes from one run to a later run, or to a run that goes on at the same
// time.
#include <thread>

#include "base/bundle.hpp"
#include "sandbox_fixture.hpp"

namespace grader::testing {

TEST_P(EverySandbox, CannotReadAnEarlierRunsFiles) {
    for (const char* path : {"note", "../note"}) {
        EXPECT_TRUE(run({"write", path}).result.exited_with(0));
        EXPECT_TRUE(is_refused({"read", path}));
    }
}

TEST_P(EverySandbox, CannotReadAnEarlierRunsProgram) {
    runner::RunRequest earlier = probe({"exit", "0"});
    Files program = unpack(earlier.program.view());
    program.push_back({"answers", false, "secret"});
    earlier.program = Blob(pack(program));
    run(earlier);
    for (const char* program_slot : {"0", "1", "2", "3"}) {
        for (const std::string folder : {"/program/", "/program/../program/", "../../"}) {
            EXPECT_TRUE(is_refused({"read", folder + program_slot + "/answers"}));
        }
    }
}

TEST_P(EverySandbox, CannotSeeARunAlongside) {
    runner::Sandbox other(host());
    const std::string its_folder(other.run(probe({"print-folder"})).output.view());
    const std::jthread running([&](const std::stop_token& stop) {
        EXPECT_THROW(other.run(probe({"write-and-wait", "note", marker()}), stop), Cancelled);
    });
    ASSERT_TRUE(eventually([&] { return processes_with(marker()).size() == 1; }));
    const std::string its_proc = "/proc/" + std::to_string(processes_with(marker()).front());
    ASSERT_TRUE(eventually([&] { return fs::exists(its_proc + "/cwd/note"); }));

    for (const std::string& path : {its_folder + "/note", its_proc + "/cwd/note", its_proc + "/cmdline"}) {
        EXPECT_TRUE(is_refused({"read", path})) << path;
    }
}

TEST_P(EverySandbox, CannotUseSharedMemoryOrLockOrWatchASharedFile) {
    const std::string shared = open_file("shown/file");
    host().expose(files.path("shown"));
    for (const char* action : {"shared-memory", "lock", "record-lock", "watch"}) {
        EXPECT_TRUE(works_unconfined({action, shared})) << action;
        EXPECT_TRUE(is_refused({action, shared})) << action;
    }
}

}  // namespace grader::testing
