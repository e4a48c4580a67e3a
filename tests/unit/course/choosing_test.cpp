#include "base/text.hpp"
#include "class_fixture.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/folder.hpp"

namespace grader::testing {

const std::string c_main = "int main() {}\n";

class Choosing : public ClassTest {
protected:
    /// Returns for each task the names of the program's files, with "*" before the entry point, or the reason
    /// why there is no program.
    Words chosen(const Contents& contents, const Words& named = {}) {
        fs::remove_all(files.path("in"));
        put(contents);
        course::HandInOptions options;
        if (!contents.front().first.starts_with("s/")) options.layout = course::Layout::canvas;
        for (const course::Task& task : tasks) options.problem_ids.push_back(task.id);
        const course::HandIns found = find("in", options);
        EXPECT_EQ(found.all.size(), 1) << contents.front().first;
        const course::HandIn& hand_in = found.all.at(0);
        const std::vector<course::HandedFile> handed = course::unpack_hand_in(hand_in, default_kinds());
        choices = course::choose_programs(handed, tasks, named.empty() ? Words(tasks.size()) : named,
                                          default_kinds(), hand_in.claim.platform);
        Words outcomes;
        for (const course::Choice& choice : choices) {
            Words names;
            const runner::Submission program =
                choice.program ? choice.program->submission : runner::Submission();
            const runner::Recipe* recipe = default_kinds().language_of(program.own_file);
            const Files used = recipe != nullptr ? runner::files_in_use(program, *recipe) : program.files;
            for (const File& file : used)
                names.push_back((file.name == program.entry_point ? "*" : "") +
                                file.name.substr(runner::common_folder(used).size()));
            std::ranges::sort(names);
            outcomes.push_back(choice.program ? join(names, " ") : choice.reason);
        }
        return outcomes;
    }

    std::string one(const Contents& contents) { return chosen(contents).at(0); }
    std::string content() const { return choices.at(0).program.value().submission.files.at(0).content; }

    std::vector<course::Task> tasks = {{"sum", ""}};
    std::vector<course::Choice> choices;
};

TEST_F(Choosing, StraysAndBackupsAreLeftAside) {
    EXPECT_EQ(one({{"s/a.c", c_main},
                   {"s/a.c~", c_main},
                   {"s/a.c.bak", c_main},
                   {"s/a.out", "\177ELF"},
                   {"s/a.exe", "MZ"},
                   {"s/r.pdf", ""},
                   {"s/build.sh", "gcc a.c"},
                   {"s/old/b.c", c_main + " "},
                   {"s/cmake-build-debug/id.c", c_main},
                   {"s/a - Copy.c", c_main + "\n"}}),
              "a.c");
    EXPECT_EQ(one({{"s/r.pdf", ""}, {"s/a", "\177ELF"}}), "no source file, only a, r.pdf");
    EXPECT_EQ(one({{"s/a.py.txt", "x"}}), "*a.py");
    EXPECT_EQ(one({{"s/.DS_Store", ""}}), "nothing handed in");
}

TEST_F(Choosing, AProgramTakesItsOtherFilesAlong) {
    EXPECT_EQ(one({{"s/p/go.py", "import lib\nopen('w.txt')"},
                   {"s/p/lib.py", "if __name__ == '__main__': pass"},
                   {"s/p/w.txt", ""},
                   {"s/p/notes.txt", ""},
                   {"s/p/test_go.py", "import go\nassert 1"}}),
              "*go.py lib.py w.txt");
    EXPECT_EQ(one({{"s/src/a.c", "#include \"u.h\"\n" + c_main}, {"s/src/u.c", ""}, {"s/include/u.h", ""}}),
              "include/u.h src/a.c src/u.c");
    EXPECT_EQ(one({{"s/src/a.cpp", "#include \"u.h\"\n" + c_main}, {"s/src/u.c", ""}, {"s/inc/u.h", ""}}),
              "inc/u.h src/a.cpp src/u.c");
    const std::string java_main = " { public static void main(String[] a) {";
    EXPECT_EQ(one({{"s/A.java", "class A" + java_main + " new B(); } }"},
                   {"s/B.java", "class B" + java_main + "} }"}}),
              "A.java B.java");
    EXPECT_EQ(choices[0].program.value().submission.entry_point, "A");
}

TEST_F(Choosing, ASourceThatNothingNamesIsTriedWithAndThenWithout) {
    EXPECT_EQ(one({{"s/a.c", c_main}, {"s/b.c", "int f;"}}), "a.c b.c");
    const auto ways =
        runner::ways_to_build(choices[0].program.value().submission, *default_kinds().language_of("a.c"));
    ASSERT_EQ(ways.size(), 2);
    EXPECT_EQ(ways[1].files.size(), 1);
}

TEST_F(Choosing, NothingIsGuessed) {
    for (const Contents& contents :
         std::vector<Contents>{{{"s/a.py", "1"}, {"s/b.py", "2"}},
                               {{"s/a.py", "1"}, {"s/a.c", c_main}},
                               {{"s/sum.py", "1"}, {"s/sum_final.py", "2"}},
                               {{"s/main.py", "1"}, {"s/solution.py", "2"}},
                               {{"s/v1/a.py", "1"}, {"s/v2/a.py", "2"}},
                               {{"doe_1_10_a.py", "1"}, {"doe_1_11_b.py", "2"}},
                               {{"doe_1_10_part-1.py", "1"}, {"doe_1_11_part-2.py", "2"}},
                               {{"s/a.py", "1"}, {"s/a (1).py", "2"}}})
        EXPECT_THAT(one(contents), StartsWith("unclear which file is meant: ")) << contents.back().first;
    EXPECT_THAT(chosen({{"s/a.py", "1"}, {"s/b.py", "2"}}, {"B.py"}), ElementsAre("*b.py"));
    EXPECT_THAT(chosen({{"s/a.py", "1"}}, {"c.py"}),
                ElementsAre(HasSubstr("the override names c.py, and there is a.py")));
}

TEST_F(Choosing, ANameOrTheStarterCodeCanSettleItAndThatIsSaid) {
    EXPECT_EQ(one({{"s/hw1_Sum.py", "1"}, {"s/max.py", "2"}}), "*hw1_Sum.py");
    EXPECT_THAT(choices[0].remarks, ElementsAre("graded hw1_Sum.py, not max.py"));
    EXPECT_EQ(one({{"s/a.py", "1"}, {"s/b.py", "1"}}), "*a.py");
    tasks[0].starter = {{"sum.py", false, "pass"}};
    EXPECT_EQ(one({{"s/sum.py", "pass"}, {"s/mine.py", "2"}}), "*mine.py");
}

TEST_F(Choosing, AScriptBesideTheSolutionDoesNotTakeItsPlace) {
    const std::string solution = "def add(): pass\nif __name__ == '__main__':\n    print(input())\n";
    for (const char* other : {"from sum import add\nprint(add())", "# I could import sum here\nx = 1"})
        EXPECT_EQ(one({{"s/sum.py", solution}, {"s/check.py", other}}), "*sum.py");
    EXPECT_EQ(one({{"s/sum.py", "def add(): pass"}, {"s/run.py", "import sum\nprint(input())"}}),
              "*run.py sum.py");
    for (const Contents& contents :
         std::vector<Contents>{{{"s/test.py", "assert input()"}, {"s/helper.py", "x = 1"}},
                               {{"s/main.py", "print('Hi')"}, {"s/hw1.py", solution}},
                               {{"s/sum_gen.py", "print(1)"}, {"s/a.py", solution}},
                               {{"doe_1_10_sum.py", solution}, {"doe_1_99_fixed.py", solution + " "}}})
        EXPECT_THAT(one(contents), StartsWith("unclear")) << contents.front().first;
}

TEST_F(Choosing, WhatToolsMadeIsLeftAsideInAnArchiveToo) {
    EXPECT_EQ(one({{"s/h.zip", zipped({{"p/a.c", c_main},
                                       {"p/CMakeLists.txt", ""},
                                       {"p/CMakeCache.txt", ""},
                                       {"p/b/CMakeCache.txt", ""},
                                       {"p/b/sum.c", c_main + " "},
                                       {"env/pyvenv.cfg", ""},
                                       {"env/activate_this.py", "x"},
                                       {"p/a.h", ""},
                                       {"p/a.h/b.txt", ""}})}}),
              "a.c");
}

TEST_F(Choosing, TheLatestUploadCounts) {
    for (const Contents& contents : std::vector<Contents>{
             {{"doe_1_99_a.py", "old"}, {"doe_1_100_a-1.py", "new"}},
             {{"doe_1_10_sum-9.py", "old"}, {"doe_1_11_sum-10.py", "new"}},
             {{"doe_1_10_a-7.py", "old"}, {"doe_1_11_a-0f8fad5b-d9cb-469f-a165-708677289012.py", "new"}},
             {{"doe_1_10_a.b.py", "old"}, {"doe_1_11_a-1.b.py", "new"}},
             {{"doe_1_10_a.py", "old"}, {"doe_1_11_a.py", "new"}},
             {{"doe_1_10_a.py", "old"}, {"doe_1_11_A.py", "new"}},
             {{"doe_1_10_a.py", "old"}, {"doe_1_11_a.zip", zipped({{"b.py", "new"}})}},
             {{"doe_1_10_a.c", c_main}, {"doe_1_11_a-1.py", "new"}},
             {{"doe_1_10_x.py", "old"}, {"doe_LATE_1_11_y.py", "new"}},
             {{"doe_1_10_h.zip", zipped({{"x.py", "old"}})},
              {"doe_1_11_h-1.zip", zipped({{"y.py", "new"}})}}}) {
        one(contents);
        ASSERT_THAT(choices[0].reason, IsEmpty()) << contents.back().first;
        EXPECT_EQ(content(), "new") << contents.back().first;
        EXPECT_THAT(choices[0].remarks, ElementsAre(StartsWith("graded "))) << contents.back().first;
    }
}

TEST_F(Choosing, FilesThatCanvasRenamedFindEachOtherAgain) {
    EXPECT_EQ(one({{"doe_1_10_go-2.py", "import lib"}, {"doe_1_11_lib-1.py", "x"}}), "*go.py lib.py");
    EXPECT_EQ(one({{"doe_1_10_a-1.c", "#include \"u.h\"\n#include \"v-2.h\"\n" + c_main},
                   {"doe_1_11_u-1.h", ""},
                   {"doe_1_12_v-2.h", ""}}),
              "a.c u.h v-2.h");
}

TEST_F(Choosing, ABrokenResubmissionIsNotGradedByAnEarlierOne) {
    EXPECT_THAT(one({{"doe_1_10_h.zip", zipped({{"a.py", "old"}})}, {"doe_1_11_h-1.zip", "cut"}}),
                StartsWith("broken archive: h-1.zip"));
    EXPECT_THAT(one({{"doe_1_10_h.py", "old"}, {"doe_1_11_h-1.zip", "cut"}}),
                StartsWith("broken archive: h-1.zip"));
    EXPECT_THAT(one({{"doe_1_10_sum.py", "old"}, {"doe_1_11_sum_b.rar", "x"}}),
                StartsWith("broken archive: sum_b.rar"));
    EXPECT_EQ(one({{"s/a.py", "x"}, {"s/photos.zip", "cut"}}), "*a.py");
    EXPECT_THAT(choices[0].remarks, ElementsAre(StartsWith("broken archive: photos.zip")));
}

TEST_F(Choosing, FilesFindTheirProblemByItsIdOrPatterns) {
    tasks = {{"two-sum", ""}, {"c", ""}, {"sum", ""}, {"late", "", {}, {"Q4*.py"}}};
    EXPECT_THAT(chosen({{"s/TwoSum.py", "import common"},
                        {"s/common.py", "x"},
                        {"s/problemC/go.py", "2"},
                        {"s/sum.c", c_main},
                        {"s/x/q4b.py", "4"}}),
                ElementsAre("*TwoSum.py common.py", "*go.py", "sum.c", "*q4b.py"));
    tasks = {{"task1", ""}, {"task2", ""}};
    EXPECT_THAT(
        chosen({{"doe_1_10_task-1.py", "old"}, {"doe_1_11_task-2.py", "2"}, {"doe_1_12_task-1-1.py", "new"}}),
        ElementsAre(StartsWith("*task"), "*task.py"));
    EXPECT_EQ(content(), "new");
}

TEST_F(Choosing, AMisnamedFileIsUsedOnlyWhereItsPlaceIsCertain) {
    tasks = {{"sum", ""}, {"max", ""}};
    EXPECT_THAT(chosen({{"s/sum.py", "1"}}), ElementsAre("*sum.py", "nothing handed in for it"));
    EXPECT_THAT(chosen({{"s/sum.py", "import lib"}, {"s/lib.py", "1"}}),
                ElementsAre("*sum.py lib.py", "nothing handed in for it"));
    EXPECT_THAT(chosen({{"s/sum.py", "1"}, {"s/mxa.py", "2"}}), ElementsAre("*sum.py", "*mxa.py"));
    EXPECT_THAT(chosen({{"s/a.py", "1"}}), ElementsAre(StartsWith("unclear"), StartsWith("unclear")));
    EXPECT_THAT(chosen({{"s/sum.py", "1"}, {"s/max.pdf", ""}}),
                ElementsAre("*sum.py", "no source file, only max.pdf"));
    EXPECT_THAT(chosen({{"s/sum/go.py", "1"}, {"s/max/run.py", "import sum"}, {"s/max/sum.py", "2"}}),
                ElementsAre("*go.py", "*run.py sum.py"));
    EXPECT_THAT(chosen({{"s/sum.py", "1"}, {"s/max.py", "from sum import f"}}),
                ElementsAre("*sum.py", "*max.py sum.py"));
}

}  // namespace grader::testing
