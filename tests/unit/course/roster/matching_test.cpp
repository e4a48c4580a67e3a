#include "course/roster/matching.hpp"

#include "base/text.hpp"
#include "class_list.hpp"

namespace grader::testing {

class Matching : public ClassList {
protected:
    /// Returns the id that each claim is matched to, or "-".
    std::string owners(std::string_view content, const std::vector<course::Claim>& claims) {
        const course::Roster roster = roster_of(content);
        std::vector<std::string> ids;
        for (const course::Match& match : course::match_to_roster(claims, roster, warnings, {"sum"}))
            ids.push_back(match.person ? roster.people[*match.person].id : "-");
        return join(ids, " ");
    }

    std::string folders(std::string_view content, const std::vector<std::string>& names) {
        std::vector<course::Claim> claims;
        claims.reserve(names.size());
        for (const std::string& name : names) claims.push_back({name, name});
        return owners(content, claims);
    }

    static constexpr std::string_view plain =
        "id,name,email\n0042,Jane Doe,jane@example.edu\n0043,Jörg van Müller,jvm@example.edu\n"
        "0044,Al Lee,al1@example.edu\n0045,Al Lee,al2@example.edu\n1,张伟,\n";
    static constexpr course::Platform canvas = course::Platform::canvas;
    static constexpr course::Platform moodle = course::Platform::moodle;
};

TEST_F(Matching, AGuessedEncodingNeverGivesAHandInToSomeoneElse) {
    // The first row is "Zoë Li" in Mac Roman, and in the code page of DOS.
    for (const std::string zoe : {"Zo\x91", "Zo\x89"}) {
        EXPECT_EQ(folders("id,name\n1," + zoe + " Li\n2,Zoe Li\n3,Al Lee\n", {"Zoë Li", "Al Lee"}), "- 3");
        EXPECT_THAT(warned(), AllOf(HasSubstr("on line 2 or"), HasSubstr("depends on the encoding")));
    }
    // These are "Hernán Paz" from DOS, and "张伟" in GBK.
    EXPECT_EQ(
        folders("id,first name,last name\n1,Hern\xA0n,Paz\n2,\xD5\xC5,\xCE\xB0\n", {"Hernán Paz", "张伟"}),
        "- -");
    EXPECT_THAT(warned(), AllOf(HasSubstr("(1) on line 2, but"), HasSubstr("(2) on line 3, but")));
    EXPECT_EQ(folders("id,name\n1,J\xF6rg M\xFCller\n2,Ren\xE9 Li\n", {"jorg muller", "René Li"}), "1 2");

    // A zip's "René" in Windows-1252 is read as "RenÚ".
    const std::string roster = "id,name\n1,René Li\n2,Renu Li\n3,Jörg Ott\n";
    EXPECT_EQ(owners(roster, {{"RenÚ Li", "RenÚ Li", {}, true}, {"Jörg Ott", "Jörg Ott", {}, true}}), "- 3");
}

TEST_F(Matching, FindsAFolderByAnythingUnique) {
    for (const char* name :
         {"0043", "JVM", "jvm@Example.edu", "43", "hw1-jvm", "0043_Jörg van Müller", "sum_043_final",
          "van Müller, Jörg", "jorg.van.muller", "vanmuellerjoerg", "hw1-jorgvanmuller"}) {
        EXPECT_EQ(folders(plain, {name}), "0043") << name;
    }
    EXPECT_EQ(folders(plain, {"伟 张", "0044 Al Lee", "hw1-jane"}), "1 0044 0042");
    EXPECT_EQ(folders("id\n7\n007\n", {"7", "007", "07"}), "7 007 -");
}

TEST_F(Matching, IsNotMisledByChanceWords) {
    EXPECT_EQ(folders(plain, {"Jane Smith", "lab-1-bob", "Mary Jane Doe", "Doe"}), "- - - -");
    EXPECT_EQ(folders("name\nJane Doe\n", {"Mary Jane Doe"}), "-");
    EXPECT_EQ(folders("id\n2026\nann\nbob\ncat\n", {"2026-ann", "2026-bob", "2026-cat", "2026-dan"}),
              "ann bob cat -");
    EXPECT_EQ(warned(), "");
}

TEST_F(Matching, NamesTheCandidatesWhenInDoubt) {
    EXPECT_EQ(folders(plain, {"Lee, Al", "0043_Jane Doe", "0099_Jane Doe"}), "- - -");
    EXPECT_THAT(warned(),
                AllOf(HasSubstr("\"Al Lee\" (0044) on line 4 or \"Al Lee\" (0045) on line 5"),
                      HasSubstr("\"Jane Doe\" (0042) on line 2 or \"Jörg"), HasSubstr("the ids differ")));
}

TEST_F(Matching, LetsOnlyCertainClaimsShareAPerson) {
    EXPECT_EQ(folders(plain, {"Jane Doe", "0042", "jane", "0042_late", "42"}), "- 0042 0042 0042 -");
    EXPECT_THAT(warned(), HasSubstr("on line 2, but so could"));
    EXPECT_EQ(folders(plain, {"jvm", "jvm-smith", "jvm-2", "0042", "0044", "0045"}),
              "0043 - - 0042 0044 0045");
    EXPECT_EQ(folders(plain, {"hw1-jvm", "hw2-jvm"}), "0043 0043");
}

TEST_F(Matching, TrustsAPlatformsOwnRoster) {
    EXPECT_EQ(owners(canvas_export, {{"502", "teamred", canvas}, {"777", "doejane", canvas}}), "502 -");
    EXPECT_THAT(warned(), HasSubstr("the numbers differ"));
    EXPECT_EQ(owners(moodle_worksheet, {{"72", "Roe, Rick", moodle}}), "72");
    EXPECT_EQ(folders(moodle_worksheet, {"71", "rr"}), "- 72");
    EXPECT_EQ(folders(canvas_export, {"0042", "502"}), "501 502");
    EXPECT_EQ(owners(canvas_export, {{"502", "Jane Doe", moodle}}), "501");
}

TEST_F(Matching, TakesACanvasIdInAPlainRosterUnlessTheNameDiffers) {
    EXPECT_EQ(owners(plain, {{"0045", "leeal", canvas}, {"0042", "doe--jane_mary", canvas}}), "0045 0042");
    EXPECT_EQ(owners(plain, {{"0043", "doe_jane", canvas}, {"0044", "leebob", canvas}}), "0042 -");
    EXPECT_EQ(owners("id\n5\n", {{"5", "doejane", canvas}}), "5");
}

TEST_F(Matching, TakesNoParticipantNumberForAStudentId) {
    EXPECT_EQ(
        owners(plain, {{"0043", "Jane Doe", moodle}, {"1", "Bob Poe", moodle}, {"0045", "Al Lee", moodle}}),
        "0042 - -");
}

TEST_F(Matching, TakesNoOtherNumberForAPersons) {
    EXPECT_EQ(owners(canvas_export, {{"502", "", canvas}}), "-");
    EXPECT_EQ(owners(moodle_worksheet, {{"72", "Team Red", moodle}}), "-");
    EXPECT_THAT(warned(), HasSubstr("may be a group's"));
    EXPECT_EQ(owners(moodle_worksheet, {{"71", "Participant", moodle}, {"72", "Team Red-Rick Roe", moodle}}),
              "71 72");
    EXPECT_EQ(folders(plain, {"Team 0042", "submission_0043", "Smith_Bob_bs_0044", "jvm-smith"}), "- - - -");
    EXPECT_EQ(folders(plain, {"van Müller_Jörg_jvm_987"}), "0043");
}

TEST_F(Matching, KnowsBlackboardsLoginsAndBrightspacesNames) {
    constexpr course::Platform blackboard = course::Platform::blackboard;
    EXPECT_EQ(owners(plain, {{"al2", "Al Lee", blackboard}, {"x9", "Jane Doe", blackboard}}), "0045 0042");
    EXPECT_EQ(owners(plain, {{"jvm", "Jane Doe", blackboard}}), "-");
    constexpr course::Platform brightspace = course::Platform::brightspace;
    EXPECT_EQ(owners(plain, {{"1", "Jane Doe", brightspace},
                             {"2", "al1 Al Lee", brightspace},
                             {"0043", "Bo Poe", brightspace}}),
              "0042 0044 -");
}

TEST_F(Matching, GivesNoTwoPlatformIdsOnePerson) {
    EXPECT_EQ(owners(plain, {{"8", "Jane Doe", moodle}, {"9", "Jane Doe", moodle}}), "- -");
    EXPECT_EQ(owners(plain, {{"8", "Jane Doe", moodle}, {"8", "Jane Doe", moodle}}), "0042 0042");
    EXPECT_EQ(owners(plain, {{"9", "doejane", canvas}, {"0042", "doejane", canvas}}), "- 0042");
}

}  // namespace grader::testing
