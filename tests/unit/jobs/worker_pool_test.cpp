#include "jobs/worker_pool.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(WorkerPool, WarnsOfEachWayInWhichWorkersDiffer) {
    const jobs::WorkerReport north{.name = "north",
                                   .sandbox = "namespaces, cgroup2",
                                   .test_time = Duration(1000),
                                   .toolchains = {{"c", {"gcc 12", "same"}}}};
    jobs::WorkerReport south = north;
    south.name = "south";
    south.test_time = Duration(1150);
    south.toolchains["java"] = {"javac 17", "other"};
    EXPECT_THAT(jobs::differences_between({north, south}), IsEmpty());
    south.test_time = Duration(1500);
    south.sandbox = "landlock, watch";
    south.toolchains["c"].version = "gcc 13";
    EXPECT_THAT(jobs::differences_between({north, south}),
                ElementsAre(StartsWith("south takes 1.5 times as long as north"),
                            HasSubstr("landlock, watch on south"),
                            "The workers differ in c: gcc 12 on north; gcc 13 on south."));
}

}  // namespace grader::testing
