// This file tests each platform's downloads. The names are as the platform's source, or its users' tools,
// have them.
#include "class_fixture.hpp"
#include "course/downloads/version_marks.hpp"
#include "course/students.hpp"

namespace grader::testing {

class Downloads : public ClassTest {
protected:
    course::HandIns found_in(const Words& names, const course::HandInOptions& options = {}) {
        fs::remove_all(files.path("in"));
        for (const std::string& name : names) put({{name, "Name: Blue"}});
        return find("in", options);
    }

    std::string refusal(const Words& names) {
        return refusal_of([&] { found_in(names, {.problem_ids = {"sum", "max"}}); });
    }

    /// Returns "id=owner" for each row. The owner is the name on the row's hand-in, and "?" means that the
    /// student may have more files.
    std::string rows_for(const std::string& list, const Words& names) {
        const course::Roster roster = course::read_roster(files.write("roster.csv", list), warnings);
        const course::HandIns found = found_in(names, {.problem_ids = {"sum", "max"}, .roster = &roster});
        Words rows;
        for (const course::Student& student : course::list_students(found.all, &roster, warnings))
            rows.push_back(student.id + "=" + student.hand_in.claim.name +
                           (student.hand_in.may_have_more ? "?" : ""));
        return join(rows, ", ");
    }

    /// Returns a worksheet with participants 1 to 3 in these groups.
    static std::string worksheet(const std::string& header, const std::string& word, const Words& groups) {
        const Words names = {"Ann Alder", "Bob Birch", "Cy Cedar"};
        std::string text = header + "\n";
        for (std::size_t at = 0; at < names.size(); ++at)
            text += word + std::to_string(at + 1) + "," + names[at] + ",ok," + groups[at] + ",,100,Y,-,-,\n";
        return text;
    }

    static std::string english(const Words& groups) {
        return worksheet(
            "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified "
            "(submission),Last modified (grade),Feedback comments",
            "Participant ", groups);
    }
};

TEST_F(Downloads, AMoodleGroupsHandInGoesToItsMembers) {
    const Words red_and_blue = {"Red_3_assignsubmission_file/a.py", "Blue_1_assignsubmission_file_a.py"};
    EXPECT_EQ(rows_for(english({"Red", "Red", "Blue"}), red_and_blue), "1=Red, 2=Red, 3=Blue");
    EXPECT_EQ(
        rows_for(
            worksheet(
                "Tunniste,Nimi,Tila,Ryhmä,Arvosana,Enintään,Muutettavissa,Muokattu (a),Muokattu (b),Palaute",
                "Osallistuja ", {"Red", "Red", "Blue"}),
            red_and_blue),
        "1=Red, 2=Red, 3=Blue");
    EXPECT_EQ(rows_for(english({"R&D: a_b", "Default group", "C++"}),
                       {"Ramp;D a b_2_assignsubmission_file/a.py", "Default group_assignsubmission_file/a.py",
                        "C++_1_assignsubmission_file/a.py"}),
              "1=Ramp;D a b, 2=Default group, 3=C++");
    // Before Moodle 4.1, each member had a copy of the group's files.
    EXPECT_EQ(rows_for(english({"Red", "Red", "Blue"}), {"Red-Bob Birch_2_assignsubmission_file_/a.py"}),
              "1=, 2=Red-Bob Birch, 3=");
    EXPECT_THAT(warnings.all(), IsEmpty());
}

TEST_F(Downloads, AGroupThatCannotBeToldGoesToNobody) {
    EXPECT_EQ(rows_for(english({"Red", "Red", "Blue"}),
                       {"Red_1_assignsubmission_file/a.py", "Red_3_assignsubmission_file/a.py"}),
              "1=?, 2=?, 3=, 1-2=Red, 3-2=Red");
    EXPECT_EQ(rows_for(english({"", "", ""}), {"Red_3_assignsubmission_file/a.py"}), "1=, 2=, 3=?, 3-2=Red");
}

TEST_F(Downloads, TheOtherPlatformsGroupsGoByTheRostersColumn) {
    const std::string list = "id,name,group\nann,Ann Alder,Red 1\nbob,Bob Birch,Red 1\ncy,Cy Cedar,Blue\n";
    EXPECT_EQ(rows_for(list, {"red1_7_70_a.py"}), "ann=red1, bob=red1, cy=");
    EXPECT_EQ(rows_for(list, {"HW_Blue_attempt_2026-10-01-10-00-00.txt"}), "ann=, bob=, cy=Blue");
    EXPECT_EQ(rows_for(list, {"7-70 - Blue - Cy Cedar - Oct 1, 2026 905 PM/a.py"}),
              "ann=, bob=, cy=Blue - Cy Cedar");
    EXPECT_EQ(rows_for(list, {"Blue/a.py"}), "ann=, bob=, cy=Blue");
}

TEST_F(Downloads, ACanvasQuizNamesItsUsersAndQuestions) {
    EXPECT_THAT(
        outline_of(found_in({"doe_jane123_question_45_900_main.py", "doe_jane123_question_46_901_main-1.py",
                             "roe_al124_question_45_902_1_a.py"})),
        ElementsAre("123 doe_jane: question_45/main.py, question_46/main-1.py",
                    "124 roe_al: question_45/1_a.py"));
}

TEST_F(Downloads, CanvassRosterTellsTheIdFromANumberInTheName) {
    const std::string list = "Student,ID,SIS Login ID\nPupil 1,23,a\n\"Doe, Jane\",123,b\n\"Roe, Al\",1,c\n";
    EXPECT_EQ(rows_for(list, {"pupil_123_question_45_900_a.py"}), "23=pupil_1, 123=, 1=");
    EXPECT_EQ(rows_for(list, {"red_1_123_900_a.py"}), "23=, 123=red_1, 1=");
    EXPECT_EQ(rows_for(list, {"roeal_1_123_900_a.py"}), "23=, 123=, 1=roeal");
    EXPECT_EQ(rows_for(list, {"anon_123_900_a.py"}), "23=, 123=, 1=, 123-2=");
}

TEST_F(Downloads, EachOfCanvassRenamingsIsUndone) {
    const std::string uuid = "-0f8fad5b-d9cb-469f-a165-708677289012";
    for (const auto& [marked, original] : Contents{{"main" + uuid + ".c", "main.c"},
                                                   {"Makefile" + uuid, "Makefile"},
                                                   {"a-7.tar.gz", "a.tar.gz"},
                                                   {"a.tar-12.gz", "a.tar.gz"},
                                                   {"hw1.2-1.py", "hw1.2.py"},
                                                   {"hw-1.2.py", "hw-1.2.py"},
                                                   {"a-1 (2)-3.py", "a.py"},
                                                   {"a-1" + uuid + ".py.txt", "a.py.txt"},
                                                   {"a-01.py", "a-01.py"}})
        EXPECT_EQ(course::without_version_marks(marked, course::Platform::canvas).name, original);
    EXPECT_EQ(course::unmarked_path("v1.0/Makefile-2", course::Platform::canvas), "v1.0/Makefile");
    EXPECT_EQ(course::unmarked_path("hw-2.zip/part-1.c", course::Platform::canvas), "hw.zip/part-1.c");
    EXPECT_EQ(course::unmarked_path("part-1.c", course::Platform::moodle), "part-1.c");
}

TEST_F(Downloads, BlackboardsReceiptsTellLoginsAndOriginalNames) {
    const std::string ann = "HW_1_a_alder_poging_2026-10-01-10-00-00";
    put({{ann + ".txt",
          "Naam: Ann Alder (a_alder)\r\n\r\nBestanden:\r\n\tOorspronkelijk: größe.py\r\n\tNaam: " + ann +
              "_gr--f6--e.py\r\n"},
         {ann + "_gr--f6--e.py", "x"},
         {ann + "_words.txt", "x"},
         {"HW_1_12_poging_2026-10-01-11-00-00_a.py", "x"},
         {"HW_1_cy_poging_2026-10-01-12-00-00.txt", "Naam: Cy Cedar (cy)\n"}});
    const course::HandIns found = find();
    EXPECT_EQ(found.layout, course::Layout::blackboard);
    EXPECT_THAT(outline_of(found), ElementsAre("12 : a.py", "a_alder Ann Alder: größe.py, words.txt",
                                               "cy Cy Cedar: attempt.txt"));
    EXPECT_EQ(found.all[0].uploads.at(0).submitted, "2026-10-01 11:00:00");
    EXPECT_THAT(refusal({"HW_1_ann_attempt_2026-10-01-10-00-00_a.py"}), HasSubstr("where the login starts"));
    EXPECT_THAT(refusal({"A_ann_attempt_2026-10-01-10-00-00_a.py", "B_ann_attempt_2026-10-08-10-00-00_a.py"}),
                HasSubstr("mixes Blackboard's assignments"));
}

TEST_F(Downloads, BrightspaceComesInFoldersOrFlat) {
    const course::HandIns found =
        found_in({"hw/11-500 - Ann Alder - Oct 1, 2026 905 PM/src/a.py",
                  "hw/11-500 - Ann Alder - Oct 2, 2026 1205 AM/b.py",
                  "hw/12-500 - Bob Birch - 2 October 2026 1430 - my - sum.py", "hw/index.html"});
    EXPECT_EQ(found.layout, course::Layout::brightspace);
    EXPECT_THAT(outline_of(found), ElementsAre("11 Ann Alder: b.py, src/a.py", "12 Bob Birch: my - sum.py"));
    EXPECT_EQ(parse_timestamp(found.all[0].uploads.back().submitted, "UTC"),
              parse_timestamp("2026-10-02 00:05", "UTC"));
    EXPECT_THAT(warnings.all(), IsEmpty());
}

TEST_F(Downloads, OneStudentsFileDoesNotDecideTheLayout) {
    EXPECT_EQ(
        found_in({"ann/Jo_7_assignsubmission_file_a.py", "bob/a.py", "cy/submission_metadata.yml", "di/a.py"})
            .layout,
        course::Layout::plain);
    EXPECT_EQ(found_in({"doe_1_10_Jo_7_assignsubmission_file_a.py", "roe_2_11_a.py"}).layout,
              course::Layout::canvas);
}

TEST_F(Downloads, ThoseThatAreNotReadAreRefusedByName) {
    for (const auto& [names, what] : std::vector<std::pair<Words, std::string>>{
             {{"assignment_5_export/submission_101/a.py", "assignment_5_export/submission_metadata.yml"},
              "Gradescope"},
             {{"submission_101/a.py", "submission_metadata.yml"}, "Gradescope"},
             {{"HW/Alder, Ann(ann)/Submission attachment(s)/a.py", "HW/grades.csv"}, "Sakai"},
             {{"HW/Abgaben/Team 101/Alder_Ann_ann_7/a.py"}, "ILIAS"},
             {{"Question_1_-_Sum/Alder_Ann_7_20261001_100000/attachments/a.py"}, "Moodle quiz"},
             {{"11-500 - Ann Alder - 01.10.26 - a.py"}, "Brightspace"},
             {{"main - Ann Alder.c", "util - Ann Alder.h", "main - Bob Birch.c"}, "Google"},
             {{"ann 2026-10-01 10.00 a.py", "ann 2026-10-01 10.00 b.py"}, "each attempt"},
             {{"sum/ann.py", "max/ann.py"}, "each problem"}})
        EXPECT_THAT(refusal(names), AllOf(HasSubstr(what), HasSubstr("a folder for each student")))
            << names.front();
    EXPECT_THAT(refusal_of([&] { found_in({"ann/a.py"}, {course::Layout::moodle}); }),
                HasSubstr("no name of the layout moodle"));
    EXPECT_EQ(refusal({"sum - Ann Alder.py", "max - Bob Birch.py"}), "");
}

TEST_F(Downloads, WorkThatMayBeSplitOverTwoNamesIsMarked) {
    const std::string list = "id,name\nann,Ann Alder\nbob,Bob Birch\n";
    EXPECT_EQ(rows_for(list, {"ann_sum.py", "ann_mxa.py", "bob_sum.py"}),
              "ann=ann?, bob=bob, ann_mxa=ann_mxa?");
    const course::HandIns found =
        found_in({"sum/Ann_1_assignsubmission_file/a.py", "max/Ann_9_assignsubmission_file/a.py"},
                 {.problem_ids = {"sum", "max"}});
    EXPECT_TRUE(found.all.at(0).may_have_more && found.all.at(1).may_have_more);
}

}  // namespace grader::testing
