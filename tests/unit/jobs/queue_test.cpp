#include "jobs/queue.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

std::string taken_in_order(jobs::JobQueue& queue, int count) {
    std::string names;
    for (; count > 0; --count) {
        const auto ticket = queue.take("worker", {});
        names += ticket->job.name + " ";
        queue.finish(ticket);
    }
    return names;
}

}  // namespace

TEST(Queue, TakesLiveJobsFirstAndTeamsInTurn) {
    jobs::JobQueue queue;
    queue.add({"id", "rejudge", jobs::Priority::rejudge, "c"});
    queue.add({"id", "trial", jobs::Priority::trial, "c"});
    for (const char* name : {"a1", "a2", "a3", "a4", "b1", "b2"})
        queue.add({"id", name, jobs::Priority::live, {name, 1}});
    EXPECT_EQ(taken_in_order(queue, 3), "a1 b1 a2 ");
    queue.add({"id", "c1", jobs::Priority::live, "c"});
    EXPECT_EQ(taken_in_order(queue, 6), "c1 b2 a3 a4 trial rejudge ");
}

TEST(Queue, ARunningRejudgeGivesWayButNotForEver) {
    jobs::JobQueue queue;
    queue.add({"id", "rejudge", jobs::Priority::rejudge, "a"});
    for (int round = 0; round < 4; ++round) {
        const auto running = queue.take("worker", {});
        queue.add({"id", "live", jobs::Priority::live, "b"});
        EXPECT_EQ(running->interruption.stop_requested(), round < 3);
        queue.put_back(running);
        EXPECT_EQ(taken_in_order(queue, 1), "live ");
    }
}

TEST(Queue, OnlyTheLeastUrgentJobGivesWay) {
    jobs::JobQueue queue;
    queue.add({"id", "trial", jobs::Priority::trial, "a"});
    queue.add({"id", "rejudge", jobs::Priority::rejudge, "a"});
    const auto trial = queue.take("one", {});
    const auto rejudge = queue.take("two", {});
    queue.add({"id", "live", jobs::Priority::live, "b"});
    EXPECT_TRUE(rejudge->interruption.stop_requested() && !trial->interruption.stop_requested());
    queue.add({"id", "trial", jobs::Priority::trial, "b"});
    EXPECT_FALSE(trial->interruption.stop_requested());
    queue.add({"id", "live", jobs::Priority::live, "c"});
    EXPECT_TRUE(trial->interruption.stop_requested());
}

TEST(Queue, WithdrawnJobsStopAndDoNotComeBack) {
    jobs::JobQueue queue;
    for (const char* name : {"one", "two"}) queue.add({"id", name, jobs::Priority::rejudge, "a"});
    const auto running = queue.take("worker", {});
    queue.withdraw([](const jobs::Job& job) { return job.priority == jobs::Priority::rejudge; });
    EXPECT_TRUE(running->interruption.stop_requested());
    queue.put_back(running);
    EXPECT_THAT(queue.status().entries, IsEmpty());
}

}  // namespace grader::testing
