#include "base/text.hpp"
#include "class_list.hpp"
#include "course/roster/sheet.hpp"

namespace grader::testing {

class Rosters : public ClassList {
protected:
    /// Returns "id=name+alias" for each person.
    std::string people_in(std::string_view content) {
        std::vector<std::string> people;
        for (const course::Person& person : roster_of(content).people) {
            people.push_back(person.id + "=" + person.name);
            for (const std::string& alias : person.aliases) people.back() += "+" + alias;
        }
        return join(people, "|");
    }

    std::string refusal(std::string_view content) {
        return refusal_of([&] { roster_of(content); });
    }
};

TEST_F(Rosters, AreReadHoweverTheyWereSaved) {
    for (const std::string& content : std::vector<std::string>{
             "id,name\n007,Jane Doe\n8,Rick Roe", "ID;Name\r\n007;Jane Doe\r\n8;Rick Roe\r\n",
             "Full Name\tStudent_ID\rJane Doe\t007\rRick Roe\t8\r",
             "sep=;\nid;name\n007;Jane Doe\n8;Rick Roe\n",
             "\xEF\xBB\xBFid,name\n=\"007\",Jane Doe\n'8,Rick Roe\n",
             as_utf16("id\tname\r\n007\tJane Doe\r\n8\tRick Roe\r\n"),
             "Students\n\n,Student #,Name,,\n,,,,\n,007, Jane  Doe ,,\n,8.0,Rick\u00A0Roe,,\n",
             "Surname,Given name,ID number,Email\nDoe,Jane,\"=\"\"007\"\"\",\nRoe,Rick,8,\n",
             "Matrikelnummer;Name;Vorname\n007;Doe;Jane\n8;Roe;Rick\n",
             "id,name,note\n007,Jane Doe,\"a\n\"\"b\"\"\"\nid,name,note\n8,Rick Roe\n"}) {
        EXPECT_EQ(people_in(content), "007=Jane Doe|8=Rick Roe") << content;
        EXPECT_EQ(warned(), "") << content;
    }
}

TEST_F(Rosters, ReadWesternNamesAsWindows1252) {
    EXPECT_EQ(people_in("id,name\n1,M\xFCller\n2,Andr\xE9s\n3,Concei\xE7\xE3o\n"),
              "1=Müller|2=Andrés|3=Conceição");
    EXPECT_THAT(warned(), HasSubstr("is read as windows-1252"));
    EXPECT_EQ(people_in("id,name\n1,I\361igo Mu\361oz\n"), "1=Iñigo Muñoz");
}

TEST_F(Rosters, NameAnyOtherCodePageThatTheyAreReadIn) {
    EXPECT_EQ(people_in("id,name\n1,\310\342\340\355\356\342\340 \302\345\360\340\n"), "1=Иванова Вера");
    EXPECT_THAT(warned(), HasSubstr("is not in UTF-8, and is read as windows-1251"));
    // This is "Jörg Müller" as an old Mac saves it.
    people_in("id,name\n1,J\232rg M\237ller\n");
    EXPECT_THAT(warned(), HasSubstr("if names look wrong, save it as"));
    // Four Chinese characters are too few to be recognised.
    people_in("id,name\n1,\xD5\xC5\xCE\xB0\n2,\xCD\xF5\xB7\xBC\n");
    EXPECT_THAT(warned(), HasSubstr("if names look wrong, save it as"));
}

TEST_F(Rosters, TakeTheBestIdThereIs) {
    EXPECT_EQ(people_in("E-mail,GitHub,Login,Name\na@b.c,jd1,jd,Jane\n"), "jd=Jane+a@b.c+jd1");
    EXPECT_EQ(people_in("id\n01\n1\n"), "01=|1=");
    EXPECT_EQ(people_in("name\nDoe, Jane\nRoe, Rick\n"), "Doe, Jane=Doe, Jane|Roe, Rick=Roe, Rick");
    EXPECT_EQ(people_in("name,github\nJane,jd\nRick,\n"), "Jane=Jane+jd|Rick=Rick");
    EXPECT_EQ(people_in("id,student id,name\n1,1,Jane \"JJ\" Doe\n"), "1=Jane \"JJ\" Doe+1");
}

TEST_F(Rosters, KnowCanvas) {
    EXPECT_EQ(people_in(canvas_export), "501=Doe, Jane+0042+jdoe|502=Müller, Jörg+0043+jmueller");
    EXPECT_EQ(warned(), "");
    EXPECT_EQ(roster_of(canvas_export).platform, course::Platform::canvas);
    EXPECT_EQ(roster_of(canvas_export).people[1].line, 5);
    EXPECT_EQ(people_in("Student,ID\nPoints\u00A0Possible,\nJane Doe,1\n"), "1=Jane Doe");
    EXPECT_EQ(roster_of("Student,ID,Section\nJane Doe,1,A\n").platform, course::Platform::none);
}

TEST_F(Rosters, KnowMoodleInAnyLanguage) {
    EXPECT_EQ(people_in(moodle_worksheet), "71=Jane Doe+jd@example.edu|72=Rick Roe+rr@example.edu");
    EXPECT_EQ(roster_of(moodle_worksheet).people[0].submitted, "Monday, 5 October 2026, 11:59 PM");
    EXPECT_EQ(roster_of(moodle_worksheet).people[1].submitted, "");
    EXPECT_EQ(people_in(german_worksheet), "71=Jörg Müller+jm@example.edu|72=Eva Groß+eg@example.edu");
    EXPECT_EQ(roster_of(german_worksheet).people[0].submitted, "Montag, 5. Oktober 2026, 23:59");
    EXPECT_EQ(roster_of(german_worksheet).platform, course::Platform::moodle);
    EXPECT_EQ(people_in("甲,乙,丙,丁,戊,己,庚,辛\n参加者5,山田 太郎,未提出,,100.00,Yes,-,-\n"),
              "5=山田 太郎");
    EXPECT_EQ(people_in("甲,丙,丁,戊,己,庚,辛\n参加者5,未提出,,100.00,Yes,-,-\n"), "5=");
    EXPECT_EQ(people_in("Identifier,Name,Grade\nstudent1,Jane,5\n"), "student1=Jane");
}

TEST_F(Rosters, SayWhenAWorksheetIsRearranged) {
    EXPECT_EQ(people_in("Zeit (Abgabe),Zeit (Bewertung),Name,ID\n-,-,Eva,Teilnehmer/in7\n"),
              "Teilnehmer/in7=Eva");
    EXPECT_THAT(warned(), HasSubstr("with its columns changed"));
}

TEST_F(Rosters, AreRefusedWithLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"id,name\nab,A\n\nAB,B\n", ":4: the id \"AB\" is also on line 2; remove"},
        {"name\nA B\nA B\n", ":3: the name \"A B\" is also on line 2"},
        {"id;name\n1,23E+11;A\n", ":2: a spreadsheet has rounded the id"},
        {"id,name\n1,A\n,Rick\n", ":3: \"Rick\" has no id"},
        {"1,Jane,Student\n2,Rick,Student\n3,Al,Student\n", ":1: there is no header"},
        {"ID,Student number,name\n1,2,A\n", ":1: both \"ID\" (column 1) and \"Student number\" (column 2)"},
        {"id,name\n1,Doe, Jane\n", ":2: this row has 3 cells, and the header has 2"},
        {"id,name\n1,\"Jane\n2,Rick\n", ":2: a quote opens"},
        {"id,name,note\n1,A,\"x\n2,B,\"y\"\n", ":2: a quote opens"},
        {"id,name\n1,\"Jane\n2,Rick\"\n", "runs over several lines"},
        {std::string(moodle_worksheet) + "Jo,Jo Poe\n", ":4: \"Jo\" is not like Moodle's"},
        {"login,name\njd,Jane\n,Rick\n", ":3: \"Rick\" has no id"},
        {"id,name\n" + std::string(100'000, ','), ":2: this row has more than 20000 columns"},
        {"id" + std::string(19'000, ',') + "name\n" + join(std::vector<std::string>(200, "1\n"), ""),
         "more than 2000000 cells"},
        {"id,name\n" + std::string(2 * MiB, ','), "a line longer than 1 MiB"},
        {"PK\3\4", "workbook"},
        {"\n", "empty"},
        {"id,name\n", "nobody is listed"},
        {std::string(course::max_roster_size + 1, 'a'), "larger than 16 MiB"}};
    for (const auto& [content, cause] : cases) EXPECT_THAT(refusal(content), HasSubstr(cause));
    EXPECT_THAT(refusal_of([&] { course::read_roster(bench.path("none.csv"), warnings); }),
                HasSubstr("No such file"));
}

TEST_F(Rosters, DropNobodySilently) {
    EXPECT_EQ(people_in("1,Jane,A\nid,name,group\n2,Rick,A\n,,B\n----\n"), "2=Rick");
    EXPECT_THAT(warned(),
                AllOf(HasSubstr(":1: \"1,Jane,A\" is above the header"), HasSubstr(":4: \",,B\" has no id")));
}

}  // namespace grader::testing
