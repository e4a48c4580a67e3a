// These tests cover what teams and admins do in a contest.
#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

class Playing : public ContestTest {
protected:
    /// Runs a trial, and returns its part of the page once it has ended.
    static std::string trial(Visitor& team, server::http::Fields fields) {
        fields.emplace_back("problem", "sum");
        team.act("/trial", fields);
        std::string shown;
        eventually([&] {
            shown = between(team.page("/problems/sum"), R"(id="trial")", "</section>");
            return !contains(shown, ">running<");
        });
        return shown;
    }

    static std::string refusal(Visitor& visitor, const std::string& path,
                               const server::http::Fields& fields) {
        return refusal_in(visitor.send(path, fields));
    }
};

TEST_F(Playing, TrialRunsShowSamplesAndOwnInputAndCostNothing) {
    begin();
    Visitor ants = as("ants");
    EXPECT_THAT(trial(ants, {{"source", right_sum}}),
                AllOf(HasSubstr("passed"), HasSubstr("sample 1"), Not(HasSubstr("sample 2"))));
    EXPECT_THAT(trial(ants, {{"source", "print(input()[0])"}}),
                AllOf(HasSubstr("wrong answer"), HasSubstr("<mark>1</mark>")));
    EXPECT_THAT(trial(ants, {{"source", broken_c}}), HasSubstr("missing_name"));
    EXPECT_THAT(trial(ants, {{"source", "import sys\nsys.stderr.write('aside')\n" + right_sum},
                             {"on", "input"},
                             {"input", "40 2"}}),
                AllOf(HasSubstr(">42\n<"), HasSubstr("aside")));
    const std::string looker = "import os\nprint(sum(map(os.path.exists, input().split())))";
    const std::string places =
        files.path("contest/sum/data").native() + " " + files.path("contest/state").native() + " /usr";
    EXPECT_THAT(
        trial(ants, {{"source", looker}, {"language", "python3"}, {"on", "input"}, {"input", places}}),
        HasSubstr(">1\n<"));
    EXPECT_EQ(ants.board().front(), "1|Ants|0|0||");
    as("admin").act("/admin/switches");
    EXPECT_EQ(refusal(ants, "/trial", {{"problem", "sum"}, {"source", right_sum}}),
              "This contest has no trial runs.");
}

TEST_F(Playing, ATrialShowsNoOutputWhereTheProblemAddsFiles) {
    files.write("contest/sum/include/python3/hidden.py", "SECRET = 'kept from teams'\n");
    files.write("contest/sum/include/c/hidden.h", "#define SECRET \"kept from teams\"\n");
    begin();
    Visitor ants = as("ants");
    const server::http::Fields form = {
        {"problem", "sum"}, {"language", "python3"}, {"source", "import hidden\nprint(hidden.SECRET)"}};
    EXPECT_THAT(trial(ants, form), AllOf(HasSubstr("wrong answer"), Not(HasSubstr("kept from"))));
    EXPECT_THAT(
        trial(ants, {{"language", "python3"}, {"source", "import hidden\nraise Exception(hidden.SECRET)"}}),
        AllOf(HasSubstr("run-time error"), Not(HasSubstr("kept from"))));
    EXPECT_THAT(refusal(ants, "/trial", {{"problem", "sum"}, {"source", right_sum}, {"on", "input"}}),
                HasSubstr("only on its samples"));
    const std::string quoting = "#include \"hidden.h\"\n_Static_assert(0, SECRET);\n";
    EXPECT_EQ(ants.judged("sum", quoting, "a.c"), "compile error");
    for (const std::string& page :
         {ants.page("/team/submission/1"), trial(ants, {{"language", "c"}, {"source", quoting}})})
        EXPECT_THAT(page, AllOf(HasSubstr(".c, line 2"), Not(HasSubstr("kept from"))));
}

TEST_F(Playing, AWrongSampleUnderACheckerShowsWhatTheStatementShows) {
    files.write("contest/sum/output_validator/check.py", "import sys\nsys.exit(43)\n");
    files.write("contest/sum/data/sample/1.ans", "a hint for the checker\n");
    files.write("contest/sum/data/sample/1.out", "the shown output\n");
    begin();
    Visitor ants = as("ants");
    EXPECT_THAT(trial(ants, {{"source", "print('mine')"}, {"language", "python3"}}),
                AllOf(HasSubstr(files.read("contest/sum/data/sample/1.in")), HasSubstr("the shown output"),
                      HasSubstr("mine"), Not(HasSubstr("a hint"))));
}

TEST_F(Playing, IoiScoringTakesTheBestOfEachGroup) {
    add_to("contest/contest.yaml", "scoreboard_type: score\n");
    begin();
    Visitor ants = as("ants");
    EXPECT_EQ(ants.judged("double", "n = int(input())\nprint(2 * n * (n < 100))"), "30 points");
    EXPECT_EQ(ants.judged("double", "n = int(input())\nprint(2 * n * (n != 21))"), "70 points");
    EXPECT_THAT(ants.page("/team/submission/2"),
                HasSubstr("<dt>Group 1</dt><dd>0</dd><dt>Group 2</dt><dd>70</dd>"));
    EXPECT_EQ(as("bees").judged("sum", right_sum), "100 points");
    Visitor cats = as("cats");
    cats.judged("double", wrong_sum);
    as("admin").act("/admin/submission/4/override",
                    {{"verdict", "WA"}, {"score", "12.5"}, {"reason", "by hand"}});
    EXPECT_THAT(guest().board(), ElementsAre("1|Ants|100||★ 100 2 tries", "1|Bees|100|★ 100 1 try|",
                                             "3|Cats|12.5||12.5 1 try"));
    as("admin").act("/admin/submission/2/override",
                    {{"verdict", "TLE"}, {"score", "70"}, {"reason", "by hand"}});
    EXPECT_THAT(guest().board().front(), StartsWith("1|Ants|100|"));
    EXPECT_THAT(guest().board("/scoreboard?group=juniors"),
                ElementsAre(StartsWith("1|Ants"), StartsWith("2|Cats")));
}

TEST_F(Playing, AJudgeErrorIsPendingAndKeepsTheResultsFromBeingFinal) {
    files.write("contest/sum/output_validator/check.py", "raise Exception('the answer is 737373')\n");
    begin();
    Visitor ants = as("ants");
    Visitor admin = as("admin");
    ants.submit("sum", right_sum);
    ants.act("/clarifications", {{"text", "Is it stuck?"}});
    ASSERT_TRUE(
        eventually([&] { return contains(admin.page("/jury/submissions"), "There is a judge error"); }));
    EXPECT_THAT(ants.page("/team/submission/1") + trial(ants, {{"source", right_sum}}),
                AllOf(HasSubstr("pending"), Not(HasSubstr("737373"))));
    EXPECT_EQ(ants.board().front(), "1|Ants|0|0|? 1 pending|");
    EXPECT_THAT(refusal(admin, "/admin/clock", {{"action", "finalise"}}),
                HasSubstr("has not ended; 1 judge error; 1 unanswered question"));

    EXPECT_THAT(admin.page(admin.act("/admin/problem/sum", {}, {{"package", "sum.zip", "no zip"}})),
                HasSubstr("nothing has changed"));
    const fs::path mended = files.zip("mended.zip", {{"1.in", "1 1\n"}, {"1.ans", "2\n"}});
    admin.replace_package("sum", read_file(mended));
    const std::string rejudge = admin.act("/admin/rejudges", {{"verdict", "JE"}});
    ASSERT_TRUE(eventually([&] { return contains(admin.page(rejudge), "1 of 1 judged"); }));
    EXPECT_EQ(ants.board().front(), "1|Ants|0|0|? 1 pending|");
    EXPECT_THAT(refusal(admin, "/admin/rejudges", {}), HasSubstr("still open"));
    admin.act(rejudge, {{"action", "apply"}});
    admin.act("/jury/clarification/1", {{"to", "nobody"}});
    end_contest();
    admin.clock("finalise");
    EXPECT_EQ(ants.board().front(), "1|Ants|1|0|★ 0 1 try|");
    EXPECT_THAT(refusal(admin, "/admin/submission/1/override", {{"verdict", "WA"}, {"reason", "x"}}),
                HasSubstr("final"));
    EXPECT_THAT(admin.page("/admin/audit"),
                AllOf(HasSubstr("replaced the package of A"), HasSubstr("applied rejudge 1"),
                      HasSubstr("made the results final")));
}

TEST_F(Playing, AnOverrideNeedsAReasonAndOutlastsRejudges) {
    begin();
    Visitor admin = as("admin");
    as("ants").judged("sum", wrong_sum);
    as("bees").judged("sum", wrong_sum);
    EXPECT_EQ(refusal(admin, "/admin/submission/1/override", {{"verdict", "AC"}}), "The reason is empty.");
    admin.act("/admin/submission/1/override", {{"verdict", "AC"}, {"reason", "the statement allowed it"}});
    const std::string rejudge = admin.act("/admin/rejudges");
    admin.act("/admin/submission/2/override", {{"verdict", "AC"}, {"reason", "likewise"}});
    ASSERT_TRUE(eventually([&] { return contains(admin.page(rejudge), "1 of 1 judged"); }));
    admin.act(rejudge, {{"action", "apply"}});
    EXPECT_THAT(guest().board(),
                ElementsAre(StartsWith("1|Ants|1"), StartsWith("1|Bees|1"), StartsWith("3|Cats")));
    EXPECT_THAT(admin.page("/admin/audit"),
                HasSubstr("changed submission 1 from WA to AC: the statement allowed it"));
}

TEST_F(Playing, APauseDisqualificationAndPracticeChangeWhoMaySubmitAndWhatCounts) {
    begin();
    Visitor admin = as("admin");
    Visitor ants = as("ants");
    const server::http::Fields form = {{"problem", "sum"}, {"source", right_sum}};
    admin.clock("pause");
    EXPECT_EQ(refusal(ants, "/submit", form), "The contest is paused.");
    admin.clock("resume");
    ants.judged("sum", right_sum);
    as("bees").judged("sum", right_sum);
    admin.act("/admin/team/ants/disqualify", {{"reason", "used a phone"}});
    EXPECT_EQ(refusal(ants, "/submit", form), "Your team is disqualified.");
    end_contest();
    admin.act("/admin/switches", {{"practice", "on"}});
    Visitor cats = as("cats");
    EXPECT_EQ(cats.judged("sum", right_sum), "accepted");
    EXPECT_THAT(guest().board(), ElementsAre("1|Bees|1|0|★ 0 1 try|", "2|Cats|0|0||"));
    EXPECT_THAT(cats.page("/problems"), HasSubstr("solved in practice"));
    admin.clock("extend", "10");
    cats.judged("sum", wrong_sum);
    EXPECT_EQ(guest().board().back(), "2|Cats|0|0|– 1 try|");
}

TEST_F(Playing, TheJurySeesChangesAndSimilarWork) {
    begin();
    const std::string copied =
        "import sys\ndef total(words):\n    result = 0\n    for word in words:\n        if word.strip():\n"
        "            result += int(word)\n    return result\nlines = [line for line in sys.stdin if line]\n"
        "while len(lines) > 1:\n    lines.pop()\nprint(total(lines[0].split()))\n";
    Visitor ants = as("ants");
    ants.judged("sum", replace_all(copied, "+=", "-="));
    ants.judged("sum", copied);
    as("bees").judged("sum", replace_all(copied, "result", "answer"));
    as("cats").judged("sum", right_sum);
    Visitor judge = as("judge");
    EXPECT_THAT(
        judge.page("/jury/submission/2"),
        HasSubstr(
            "<del>-             result -= int(word)</del><ins>+             result += int(word)</ins>"));
    EXPECT_THAT(judge.page("/jury/similarity"),
                AllOf(HasSubstr("Ants"), HasSubstr("Bees"), Not(HasSubstr("Cats"))));
    EXPECT_THAT(judge.page("/jury/submissions?team=ants&verdict=AC"),
                AllOf(HasSubstr("#2<"), HasSubstr("1 submission<")));
}

}  // namespace grader::testing
