// What each release stored, in testdata/stored/VERSION, opens whole. A failure here is mended in grader, and
// never in those folders.
#include "e2e/contest/fixture/site_fixture.hpp"

namespace grader::testing {

class StoredByVersion01 : public ContestTest {
protected:
    StoredByVersion01() {
        fs::remove_all(files.path("contest"));
        fs::copy(GRADER_SOURCE_DIR "/testdata/stored/0.1", files.path(), fs::copy_options::recursive);
    }
};

TEST_F(StoredByVersion01, AContest) {
    // The package is removed, so the problem can come only from the stored state.
    fs::remove_all(files.path("contest/sum"));
    serve();
    Visitor admin = as("admin");
    EXPECT_THAT(admin.board("/jury/scoreboard"),
                ElementsAre("1|Ants|1|20|★ 0 2 tries", "2|Bees|0|0|– 1 try"));
    EXPECT_EQ(admin.page("/source/2/1"), right_sum);
    EXPECT_THAT(admin.page("/jury/submission/1"),
                AllOf(HasSubstr("wrong answer"), HasSubstr("expected &quot;42&quot;")));
    EXPECT_THAT(admin.page("/admin/audit"), HasSubstr("it was sent after a hint"));
    EXPECT_THAT(as("ants").page("/clarifications"),
                AllOf(HasSubstr("Are they small?"), HasSubstr("They are.")));
    EXPECT_THAT(as("bees").page("/team/submission/3"), HasSubstr("missing_name"));
    EXPECT_THAT(guest().page("/problems/sum"), HasSubstr("Add two numbers"));
    EXPECT_THAT(guest().page("/api/contests/stored/event-feed?stream=false"), HasSubstr(R"("judgements")"));

    const std::string rejudge = admin.act("/admin/rejudges");
    EXPECT_TRUE(eventually([&] { return contains(admin.page(rejudge), "3 of 3 judged"); }));
    EXPECT_THAT(
        query("SELECT outcome ->> 'verdict' FROM judgings WHERE rejudge_id = 1 ORDER BY submission_id"),
        ElementsAre("WA", "AC", "CE"));
}

TEST_F(StoredByVersion01, AContestLearnsWhichJudgingEachOverrideReplaced) {
    serve();
    EXPECT_THAT(query("SELECT action FROM audit WHERE action LIKE '%is_withdrawn%'"), IsEmpty());
    const Words overridden = query("SELECT submission_id FROM judgings WHERE override_reason != ''");
    ASSERT_THAT(overridden, ElementsAre(::testing::_));
    EXPECT_THAT(query("SELECT replaced_id = (SELECT min(id) FROM judgings WHERE submission_id = " +
                      overridden.front() + ") FROM judgings WHERE override_reason != ''"),
                ElementsAre("1"));
}

TEST_F(StoredByVersion01, AContestIsExportedWithoutBeingServedFirst) {
    const std::string before = files.read("contest/state/contest.sqlite");
    EXPECT_THAT(grader({"export", "contest", "--format", "contest-package", "--output", "results.zip"}).out,
                HasSubstr("submissions"));
    EXPECT_EQ(files.read("contest/state/contest.sqlite"), before);
}

TEST_F(StoredByVersion01, AManifest) {
    EXPECT_THAT(grader({"generate", "package"}).out, HasSubstr("0 files written, 4 unchanged"));
    // The old manifest still tells `generate` which files it made, and which of them a person has edited.
    const std::string plan = "package/generators/generators.yaml";
    files.write(plan, replace_all(files.read(plan), "pair.py 5", "pair.py 6"));
    files.write("package/data/secret/given.ans", "edited\n");
    const Finished refused = grader({"generate", "package"});
    EXPECT_THAT(refused.err,
                AllOf(HasSubstr("given.ans: differs from what generate makes"), Not(HasSubstr("made."))));
}

TEST_F(StoredByVersion01, AGradingFolder) {
    const std::string before = files.read("grades/grades.csv");
    const Words grading = {"grade", "package", "hand-ins", "--output", "grades"};
    ASSERT_THAT(grader(grading), ExitsWith(0));
    EXPECT_EQ(files.read("grades/grades.csv"), before);
    EXPECT_FALSE(fs::exists(files.path("grades/replaced")));
}

class StoredByVersion02 : public SiteTest {
protected:
    StoredByVersion02() {
        fs::remove_all(files.path("site"));
        fs::copy(GRADER_SOURCE_DIR "/testdata/stored/0.2", files.path(), fs::copy_options::recursive);
    }

    void expect_the_whole_site() {
        serve();
        EXPECT_THAT(gradebook_line("1001"), StartsWith("38.5,80,118.5,200,"));
        Visitor student = as("s1");
        EXPECT_EQ(student.page(cs101 + "/hand-ins/1/files"), unsigned_addup);
        EXPECT_THAT(student.page(cs101 + "/hand-ins/1"), HasSubstr("Why abs?"));
        EXPECT_THAT(student.page(hw01), HasSubstr("2099-10-07"));
        EXPECT_THAT(student.page("/problems"), HasSubstr("1 of 1 solved"));
        EXPECT_THAT(student.page("/contests/round2/team/submission/1"), HasSubstr("accepted"));
    }
};

TEST_F(StoredByVersion02, ASite) {
    expect_the_whole_site();
}

TEST_F(StoredByVersion02, ASitesBackup) {
    served = "restored";
    ASSERT_THAT(grader({"site", "restore", served, "site.zip"}), ExitsWith(0));
    expect_the_whole_site();
}

TEST_F(StoredByVersion02, ACourseWithAGradingFolder) {
    EXPECT_THAT(grader({"gradebook", "course"}).out, HasSubstr("1001,Student One,5,18,23,30,"));
    const std::string before = files.read("course/hw02/grades/grades.csv");
    ASSERT_THAT(grader({"grade", "course/hw02", "hand-ins", "--roster", "course/roster.csv", "--output",
                        "course/hw02/grades"}),
                ExitsWith(0));
    EXPECT_EQ(files.read("course/hw02/grades/grades.csv"), before);
    EXPECT_FALSE(fs::exists(files.path("course/hw02/grades/replaced")));
    served = "course";
    serve();
    EXPECT_EQ(as("s1").page("/courses/course/hand-ins/1/files"), "print(4)\n");
}

}  // namespace grader::testing
