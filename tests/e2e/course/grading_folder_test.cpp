#include <algorithm>
#include <csignal>

#include "grade_fixture.hpp"

namespace grader::testing {

class GradingAgain : public GradeTest {
protected:
    void put_students(int count) const {
        for (int student = 0; student < count; ++student)
            files.write("in/s" + std::to_string(student) + ".py",
                        "# " + std::to_string(student) + "\n" + python_sum);
    }

    /// Counts, by the log, the students whose programs were judged.
    static std::size_t judged_in(const Finished& finished) {
        return static_cast<std::size_t>(std::ranges::count_if(
            split_lines(finished.err), [](auto line) { return contains(line, " on sample/1"); }));
    }
};

TEST_F(GradingAgain, JudgesOnlyWhatChanged) {
    put_students(3);
    EXPECT_EQ(judged_in(grade("add", {"-v"})), 3);
    const Files first = read_tree(files.path("out"));
    EXPECT_EQ(judged_in(grade("add", {"-v", "-j", "1"})), 0);
    EXPECT_TRUE(read_tree(files.path("out")) == first);

    files.write("in/s1.py", "print(3)");
    fs::remove(files.path("in/s2.py"));
    EXPECT_EQ(judged_in(grade("add", {"-v"})), 1);
    EXPECT_THAT(rows(), ElementsAre("s0,s0,100,100,,", "s1,s1,0,0,,"));
    EXPECT_THAT(files_beneath(files.path("out/feedback")),
                ElementsAre("s0.html", "s0.txt", "s1.html", "s1.txt"));

    add_test("secret/negative", "-846001 846000", "3");
    grade();
    EXPECT_THAT(rows(), ElementsAre("s0,s0,66.67,66.67,,", "s1,s1,33.33,33.33,,"));
    EXPECT_EQ(judged_in(grade("add", {"-v", "--time-limit", "3"})), 2);
    EXPECT_EQ(judged_in(grade("add", {"-v", "--time-limit", "3", "--rerun"})), 2);
    for (const fs::path& record : entries_of(files.path("out/.grader/judged")))
        write_file_atomically(record, read_file(record).substr(0, 100));
    EXPECT_EQ(judged_in(grade("add", {"-v", "--time-limit", "3"})), 2);
}

TEST_F(GradingAgain, ResumesAfterAKillAndLeavesOnlyWholeFiles) {
    constexpr std::size_t count = 40;
    put_students(count);
    use_empty_cache();
    const Running killed = start({"grade", "add", "in", "--output", "out"});
    ASSERT_TRUE(eventually([&] { return entries_of(files.path("out/feedback")).size() >= 10; }));
    ::kill(killed.pid(), SIGSTOP);
    EXPECT_THAT(grade().err, HasSubstr("is being written by another grader"));
    ::kill(killed.pid(), SIGKILL);
    killed.wait();
    const Files left = read_tree(files.path("out"));

    const Finished resumed = grade("add", {"-v"});
    ASSERT_THAT(resumed, ExitsWith(0));
    EXPECT_LE(judged_in(resumed), count - 5);
    EXPECT_EQ(rows().size(), count);
    for (const File& file : left) EXPECT_EQ(files.read("out/" + file.name), file.content) << file.name;
    EXPECT_FALSE(fs::exists(files.path("out/replaced")));
}

TEST_F(GradingAgain, KeepsWhatTheInstructorWrote) {
    put_students(1);
    files.write("out/index.html", "my own");
    files.write("out/feedback/notes.txt", "mine too");
    EXPECT_THAT(grade().err, HasSubstr("index.html: was not as grader wrote it"));
    files.write("out/grades.csv", "edited");
    ASSERT_THAT(grade(), ExitsWith(0));
    EXPECT_EQ(files.read("out/replaced/index.html") + files.read("out/replaced/grades.csv") +
                  files.read("out/feedback/notes.txt"),
              "my owneditedmine too");
    EXPECT_THAT(rows(), ElementsAre("s0,s0,100,100,,"));
}

TEST_F(GradingAgain, RefusesAFolderThatItCannotUse) {
    put_students(1);
    EXPECT_THAT(grader({"grade", "add", "in", "--output", "in"}), ExitsWith(2));
    EXPECT_THAT(grader({"grade", "add", "in", "--output", "in/s0.py/x"}), ExitsWith(2));
    files.write("out/.grader/written", "grading folder, version 2\n");
    EXPECT_THAT(grade().err, HasSubstr("was written by a later grader"));
    EXPECT_THAT(grader({"grade", "add", "in", "--output", "add/out"}), ExitsWith(2));
    for (const char* output : {"in/out", "in/out", "in/other"})
        EXPECT_EQ(grader({"grade", "add", "in", "--output", output, "--json"})
                      .json()
                      .at("students")
                      .as_array()
                      .size(),
                  1);
}

}  // namespace grader::testing
