// This file sends SIGKILL to grader at 200 seeded random moments. Nothing that was acknowledged may be lost,
// no result may be wrong, and nothing may be left behind.
#include <fmt/core.h>

#include <set>
#include <thread>

#include "fault_fixture.hpp"

namespace grader::testing {

using namespace std::chrono_literals;

class Kills : public FaultTest {
protected:
    Kills() { use_empty_cache(); }

    Duration time_to_finish(const Words& command) const {
        const auto began = std::chrono::steady_clock::now();
        const Finished finished = grader(command);
        EXPECT_THAT(finished, ExitsWith(0));
        return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - began);
    }

    /// Kills the process at a random moment within `longest`. Returns false if the process had already
    /// finished.
    bool kill_within(Duration longest, const Running& running) {
        sleep_up_to(longest);
        ::kill(running.pid(), SIGKILL);
        const Finished finished = running.wait();
        EXPECT_THAT(finished, ::testing::AnyOf(ExitsWith(0), ExitsWith(128 + SIGKILL)));
        expect_no_process_left();
        return finished.status != 0;
    }
};

TEST_F(Kills, OfGenerateNeverPairAnInputWithAnotherAnswer) {
    plan_tests(0, 12);
    time_to_finish(generating);
    plan_tests(1, 12);
    const Duration whole = time_to_finish(generating);
    for (int round = 2, kills = 0; kills < 70 && !HasFailure(); ++round) {
        const int count = 10 + round % 3;
        plan_tests(round, count);
        const Running running = start(generating);
        // Writing the files is a short phase at the end, so every second kill waits for that phase.
        const bool is_aimed = round % 2 == 0;
        while (is_aimed && !fs::exists(files.path("p/data/.staging")) && !running.has_ended())
            std::this_thread::yield();
        kills += kill_within(is_aimed ? 4ms : whole, running) ? 1 : 0;
        check_generated_pairs();
        if (round % 5 == 0) continue;
        EXPECT_EQ(verdict_of_path("p", "submissions/sum.c"), "AC");
        EXPECT_THAT(grader(generating), ExitsWith(0));
        EXPECT_EQ(check_generated_pairs(), count);
        EXPECT_EQ(std::ssize(entries_of(files.path("p/data/secret"))), 2 * count);
    }
    EXPECT_THAT(grader(generating), ExitsWith(0));
    expect_nothing_left();
}

TEST_F(Kills, OfGradeLeaveOnlyWholeFilesAndRightGrades) {
    constexpr int students = 6;
    for (int student = 0; student < students; ++student) hand_in(student, student % 2 == 0);
    time_to_finish(grading);
    std::set<std::string> right_tables = {right_grades()};
    hand_in(0, true, 1);
    const Duration whole = time_to_finish(grading);
    for (int round = 2, kills = 0; kills < 70 && !HasFailure(); ++round) {
        hand_in(round % students, random() % 2 == 0, round);
        right_tables.insert(right_grades());
        kills += kill_within(whole, start(grading)) ? 1 : 0;
        EXPECT_THAT(right_tables, Contains(files.read("out/grades.csv")));
        for (const fs::path& file : entries_of(files.path("out/feedback")))
            EXPECT_THAT(read_file(file),
                        ::testing::EndsWith(file.extension() == ".html" ? "</html>\n" : "\n"));
        if (round % 3 == 0) continue;
        EXPECT_THAT(grader(grading), ExitsWith(0));
        EXPECT_EQ(files.read("out/grades.csv"), right_grades());
        right_tables = {right_grades()};
    }
    EXPECT_THAT(grader(grading), ExitsWith(0));
    EXPECT_FALSE(fs::exists(files.path("out/replaced")));
    expect_nothing_left();
}

TEST_F(Kills, OfServeLoseNoSubmissionAndJudgeEachOnce) {
    // The test uses many teams, because the server limits how often one team may submit.
    Words names;
    while (names.size() < 12) {
        names.push_back(fmt::format("t{}", names.size()));
        add_to("contest/accounts.yaml",
               fmt::format("- {{username: {0}, password: {0}-password}}\n", names.back()));
    }
    begin();
    std::vector<Visitor> teams;
    for (const std::string& name : names) teams.push_back(as(name));

    std::map<std::string, std::string> acknowledged;
    std::size_t interrupted = 0;
    for (std::size_t round = 0; round < 45 && !HasFailure(); ++round) {
        std::jthread sender([&, &team = teams[round % teams.size()]] {
            try {
                for (int sent = 0; sent < 4; ++sent) {
                    const std::string source =
                        (sent % 2 == 0 ? right_sum : wrong_sum) + fmt::format("# {} {}", round, sent);
                    acknowledged[team.submit("sum", source)] = source;
                }
            } catch (const std::runtime_error&) {
                // ignored: The server was killed during a request.
            }
        });
        sleep_up_to(round % 2 == 0 ? 15ms : 400ms);
        EXPECT_THAT(stop(SIGKILL), ExitsWith(128 + SIGKILL));
        sender.join();
        interrupted += query("SELECT id FROM judgings WHERE outcome IS NULL").size();
        // Every third round also kills a server while it is starting.
        if (round % 3 == 0) {
            EXPECT_TRUE(kill_within(100ms, start({"serve", "contest", "--listen", "127.0.0.1:0"})));
        }
        expect_no_process_left();
        serve();
    }
    EXPECT_GT(interrupted, 0);
    EXPECT_THAT(acknowledged, Not(IsEmpty()));
    ASSERT_TRUE(eventually([&] { return query("SELECT id FROM judgings WHERE outcome IS NULL").empty(); }));
    Visitor judge = as("judge");
    for (const auto& [id, source] : acknowledged) EXPECT_EQ(judge.page("/source/" + id + "/1"), source);
    EXPECT_EQ(query("SELECT submission_id || (outcome ->> 'verdict') FROM judgings ORDER BY submission_id"),
              query("SELECT id || iif(instr(content, 'sum('), 'AC', 'WA') FROM submissions "
                    "LEFT JOIN files ON id = submission_id ORDER BY id"));
    // Each judging has exactly two events: one when it is requested, and one when it ends.
    EXPECT_THAT(query("SELECT DISTINCT count(*) FROM events WHERE kind = 'judgings' GROUP BY subject"),
                ElementsAre("2"));
    EXPECT_THAT(query("PRAGMA integrity_check"), ElementsAre("ok"));
    EXPECT_THAT(stop(), ExitsWith(0));
    expect_nothing_left();
}

}  // namespace grader::testing
