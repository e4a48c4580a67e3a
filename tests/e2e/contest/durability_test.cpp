// These tests check that an acknowledged submission is never lost, and is judged once.
#include "e2e/contest/fixture/contest_fixture.hpp"

#include "base/digest.hpp"
#include "contest/database/store.hpp"

namespace grader::testing {

using Durability = ContestTest;

TEST_F(Durability, LoginsAndAnOpenRejudgeOutliveARestart) {
    begin({"-j", "1"});
    Visitor ants = as("ants");
    Visitor admin = as("admin");
    ants.judged("sum", "import time\ntime.sleep(0.3)\n" + right_sum);
    const std::string rejudge = admin.act("/admin/rejudges");
    stop(SIGKILL);
    serve();
    EXPECT_THAT(ants.page("/team/submissions"), HasSubstr("accepted"));
    EXPECT_TRUE(eventually([&] { return contains(admin.page(rejudge), "1 of 1 judged"); }));
}

TEST_F(Durability, ASubmissionsTimeIsWhenItArrivedAndAResentOneCountsOnce) {
    begin({"-j", "1"});
    Visitor ants = as("ants");
    ants.submit("sum", "import time\ntime.sleep(0.3)\n" + right_sum);
    const server::http::Fields form = {{"problem", "sum"}, {"source", right_sum}, {"nonce", "the same page"}};
    EXPECT_EQ(ants.act("/submit", form), "/team/submission/2");
    EXPECT_EQ(ants.act("/submit", form), "/team/submission/2");
    const auto answered = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    EXPECT_EQ(ants.verdict("2"), "accepted");
    EXPECT_LE(std::stoll(query("SELECT time FROM submissions WHERE id = 2").front()), answered);
    EXPECT_THAT(query("SELECT time - start - contest_time FROM submissions, schedule"),
                ElementsAre("0", "0"));
    end_contest();
    EXPECT_EQ(ants.act("/submit", form), "/team/submission/2");
    EXPECT_THAT(ants.send("/submit", {{"problem", "sum"}, {"source", right_sum}}).body,
                HasSubstr("The contest has ended."));
}

TEST_F(Durability, ABackupMadeWhileServingRestoresAllAndSetsThePresentAside) {
    begin();
    Visitor ants = as("ants");
    ants.judged("sum", right_sum);
    const Words board = guest().board();
    ASSERT_THAT(grader({"contest", "backup", "contest", "--output", "saved.zip"}), ExitsWith(0));
    EXPECT_EQ(
        fs::status(files.path("saved.zip")).permissions() & (fs::perms::group_all | fs::perms::others_all),
        fs::perms::none);
    as("bees").judged("sum", right_sum);
    EXPECT_THAT(grader({"contest", "restore", "contest", "saved.zip"}).err,
                HasSubstr("in use by a running grader"));
    stop(SIGKILL);

    const std::string whole = files.read("saved.zip");
    files.write("cut.zip", whole.substr(0, whole.size() / 2));
    EXPECT_THAT(grader({"contest", "restore", "contest", "cut.zip"}), ExitsWith(2));
    EXPECT_THAT(grader({"contest", "restore", "contest", "saved.zip"}).out, HasSubstr("before-restore-1"));
    serve();
    EXPECT_EQ(guest().board(), board);
    EXPECT_EQ(ants.page("/source/1/1"), right_sum);
    stop();
    EXPECT_EQ(grader({"contest", "backup", "contest", "--state", "contest/state/before-restore-1", "--json"})
                  .json()
                  .at("submissions"),
              2);

    // The backup is restored as if on another machine, where a package has changed meanwhile.
    fs::remove_all(files.path("contest/state"));
    files.write("contest/sum/data/secret/tiny-pair.ans", "0\n");
    ASSERT_THAT(grader({"contest", "restore", "contest", "saved.zip"}), ExitsWith(0));
    serve();
    EXPECT_EQ(as("cats").judged("sum", right_sum), "accepted");
}

TEST_F(Durability, ABackupThatLacksAProblemsPreviousPackageIsRefused) {
    serve();
    stop();
    contest::Database(files.path("contest/state/contest.sqlite"), contest::Database::Mode::write)
        .run("UPDATE problems SET previous_package = ?", {Digest::of("lost").hex()});
    ASSERT_THAT(grader({"contest", "backup", "contest", "--output", "saved.zip"}), ExitsWith(0));
    EXPECT_THAT(grader({"contest", "restore", "contest", "saved.zip"}).err,
                HasSubstr("is missing or damaged"));
}

TEST_F(Durability, ADamagedTestIsMendedOrRefusedButNeverJudgedBy) {
    begin();
    as("ants").judged("sum", right_sum);
    stop();
    const auto damage = [&] {
        files.write("contest/state/problems/" + Digest::of("737373\n").hex(), "737374\n");
    };
    damage();
    serve();
    EXPECT_EQ(as("bees").judged("sum", right_sum), "accepted");
    stop();
    damage();
    files.write("contest/sum/data/secret/unseen-pair.ans", "0\n");
    EXPECT_THAT(grader({"serve", "contest", "--listen", "127.0.0.1:0"}).err,
                HasSubstr("is missing or damaged"));
}

TEST_F(Durability, RefusesAStateThatIsNewerInUseOrAnotherContests) {
    serve();
    const Words command = {"serve", "contest", "--listen", "127.0.0.1:0"};
    EXPECT_THAT(grader(command).err, HasSubstr("in use by a running grader"));
    stop();
    files.write("contest/contest.yaml",
                replace_all(files.read("contest/contest.yaml"), "id: small", "id: other"));
    EXPECT_THAT(grader(command).err, HasSubstr(R"(holds the contest "small", not "other")"));
    query("PRAGMA user_version = 99");
    const Finished refused = grader(command);
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, AllOf(HasSubstr("schema version 99"), HasSubstr("use the newer grader")));
}

}  // namespace grader::testing
