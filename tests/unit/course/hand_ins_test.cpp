#include "base/text.hpp"
#include "class_fixture.hpp"
#include "course/students.hpp"

namespace grader::testing {
namespace {

using HandInLayouts = ClassTest;

}  // namespace

TEST_F(HandInLayouts, CanvasNamesAreTakenApart) {
    put({{"doejane_12_345_my_sol_2_3.py", "x"},
         {"doejane_12_346_notes.pdf", ""},
         {"van_der_berg_LATE_13_350_a.c", "x"},
         {"roe_14_text.html", ""},
         {"20231234_15_360_a.py", "x"},
         {"poe_16_370_a.py~", "x"},
         {"stray.py", "x"}});
    const course::HandIns found = find();
    EXPECT_EQ(found.layout, course::Layout::canvas);
    EXPECT_THAT(outline_of(found),
                ElementsAre("15 20231234: a.py", "12 doejane: my_sol_2_3.py, notes.pdf", "16 poe: a.py~",
                            "14 roe: text.html", "stray: stray.py", "13 van_der_berg: a.c late"));
}

TEST_F(HandInLayouts, AFolderThatIsTooDeepSaysSo) {
    std::string deep = "jane";
    for (int level = 0; level < 40; ++level) deep += "/d";
    put({{deep + "/a.py", "x"}, {"bo/a.py", "x"}});
    EXPECT_THAT(outline_of(find()), ElementsAre("bo: a.py", HasSubstr("lies more than 32 folders deep")));
}

TEST_F(HandInLayouts, AnonymousCanvasHandInsHaveNoName) {
    put({{"anon_a1B2c_345_a.py", "x"}, {"LATE_anon_12345_346_a.py", "x"}, {"anon_Zz9_347_a.py", "x"}});
    EXPECT_THAT(outline_of(find()), ElementsAre("12345 : a.py late", "Zz9 : a.py", "a1B2c : a.py"));
}

TEST_F(HandInLayouts, NamesThatOnlyLookLikeCanvasStayApart) {
    for (const char* pattern :
         {"lab_2024_#_s#.py", "lab_#_2024_sum.py", "s#_1_10#_sum.py", "s#_007_01_sum.py"}) {
        fs::remove_all(files.path("in"));
        for (int student = 1; student <= 6; ++student)
            put({{replace_all(pattern, "#", std::to_string(student)), "x"}});
        const course::HandIns found = find();
        EXPECT_EQ(found.layout, course::Layout::plain) << pattern;
        EXPECT_EQ(found.all.size(), 6) << pattern;
    }
}

TEST_F(HandInLayouts, MoodleComesInFoldersOrFlat) {
    put({{"Jane Doe_71_assignsubmission_file_/a.py", "x"},
         {"Jane Doe_71_assignsubmission_onlinetext/onlinetext.html", ""},
         {"Ri_ta Roe_72_assignsubmission_file_my_sol.c", "x"},
         {"张伟_73_assignsubmission_file/src/a.py", "x"}});
    const course::HandIns found = find();
    EXPECT_EQ(found.layout, course::Layout::moodle);
    EXPECT_THAT(outline_of(found), ElementsAre("71 Jane Doe: a.py, onlinetext.html", "72 Ri_ta Roe: my_sol.c",
                                               "73 张伟: src/a.py"));
}

TEST_F(HandInLayouts, EachFileOrFolderIsAStudent) {
    put({{"ann/src/a.py", "x"},
         {"ann/.git/HEAD", ""},
         {"ann/node_modules/m/x.js", ""},
         {"ann/.a.py.swp", ""},
         {"j.doe.py", "x"},
         {"j.doe (1).py", "x"},
         {"j.doe.pdf", ""},
         {"s-1.c", "x"},
         {"s-2.c", "x"},
         {"litter/.DS_Store", ""},
         {"zed.zip", zipped({{"__MACOSX/._a.py", ""}, {"w/a.py", "x"}})},
         {"roster.csv", ""},
         {".DS_Store", ""}});
    fs::create_directory(files.path("in/empty"));
    EXPECT_THAT(outline_of(find()),
                ElementsAre("ann: src/a.py", "empty: ", "j.doe: j.doe (1).py, j.doe.pdf, j.doe.py",
                            "litter: ", "s-1: s-1.c", "s-2: s-2.c", "zed: zed.zip/w/a.py"));
    ASSERT_EQ(warnings.all().size(), 1);
    EXPECT_THAT(warnings.all()[0].message, HasSubstr("roster.csv"));
}

TEST_F(HandInLayouts, AGuessedEncodingOfAStudentsNameIsReported) {
    put({{"Jos\202/a.py", "x"}, {"ann/gr\224\341e.py", "x"}});
    EXPECT_THAT(outline_of(find()), ElementsAre("José: a.py", "ann: größe.py"));
    ASSERT_EQ(warnings.all().size(), 1);
    EXPECT_THAT(warnings.all()[0].message, HasSubstr("not in UTF-8, and one is read as \"José\""));
}

TEST_F(HandInLayouts, AFileMayNameItsProblemToo) {
    put({{"max_sum.py", "x"}, {"max_max.c", "x"}, {"sum-ann lee.py", "x"}});
    EXPECT_THAT(outline_of(find("in", {.problem_ids = {"sum", "max"}})),
                ElementsAre("max: max.c, sum.py", "ann lee: sum.py"));
}

TEST_F(HandInLayouts, WhatWrapsAClassIsOpenedAndWhatWrapsAStudentIsNot) {
    files.zip("class.zip",
              {{"download/hw/ann/a.py", "x"}, {"download/hw/bob.py", "x"}, {"download/hw/cy/.git/HEAD", ""}});
    EXPECT_THAT(outline_of(find("class.zip")), ElementsAre("ann: a.py", "bob: bob.py", "cy: "));
    put({{"submissions.zip", zipped({{"doe_1_2_a.py", "x"}})}});
    EXPECT_THAT(outline_of(find()), ElementsAre("1 doe: a.py"));
    files.zip("one.zip", {{"ann/main.py", "x"}, {"ann/tools.py", "x"}});
    EXPECT_THAT(outline_of(find("one.zip")), ElementsAre("ann: main.py, tools.py"));
}

TEST_F(HandInLayouts, AClassIsFoundBesideOtherThings) {
    const auto ids_in = [&](const Contents& contents, const course::HandInOptions& options = {}) {
        fs::remove_all(files.path("in"));
        put(contents);
        Words ids;
        for (const course::HandIn& hand_in : find("in", options).all) ids.push_back(hand_in.claim.id);
        std::ranges::sort(ids);
        return join(ids, " ");
    };
    const std::string canvas = zipped({{"doe_1_11_a.py", "x"}, {"roe_2_12_a.py", "x"}});
    const course::HandInOptions knows_ann{
        .is_on_roster = [](const std::string& name) { return name == "ann"; }};
    EXPECT_EQ(ids_in({{"hw/ann/sum.py", "x"},
                      {"hw/bob/a.py", "x"},
                      {"hw/sum.pdf", ""},
                      {"hw/solution.py", "x"},
                      {"hw/.git/HEAD", ""}},
                     knows_ann),
              "ann bob solution sum");
    EXPECT_EQ(ids_in({{"A/Jo_11_assignsubmission_file/a.py", "x"},
                      {"A/.Al_12_assignsubmission_file/a.py", "x"},
                      {"B/Bo_13_assignsubmission_file/a.py", "x"}}),
              "11 12 13");
    EXPECT_EQ(ids_in({{"submissions.zip", canvas}, {"submissions/doe_1_11_a.py", "x"}, {"task.pdf", ""}}),
              "1 2 task");
    EXPECT_EQ(ids_in({{"doe_1_11_a.py", "x"},
                      {"doe_1_12_b.py", "x"},
                      {"team_1_21_201_a.py", "x"},
                      {"team_1_22_202_a.py", "x"}}),
              "1 21 22");
    EXPECT_EQ(ids_in({{"hw_1_1000_a.py", "x"}, {"hw_1_1001_a.py", "x"}}), "hw_1_1000_a hw_1_1001_a");
    EXPECT_EQ(ids_in({{"x_2026_1_ann.py", "x"}, {"x_2026_1_bob.py", "x"}}), "x_2026_1_ann x_2026_1_bob");
    EXPECT_EQ(
        ids_in({{"ann/d_1_2_x.py", "x"}, {"ann/e_2_3_y.txt", "x"}, {"bob/a.py", "x"}, {"cy/a.py", "x"}}),
        "ann bob cy");
    EXPECT_EQ(ids_in({{"a (1).py", "x"}, {"a (2).py", "x"}, {"readme_joe.py", "x"}}),
              "a (1) a (2) readme_joe");
    EXPECT_EQ(ids_in({{"cy_sum_v2.py", "x"}, {"cy_max.py", "x"}, {"diSum.py", "x"}, {"diMax.py", "x"}},
                     {.problem_ids = {"sum", "max"}}),
              "cy di");
    for (const Contents& one :
         std::vector<Contents>{{{"ann/calc.c", "int main() {}"}, {"ann/io.c", ""}, {"ann/x.c", ""}},
                               {{"ann/HW1/main.c", "int main() {}"}},
                               {{"ann/a.py", "1"}, {"ann/b.py", "2"}},
                               {{"ann/Part 1/a.py", "1"}, {"ann/Part 2/a.py", "2"}},
                               {{"ann/a.py", "1"}, {"ann/extras/b.py", "2"}},
                               {{"ann.zip", zipped({{"hw1/main.c", ""}})}}})
        EXPECT_EQ(ids_in(one), "ann") << one.front().first;
    EXPECT_EQ(ids_in({{"ann/one/a.py", "x"}, {"ann/two/a.py", "x"}}, knows_ann), "ann");
    EXPECT_EQ(ids_in({{"late/ann/a.py", "x"}}, knows_ann), "ann");
}

TEST_F(HandInLayouts, ALoneFolderThatMayBeAClassOrAStudentIsAskedAbout) {
    put({{"hw/v00123/a.py", "x"}, {"hw/parth/a.py", "x"}});
    EXPECT_THAT(outline_of(find("in", {course::Layout::plain})), ElementsAre("hw: parth/a.py, v00123/a.py"));
    EXPECT_THAT(warnings.all(), IsEmpty());
    EXPECT_THAT(refusal_of([&] { find(); }),
                HasSubstr("\"hw\" may hold the whole class, or be one student's"));
}

TEST_F(HandInLayouts, EachProblemMayHaveADownloadOfItsOwn) {
    put({{"sum.zip", zipped({{"doe_1_11_a.py", "x"}, {"roe_2_12_a.py", "x"}})},
         {"max/doe_1_21_a-1.py", "x"}});
    EXPECT_THAT(outline_of(find("in", {.problem_ids = {"sum", "max"}})),
                ElementsAre("1 doe: max/a-1.py, sum/a.py", "2 roe: sum/a.py"));
}

TEST_F(HandInLayouts, OneBadEntrySpoilsOnlyItsOwnHandIn) {
    std::string deep = zipped({{"a.py", "x"}});
    for (int level = 0; level < 5; ++level) deep = zipped({{"n.zip", deep}});
    files.zip("class.zip", {{"ann/../../../a.py", "x"},
                            {"bob/a.py", "/etc/passwd", true},
                            {"cy/a.zip", "PK\3\4 cut"},
                            {"di/a.rar", "Rar!"},
                            {"ed/big.zip", zipped({{"a.py", std::string(17 * MiB, ' ')}})},
                            {"flo/n.zip", deep},
                            {"gus\\a.py", "x"}});
    EXPECT_THAT(outline_of(find("class.zip")),
                ElementsAre("ann: a.py", "bob: a.py is a link, and links are not followed",
                            StartsWith("cy: a.zip cannot be read as an archive"),
                            "di: a.rar is a RAR archive, which is not unpacked",
                            "ed: big.zip/a.py takes the hand-in past 16 MiB",
                            HasSubstr("lies within 4 other archives"), "gus: a.py"));
}

TEST_F(HandInLayouts, ALinkInAFolderIsNeverFollowed) {
    files.write("solution.py", "secret");
    put({{"ann/notes.pdf", ""}, {"bob/a.py", "x"}});
    fs::create_symlink(files.path("solution.py"), files.path("in/ann/a.py"));
    fs::create_directory_symlink("bob", files.path("in/cy"));
    EXPECT_THAT(outline_of(find()), ElementsAre("ann: a.py is a link, and links are not followed, notes.pdf",
                                                "bob: a.py", "cy: cy is a link, and links are not followed"));
}

TEST_F(HandInLayouts, AnUnusableDownloadIsRefusedAsAWhole) {
    files.write("class.zip", zipped({{"ann.py", "x"}}).substr(0, 40));
    EXPECT_THAT(refusal_of([&] { find("class.zip"); }), HasSubstr("class.zip: cannot be read as an archive"));
    EXPECT_THAT(refusal_of([&] { find("absent"); }), HasSubstr("no such file"));
}

TEST(Students, HaveFileNamesOfTheirOwnThatAreNoPaths) {
    std::vector<course::HandIn> hand_ins;
    for (const char* id : {"../../x", "Ann", "ann", "a/b", "a:b", "-rf", "\033[2J", "José"})
        hand_ins.push_back({{id, id}});
    Diagnostics unheard;
    Words names;
    for (const course::Student& student : course::list_students(hand_ins, nullptr, unheard))
        names.push_back(ascii_lower(student.file_name));
    EXPECT_THAT(names, ::testing::UnorderedElementsAre("_.._.._x", "ann", "ann-2", "a_b", "a_b-2", "_-rf",
                                                       "_x1b[2j", "josé"));
}

}  // namespace grader::testing
