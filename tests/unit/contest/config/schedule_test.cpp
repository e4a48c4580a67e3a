#include "contest/rules/schedule.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

using namespace std::chrono_literals;

class ContestClock : public ::testing::Test {
protected:
    const Timestamp start{1000h};
    contest::Schedule schedule{start, 5h, 1h};
};

TEST_F(ContestClock, PassesThroughItsPhases) {
    EXPECT_EQ(contest::Schedule{.duration = 1h}.phase(start), contest::Phase::before);
    EXPECT_EQ(schedule.phase(start - 1ms), contest::Phase::before);
    EXPECT_EQ(schedule.phase(start), contest::Phase::running);
    EXPECT_FALSE(schedule.is_frozen(start + 4h - 1ms));
    EXPECT_TRUE(schedule.is_frozen(start + 4h));
    EXPECT_EQ(schedule.phase(start + 5h - 1ms), contest::Phase::running);
    EXPECT_EQ(schedule.phase(start + 5h), contest::Phase::ended);
}

TEST_F(ContestClock, StandsStillDuringAPause) {
    schedule.pause(start + 1h);
    EXPECT_EQ(schedule.phase(start + 9h), contest::Phase::paused);
    EXPECT_EQ(schedule.contest_time(start + 9h), 1h);
    EXPECT_EQ(schedule.moment_of(2h), std::nullopt);
    EXPECT_THROW(schedule.pause(start + 2h), contest::RuleViolation);
    schedule.resume(start + 3h);
    EXPECT_EQ(schedule.contest_time(start + 4h), 2h);
    EXPECT_EQ(schedule.moment_of(1h), start + 1h);
    EXPECT_EQ(schedule.moment_of(5h), start + 7h);
    EXPECT_THROW(schedule.resume(start + 4h), contest::RuleViolation);
}

TEST_F(ContestClock, ANewLengthNeitherHidesNorRevealsResults) {
    contest::Schedule shortened = schedule;
    shortened.set_duration(210min, start + 3h);
    EXPECT_EQ(shortened.hidden_from(start + 3h), 3h);
    EXPECT_THROW(shortened.set_duration(2h, start + 3h), contest::RuleViolation);

    schedule.set_duration(6h, start + 8h);
    EXPECT_EQ(schedule.hidden_from(start + 8h), 4h);
    EXPECT_EQ(schedule.phase(start + 8h), contest::Phase::running);
    EXPECT_EQ(schedule.moment_of(6h), start + 9h);
}

TEST_F(ContestClock, FreezesAndThaws) {
    EXPECT_THROW(schedule.thaw(start + 1h), contest::RuleViolation);
    EXPECT_THROW(schedule.set_freeze_duration(5h, start + 1h), contest::RuleViolation);
    schedule.freeze(start + 2h);
    EXPECT_EQ(schedule.hidden_from(start + 2h), 2h);
    contest::Schedule called_off = schedule;
    called_off.thaw(start + 3h);
    EXPECT_FALSE(called_off.is_frozen(start + 5h));
    schedule.thaw(start + 6h);
    EXPECT_FALSE(schedule.is_frozen(start + 6h));
    EXPECT_THROW(schedule.set_duration(9h, start + 6h), contest::RuleViolation);
}

TEST_F(ContestClock, TheStartMovesOnlyBeforeItAndNotIntoThePast) {
    EXPECT_THROW(schedule.set_start(start + 1h, start), contest::RuleViolation);
    EXPECT_THROW(schedule.set_start(start - 2h, start - 1h), contest::RuleViolation);
    schedule.set_start(start - 1h, start - 1h);
    EXPECT_EQ(schedule.phase(start - 1h), contest::Phase::running);
}

TEST(Spans, AreReadAndWritten) {
    EXPECT_EQ(contest::parse_span("20"), 20min);
    EXPECT_EQ(contest::parse_span("1:30"), 90min);
    EXPECT_EQ(contest::parse_span("100:00:01.500"), 100h + 1500ms);
    for (const char* text : {"", "-1:00", "1:60", "1:5", "1.5", "1:00:00:00", "9000:00:00", "5h"})
        EXPECT_EQ(contest::parse_span(text), std::nullopt) << text;
    EXPECT_EQ(contest::format_span(65min + 999ms), "1:05:00");
    EXPECT_EQ(contest::format_span(-9500ms), "-0:00:10");
}

}  // namespace grader::testing
