// This file checks that grader names a full or read-only disk as the cause of a failure, changes no result
// because of it, and loses no existing data.
#include "fault_fixture.hpp"

namespace grader::testing {

using Disks = FaultTest;

TEST_F(Disks, AFullOneLeavesTheOldTestDataWhole) {
    const std::optional<fs::path> disk = mount_disk("p/data", "size=1m");
    if (!disk) GTEST_SKIP() << no_disk;
    plan_tests(0, 4, 10'000);
    ASSERT_THAT(grader(generating), ExitsWith(0));
    plan_tests(1, 4, 10'000);
    const std::string manifest = files.read("p/generators/manifest.json");
    const Files before = read_tree(*disk / "secret");
    for (const Bytes spare : {0 * KiB, 8 * KiB, 40 * KiB}) {
        fill(*disk, spare);
        const Finished refused = grader(generating);
        EXPECT_THAT(refused, ExitsWith(3));
        EXPECT_THAT(refused.err, AllOf(HasSubstr("cannot write p/data/"), HasSubstr("No space left")));
        EXPECT_TRUE(read_tree(*disk / "secret") == before);
        EXPECT_EQ(files.read("p/generators/manifest.json"), manifest);
        EXPECT_FALSE(fs::exists(*disk / ".staging"));
    }
    fs::remove(*disk / "filler");
    EXPECT_THAT(grader(generating), ExitsWith(0));
    EXPECT_FALSE(read_tree(*disk / "secret") == before);
}

TEST_F(Disks, AFullOneLeavesTheLastGrades) {
    const std::optional<fs::path> disk = mount_disk("out", "size=2m");
    if (!disk) GTEST_SKIP() << no_disk;
    for (const int student : {0, 1, 2}) hand_in(student, true);
    ASSERT_THAT(grader(grading), ExitsWith(0));
    const std::string before = right_grades();
    hand_in(1, false);
    for (const Bytes spare : {0 * KiB, 4 * KiB, 8 * KiB}) {
        fill(*disk, spare);
        const Finished refused = grader(grading);
        EXPECT_THAT(refused, ExitsWith(3));
        EXPECT_THAT(refused.err, AllOf(HasSubstr("cannot write out/"), HasSubstr("No space left")));
        EXPECT_THAT(read_file(*disk / "grades.csv"), ::testing::AnyOf(before, right_grades()));
    }
    fs::remove(*disk / "filler");
    EXPECT_THAT(grader(grading), ExitsWith(0));
    EXPECT_EQ(read_file(*disk / "grades.csv"), right_grades());
    EXPECT_FALSE(fs::exists(*disk / "replaced"));
}

TEST_F(Disks, AFullOneRefusesASubmissionAndDelaysAVerdict) {
    const std::optional<fs::path> disk = mount_disk("contest/state", "size=2m");
    if (!disk) GTEST_SKIP() << no_disk;
    begin();
    Visitor ants = as("ants");
    const std::string first = ants.submit("sum", "import time\ntime.sleep(0.3)\n" + right_sum);
    fill(*disk);

    const HttpAnswer refused = ants.send("/submit", {{"problem", "sum"}, {"source", wrong_sum}});
    EXPECT_EQ(refused.status, 507);
    EXPECT_THAT(refused.body, HasSubstr("does not count (database or disk is full)"));
    EXPECT_THAT(as("judge").page("/jury/submissions"), HasSubstr("1 submission<"));
    EXPECT_THAT(server->printed_so_far(), HasSubstr("disk is full"));

    fs::remove(*disk / "filler");
    EXPECT_EQ(ants.verdict(first), "accepted");
    EXPECT_EQ(ants.submit("sum", wrong_sum), "2");
}

TEST_F(Disks, AFullCacheChangesNoVerdict) {
    use_empty_cache();
    const std::optional<fs::path> disk = mount_disk("cache", "size=100k");
    if (!disk) GTEST_SKIP() << no_disk;
    plan_tests(0, 4, 50'000);
    EXPECT_THAT(grader({"verify", "p"}).err,
                AllOf(HasSubstr("cannot write to the cache"), HasSubstr("No space left")));
    EXPECT_EQ(verdict_of_path("p", "submissions/sum.c"), "AC");
    EXPECT_THAT(verdict_of_path("sum", "submissions/overflow.c"), StartsWith("WA 10:"));
}

TEST_F(Disks, AFullTemporaryFolderIsNoFaultOfTheSubmission) {
    const std::optional<fs::path> disk = mount_disk("tmp", "size=48m");
    if (!disk) GTEST_SKIP() << no_disk;
    use_empty_cache();
    for (const char* level : {"namespaces", "landlock"}) {
        const Words judging = {"judge", "sum", "a.c", "--sandbox", level};
        const Finished trial = grader({"exec", "true", "--sandbox", level});
        if (is_refused_by_kernel(trial.err)) GTEST_SKIP() << trial.err;
        // The free space is enough for nothing, then for the source, and then for the compiler's first files.
        for (const Bytes spare : {0 * KiB, 8 * KiB, 200 * KiB}) {
            files.write("a.c", c_sum("") + "// " + std::to_string(spare));
            fill(*disk, spare);
            const Finished cramped = grader(judging);
            if (cramped.status != 0) {
                EXPECT_THAT(cramped, ExitsWith(3));
                EXPECT_THAT(cramped.out + cramped.err, HasSubstr("No space left"));
            }
            fs::remove(*disk / "filler");
            EXPECT_THAT(grader(judging), ExitsWith(0));
        }
    }
}

TEST_F(Disks, AReadOnlyHomeOnlyCostsTheCache) {
    if (!mount_disk("home", "ro")) GTEST_SKIP() << no_disk;
    environment.erase("GRADER_CACHE_DIR");
    plan_tests(0, 3);
    hand_in(0, true);
    for (const Words& command : {generating, Words{"verify", "p"}, grading}) {
        const Finished finished = grader(command);
        EXPECT_THAT(finished, ExitsWith(0));
        EXPECT_THAT(finished.err, AllOf(HasSubstr("home/.cache/grader: Read-only file system"),
                                        HasSubstr("GRADER_CACHE_DIR")));
    }
    EXPECT_EQ(check_generated_pairs(), 3);
    EXPECT_EQ(files.read("out/grades.csv"), right_grades());
}

}  // namespace grader::testing
