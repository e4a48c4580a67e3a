#include "base/timestamp.hpp"
#include "folder_fixture.hpp"

namespace grader::testing {

using namespace std::chrono_literals;
using ContestYaml = ContestFolderTest;

TEST_F(ContestYaml, NeedsOnlyADuration) {
    const contest::ContestFolder contest = read();
    EXPECT_TRUE(contest::is_contest_id(contest.settings.id));
    EXPECT_EQ(contest.schedule, contest::Schedule{.duration = 5h});
    EXPECT_FALSE(contest.starts_when_served);
    EXPECT_EQ(warned(), "");
}

TEST_F(ContestYaml, ReadsOurOwnKeys) {
    const contest::ContestFolder contest = read_with(
        "contest.yaml",
        "id: x\nname: X\nformal_name: The X\nstart_time: now\nduration: 1:30\nscoreboard_type: score\n"
        "penalty_time: 0:10:00\ntime_zone: Asia/Tokyo\nlanguages: cpp, Java\nregistration: yes\n"
        "trial_runs: false\npractice: true\nbanner: [{href: b}]\n");
    EXPECT_EQ(contest.settings, (contest::ContestSettings{"x",
                                                          "X",
                                                          "The X",
                                                          contest::Scoring::ioi,
                                                          10min,
                                                          "Asia/Tokyo",
                                                          {"cpp", "java"},
                                                          true,
                                                          false,
                                                          true}));
    EXPECT_TRUE(contest.starts_when_served);
    EXPECT_EQ(contest.schedule, contest::Schedule{.duration = 90min});
    EXPECT_EQ(warned(), "");
}

TEST_F(ContestYaml, ReadsOlderKeys) {
    const contest::ContestFolder contest = read_with("contest.yaml",
                                                     "name: Spring Open\nshort-name: Spring 26\nstart-time: "
                                                     "2026-03-01T10:00:00.000+01\nduration: 5:00:00.000\n"
                                                     "scoreboard-freeze-length: 1:00:00\npenalty-time: 15\n");
    EXPECT_EQ(contest.settings.id, "spring-26");
    EXPECT_EQ(contest.settings.penalty, 15min);
    EXPECT_EQ(contest.schedule, (contest::Schedule{parse_timestamp("2026-03-01 09:00", "UTC"), 5h, 1h}));
}

TEST_F(ContestYaml, StartAndEndMayBeInDifferentZones) {
    const contest::ContestFolder contest =
        read_with("contest.yaml",
                  "time_zone: Europe/Berlin\nstart_time: 2026-07-01 10:00\nend_time: 2026-07-01T12:00:00Z\n"
                  "scoreboard_freeze_time: +3:15:00\n");
    EXPECT_EQ(contest.schedule, (contest::Schedule{parse_timestamp("2026-07-01 08:00", "UTC"), 4h, 45min}));
}

TEST_F(ContestYaml, MayBeJsonAndHoldTheProblems) {
    fs::remove(files.path("contest.yaml"));
    fs::remove(files.path("problems.yaml"));
    const contest::ContestFolder contest = read_with(
        "contest.json",
        R"({"name":"Up \ud83c\udf88\/","start_time":null,"duration":"2:00:00","problems":[{"id":"sum"}]})");
    EXPECT_EQ(contest.settings.name, "Up \U0001F388/");
    EXPECT_EQ(contest.problems.size(), 1);
}

TEST_F(ContestYaml, RefusesWhatIsAmbiguous) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"name: x", "has no duration"},
             {"duration: 5", "duration cannot be \"5\""},
             {"duration: 0:00", "would last 0:00:00"},
             {"duration: 1:00\npenalty_time: 20:00", ":2: penalty_time cannot be"},
             {"duration: 1:00\nstart_time: 2059-01-01", ":2: \"2059-01-01\" has no time of day"},
             {"duration: 1:00\nfreeze: 0:10", ":2: this may mean"},
             {"duration: 1:00\nscoreboard_freeze_duration: 2:00", ":2: the freeze does not fit"},
             {"start_time: now\nend_time: 2026-01-01 10:00", ":2: this time needs a start_time"},
             {"start_time: 2026-01-01 11:00\nend_time: 2026-01-01 10:00", "would last -1:00:00"},
             {"start_time: 2026-01-01 09:00\nend_time: 2026-01-01 10:00\nduration: 2:00", "remove one"},
             {"duration: 1:00\nstart_time: now\nstart-time: 2026-01-01 09:00",
              ":3: \"start-time\" appears twice"}})
        EXPECT_THAT(refusal_with("contest.yaml", text), HasSubstr(message)) << text;
}

TEST_F(ContestYaml, AllFilesReportAllTheirFaultsAtOnce) {
    files.write("problems.yaml", "- id: sun\n  rgb: reddish\n  time_limit: 2s\n");
    files.write("accounts.yaml", "- username: a\n  type: jugde\n");
    EXPECT_THAT(
        split_lines(refusal_with("contest.yaml", "duration: 1:00\nstart_tmie: now\ntime_zone: Mars\n")),
        ElementsAre("contest.yaml:2: unknown key \"start_tmie\"; did you mean \"start_time\"?",
                    StartsWith("contest.yaml:3: \"Mars\" is not a time zone"),
                    StartsWith("problems.yaml:1: the problem \"sun\" has no package; did you mean \"sum\"?"),
                    StartsWith("problems.yaml:2: rgb cannot be"),
                    StartsWith("problems.yaml:3: time_limit must be"),
                    "accounts.yaml:2: type cannot be \"jugde\"; did you mean \"judge\"?"));
}

}  // namespace grader::testing
