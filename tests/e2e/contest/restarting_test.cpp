// In these tests, the contest's folder or state changes between two starts.
#include "contest/database/database.hpp"
#include "contest/database/repository.hpp"
#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

class Restarting : public ContestTest {
protected:
    void edit(const std::string& file, const std::string& from, const std::string& to) const {
        files.write("contest/" + file, replace_all(files.read("contest/" + file), from, to));
    }

    /// Restarts the server, and returns what it printed.
    std::string restart() {
        stop();
        serve();
        return server->printed_so_far();
    }
};

TEST_F(Restarting, KeepsTheSessionsThatVersion02Stored) {
    serve();
    stop();
    contest::Database(files.path("contest/state/contest.sqlite"), contest::Database::Mode::write)
        .run("INSERT INTO sessions VALUES (?2, 'ants', ?1), (?3, 'bees', ?1)",
             {current_time().time_since_epoch().count(),
              "96e4e570809a94c7c94089c96e6e81ac107e89067e44b444f6c8cd4c4e7a3ae0",
              "8752e819c39b1fbdf1b1d6c0903db88774ffdc3ce29fe4dded4e94d3c6149919"});
    serve();
    Visitor browser = guest();
    browser.cookies["grader-small"] = "8086aeea4d10aad9007705ad69a79a6615230bd603c667a0efd49b89a749b78e";
    EXPECT_THAT(browser.page("/submit"), HasSubstr("Ants"));
    const std::string token = "6bde14371c7d2a43925911a53224badef510cf60ef29ec63c6a690a0e8bf5ca4";
    EXPECT_THAT(guest().get("/api/contests/small/account", {{"Authorization", "Bearer " + token}}).body,
                HasSubstr("bees"));
}

TEST_F(Restarting, TakesWhatChangedInTheFolderAndKeepsWhatAnAdminChanged) {
    begin();
    Visitor admin = as("admin");
    admin.act("/admin/team/ants", {{"name", "Red Ants"}, {"seat", "Seat 1"}});
    const std::string added = admin.page(admin.act("/admin/teams", {{"name", "Dogs"}, {"username", "dogs"}}));
    admin.clock("extend", "0:30");
    Visitor bees = as("bees");
    Visitor cats = as("cats");
    bees.judged("sum", right_sum);
    stop();
    edit("teams.json", "Seat 1", "Seat 9");
    edit("teams.json", "Cats", "Wild Cats");
    edit("accounts.yaml", "cats-password", "another");
    edit("accounts.yaml", "- {id: staff", "# ");
    for (const char* answer : {"sum/data/secret/tiny-pair.ans", "double/data/secret/1-small/1.ans"})
        files.write(std::string("contest/") + answer, "0\n");
    serve();
    EXPECT_THAT(server->printed_so_far(), HasSubstr("sum: has changed, but has submissions"));
    EXPECT_THAT(query("SELECT name || label FROM teams ORDER BY 1"),
                ElementsAre("BeesSeat 2", "Dogs", "Red AntsSeat 9", "Wild CatsSeat 3"));
    EXPECT_THAT(admin.page("/admin"), HasSubstr("2:30:00"));
    EXPECT_EQ(cats.get("/submit").status, 303);
    EXPECT_EQ(cats.log_in("cats", "another").status, 303);
    EXPECT_EQ(guest().log_in("staff", "staff-password").status, 403);
    EXPECT_EQ(guest().log_in("dogs", between(added, "The password of dogs is ", " ")).status, 303);
    EXPECT_EQ(bees.judged("sum", right_sum), "accepted");
    EXPECT_NE(bees.judged("double", "print(2 * int(input()))"), "accepted");
}

TEST_F(Restarting, NeitherResumesNorReopensNorTakesHalfOfNewTimes) {
    begin();
    Visitor admin = as("admin");
    admin.clock("pause");
    EXPECT_EQ(admin.send("/admin/clock", {{"action", "start"}}).status, 400);
    edit("contest.yaml", "2:00:00", "3:00:00");
    restart();
    EXPECT_THAT(admin.page("/admin"), AllOf(HasSubstr("Resume"), HasSubstr("<dd>3:00:00")));
    admin.clock("resume");
    as("ants").judged("sum", right_sum);
    edit("contest.yaml", "duration: 3:00:00", "duration: 4:00:00\nstart_time: 2090-01-01 10:00");
    restart();
    EXPECT_THAT(restart(), HasSubstr("To begin afresh"));
    EXPECT_THAT(admin.page("/admin"), HasSubstr("<dd>3:00:00"));
    end_contest();
    edit("contest.yaml", "start_time", "# ");
    EXPECT_THAT(restart(), HasSubstr("only an admin can extend it"));
    EXPECT_THAT(admin.page("/admin"), HasSubstr("Ended"));
}

TEST_F(Restarting, GoesOnAsItWasIfTheFolderIsBrokenOrWouldFalsifyTheResults) {
    begin();
    as("ants").judged("sum", wrong_sum);
    as("ants").judged("sum", right_sum);
    const Words board = guest().board();
    const auto complaint = [&](const std::string& file, const std::string& from, const std::string& to) {
        const std::string original = files.read("contest/" + file);
        edit(file, from, to);
        std::string printed = restart();
        EXPECT_THAT(printed, HasSubstr("goes on as it was"));
        EXPECT_EQ(guest().board(), board);
        files.write("contest/" + file, original);
        return printed;
    };
    EXPECT_THAT(complaint("problems.yaml", "id: double", "id: moved"), HasSubstr("moved"));
    EXPECT_THAT(complaint("accounts.yaml", "team_id: bees", "team_id: ants"),
                HasSubstr("keep each team's id"));
    fs::copy(files.path("contest/sum"), files.path("contest/add"), fs::copy_options::recursive);
    EXPECT_THAT(complaint("problems.yaml", "id: sum", "id: add"), HasSubstr("under its old id"));
    end_contest();
    as("admin").clock("finalise");
    EXPECT_THAT(complaint("contest.yaml", "id: small", "id: small\npenalty_time: 0"),
                HasSubstr("results are final"));
    EXPECT_THAT(complaint("teams.json", R"("Bees")", R"("Bees", "hidden": true)"),
                HasSubstr("results are final"));
}

}  // namespace grader::testing
