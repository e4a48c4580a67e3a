// This file breaks workers, the broker and the coordinator. Each submission must still be judged once, and
// get the verdict that local judging gives.
#include "e2e/nats/worker_pool_fixture.hpp"
#include "jobs/nats/broker.hpp"
#include "jobs/nats/messages.hpp"

namespace grader::testing {

class WorkerFaults : public RemoteWorkers {
protected:
    WorkerFaults() {
        start_broker();
        begin(queue_flags());
    }

    /// Submits a slow program and five more, and calls `harm` while a worker is judging the slow program.
    void judge_despite(const std::function<void(const std::string& worker)>& harm) {
        const std::vector<std::pair<std::string, std::string>> programs = {
            {"a.py", slow_sum},
            {"a.py", wrong_sum},
            {"a.c", broken_c},
            {"a.py", "import time\ntime.sleep(0.5)\n1 / 0\n"},
            {"a.c", "int main() { for (;;); }"},
            {"a.c", c_sum("")}};
        Visitor ants = as("ants");
        for (const auto& [name, source] : programs) ants.submit("sum", source, name);
        harm(await_worker_of("1"));
        const Words remote = verdicts();
        Words local;
        for (const auto& [name, source] : programs) {
            files.write(name, source);
            local.push_back(split(verdict_of_path("contest/sum", "./" + name), ' ').front());
        }
        EXPECT_THAT(local, ElementsAre("AC", "WA", "CE", "RTE", "TLE", "AC"));
        EXPECT_EQ(remote, local);
    }

    void start_two_workers() {
        start_worker("north");
        start_worker("south");
    }
};

TEST_F(WorkerFaults, AWorkerIsKilledInMidJob) {
    start_two_workers();
    judge_despite([&](const std::string& worker) { stop_worker(worker, SIGKILL); });
    EXPECT_EQ(metric(workers.begin()->first, "jobs_finished_total"), 6);
}

TEST_F(WorkerFaults, AWorkerIsPausedPastItsDeadlineAndResumed) {
    start_two_workers();
    judge_despite([&](const std::string& worker) {
        ::kill(workers.at(worker).pid(), SIGSTOP);
        EXPECT_EQ(as("ants").verdict("1"), "accepted");
        ::kill(workers.at(worker).pid(), SIGCONT);
        EXPECT_TRUE(eventually([&] { return metric(worker, "jobs_in_vain_total") == 1; }));
        EXPECT_GE(metric("coordinator", "results_ignored_total"), 1);
    });
}

TEST_F(WorkerFaults, TheBrokerIsKilledAndRestarted) {
    start_two_workers();
    judge_despite([&](const std::string& worker) {
        stop_broker(SIGKILL);
        EXPECT_TRUE(
            eventually([&] { return contains(as("judge").page("/jury/queue"), "cannot be reached"); }));
        EXPECT_EQ(monitor("coordinator", "/health").status, 503);
        EXPECT_TRUE(eventually([&] { return monitor(worker, "/health").status == 503; }));
        start_broker();
    });
    EXPECT_TRUE(eventually([&] { return monitor("coordinator", "/health").status == 200; }));
}

TEST_F(WorkerFaults, TheBrokerComesBackWithNothing) {
    start_two_workers();
    judge_despite([&](const std::string& /*worker*/) {
        stop_broker();
        fs::remove_all(files.path("broker"));
        start_broker();
    });
}

TEST_F(WorkerFaults, TheCoordinatorIsKilledAndRestarted) {
    start_two_workers();
    judge_despite([&](const std::string& /*worker*/) {
        stop(SIGKILL);
        serve(queue_flags());
    });
    // The jobs that were in progress during the restart are not judged again.
    EXPECT_TRUE(
        eventually([&] { return metric("north", "slots_busy") + metric("south", "slots_busy") == 0; }));
    EXPECT_LE(metric("north", "jobs_in_vain_total") + metric("south", "jobs_in_vain_total"), 1);
}

TEST_F(WorkerFaults, SigtermDrainsAWorker) {
    start_worker("north");
    judge_despite([&](const std::string& worker) {
        EXPECT_THAT(stop_worker(worker), ExitsWith(0));
        EXPECT_THAT(query("SELECT submission_id FROM judgings WHERE outcome IS NOT NULL"), ElementsAre("1"));
        EXPECT_TRUE(
            eventually([&] { return contains(monitor("coordinator", "/health").body, "No worker"); }));
        start_worker("south");
    });
}

TEST_F(WorkerFaults, AJudgeErrorOnOneWorkerIsTriedOnAnother) {
    start_worker("sound");
    use_empty_cache();
    start_worker("faulty", {"--languages", "python3"});
    // A file in place of its problem folder keeps the faulty worker from storing any problem.
    files.write("cache/" + base_name(entries_of(files.path("cache")).front()) + "/shelf", "");
    Visitor ants = as("ants");
    for (const std::string& source : {slow_sum, right_sum, wrong_sum}) ants.submit("sum", source);
    EXPECT_THAT(verdicts(), ElementsAre("AC", "AC", "WA"));
    EXPECT_GE(metric("faulty", "judge_errors_total"), 1);

    stop_worker("sound");
    ants.submit("sum", right_sum);
    EXPECT_EQ(verdicts().back(), "JE");
    EXPECT_THAT(as("judge").page("/jury/submission/4"), HasSubstr("(on faulty)"));
}

TEST_F(WorkerFaults, TheJobsOfACoordinatorThatHasGoneDoNotHoldAWorker) {
    Visitor ants = as("ants");
    const jobs::nats::Broker listener(jobs::nats::broker_address(queue_url(), {}, {}), "worker");
    const jobs::nats::Subscription announcements = listener.subscribe(jobs::nats::announcements_subject);
    start_worker("north", {"-j", "2"});
    ASSERT_TRUE(eventually([&] { return metric("coordinator", "workers") == 1; }));
    ::kill(workers.at("north").pid(), SIGSTOP);
    for (int count = 0; count < 3; ++count) ants.submit("sum", right_sum);
    // The test waits for the announcement, because the queue's page shows a job as sent before workers hear
    // of it.
    ASSERT_TRUE(eventually([&] {
        const std::optional<jobs::nats::Message> announcement = announcements.next(Duration(), {});
        return announcement && !jobs::nats::announcement_in(announcement->body).consumers.empty();
    }));
    stop(SIGKILL);
    ::kill(workers.at("north").pid(), SIGCONT);
    files.write("class/ann.py", right_sum);
    ASSERT_TRUE(eventually([&] { return metric("north", "jobs_in_vain_total") > 0; }));
    EXPECT_THAT(grader({"grade", "sum", "class", "--output", "graded", "--queue", queue_url()}),
                ExitsWith(0));
    // Both slots have finished their pause by this point. A worker that still trusted the dead coordinator
    // would be busy waiting for it.
    EXPECT_TRUE(eventually([&] { return metric("north", "slots_busy") == 0; }));
    EXPECT_LE(metric("north", "jobs_in_vain_total"), 2);
}

TEST_F(WorkerFaults, AJobThatKeepsKillingWorkersBecomesAJudgeError) {
    as("ants").submit("sum", slow_sum);
    for (int number = 1; number <= 5; ++number) {
        start_worker("victim" + std::to_string(number));
        stop_worker(await_worker_of("1"), SIGKILL);
    }
    start_worker("survivor");
    as("ants").submit("sum", right_sum);
    EXPECT_THAT(verdicts(), ElementsAre("JE", "AC"));
    EXPECT_THAT(as("judge").page("/jury/submission/1"), HasSubstr("5 workers in turn took it"));
    EXPECT_EQ(metric("coordinator", "judge_errors"), 1);
}

}  // namespace grader::testing
