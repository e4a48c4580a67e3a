// This file tests hand-ins that leave open what their student meant.
#include "class_fixture.hpp"

namespace grader::testing {

class Doubts : public ClassTest {
protected:
    /// Returns for each task the file in which its program starts, with "?" if the choice is in doubt. For a
    /// task without a program, it returns the status.
    std::string outcome(const Contents& contents) {
        fs::remove_all(files.path("in"));
        put(contents);
        course::HandInOptions options;
        for (const course::Task& task : tasks) options.problem_ids.push_back(task.id);
        const course::HandIns found = find("in", options);
        const course::HandIn& hand_in = found.all.at(0);
        const std::vector<course::HandedFile> handed = course::unpack_hand_in(hand_in, default_kinds());
        Words words;
        for (const course::Choice& choice : course::choose_programs(
                 handed, tasks, Words(tasks.size()), default_kinds(), hand_in.claim.platform)) {
            words.push_back(choice.used.empty()
                                ? std::string(to_string(choice.status))
                                : choice.used.front()->name + (choice.doubt.empty() ? "" : "?"));
        }
        return join(words, " ");
    }

    std::vector<course::Task> tasks = {{"sum", ""}, {"max", ""}};
    const std::string one = "print(input())";
    const std::string other = "print(input() * 2)";
};

TEST_F(Doubts, ARenamingIsUndoneBeforeAPatternIsMatched) {
    tasks = {{"a", "", {}, {"*1.py"}}, {"b", "", {}, {"*2.py"}}};
    EXPECT_EQ(outcome({{"doe_1_10_q1-2.py", one}, {"doe_1_11_q2-1.py", other}}), "q1-2.py q2-1.py");
    EXPECT_EQ(outcome({{"doe_1_10_q-2.py", one}, {"doe_1_11_q-1.py", other}}), "q-1.py q-2.py");
    EXPECT_EQ(outcome({{"doe_1_10_q1-2.py", one}}), "q1-2.py unclear");
    tasks = {{"sum", ""}, {"sum-2", ""}};
    EXPECT_EQ(outcome({{"doe_1_10_sum.py", one}, {"doe_1_11_sum-2.py", other}}), "sum.py sum-2.py");
}

TEST_F(Doubts, AProblemCountsAsNothingOnlyIfEveryFileIsExplained) {
    EXPECT_EQ(outcome({{"s/sum.py", one}, {"s/max.py.txt", other}}), "sum.py max.py");
    EXPECT_EQ(outcome({{"doe_1_10_sum.py", one}, {"doe_1_11_max-1.py.txt", other}}), "sum.py max-1.py");
    for (const char* name :
         {"max.txt", "max.pdf", "max.swift", "max.py~", "max", "second.txt", "report.pdf", "x.png"})
        EXPECT_EQ(outcome({{"s/sum.py", one}, {std::string("s/") + name, "text"}}), "sum.py no_source")
            << name;
    EXPECT_EQ(outcome({{"s/sum.py", "import lib\nopen('w.txt')"},
                       {"s/lib.py", "x"},
                       {"s/w.txt", ""},
                       {"s/sum.exe", ""},
                       {"s/README.md", ""}}),
              "sum.py nothing_handed_in");
}

TEST_F(Doubts, AChoiceThatIsOnlyLikelyIsInDoubt) {
    EXPECT_EQ(outcome({{"s/sum.py", one}, {"s/mxa.py", other}}), "sum.py? mxa.py?");
    tasks = {{"sum", ""}};
    for (const char* name : {"mine.py", "sum - Copy.py", "sum.ipynb", "sum.py.txt", "sum.sh", "photos.rar"})
        EXPECT_EQ(outcome({{"s/sum.py", one}, {std::string("s/") + name, other}}), "sum.py?") << name;
    for (const char* name : {"old/sum.py", "sum.py~", "report.pdf", "run.sh"})
        EXPECT_EQ(outcome({{"s/sum.py", one}, {std::string("s/") + name, other}}), "sum.py") << name;
    EXPECT_EQ(outcome({{"s/sum.py", one}, {"s/numbers.py", "print(1)"}}), "sum.py");
    EXPECT_EQ(outcome({{"s/a.c", "#include \"u.h\"\nint main() {}"}, {"s/u.h", "1"}, {"s/u (1).h", "2"}}),
              "a.c?");
    EXPECT_EQ(outcome({{"s/a.py", "open('w.txt')"}, {"s/w.txt", "1"}, {"s/w (1).txt", "2"}}), "a.py?");
    tasks[0].starter = {{"sum.py", false, one}};
    EXPECT_EQ(outcome({{"s/sum.py", one}, {"s/answer.docx", ""}}), "sum.py?");
}

TEST_F(Doubts, AnUnusedProgramIsADoubtUnderAnyEndingAndInAnyFolder) {
    EXPECT_EQ(outcome({{"s/sum/sum.py", one}, {"s/sum/largest.py", other}}), "sum/sum.py? unclear");
    tasks = {{"sum", ""}};
    for (const char* name : {"s/sum.txt", "s/sum.pyw", "s/answer"})
        EXPECT_EQ(outcome({{"s/main.py", "print('Hello')"}, {name, one}}), "main.py?") << name;
    EXPECT_EQ(outcome({{"s/main.py", one}, {"s/sum.txt", "1 2"}}), "main.py");
}

TEST_F(Doubts, ALaterAttemptReplacesOnlyAFileOfTheSameName) {
    tasks = {{"sum", ""}};
    const std::string early = "HW_ed_attempt_2026-10-05-10-00-00_";
    const std::string late = "HW_ed_attempt_2026-10-05-11-00-00_";
    EXPECT_EQ(outcome({{early + "sum.py", one}, {late + "plot.py", "print(1)"}}), "sum.py?");
    EXPECT_EQ(outcome({{early + "a.py", one}, {late + "b.py", other}}), "b.py?");
    EXPECT_EQ(outcome({{early + "sum.py", one}, {late + "sum.py", other}}), "sum.py");
    EXPECT_EQ(outcome({{"doe_1_10_sum.py", one}, {"doe_LATE_1_11_plot.py", other}}), "sum.py?");
}

TEST_F(Doubts, OnlyAPlatformTellsWhichUploadIsLater) {
    const std::string moodle = "Jo_7_assignsubmission_file/";
    EXPECT_EQ(outcome({{moodle + "sum (1).py", other}, {moodle + "sum.py", one}}),
              "sum (1).py nothing_handed_in");
    const std::string early = "7-70 - Jo - Oct 9, 2026 1159 AM/";
    const std::string late = "7-70 - Jo - Oct 10, 2026 101 PM/";
    EXPECT_EQ(outcome({{early + "sum.py", one}, {early + "max.py", one}, {late + "my_sum.py", other}}),
              "my_sum.py? max.py");
    EXPECT_EQ(outcome({{early + "sum.py", one}, {early + "max.py", one}, {late + "sum.docx", ""}}),
              "sum.py? max.py");
}

}  // namespace grader::testing
