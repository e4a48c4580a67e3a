#include "jobs/nats/job_stream.hpp"

#include "e2e/nats/worker_pool_fixture.hpp"

namespace grader::testing {

class WorkQueue : public RemoteWorkers {
protected:
    WorkQueue() {
        start_broker();
        connection.emplace(jobs::nats::broker_address(queue_url(), {}, {}), "coordinator");
        stream().open({});
        open_consumer();
    }

    jobs::nats::JobStream stream() const { return jobs::nats::JobStream(*connection); }
    void open_consumer() const { stream().open(consumer, std::chrono::hours(1), {}); }
    void offer(const std::string& job, const std::string& attempt) const {
        stream().offer(consumer, job, attempt, {});
    }
    std::string next_job() const { return stream().take(consumer).value_or(jobs::nats::Delivery{}).job; }

    const jobs::nats::Consumer consumer{"host", "c"};
    std::optional<jobs::nats::Broker> connection;
};

TEST_F(WorkQueue, HoldsAJobOnceHoweverOftenItIsOffered) {
    offer("first", "first-1");
    offer("first", "first-2");
    offer("second", "second-1");
    EXPECT_EQ(next_job(), "first");
    EXPECT_EQ(next_job(), "second");
    EXPECT_EQ(next_job(), "");
}

TEST_F(WorkQueue, IgnoresARepeatedOfferOfAJobThatIsGone) {
    offer("first", "first-1");
    stream().remove_jobs_of(consumer.coordinator, {});
    offer("first", "first-1");
    EXPECT_EQ(next_job(), "");
    offer("first", "first-2");
    EXPECT_EQ(next_job(), "first");
}

TEST_F(WorkQueue, AReopenedConsumerDeliversWhatWasTaken) {
    offer("first", "first-1");
    EXPECT_EQ(next_job(), "first");
    EXPECT_EQ(next_job(), "");
    stream().close(consumer, {});
    open_consumer();
    EXPECT_EQ(next_job(), "first");
}

}  // namespace grader::testing
