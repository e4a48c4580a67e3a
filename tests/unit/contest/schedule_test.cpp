#include "contest/rules/schedule.hpp"

#include <gmock/gmock.h>

#include "base/timestamp.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::testing {
namespace {

using std::chrono::minutes;

Timestamp minute(int number) {
    return Timestamp(std::chrono::days(20'000) + minutes(number));
}

/// Returns a contest of five hours that starts at minute 0. The last hour is frozen.
contest::Schedule five_hours() {
    return {minute(0), minutes(300), minutes(60)};
}

}  // namespace

TEST(Schedules, GetTheirFreezeBackWhenAnEarlyEndIsCorrected) {
    contest::Schedule schedule = five_hours();
    schedule.set_duration(minutes(125), minute(120));
    EXPECT_TRUE(schedule.is_frozen(minute(120)));
    schedule.set_duration(minutes(300), minute(121));
    EXPECT_EQ(schedule, five_hours());
}

TEST(Schedules, KeepTheBeginningOfAPlannedFreezeWhenExtended) {
    contest::Schedule schedule = five_hours();
    schedule.set_duration(minutes(420), minute(250));
    EXPECT_EQ(schedule.hidden_from(minute(250)), minutes(240));
}

TEST(Schedules, EndAtOnceAndGoOnFromThereWhenThatIsTakenBack) {
    for (const bool is_paused : {false, true}) {
        for (const int at : {100, 260}) {
            contest::Schedule schedule = five_hours();
            if (is_paused) schedule.pause(minute(at));
            schedule.end(minute(is_paused ? at + 5 : at));
            EXPECT_EQ(schedule.phase(minute(at + 5)), contest::Phase::ended);
            EXPECT_EQ(schedule.moment_of(schedule.duration), minute(at));
            EXPECT_EQ(schedule.is_frozen(minute(at + 5)), at > 240);
            schedule.previous = five_hours().lengths();
            schedule.take_back(minute(at + 9));
            EXPECT_EQ(schedule.contest_time(minute(at + 9)), minutes(at));
            EXPECT_EQ(schedule.lengths(), five_hours().lengths());
        }
    }
}

TEST(Schedules, PauseOnlyForAnOutageThatCoversTheEnd) {
    contest::Schedule schedule = five_hours();
    schedule.note_outage(minute(-60), minute(-5));
    EXPECT_EQ(schedule, five_hours());
    schedule.note_outage(minute(-5), minute(10));
    EXPECT_THAT(schedule.outages, ::testing::ElementsAre(contest::Outage{minute(0), minute(10)}));
    EXPECT_EQ(schedule.phase(minute(10)), contest::Phase::running);
    schedule.note_outage(minute(290), minute(900));
    EXPECT_EQ(schedule.phase(minute(900)), contest::Phase::paused);
    EXPECT_EQ(schedule.contest_time(minute(900)), minutes(290));
    schedule.note_outage(minute(901), minute(999));
    EXPECT_EQ(schedule.outages.size(), 2U);

    contest::Schedule ended = five_hours();
    ended.note_outage(minute(301), minute(900));
    EXPECT_EQ(ended, five_hours());
}

TEST(Schedules, CountAnOutageAsAPauseOnceAndAlsoAfterTheEnd) {
    contest::Schedule schedule = five_hours();
    const contest::Outage outage{minute(30), minute(50)};
    schedule.count_as_pause(outage, true, minute(60));
    EXPECT_EQ(schedule.contest_time(minute(60)), minutes(40));
    EXPECT_THROW(contest::Schedule(schedule).count_as_pause(outage, true, minute(61)),
                 contest::RuleViolation);
    EXPECT_THROW(contest::Schedule(schedule).count_as_pause(outage, false, minute(310)),
                 contest::RuleViolation);
    schedule.count_as_pause(outage, false, minute(61));
    EXPECT_EQ(schedule, five_hours());
    schedule.count_as_pause(outage, true, minute(400));
    EXPECT_EQ(schedule.moment_of(schedule.duration), minute(420));
}

TEST(Schedules, KeepTheSameResultsFrozenWhetherAnOutageCountsOrNot) {
    contest::Schedule schedule = five_hours();
    const contest::Outage outage{minute(30), minute(50)};
    schedule.count_as_pause(outage, true, minute(250));
    EXPECT_EQ(schedule.hidden_from(minute(250)), schedule.contest_time(minute(240)));
    EXPECT_TRUE(schedule.is_frozen(minute(250)));
    schedule.count_as_pause(outage, false, minute(251));
    EXPECT_EQ(schedule, five_hours());

    schedule.count_as_pause(outage, true, minute(60));
    EXPECT_FALSE(schedule.is_frozen(minute(250)));
    schedule.count_as_pause(outage, false, minute(250));
    EXPECT_EQ(schedule.hidden_from(minute(250)), minutes(250));
}

TEST(TypedTimes, WithoutADateAreTheNextSuchTime) {
    const auto read = [](const char* text, const char* now) {
        const std::string zone = "Europe/Berlin";
        return iso_timestamp(std::chrono::floor<std::chrono::seconds>(
            contest::typed_time_after(zone, text, contest::typed_time(zone, now))));
    };
    EXPECT_EQ(read("23:00", "2026-10-05 18:00"), "2026-10-05T21:00:00Z");
    EXPECT_EQ(read("0:30", "2026-10-05 23:00"), "2026-10-05T22:30:00Z");
    EXPECT_EQ(read("9:00", "2026-10-05 20:00"), "2026-10-06T07:00:00Z");
    EXPECT_EQ(read("11 pm", "2026-10-05 18:00"), "2026-10-05T21:00:00Z");
    EXPECT_EQ(read("23:00 UTC", "2026-10-05 18:00"), "2026-10-05T23:00:00Z");
    EXPECT_EQ(read("17:59", "2026-10-05 18:00"), "2026-10-05T15:59:00Z");
    EXPECT_EQ(read("2026-10-09 23:00", "2026-10-05 18:00"), "2026-10-09T21:00:00Z");
    EXPECT_THROW(read("25:00", "2026-10-05 18:00"), contest::RuleViolation);
}

}  // namespace grader::testing
