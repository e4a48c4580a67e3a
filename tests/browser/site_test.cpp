// These tests use the example site as a student, an assistant and an admin.
#include "contest_in_browser.hpp"
#include "e2e/contest/fixture/site_fixture.hpp"

namespace grader::testing {

class SiteInBrowser : public ContestInBrowser {
protected:
    SiteInBrowser() { served = copy_example_site(files); }

    static bool fits_the_screen(Tab& tab) {
        return tab.evaluate("document.documentElement.scrollWidth <= innerWidth && innerWidth < 400")
            .as_bool();
    }
};

TEST_F(SiteInBrowser, AStudentHandsInAndAnAssistantMarksIt) {
    serve();
    Tab& student = open_as("s1");
    student.follow(R"(main [href="/courses/cs101"])");
    student.follow("main [href$=hw01]");
    student.choose_files("#hand-in [name=files]", {files.write("climb.py", guessed_climb)});
    student.follow("#hand-in button");
    await_text(student, ".feedback", "leaves out points that come later");
    student.go(hw01 + "/problems/addup");
    write_program(student, unsigned_addup);
    mark_page(student);
    student.click("#send");
    await_text(student, ".feedback", "32 of 40");
    EXPECT_TRUE(is_same_page(student));
    student.go(hw01);

    Tab& assistant = open_as("ta1", hw01 + "/class");
    assistant.follow("#students tbody a");
    assistant.click("#program-0 [data-file] > span:nth-child(2)");
    EXPECT_EQ(value_of(assistant, "#comment-0 [name=line]"), "2");
    assistant.fill("#comment-0 [name=text]", "Why <b>abs</b>?");
    assistant.follow("#comment-0 [value=send]");
    await_text(student, "#feedback", "line 2: Why <b>abs</b>?");
    assistant.fill("#rubric [name=points]", "7.5");
    assistant.follow("#rubric button");
    EXPECT_EQ(assistant.text("#grade"), "39.5 of 100");
    assistant.go(hw01 + "/class");
    assistant.click("#release button");
    say_yes(assistant);
    await_text(student, "#grade", "39.5 of 50 leaves out points that come later");

    student.set_screen(phone_screen);
    for (const std::string& path :
         {std::string("/"), cs101, hw01, hw01 + "/problems/addup", cs101 + "/hand-ins/2"}) {
        student.go(path);
        EXPECT_TRUE(fits_the_screen(student)) << path;
    }
}

TEST_F(SiteInBrowser, AnAdminOpensANewAssignmentAndInvitesAStudent) {
    serve();
    Tab& admin = open_as("admin", "/admin");
    admin.fill("#add-course [name=course]", "algo");
    admin.fill("#add-course [name=name]", "Algorithms");
    admin.follow("#add-course button");
    admin.follow("#invite [value=student]");
    const std::string link = admin.text("#invitations code");
    admin.fill("#add-assignment [name=assignment]", "one");
    admin.fill("#add-assignment [name=name]", "First");
    admin.choose_files("[name=packages]", {files.zip("sum.zip", {{"1.in", "1 2\n"}, {"1.ans", "3\n"}})});
    admin.follow("#add-assignment button");
    await_text(admin, "#packages", "1 test");

    Tab& student = open(link);
    student.fill("[name=name]", "New Student");
    student.fill("[name=username]", "new");
    for (const char* field : {"[name=password]", "[name=again]"}) student.fill(field, "a long password");
    student.follow("main button");
    EXPECT_THAT(student.text("main"), AllOf(HasSubstr("Algorithms"), Not(HasSubstr("First"))));
    admin.follow("#opening button");
    await_text(student, "main", "First");
}

}  // namespace grader::testing
