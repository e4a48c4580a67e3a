// These tests serve several contests and an archive from one site.
#include "base/checked_value.hpp"
#include "contest/contest_queue.hpp"
#include "e2e/contest/fixture/site_fixture.hpp"

namespace grader::testing {
namespace {

const std::string right_double = "print(2 * int(input()))\n";
const std::string right_triple = "print(3 * int(input()))\n";

}  // namespace

class Club : public SiteTest {
protected:
    /// Returns the same browser, with its cookies, looking at a contest.
    Visitor in(const std::string& contest, const Visitor& browser) const {
        Visitor visitor(port);
        visitor.prefix = "/contests/" + contest;
        visitor.cookies = browser.cookies;
        return visitor;
    }

    /// Adds testdata/small-contest, which has accounts of its own.
    void add_small_contest() const {
        fs::rename(files.path("contest"), files.path("site/contests/small"));
        add_to("site/contests/small/contest.yaml", "start_time: now\n");
    }

    /// Plays round1, which s1 wins after a wrong try, and in which s2 solves nothing.
    void play_first_round(const std::string& settings = "") {
        files.write("site/contests/round1/contest.yaml",
                    "name: Round 1\nduration: 2:00:00\nstart_time: now\npractice: true\n"
                    "languages: [python3]\n" +
                        settings);
        serve();
        Visitor winner = in("round1", as("s1"));
        winner.judged("double", wrong_sum);
        EXPECT_EQ(winner.judged("double", right_double), "accepted");
        in("round1", as("s2")).judged("double", wrong_sum);
    }
};

TEST_F(Club, JudgesEachContestAndShowsEachOnlyItsOwnData) {
    play_first_round();
    const Visitor browser = as("s1");
    Visitor first = in("round1", browser);
    Visitor second = in("round2", browser);
    second.act("/start");
    EXPECT_EQ(second.submit("triple", "# second_code\n" + right_triple), "1");
    EXPECT_EQ(second.verdict("1"), "accepted");
    EXPECT_EQ(first.page("/source/1/1"), wrong_sum);
    EXPECT_THAT(second.page("/source/1/1"), StartsWith("# second_code"));
    EXPECT_EQ(second.send("/submit", {{"problem", "double"}, {"source", right_double}}).status, 404);
    EXPECT_THAT(second.board(), ElementsAre(StartsWith("1|Student One|1|0")));
    EXPECT_THAT(guest().page("/api/contests/round2/event-feed?stream=false"),
                AllOf(HasSubstr("Student One"), Not(HasSubstr("Student Two")), Not(HasSubstr("double"))));
    EXPECT_THAT(without_tags(between(guest().page("/series/league"), "<tbody>", "</tbody>")),
                "1 Student One 200 20 100 100 2 Student Two 0 0 0 –");
}

TEST_F(Club, AContestWithItsOwnAccountsKeepsThemApartEvenUnderOneName) {
    add_small_contest();
    add_to("site/accounts.yaml", "- {username: ants, password: site-password}\n");
    add_to("site/contests/small/contest.yaml", "public: false\n");
    serve();
    Visitor namesake = guest();
    namesake.act("/login", {{"username", "ants"}, {"password", "site-password"}});
    EXPECT_NE(namesake.get("/contests/small/submit").status, 200);
    EXPECT_NE(namesake.get("/contests/small/scoreboard").status, 200);
    EXPECT_THAT(namesake.page("/") + guest().page("/api/contests"),
                AllOf(HasSubstr("round1"), Not(HasSubstr("contests/small")), Not(HasSubstr("\"small"))));

    Visitor ants = in("small", guest());
    ants.act("/login", {{"username", "ants"}, {"password", "ants-password"}});
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
    EXPECT_THAT(guest().get("/api/contests", basic_login("ants", "ants-password")).body, HasSubstr("small"));

    // A contest's own admin is nobody in the site.
    Visitor judge = in("small", guest());
    judge.act("/login", {{"username", "judge"}, {"password", "judge-password"}});
    EXPECT_EQ(judge.get("/contests/small/jury/queue").status, 200);
    for (const char* path : {"/jury/queue", "/contests/round1/jury/queue", "/courses/cs101"})
        EXPECT_EQ(judge.get(path).status, 303) << path;
    EXPECT_EQ(as("admin").get("/contests/small/admin").status, 200);
}

TEST_F(Club, AWindowHidesTheProblemsUntilItStartsAndEndsOnItsOwnClock) {
    const std::string settings = "site/contests/round2/contest.yaml";
    files.write(settings, replace_all(files.read(settings), "window: 1:00:00", "window: 0:00:03"));
    serve();
    Visitor early = in("round2", as("s1"));
    Visitor late = in("round2", as("s2"));
    early.act("/start");
    EXPECT_EQ(early.submit("triple", right_triple), "1");
    Visitor stranger = in("round2", guest());
    for (Visitor* outsider : {&stranger, &late}) {
        EXPECT_EQ(outsider->get("/contests/round2/problems/triple").status, 404);
        EXPECT_THAT(outsider->page("/problems") + outsider->page("/scoreboard"), Not(HasSubstr("Triple")));
    }
    EXPECT_NE(late.send("/submit", {{"problem", "triple"}, {"source", right_triple}}).status, 303);
    EXPECT_THAT(refusal_in(early.send("/start")), HasSubstr("started already"));

    ASSERT_TRUE(eventually([&] { return contains(early.page("/submit"), "Your window has ended"); }));
    EXPECT_NE(early.send("/submit", {{"problem", "triple"}, {"source", right_triple}}).status, 303);
    late.act("/start");
    EXPECT_EQ(late.judged("triple", right_triple), "accepted");
}

TEST_F(Club, TheEffectOfAChangeIsCountedOnEachTeamsOwnClock) {
    const std::string settings = "site/contests/round2/contest.yaml";
    files.write(settings, replace_all(files.read(settings), "start_time: now",
                                      "start_time: " + from_now(std::chrono::hours(-1))));
    serve();
    Visitor team = in("round2", as("s1"));
    team.act("/start");
    ASSERT_EQ(team.judged("triple", right_triple), "accepted");
    Visitor admin = in("round2", as("admin"));
    EXPECT_THAT(
        admin.send("/admin/clock", {{"action", "extend"}, {"value", "1:00:00"}, admin.seen_on("/admin")})
            .body,
        AllOf(HasSubstr("Extend the contest?"), Not(HasSubstr("rank 1"))));
}

TEST_F(Club, AVirtualParticipantRacesTheRealBoardAndNeverChangesIt) {
    play_first_round("medals: {gold: 1, silver: 1, bronze: 0}\n");
    Visitor member = in("round1", as("member"));
    EXPECT_THAT(refusal_in(in("round1", as("s2")).send("/start")), HasSubstr("start together"));
    Visitor admin = in("round1", as("admin"));
    admin.clock("end");
    admin.clock("finalise");
    const Words real = member.board();
    EXPECT_THAT(without_tags(between(member.page("/scoreboard"), R"(id="medals">)", "</div>")),
                AllOf(HasSubstr("Student One"), Not(HasSubstr("Student Two"))));
    EXPECT_THAT(refusal_in(in("round1", as("s1")).send("/start")), HasSubstr("You took part"));

    member.act("/start");
    EXPECT_EQ(member.judged("double", right_double), "accepted");
    EXPECT_THAT(member.board("/virtual").front(), StartsWith("1|Club Member|1|0|"));
    EXPECT_THAT(member.page("/virtual"), HasSubstr("Student One"));
    EXPECT_EQ(in("round1", guest()).board(), real);
    EXPECT_THAT(guest().page("/series/league") + admin.page("/admin/results.csv"),
                Not(HasSubstr("Club Member")));
}

TEST_F(Club, TheArchiveTakesAnEndedContestsProblemsAndShowsTheFailingTest) {
    play_first_round();
    Visitor admin = as("admin");
    EXPECT_NE(admin.send("/admin/contest/round1/archive").status, 303);
    EXPECT_EQ(guest().get("/problems/double").status, 404);
    in("round1", admin).clock("end");
    admin.act("/admin/contest/round1/archive");
    EXPECT_THAT(as("s1").page("/problems"), HasSubstr("1 of 2 solved"));

    Visitor member = as("member");
    EXPECT_EQ(member.judged("sum", "print(3)"), "wrong answer");
    EXPECT_THAT(member.page("/team/submission/1"), HasSubstr("secret/tiny-pair"));
    EXPECT_EQ(member.page("/team/submission/1/input"), "5 6\n");
    EXPECT_EQ(as("s2").get("/team/submission/1/input").status, 404);
    EXPECT_EQ(member.judged("double", right_double), "accepted");
    EXPECT_THAT(without_tags(member.page("/problems")),
                AllOf(HasSubstr("1 of 2 solved"), HasSubstr("tried")));
    EXPECT_THAT(member.page("/editorials/sum"), HasSubstr("Read both numbers"));
    EXPECT_THAT(member.page("/problems/sum?language=de"), HasSubstr("Lies zwei ganze Zahlen"));

    EXPECT_THAT(
        refusal_in(in("round1", admin).send("/admin/clock", {{"action", "extend"}, {"value", "1:00:00"}})),
        HasSubstr("cannot be opened again"));
    stop();
    serve();
    EXPECT_THAT(as("member").page("/problems"), HasSubstr("1 of 2 solved"));
}

TEST_F(Club, AnAdminMakesAContestInTheBrowser) {
    serve();
    Visitor admin = as("admin");
    EXPECT_THAT(refusal_in(admin.send("/admin/contests",
                                      {{"contest", "cup"}, {"name", "Cup"}, {"duration", "soon"}})),
                HasSubstr("Nothing was made"));
    admin.act("/admin/contests",
              {{"contest", "cup"}, {"name", "Cup: <the> \"first\""}, {"duration", "1:00:00"}});
    Visitor jury = in("cup", admin);
    const std::string review = jury.act("/admin/problems", {}, {{"package", "sum.zip", zip_of_sum()}});
    admin.act(review, {{"action", "accept"}});
    EXPECT_EQ(guest().get("/contests/cup/problems/sum").status, 404);
    jury.clock("start");
    EXPECT_EQ(in("cup", as("member")).judged("sum", right_sum), "accepted");

    stop();
    serve();
    EXPECT_THAT(in("cup", guest()).board(), ElementsAre(StartsWith("1|Club Member|1|")));
    EXPECT_THAT(guest().page("/"), HasSubstr("Cup: &lt;the&gt; &quot;first&quot;"));
}

TEST_F(Club, AContestOfVersion01MovesInWithItsHistory) {
    fs::copy(GRADER_SOURCE_DIR "/testdata/stored/0.1/contest", files.path("site/contests/old"),
             fs::copy_options::recursive);
    // The package is removed, so the problem can come only from the stored state.
    fs::remove_all(files.path("site/contests/old/sum"));
    for (int start = 0; start < 2; ++start) {
        serve();
        Visitor admin = in("old", as("admin"));
        EXPECT_THAT(admin.board("/jury/scoreboard"),
                    ElementsAre("1|Ants|1|20|★ 0 2 tries", "2|Bees|0|0|– 1 try"));
        EXPECT_EQ(admin.page("/source/2/1"), right_sum);
        EXPECT_THAT(admin.page("/problems/sum"), HasSubstr("Add two numbers"));
        Visitor ants = in("old", guest());
        ants.act("/login", {{"username", "ants"}, {"password", "ants-password"}});
        EXPECT_THAT(ants.page("/clarifications"), HasSubstr("They are."));
        stop();
    }
    EXPECT_TRUE(fs::exists(files.path("site/contests/old/state.before-site/contest.sqlite")));
}

TEST(ContestQueues, KeepTheJobsOfTwoContestsApart) {
    jobs::JobQueue queue;
    contest::ContestQueue root(queue, "");
    contest::ContestQueue other(queue, "/other");
    root.add({"judging-1", "of the root", jobs::Priority::rejudge, "ants"});
    other.add({"judging-1", "of the other", jobs::Priority::rejudge, "ants"});
    ASSERT_EQ(root.status().entries.size(), 1);
    EXPECT_EQ(root.status().entries.front().name, "of the root");
    EXPECT_EQ(other.status().entries.at(0).owner, "ants");
    root.withdraw(jobs::Priority::rejudge);
    EXPECT_THAT(root.status().entries, IsEmpty());
    EXPECT_EQ(queue.take("worker", {})->job.id, "judging-1/other");
}

}  // namespace grader::testing
