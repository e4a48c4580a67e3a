#include "contest/rules/schedule.hpp"

#include "support/workbench.hpp"

namespace grader::testing {

using namespace std::chrono_literals;

class ContestClock : public ::testing::Test {
protected:
    const Timestamp start{1000h};
    Schedule schedule{start, 5h, 1h};
};

TEST_F(ContestClock, PassesThroughItsPhases) {
    EXPECT_EQ(Schedule{.duration = 1h}.phase(start), Phase::before);
    EXPECT_EQ(schedule.phase(start - 1ms), Phase::before);
    EXPECT_EQ(schedule.phase(start), Phase::running);
    EXPECT_FALSE(schedule.is_frozen(start + 4h - 1ms));
    EXPECT_TRUE(schedule.is_frozen(start + 4h));
    EXPECT_EQ(schedule.phase(start + 5h - 1ms), Phase::running);
    EXPECT_EQ(schedule.phase(start + 5h), Phase::ended);
}

TEST_F(ContestClock, StandsStillDuringAPause) {
    schedule.pause(start + 1h);
    EXPECT_EQ(schedule.phase(start + 9h), Phase::paused);
    EXPECT_EQ(schedule.contest_time(start + 9h), 1h);
    EXPECT_EQ(schedule.moment_of(2h), std::nullopt);
    EXPECT_THROW(schedule.pause(start + 2h), RuleViolation);
    schedule.resume(start + 3h);
    EXPECT_EQ(schedule.contest_time(start + 4h), 2h);
    EXPECT_EQ(schedule.moment_of(1h), start + 1h);
    EXPECT_EQ(schedule.moment_of(5h), start + 7h);
    EXPECT_THROW(schedule.resume(start + 4h), RuleViolation);
}

TEST_F(ContestClock, ANewLengthNeitherHidesNorRevealsResults) {
    Schedule shortened = schedule;
    shortened.set_duration(210min, start + 3h);
    EXPECT_EQ(shortened.hidden_from(start + 3h), 3h);
    EXPECT_THROW(shortened.set_duration(2h, start + 3h), RuleViolation);

    schedule.set_duration(6h, start + 8h);
    EXPECT_EQ(schedule.hidden_from(start + 8h), 4h);
    EXPECT_EQ(schedule.phase(start + 8h), Phase::running);
    EXPECT_EQ(schedule.moment_of(6h), start + 9h);
}

TEST_F(ContestClock, FreezesAndThaws) {
    EXPECT_THROW(schedule.thaw(start + 1h), RuleViolation);
    EXPECT_THROW(schedule.set_freeze_duration(5h, start + 1h), RuleViolation);
    schedule.freeze(start + 2h);
    EXPECT_EQ(schedule.hidden_from(start + 2h), 2h);
    Schedule called_off = schedule;
    called_off.thaw(start + 3h);
    EXPECT_FALSE(called_off.is_frozen(start + 5h));
    schedule.thaw(start + 6h);
    EXPECT_FALSE(schedule.is_frozen(start + 6h));
    EXPECT_THROW(schedule.set_duration(9h, start + 6h), RuleViolation);
}

TEST_F(ContestClock, TheStartMovesOnlyBeforeItAndNotIntoThePast) {
    EXPECT_THROW(schedule.set_start(start + 1h, start), RuleViolation);
    EXPECT_THROW(schedule.set_start(start - 2h, start - 1h), RuleViolation);
    schedule.set_start(start - 1h, start - 1h);
    EXPECT_EQ(schedule.phase(start - 1h), Phase::running);
}

TEST(Spans, AreReadAndWritten) {
    EXPECT_EQ(parse_span("20"), 20min);
    EXPECT_EQ(parse_span("1:30"), 90min);
    EXPECT_EQ(parse_span("100:00:01.500"), 100h + 1500ms);
    for (const char* text : {"", "-1:00", "1:60", "1:5", "1.5", "1:00:00:00", "9000:00:00", "5h"})
        EXPECT_EQ(parse_span(text), std::nullopt) << text;
    EXPECT_EQ(format_span(65min + 999ms), "1:05:00");
    EXPECT_EQ(format_span(-9500ms), "-0:00:10");
}

}  // namespace grader::testing
