// These tests hand in to a served course, and follow the points from the student's page to the gradebook.
#include <regex>

#include "e2e/contest/fixture/site_fixture.hpp"

namespace grader::testing {

using namespace std::chrono_literals;

class Course : public SiteTest {
protected:
    void set_course(const std::string& rules) const {
        files.write(cs101_folder + "course.yaml", "name: Programming 1\nstaff: [ta1]\n" + rules);
    }

    std::string marking_path(const std::string& username) const {
        return hw01 + "/students/" + account_of(username);
    }
};

TEST_F(Course, GivesThePointsAndTheFeedbackOfGrade) {
    files.write(cs101_folder + "hw01/assignment.yaml",
                "name: Homework 1\nproblems: [{package: addup, points: 40}, {package: climb, points: 25}]\n");
    const Programs programs = {{"addup.py", unsigned_addup}, {"climb.py", "print(1)\n"}};
    for (const auto& [name, source] : programs) files.write("in/1001/" + name, source);
    ASSERT_THAT(grader({"grade", cs101_folder + "hw01", "in", "--output", "graded"}), ExitsWith(0));
    EXPECT_THAT(files.read("graded/grades.csv"), HasSubstr("44.5"));

    serve();
    Visitor student = as("s1");
    hand_in(student, {{"work.zip", read_file(files.zip("work.zip", {{"w/addup.py", unsigned_addup},
                                                                    {"w/climb.py", "print(1)\n"}}))}});
    EXPECT_EQ(grade_on(student), "44.5 of 65");
    const auto tasks_in = [](const std::string& page) {
        static const std::regex measured(R"([\d.]+ s, [\d.]+ MiB|work.zip/|w/)");
        const std::string text = without_tags(page);
        return std::regex_replace(between(text, "addup 32 of 40 points", "climb 12.5 of 25 points"), measured,
                                  "");
    };
    EXPECT_THAT(tasks_in(student.page(hw01)), HasSubstr("expected &quot;-2&quot;"));
    EXPECT_EQ(tasks_in(student.page(hw01)), tasks_in(files.read("graded/feedback/1001.html")));
}

TEST_F(Course, HiddenTestsChangeNothingThatAStudentSeesUntilTheDeadline) {
    set_course("assignments: [hw01]\ncounts: best\n");
    const auto set_deadline = [&](const std::string& rules) {
        files.write(
            cs101_folder + "hw01/assignment.yaml",
            "problems: [{package: addup, points: 40}, {package: climb, points: 60, show: after_due_date}]\n" +
                rules);
    };
    set_deadline("deadline: 2099-01-01 12:00\n");
    serve();
    std::map<std::string, Visitor> students;
    Words seen;
    for (const auto& [username, climb] : Programs{{"s1", right_climb}, {"s2", guessed_climb}}) {
        Visitor& student = students.emplace(username, as(username)).first->second;
        const std::string path = hand_in(student, {{"addup.py", right_addup}, {"climb.py", climb}});
        hand_in(student, {{"climb.py", guessed_climb}});
        const std::string api =
            student.get("/api" + path, basic_login(username, username + "-password")).body;
        static const std::regex own(
            R"([\d.]+ s, [\d.]+ MiB|\d{4}-\d\d-\d\d[ T][\d:.]+|Student \w+|"id":"\d+")");
        seen.push_back(
            std::regex_replace(without_tags(student.page(cs101) + student.page(hw01) +
                                            between(student.page(path), R"(class="feedback")", "<pre")) +
                                   api,
                               own, ""));
        EXPECT_EQ(grade_on(student), "40 of 40 leaves out points that come later");
    }
    EXPECT_EQ(seen[0], seen[1]);
    EXPECT_THAT(gradebook_line("1001"), StartsWith("100,"));
    EXPECT_THAT(gradebook_line("1002"), StartsWith("40,"));

    // Someone with an extension may still hand in, so the others learn their points but not the tests.
    set_deadline("deadline: " + from_now(0s) + "\nextensions: {1003: 2 days}\n");
    reload();
    ASSERT_TRUE(eventually([&] { return grade_on(students.at("s1")) == "100 of 100"; }));
    EXPECT_EQ(grade_on(students.at("s2")), "40 of 100");
    EXPECT_THAT(students.at("s2").page(hw01), Not(HasSubstr("1-one")));
    set_deadline("deadline: " + from_now(-1s) + "\n");
    reload();
    EXPECT_THAT(students.at("s2").page(hw01), HasSubstr("1-one"));
}

TEST_F(Course, SpendsLateDaysInOrderAndThenTakesThePenalty) {
    set_course("assignments: [hw01, hw02]\nlate_days: 3\n");
    set_rules("deadline: " + from_now(-30h) + "\nlate_penalty: {percent_per_day: 10}\n");
    set_rules("deadline: " + from_now(-25h) + "\nlate_penalty: {percent_per_day: 10}\n", "hw02");
    serve();
    Visitor student = as("s1");
    hand_in(student, {{"addup.py", right_addup}}, hw02);
    EXPECT_EQ(grade_on(student, hw02), "100 of 100 2 days late, with 2 late days used");
    hand_in(student, {{"addup.py", right_addup}});
    EXPECT_EQ(grade_on(student, hw02), "90 of 100 2 days late, with 1 late day used: 10% off");
    EXPECT_EQ(gradebook_line("1001"), R"(100,90,190,200,95,0,"hw01: 2 late days; hw02: 1 late day")");
    EXPECT_EQ(gradebook_line("1002"), R"(0,0,0,200,0,3,"hw01: missing; hw02: missing")");

    Visitor assistant = as("ta1");
    assistant.act(marking_path("s1"), {{"action", "extend"}, {"deadline", "2 days"}});
    EXPECT_EQ(gradebook_line("1001"), "100,100,200,200,100,1,hw02: 2 late days");
    EXPECT_THAT(assistant.page(cs101 + "/log"), HasSubstr("hw02: 90 → 100"));
}

TEST_F(Course, TakesHandInsOnlyWhileOpenAndWithinTheAttempts) {
    set_course("assignments: [hw01, hw02]\nsubmissions_per_day: 2\n");
    set_rules("opens: " + from_now(1h) + "\n");
    set_rules("deadline: " + from_now(-1h) + "\n", "hw02");
    serve();
    Visitor student = as("s1");
    const Programs work = {{"addup.py", right_addup}};
    EXPECT_EQ(offer(student, work).status, 404);
    EXPECT_EQ(student.get(hw01 + "/problems/addup").status, 404);
    EXPECT_THAT(refusal_in(offer(student, work, hw02)), HasSubstr("closed at"));
    as("ta1").act(hw02 + "/students/" + account_of("s1"), {{"action", "extend"}, {"deadline", "1 day"}});
    hand_in(student, work, hw02);
    hand_in(student, work, hw02);
    EXPECT_THAT(refusal_in(offer(student, work, hw02)), HasSubstr("all 2 attempts for 24 hours"));

    set_rules("attempts: 1\n");
    reload();
    // A hand-in without a program costs no attempt.
    EXPECT_THAT(refusal_in(offer(student, {{"essay.pdf", "%PDF-1.4"}})), HasSubstr("Nothing was handed in"));
    EXPECT_THAT(refusal_in(offer(student, {{"../addup.py", right_addup}, {"addup.py", right_addup}})),
                Not(IsEmpty()));
    student.act(hw01 + "/hand-ins", {{"task", "addup"}, {"source", replace_all(right_addup, "\n", "\r\n")}});
    EXPECT_THAT(refusal_in(offer(student, work)), HasSubstr("all 1 attempt for this assignment"));
    EXPECT_TRUE(eventually([&] { return grade_on(student) == "100 of 100"; }));
}

TEST_F(Course, AGroupSharesItsHandInsOnlyWhereTheAssignmentSaysSo) {
    serve();
    Visitor sender = as("s1");
    Visitor mate = as("s2");
    const std::string shared = hand_in(
        sender, {{"duration.py", files.read(cs101_folder + "hw02/duration/solution/duration.py")}}, hw02);
    const std::string own = hand_in(sender, {{"addup.py", right_addup}});
    EXPECT_EQ(grade_on(mate, hw02), "100 of 100");
    EXPECT_THAT(mate.page(shared) + mate.page(hw02),
                AllOf(HasSubstr("1 of 10 used"), Not(HasSubstr("Student One"))));
    EXPECT_EQ(mate.get(own).status, 404);
    EXPECT_EQ(as("s3").get(shared).status, 404);
}

TEST_F(Course, MarksAndCommentsWaitForTheirRelease) {
    set_rules("rubric: {style: 10}\n");
    files.write(cs101_folder + "hw01/marks.csv", "student,item,points,comment\n1002,style,4,from the file\n");
    serve();
    Visitor first = as("s1");
    Visitor second = as("s2");
    for (Visitor* student : {&first, &first, &first, &second})
        hand_in(*student, {{"addup.py", unsigned_addup}});
    Visitor assistant = as("ta1");
    const std::string overview = assistant.page(hw01 + "/class");
    EXPECT_THAT(without_tags(overview),
                AllOf(HasSubstr("Stuck Student One 3 tries"), HasSubstr("2 students: wrong answer")));
    assistant.act(hw01 + "/comments", {{"task", "addup"},
                                       {"hand_ins", field_in(overview, "hand_ins")},
                                       {"text", "Mind the <sign>."},
                                       {"action", "send"}});
    assistant.act(hw01 + "/comments", {{"task", "addup"},
                                       {"hand_ins", "3"},
                                       {"file", "addup.py"},
                                       {"line", "2"},
                                       {"text", "Why abs?"},
                                       {"points", "-1"}});
    EXPECT_THAT(refusal_in(assistant.send(marking_path("s1"),
                                          {{"action", "rubric"}, {"item", "style"}, {"points", "11"}})),
                HasSubstr("10"));
    assistant.act(marking_path("s1"), {{"action", "rubric"}, {"item", "style"}, {"points", "7,5"}});
    EXPECT_THAT(gradebook_line("1001"), StartsWith("86.5,"));
    for (Visitor* student : {&first, &second}) {
        EXPECT_THAT(student->page(hw01), AllOf(HasSubstr("Mind the &lt;sign&gt;."), Not(HasSubstr("Why abs")),
                                               Not(HasSubstr("from the file"))));
        EXPECT_EQ(grade_on(*student), "80 of 110 so far not marked yet: style");
    }

    assistant.act(hw01 + "/release");
    EXPECT_EQ(grade_on(first), "86.5 of 110");
    EXPECT_EQ(grade_on(second), "84 of 110");
    EXPECT_THAT(first.page(cs101 + "/hand-ins/3"), HasSubstr("Why abs?"));
    EXPECT_THAT(second.page(hw01), Not(HasSubstr("Why abs?")));
    EXPECT_THAT(without_tags(assistant.page(cs101 + "/log")),
                HasSubstr("ta1 Student One hw01: 79 so far → 86.5"));
    EXPECT_THAT(assistant.page(hw01 + "/similarity"), HasSubstr("addup"));
}

TEST_F(Course, ChangedTestsCountOnlyOnceTheirRegradeIsApplied) {
    set_rules("");
    serve();
    Visitor first = as("s1");
    Visitor second = as("s2");
    hand_in(first, {{"addup.py", unsigned_addup}});
    for (const char* ending : {".in", ".ans"})
        fs::remove(files.path(cs101_folder + "hw01/addup/data/secret/3-negative" + ending));
    stop();
    serve();
    Visitor assistant = as("ta1");
    const auto preview = [&] {
        std::string page;
        eventually([&] { return contains(page = assistant.page(hw01 + "/regrade"), "This would change"); });
        return page;
    };
    assistant.act(hw01 + "/regrade", {{"action", "start"}});
    const std::string outdated = preview();
    EXPECT_THAT(without_tags(outdated),
                HasSubstr("1 grade Student Assignment Now After Student One hw01 80 100"));
    hand_in(second, {{"addup.py", unsigned_addup}});
    EXPECT_EQ(grade_on(first) + ", " + grade_on(second), "80 of 100, 80 of 100");

    const std::string current = preview();
    EXPECT_EQ(
        assistant.send(hw01 + "/regrade", {{"action", "apply"}, {"changes", field_in(outdated, "changes")}})
            .status,
        409);
    EXPECT_THAT(assistant.page(cs101), HasSubstr("not used yet"));
    assistant.act(hw01 + "/regrade", {{"action", "apply"}, {"changes", field_in(current, "changes")}});
    EXPECT_THAT(assistant.page(cs101), Not(HasSubstr("not used yet")));
    EXPECT_EQ(grade_on(first) + ", " + grade_on(second), "100 of 100, 100 of 100");
    EXPECT_THAT(assistant.page(cs101 + "/log"), HasSubstr("hw01: 80 → 100"));
}

TEST_F(Course, AHandInThatIsQueuedAtTheDeadlineOutlivesAKillAndIsOnTime) {
    set_rules("deadline: 2099-01-01 12:00\n");
    serve();
    Visitor student = as("s1");
    ASSERT_EQ(offer(student, {{"addup.py", "import time\ntime.sleep(0.3)\n" + right_addup}}).status, 303);
    const std::string deadline = from_now(0s);
    stop(SIGKILL);
    set_rules("deadline: " + deadline + "\nlate_penalty: {percent_per_day: 50}\n");
    serve();
    EXPECT_TRUE(eventually([&] { return grade_on(student) != "being tested"; }));
    EXPECT_EQ(grade_on(student), "100 of 100");
}

TEST_F(Course, SubmitHandsInFromTheTerminal) {
    serve();
    environment["GRADER_PASSWORD"] = "s1-password";

    files.write("addup.py", unsigned_addup);
    const Finished wrong =
        grader({"submit", "--assignment", "hw01", "addup.py", "--url", guest().origin(), "--user", "s1"});
    environment.erase("GRADER_PASSWORD");
    EXPECT_THAT(wrong, ExitsWith(1));
    EXPECT_THAT(wrong.out, AllOf(HasSubstr("32 of 40"), HasSubstr("expected \"-2\"")));
    files.write("addup.py", right_addup);
    EXPECT_THAT(grader({"submit", "--assignment", "hw01", "addup.py"}), ExitsWith(0));
    EXPECT_THAT(grader({"submit", "--assignment", "hw1", "addup.py"}).err, HasSubstr("hw01"));
}

TEST_F(Course, TheGradebookIsTheSameInTheBrowserAndFromTheStateAndFromGradedFolders) {
    set_course("assignments: [hw01, hw02]\ndrop_lowest: 1\nlate_days: 1\n");
    const std::string rules =
        "deadline: " + from_now(-30h) + "\nlate_penalty: {percent_per_day: 10}\nhand_in_time: files\n";
    for (const char* id : {"hw01", "hw02"}) set_rules(rules, id);
    fs::copy(files.path(cs101_folder), files.path("offline"), fs::copy_options::recursive);
    serve();
    for (const auto& [username, id, source] :
         {std::tuple("s1", "1001", right_addup), {"s3", "1003", unsigned_addup}}) {
        Visitor student = as(username);
        hand_in(student, {{"addup.py", source}});
        files.write(std::string("in/") + id + "/addup.py", source);
    }
    EXPECT_EQ(gradebook_line("1003"), "72,0,72,100,72,0,\"hw01: 1 late day; hw02: missing, dropped\"");
    Visitor assistant = as("ta1");
    const std::string served_file = assistant.page(cs101 + "/gradebook/grades.csv").substr(3);
    EXPECT_EQ(grader({"gradebook", cs101_folder}).out, served_file);
    EXPECT_EQ(grader({"gradebook", cs101_folder, "--format", "moodle"}).out,
              assistant.page(cs101 + "/gradebook/moodle.csv"));
    EXPECT_THAT(assistant.page(cs101 + "/gradebook/canvas.csv"),
                AllOf(HasSubstr("Sums hw01"), HasSubstr(",s3,")));

    ASSERT_THAT(grader({"grade", "offline/hw01", "in", "--roster", "offline/roster.csv", "--output",
                        "offline/hw01/grades"}),
                ExitsWith(0));
    // Nothing says who has handed in hw02, so nobody gets 0 for it.
    const Finished offline = grader({"gradebook", "offline"});
    EXPECT_THAT(offline.out,
                AllOf(HasSubstr("1001,Student One,90,,90,100,90,0,"), HasSubstr("1003,Student Three,72,,72,"),
                      HasSubstr("1002,Student Two,0,,0,")));
    EXPECT_THAT(offline.err, HasSubstr("hw02"));
    files.write("offline/hw01/marks.csv", "student,item,points,comment\n1003,addup,10,\n");
    EXPECT_THAT(grader({"gradebook", "offline"}).out, HasSubstr("1003,Student Three,81,"));
}

TEST_F(Course, AStrayFileReplacesNoProgram) {
    serve();
    Visitor student = as("s1");
    hand_in(student, {{"addup.py", unsigned_addup}, {"climb.py", right_climb}});
    EXPECT_THAT(refusal_in(offer(student, {{"addup.py", right_addup}, {"homework1.py", right_addup}})),
                AllOf(HasSubstr("earlier program for climb still counts"), HasSubstr("homework1.py")));
    hand_in(student, {{"addup.py", right_addup}});
    EXPECT_THAT(student.page(hw01),
                AllOf(HasSubstr("2 of 20 used in the last 24 hours"), HasSubstr("points come later")));
    as("ta1").act(marking_path("s1"), {{"action", "rubric"}, {"item", "style"}, {"points", "0"}});
    EXPECT_THAT(gradebook_line("1001"), StartsWith("90,"));

    files.write("addup.py", "print('Numbers: ', end='')\n" + right_addup);
    environment["GRADER_PASSWORD"] = "s1-password";
    EXPECT_THAT(grader({"submit", "addup.py", "--user", "s1", "--assignment", "hw01", "--url",
                        "127.0.0.1:" + std::to_string(port) + hw01})
                    .out,
                HasSubstr("print only the answer"));
}

}  // namespace grader::testing
