#include "jobs/nats/job_stream.hpp"

#include "e2e/nats/fleet_fixture.hpp"

namespace grader::testing {

class WorkQueue : public Fleet {
protected:
    WorkQueue() {
        start_broker();
        connection.emplace(jobs::nats::broker_address(queue_url(), {}, {}), "coordinator");
        stream().open({});
        open_line();
    }

    jobs::nats::JobStream stream() const { return jobs::nats::JobStream(*connection); }
    void open_line() const { stream().open(line, std::chrono::hours(1), {}); }
    void offer(const std::string& job, const std::string& attempt) const {
        stream().offer(line, job, attempt, {});
    }
    std::string next_job() const { return stream().take(line).value_or(jobs::nats::Delivery{}).job; }

    const jobs::nats::Consumer line{"host", "c"};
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
    stream().remove_jobs_of(line.coordinator, {});
    offer("first", "first-1");
    EXPECT_EQ(next_job(), "");
    offer("first", "first-2");
    EXPECT_EQ(next_job(), "first");
}

TEST_F(WorkQueue, ALineThatIsOpenedAnewDeliversWhatWasTaken) {
    offer("first", "first-1");
    EXPECT_EQ(next_job(), "first");
    EXPECT_EQ(next_job(), "");
    stream().close(line, {});
    open_line();
    EXPECT_EQ(next_job(), "first");
}

}  // namespace grader::testing
