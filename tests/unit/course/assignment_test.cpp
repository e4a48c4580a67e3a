#include "class_fixture.hpp"
#include "course/points.hpp"

namespace grader::testing {

class Assignments : public ClassTest {
protected:
    course::Assignment load(const std::string& text) const {
        files.write("hw/sum/1.in", "");
        files.write("hw/max.zip", "");
        return course::load_assignment(files.write("hw/assignment.yaml", text));
    }

    std::string refusal(const std::string& text) const {
        return refusal_of([&] { load(text); });
    }

    const std::string dated = "problems: [sum]\ntime_zone: Europe/Berlin\ndeadline: 2026-10-05 23:59\n";
};

Timestamp utc(const char* text) {
    return parse_timestamp(text, "UTC");
}

TEST_F(Assignments, AreReadInFull) {
    const course::Assignment read = load(R"(version: 1
show: {secret: verdict}
problems:
  - sum
  - {package: max.zip, points: 7.5, files: "m*.py", show: everything, time_limit: 3, compare: float_tolerance 1e-6}
time_zone: Europe/Berlin
deadline: 2026-10-05
extensions: {007: 36 hours, bob: 2026-11-01T00:00Z}
overrides: [{student: 007, problem: max, points: 1, comment: ok}])");
    EXPECT_EQ(read.name, "hw");
    EXPECT_EQ(read.worth(), Rational(215) / 2);
    EXPECT_EQ(read.tasks.at(0).feedback_policy.secret, problem::Show::verdict);
    EXPECT_EQ(read.tasks.at(1).feedback_policy.secret, problem::Show::everything);
    EXPECT_EQ(read.tasks[1].compare_flags, "float_tolerance 1e-6");
    EXPECT_EQ(read.deadline, utc("2026-10-05 21:59:59"));
    EXPECT_EQ(read.extensions.at(0).student.text(), "007");
    EXPECT_EQ(read.extensions[0].deadline, utc("2026-10-07 09:59:59"));
    EXPECT_EQ(read.overrides.at(0).task, "max");
}

TEST_F(Assignments, OnlyTheMinute59WithoutSecondsLastsToItsEnd) {
    const auto deadline = [&](const std::string& text) {
        return load("problems: [sum]\ntime_zone: UTC\ndeadline: " + text).deadline;
    };
    EXPECT_EQ(deadline("2059-10-05 12:00"), utc("2059-10-05 12:00:00"));
    EXPECT_EQ(deadline("20261005T235900Z"), utc("2026-10-05 23:59:00"));
    EXPECT_EQ(deadline("2026-10-05 23:59:00"), utc("2026-10-05 23:59:00"));
    EXPECT_EQ(deadline("5 Oct 2026 11:59 PM +05:45"), utc("2026-10-05 18:14:59"));
}

TEST_F(Assignments, AFaultIsToldWithItsLineAndItsFix) {
    EXPECT_THAT(refusal("problems: [sum]\ndedline: 2026-10-05"),
                HasSubstr(":2: unknown key \"dedline\"; did you mean \"deadline\"?"));
    EXPECT_THAT(refusal("version: 2"), HasSubstr("later version"));
    EXPECT_THAT(refusal("name: x"), HasSubstr("lists no problems"));
    EXPECT_THAT(refusal("problems: [absent]"), HasSubstr(":1: there is no"));
    EXPECT_THAT(refusal("problems: [sum, sum]"), HasSubstr("already have a column \"sum\""));
    EXPECT_THAT(refusal("problems: [{package: sum, id: Total}]"), HasSubstr("already have a column"));
    EXPECT_THAT(refusal("problems:\n- package: sum\n  points: 7,5"),
                HasSubstr(":3: \"7,5\" is not a number"));
    EXPECT_THAT(refusal("problems: [sum]\ndeadline: 01/02/2026"), HasSubstr(":2: "));
    EXPECT_THAT(refusal("problems: [sum]\ntime_zone: Berlin"), HasSubstr("unknown time zone"));
    EXPECT_THAT(refusal("problems: [sum]\nlate_penalty: 10"), HasSubstr("percent_per_day"));
    EXPECT_THAT(refusal("problems: [sum]\nlate_penalty: {most_percent: 50}"), HasSubstr("takes nothing off"));
    EXPECT_THAT(refusal("problems: [sum]\nhand_in_time: commit"), HasSubstr("no effect without a deadline"));
    EXPECT_THAT(refusal("problems: [sum]\ndeadline:"), HasSubstr("deadline has no value"));
    EXPECT_THAT(refusal("problems: [{package: sum, points: }]"), HasSubstr("\"points\" has no value"));
    EXPECT_THAT(refusal("problems: [sum]\nextensions: {a: 2 days}"), HasSubstr("no deadline to extend"));
    EXPECT_THAT(refusal("problems: [sum]\noverrides: [{student: a, points: 3}]"),
                HasSubstr("gives no reason"));
    EXPECT_THAT(refusal("problems: [sum]\noverrides: [{student: a, problem: sun, comment: x}]"),
                HasSubstr("did you mean \"sum\""));
}

TEST_F(Assignments, EachStartedDayCostsItsPenalty) {
    const course::Assignment read =
        load(dated + "late_penalty: {percent: 5, percent_per_day: 10%, most_percent: 30, grace_minutes: 2}");
    const auto percent_at = [&](const char* time, const std::optional<Timestamp>& extension = {}) {
        return course::lateness_of({utc(time)}, extension, read).percent->to_string();
    };
    EXPECT_EQ(percent_at("2026-10-05 22:01:59"), "0");
    EXPECT_EQ(percent_at("2026-10-05 22:02:00"), "15");
    EXPECT_EQ(percent_at("2026-10-06 22:02:00"), "25");
    EXPECT_EQ(percent_at("2027-01-01 00:00"), "30");
    EXPECT_EQ(percent_at("2026-10-08 12:00", utc("2026-10-08 11:00")), "15");
}

TEST_F(Assignments, ADayEndsAtTheDeadlinesHourAlsoWhenTheClocksAreChanged) {
    const course::Assignment read = load(
        "problems: [sum]\ntime_zone: Europe/Berlin\ndeadline: 2026-10-24 23:59\nextensions: {a: 2 days}");
    EXPECT_EQ(read.extensions.at(0).deadline, utc("2026-10-26 22:59:59"));
    EXPECT_EQ(course::lateness_of({utc("2026-10-25 22:30")}, {}, read).days, 1);
    EXPECT_EQ(course::lateness_of({utc("2026-10-25 23:00")}, {}, read).days, 2);
}

TEST_F(Assignments, NoDaysOfLatenessAreInvented) {
    const auto percent = [&](const std::string& rules, std::optional<bool> mark,
                             const std::optional<Timestamp>& extension = {}) {
        const course::Lateness late =
            course::lateness_of({.is_marked_late = mark}, extension, load(dated + rules));
        EXPECT_FALSE(late.days > 0);
        return late.percent ? late.percent->to_string() : "open";
    };
    EXPECT_EQ(percent("late_penalty: {percent_per_day: 10}", true), "open");
    EXPECT_EQ(percent("late_penalty: {percent: 10, grace_minutes: 15}", true), "open");
    EXPECT_EQ(percent("late_penalty: {percent: 10}", true, utc("2026-10-08")), "open");
    EXPECT_EQ(percent("late_penalty: {percent: 10}", true), "10");
    EXPECT_EQ(percent("late_penalty: {percent_per_day: 30, most_percent: 30}", true), "30");
    EXPECT_EQ(percent("", true), "0");
    EXPECT_EQ(percent("late_penalty: {percent_per_day: 10}", false), "0");
    EXPECT_EQ(percent("late_penalty: {percent: 10}", std::nullopt), "open");
    EXPECT_EQ(percent("late_penalty: {percent: 10}\nhand_in_time: on_time", std::nullopt), "0");
}

TEST_F(Assignments, ASignedOverrideAdjustsAndAnOutgrownOneIsFlagged) {
    const auto result_with = [&](const std::string& keys) {
        const course::Assignment read =
            load("problems: [sum]\noverrides: [{student: a, comment: x, " + keys + "}]");
        course::StudentResult result{{{.points = 50}}, {}, {1, 10}};
        course::add_up(result, {.id = "a", .name = "", .overrides = {read.overrides.data()}}, read);
        const bool is_outgrown = result.outgrown_by || result.tasks[0].outgrown_by;
        return result.total.value().to_string() + (is_outgrown ? " outgrown" : "");
    };
    EXPECT_EQ(result_with("points: +8"), "53");
    EXPECT_EQ(result_with("points: -60"), "0");
    EXPECT_EQ(result_with("points: +10, problem: sum"), "54");
    EXPECT_EQ(result_with("points: 45"), "45");
    EXPECT_EQ(result_with("points: 8"), "8 outgrown");
    EXPECT_EQ(result_with("points: 10, problem: sum"), "9 outgrown");
}

TEST(Points, AreSpreadOverTheSecretTestsOrScaledFromTheScore) {
    course::Task task{"sum", ""};
    task.problem.tests = {{.name = "s", .is_sample = true}, {"1"}, {"2"}, {"3"}};
    problem::Judgement judgement{problem::Verdict::WA};
    judgement.tests = {{0, "s", problem::Verdict::WA},
                       {1, "1", problem::Verdict::AC},
                       {2, "2", problem::Verdict::AC},
                       {3, "3", problem::Verdict::TLE}};
    EXPECT_EQ(course::points_of(task, judgement).to_string(), "66.67");
    task.points = Rational(15) / 1000;
    EXPECT_EQ(course::points_of(task, judgement).to_string(), "0.01");
    task.problem.is_scored = true;
    task.best_score = 80;
    judgement.score = 10;
    task.points = 1;
    EXPECT_EQ(course::points_of(task, judgement).to_string(), "0.13");
    task.points.reset();
    EXPECT_EQ(course::points_of(task, judgement), 10);
    EXPECT_EQ(task.worth(), Rational(80));
}

TEST(Points, ATotalStaysOpenWhileAProblemsScoreIs) {
    const course::Assignment assignment{"hw", {{"a", ""}, {"b", ""}}};
    const auto total_with = [&](course::GradingStatus other,
                                const std::vector<const course::Override*>& overrides = {}) {
        course::StudentResult result{{{.points = 50}, {other}}, {}, {1, 10}};
        course::add_up(result, {.id = "s", .name = "", .overrides = overrides}, assignment);
        return result.total ? result.total->to_string() : "open";
    };
    EXPECT_EQ(total_with(course::GradingStatus::nothing_handed_in), "45");
    for (const course::GradingStatus open :
         {course::GradingStatus::unclear, course::GradingStatus::unreadable, course::GradingStatus::no_source,
          course::GradingStatus::judge_error, course::GradingStatus::language_missing})
        EXPECT_EQ(total_with(open), "open");
    const course::Override of_problem{{}, "b", 10, "", "why"};
    const course::Override of_total{{}, "", 99, "", "why"};
    EXPECT_EQ(total_with(course::GradingStatus::judge_error, {&of_problem}), "54");
    EXPECT_EQ(total_with(course::GradingStatus::judge_error, {&of_total}), "99");
}

}  // namespace grader::testing
