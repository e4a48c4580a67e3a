// These tests cover what the jury needs to do in the middle of a contest, without a restart.
#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

class JuryWork : public ContestTest {
protected:
    using Entries = std::vector<ZipEntry>;

    /// Returns a zip of one of the contest's packages, with extra files.
    std::vector<server::http::Upload> zip_of(const std::string& problem, const std::string& name,
                                             Entries entries = {}) const {
        for (const std::string& file : files_beneath(files.path("contest/" + problem)))
            entries.push_back({file, files.read("contest/" + problem + "/" + file)});
        return {{"package", name, read_file(files.zip(name, entries))}};
    }

    std::string public_feed() const { return guest().page("/api/contests/small/event-feed?stream=false"); }
};

TEST_F(JuryWork, APackageWhoseCheckerDoesNotCompileIsRefused) {
    begin();
    Visitor admin = as("admin");
    const std::string review = admin.act(
        "/admin/problem/sum", {}, zip_of("sum", "broken.zip", {{"output_validator/check.c", broken_c}}));
    EXPECT_THAT(between(admin.page(review), R"(id="refusal")", "</p>"),
                AllOf(HasSubstr("nothing has changed"), HasSubstr("broken.zip"), HasSubstr("missing_name")));
    EXPECT_THAT(admin.page("/admin/problems"), HasSubstr("is refused"));
    EXPECT_EQ(admin.send(review, {{"action", "accept"}}).status, 400);
    EXPECT_EQ(as("ants").judged("sum", right_sum), "accepted");
}

TEST_F(JuryWork, ADoubtfulPackageIsShownAsSuchAndJudgesNothingUntilItIsAccepted) {
    begin();
    Visitor admin = as("admin");
    Visitor ants = as("ants");
    ants.judged("sum", right_sum);
    const auto doubts = [&](const std::string& review) {
        return between(admin.page(review), R"(id="doubts")", "</div>");
    };
    EXPECT_THAT(doubts(admin.act("/admin/problem/sum", {},
                                 zip_of("sum", "crashing.zip",
                                        {{"output_validator/check.py", "raise Exception('oops')"}}))),
                AllOf(HasSubstr("oops"), HasSubstr("would get: judge error")));
    EXPECT_THAT(doubts(admin.act("/admin/problem/sum", {},
                                 zip_of("sum", "unsolved.zip",
                                        {{"submissions/accepted/a.py", wrong_sum},
                                         {"data/secret/new.in", "1 1\n"},
                                         {"data/secret/new.ans", "2\n"}}))),
                HasSubstr("FAILED"));
    const std::string review = admin.act("/admin/problem/sum", {}, zip_of("double", "other.zip"));
    EXPECT_THAT(doubts(review), AllOf(HasSubstr("It has the tests of problem B"), HasSubstr("Twice as Much"),
                                      HasSubstr("Submission 1 is accepted now")));
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");

    EXPECT_THAT(admin.send(review, {{"action", "accept"}, admin.seen_on(review)}).body,
                HasSubstr("It has the tests of problem B"));
    admin.act(review, {{"action", "accept"}});
    EXPECT_NE(ants.judged("sum", right_sum), "accepted");
    stop();
    serve();
    admin.act("/admin/problem/sum/change", {{"action", "go_back"}});
    EXPECT_EQ(ants.judged("sum", right_sum), "accepted");
}

TEST_F(JuryWork, AMendedPackageRaisesNoDoubtAndCannotUndoALaterOne) {
    begin();
    Visitor admin = as("admin");
    const Entries more = {{"data/secret/new.in", "1 1\n"},
                          {"data/secret/new.ans", "2\n"},
                          {"submissions/accepted/a.py", right_sum}};
    const std::string first = admin.act("/admin/problem/sum", {}, zip_of("sum", "mended.zip", more));
    EXPECT_THAT(admin.page(first),
                AllOf(HasSubstr("4 tests, of which 1 new or changed"),
                      HasSubstr("1 of 1 submission as labelled"), Not(HasSubstr("doubts"))));
    files.write("contest/sum/data/secret/tiny-pair.in", "6 5\n");
    admin.replace_package("sum");
    EXPECT_THAT(refusal_in(admin.send(first, {{"action", "accept"}})), HasSubstr("has got another package"));
}

TEST_F(JuryWork, AnAddedProblemIsPlayedAtOnceAndOutlastsRestarts) {
    begin();
    Visitor admin = as("admin");
    EXPECT_THAT(refusal_in(admin.send("/admin/problems", {}, zip_of("sum", "sum.zip"))),
                HasSubstr("has the id &quot;sum&quot; already"));
    EXPECT_THAT(refusal_in(admin.send("/admin/problems", {{"label", "b"}}, zip_of("sum", "third.zip"))),
                HasSubstr("has the label"));
    EXPECT_THAT(refusal_in(admin.send("/admin/problems", {{"problem", "../x"}}, zip_of("sum", "third.zip"))),
                HasSubstr("cannot be a problem"));
    const std::string review =
        admin.act("/admin/problems", {{"name", "Once More"}}, zip_of("sum", "third.zip"));
    EXPECT_EQ(guest().get("/problems/third").status, 404);
    admin.act(review, {{"action", "accept"}});
    EXPECT_EQ(as("ants").judged("third", right_sum), "accepted");
    EXPECT_THAT(public_feed(), HasSubstr(R"("label":"C","name":"Once More")"));
    for (const char* listed : {"", "- {id: third, label: C}\n"}) {
        stop();
        fs::copy(files.path("contest/double"), files.path("contest/third"),
                 fs::copy_options::recursive | fs::copy_options::skip_existing);
        add_to("contest/problems.yaml", listed);
        serve();
        EXPECT_EQ(as("bees").judged("third", right_sum), "accepted");
        EXPECT_EQ(guest().board().front(), "1|Ants|1|0|||★ 0 1 try");
    }
}

TEST_F(JuryWork, AWithdrawnProblemCountsForNothingUntilItIsBroughtBack) {
    begin();
    Visitor admin = as("admin");
    Visitor ants = as("ants");
    ants.judged("sum", right_sum);
    as("bees").judged("double", "print(2 * int(input()))");
    const Words board = guest().board();
    HttpConnection feed = guest().open_stream("/api/contests/small/event-feed");
    ASSERT_TRUE(feed.wait_for(R"("type":"state")"));
    admin.act("/admin/problem/sum/change", {{"action", "withdraw"}});
    EXPECT_TRUE(feed.wait_for(R"("type":"problems","id":"sum","data":null)"));
    EXPECT_THAT(feed.answer().body, HasSubstr(R"("type":"submissions","id":"1","data":null)"));
    stop();
    serve();
    EXPECT_THAT(guest().board(), ElementsAre("1|Bees|1|0|★ 0 1 try", "2|Ants|0|0|", "2|Cats|0|0|"));
    EXPECT_THAT(public_feed() + ants.page("/problems") + admin.page("/admin/results.csv"),
                AllOf(Not(HasSubstr("\"sum\"")), Not(HasSubstr("Adding Up")), Not(HasSubstr("A tries"))));
    EXPECT_THAT(refusal_in(ants.send("/submit", {{"problem", "sum"}, {"source", right_sum}})),
                HasSubstr("withdrawn"));
    EXPECT_THAT(ants.page("/team/submission/1"), HasSubstr("does not count"));
    admin.act("/admin/problem/sum/change", {{"action", "bring_back"}});
    EXPECT_EQ(guest().board(), board);
}

TEST_F(JuryWork, AnAddedJudgeLogsInAtOnceAndCanBeRemoved) {
    begin();
    Visitor admin = as("admin");
    const std::string page =
        admin.page(admin.act("/admin/accounts", {{"username", "second"}, {"role", "judge"}}));
    EXPECT_THAT(refusal_in(admin.send("/admin/accounts", {{"username", "Ants"}, {"role", "judge"}})),
                HasSubstr("is taken"));
    stop();
    serve();
    Visitor judge = guest();
    judge.log_in("second", between(page, "The password of second is ", " "));
    EXPECT_EQ(judge.get("/jury/submissions").status, 200);
    EXPECT_EQ(judge.get("/admin").status, 403);
    admin.act("/admin/account/" + query("SELECT id FROM accounts WHERE username = 'second'").front() +
              "/remove");
    EXPECT_EQ(judge.get("/jury/submissions").status, 303);
}

TEST_F(JuryWork, ATestSolutionRunsEveryTestAndLeavesNoTrace) {
    serve();
    Visitor judge = as("judge");
    const Words events = query("SELECT count(*) FROM events");
    const std::string solution =
        judge.act("/jury/solutions", {{"problem", "sum"}, {"language", "python3"}, {"source", "print(11)"}});
    ASSERT_TRUE(eventually([&] { return contains(judge.page(solution), "wrong answer"); }));
    EXPECT_THAT(judge.page(solution), AllOf(HasSubstr("tiny-pair"), HasSubstr("unseen-pair")));
    EXPECT_EQ(judge.page(solution + "/3/output"), "11\n");
    EXPECT_EQ(query("SELECT count(*) FROM events"), events);
    EXPECT_THAT(query("SELECT id FROM submissions"), IsEmpty());
    as("admin").clock("start");
}

TEST_F(JuryWork, AFailedTestIsShownWholeAsItWasJudged) {
    std::string input;
    for (int line = 0; line < 30'000; ++line) input += std::to_string(line) + "\n";
    files.write("contest/sum/data/sample/1.in", input);
    files.write("contest/sum/data/sample/1.ans", "<b>the answer</b>\n");
    files.write("contest/sum/output_validator/check.py", "import sys\nsys.exit(43)\n");
    begin();
    Visitor judge = as("judge");
    EXPECT_EQ(as("ants").judged("sum",
                                "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read() + b'\\xff\\0')"),
              "wrong answer");
    files.write("contest/sum/data/sample/1.ans", "mended\n");
    as("admin").replace_package("sum");
    stop();
    serve();
    const std::string test = between(judge.page("/jury/submission/1"), R"(whole-test"><a href=")", "\"");
    EXPECT_THAT(judge.page(test), AllOf(HasSubstr("&lt;b&gt;the answer"), HasSubstr("This is the start")));
    EXPECT_EQ(judge.page(test + "/input"), input);
    EXPECT_EQ(judge.page(test + "/output"), input + std::string("\xff\0", 2));
    EXPECT_EQ(judge.get(test + "/answer").header("content-type"), "text/plain; charset=utf-8");
    EXPECT_THAT(judge.get(test + "/answer?download=1").header("content-disposition"),
                HasSubstr("sample-1.ans"));
    EXPECT_THAT(query("SELECT length(judgement) < 10000 FROM judgements"), ElementsAre("1"));
}

}  // namespace grader::testing
