// These tests set up a site, let people join it, put it behind a proxy and back it up.
#include "e2e/contest/fixture/site_fixture.hpp"

namespace grader::testing {
namespace {

std::string link_in(const std::string& text) {
    const std::string rest = between(text, "/join/", "\n");
    return "/join/" + rest.substr(0, rest.find_first_of("<\"\r"));
}

server::http::Fields with_password(const std::string& username, server::http::Fields fields = {}) {
    fields.insert(fields.end(), {{"password", username + "-password"}, {"again", username + "-password"}});
    return fields;
}

}  // namespace

using Administration = SiteTest;

TEST_F(Administration, ACourseIsMadeAndOpenedInTheBrowserAndIsThenAFolder) {
    serve();
    Visitor admin = as("admin");
    const std::string setup = admin.act("/admin/courses", {{"course", "algo"}, {"name", "Algorithms: #1"}});
    admin.act(setup,
              {{"action", "roster"},
               {"digest", field_in(between(admin.page(setup), R"(id="roster")", "</form>"), "digest")}},
              {{"roster", "class.csv", "id;name;login\r\n7;=New Student;new\r\n"}});
    const auto add = [&](const std::string& zip) {
        return admin.send(setup,
                          {{"action", "add_assignment"},
                           {"assignment", "one"},
                           {"name", "First"},
                           {"deadline", "2099-01-01 12:00"}},
                          {{"packages", "sum.zip", zip}});
    };
    EXPECT_THAT(refusal_in(add("no zip")), HasSubstr("Nothing has changed"));
    const std::string own_setup = add(zip_of_sum("4")).header("location");
    EXPECT_THAT(admin.page(own_setup), HasSubstr("FAILED"));
    admin.act(own_setup, {{"action", "upload"}}, {{"package", "sum.zip", zip_of_sum()}});
    EXPECT_THAT(admin.page(own_setup), HasSubstr(">OK<"));

    const std::string links = admin.page("/courses/algo/links.csv");
    EXPECT_THAT(links, Not(HasSubstr(",=New")));
    Visitor student = guest();
    student.act(link_in(links), with_password("new"));
    EXPECT_EQ(guest().send(link_in(links), with_password("thief")).status, 404);
    const std::string assignment = "/courses/algo/assignments/one";
    EXPECT_EQ(student.get(assignment).status, 404);
    admin.act(own_setup, {{"action", "open"}, {"digest", field_in(admin.page(own_setup), "digest")}});
    hand_in(student, {{"sum.py", right_sum}}, assignment);
    EXPECT_EQ(grade_on(student, assignment), "100 of 100");
    EXPECT_EQ(student.get(cs101).status, 404);

    files.write("in/7/sum.py", right_sum);
    EXPECT_THAT(grader({"grade", "site/courses/algo/one", "in", "--output", "graded"}), ExitsWith(0));
}

TEST_F(Administration, NeitherTheBrowserNorTheFilesSilentlyUndoTheOther) {
    serve();
    Visitor admin = as("admin");
    const std::string file = cs101_folder + "hw01/assignment.yaml";
    const auto move_deadline = [&](const std::string& digest) {
        return admin.send(hw01 + "/setup",
                          {{"action", "times"}, {"deadline", "2099-12-24 18:00"}, {"digest", digest}});
    };
    const std::string stale = field_in(admin.page(hw01 + "/setup"), "digest");
    add_to(file, "# This came from git.\n");
    const std::string in_git = files.read(file);
    EXPECT_EQ(move_deadline(stale).status, 409);
    EXPECT_EQ(move_deadline(field_in(admin.page(hw01 + "/setup"), "digest")).status, 303);
    EXPECT_THAT(files.read(file), AllOf(HasSubstr("2099-12-24 18:00"), HasSubstr("# This came from git.")));
    EXPECT_THAT(as("s1").page(hw01), HasSubstr("2099-12-24 18:00"));

    files.write(file, in_git);
    reload();
    EXPECT_THAT(admin.page(cs101 + "/log"),
                HasSubstr("no longer has what was written in the browser: deadline"));
}

TEST_F(Administration, AnInvitationGivesItsRoleAndNobodyElsesPlace) {
    serve();
    Visitor admin = as("admin");
    admin.act("/admin/invitations", {{"course", "cs101"}, {"role", "student"}});
    const std::string link = link_in(admin.page(cs101 + "/setup"));
    EXPECT_NE(guest().send(link, with_password("s1", {{"username", "s1"}, {"name", "Thief"}})).status, 303);
    Visitor joined = guest();
    EXPECT_EQ(joined.act(link, with_password("ta2", {{"username", "ta2"}, {"name", "Late Comer"}})), cs101);
    as("member").act(link);
    EXPECT_THAT(as("ta1").page(cs101 + "/gradebook"),
                AllOf(HasSubstr("Late Comer"), HasSubstr("Club Member")));

    // Whoever chose the username is not the assistant whom the file means, unless an admin says so.
    files.write(cs101_folder + "course.yaml",
                replace_all(files.read(cs101_folder + "course.yaml"), "[ta1]", "[ta1, ta2]"));
    reload();
    EXPECT_EQ(joined.get(cs101 + "/gradebook").status, 403);
    admin.act("/admin/person/" + account_of("ta2"), {{"action", "confirm"}});
    EXPECT_EQ(joined.get(cs101 + "/gradebook").status, 200);

    admin.act("/admin/invitations", {{"course", "cs101"}, {"revoke", link.substr(6)}});
    EXPECT_EQ(guest().get(link).status, 404);
}

TEST_F(Administration, ABrokenPartIsReportedAndLeftOutAndTheOthersGoOn) {
    files.write("site/courses/broken/course.yaml", "late_days: many\n");
    add_to("site/contests/round1/contest.yaml", "duration: [\n");
    add_to(cs101_folder + "hw02/assignment.yaml", "dedline: 2099-01-01\n");
    files.write("site/problems/empty/problem.yaml", "name: Empty\n");
    serve();
    for (const std::string& report : {server->printed_so_far(), as("admin").page("/admin")})
        EXPECT_THAT(report, AllOf(HasSubstr("broken/course.yaml:1"), HasSubstr("round1/contest.yaml"),
                                  HasSubstr("problems/empty")));
    EXPECT_THAT(as("admin").page(cs101 + "/setup"), HasSubstr("dedline"));
    Visitor student = as("s1");
    hand_in(student, {{"addup.py", right_addup}});
    EXPECT_EQ(student.get(hw02).status, 404);
    EXPECT_THAT(student.page("/"), AllOf(HasSubstr("Round 2"), Not(HasSubstr("Round 1"))));
    EXPECT_THAT(student.page("/problems"), HasSubstr("0 of 1 solved"));

    fs::copy_file(GRADER_SOURCE_DIR "/testdata/site/contests/round1/contest.yaml",
                  files.path("site/contests/round1/contest.yaml"), fs::copy_options::overwrite_existing);
    files.write(cs101_folder + "course.yaml", "assignments: {\n");
    reload();
    EXPECT_THAT(student.page("/"), HasSubstr("Round 1"));
    EXPECT_THAT(grade_on(student), StartsWith("40 of"));
}

TEST_F(Administration, ALoginHeaderCountsOnlyFromTheNamedProxy) {
    const server::http::Fields header = {{"X-Remote-User", "s1"}};
    const auto status_with = [&](const Words& flags, const server::http::Fields& headers) {
        serve(flags);
        const int status = guest().get(cs101, headers).status;
        stop();
        return status;
    };
    EXPECT_EQ(status_with({"--proxy", "127.0.0.1"}, header), 303);
    EXPECT_EQ(status_with({"--proxy", "127.0.0.2", "--login-header", "X-Remote-User"}, header), 303);
    EXPECT_THAT(grader({"serve", "site", "--login-header", "X-Remote-User"}).err, HasSubstr("needs --proxy"));

    serve({"--proxy", "127.0.0.1", "--login-header", "X-Remote-User", "--base-path", "/judge"});
    EXPECT_EQ(guest().get("/judge" + cs101, {header[0], {"X-Remote-User", "admin"}}).status, 303);
    EXPECT_EQ(guest().get("/judge" + cs101, {{"X-Remote-User", "stranger"}}).status, 303);
    Visitor student = guest();
    student.default_headers = header;
    student.prefix = "/judge";
    EXPECT_THAT(hand_in(student, {{"addup.py", right_addup}}), StartsWith("/judge/courses/"));
    EXPECT_EQ(
        student.post("/judge" + hw01 + "/hand-ins", url_encoded({{"task", "addup"}, {"source", "1"}})).status,
        403);
    // A proxy may also take the path off.
    EXPECT_EQ(student.get(hw01).status, 200);
}

TEST_F(Administration, OneBackupHoldsTheFilesAndAllHistory) {
    serve();
    Visitor student = as("s1");
    const std::string path = hand_in(student, {{"addup.py", unsigned_addup}});
    student.judged("sum", right_sum);
    student.act("/contests/round2/start");
    student.act("/contests/round2/submit", {{"problem", "triple"}, {"source", "print(3 * int(input()))"}});
    const std::string line = gradebook_line("1001");
    EXPECT_THAT(grader({"site", "backup", "site", "--output", "all.zip"}), ExitsWith(0));
    stop();
    EXPECT_THAT(grader({"site", "restore", "site", "all.zip"}).err, HasSubstr("is there already"));
    fs::remove_all(files.path("site"));
    ASSERT_THAT(grader({"site", "restore", "site", "all.zip"}), ExitsWith(0));
    serve();
    EXPECT_EQ(student.page(path + "/files"), unsigned_addup);
    EXPECT_EQ(gradebook_line("1001"), line);
    EXPECT_THAT(student.page("/problems"), HasSubstr("1 of 1 solved"));
    EXPECT_TRUE(
        eventually([&] { return contains(student.page("/contests/round2/team/submission/1"), "accepted"); }));
}

TEST_F(Administration, ANewSiteAndALoneCourseAreServed) {
    ASSERT_THAT(grader({"new", "site", "fresh"}), ExitsWith(0));
    ASSERT_THAT(grader({"new", "course", "fresh/courses/algo"}), ExitsWith(0));
    served = "fresh";
    serve();
    EXPECT_EQ(greeting.at("courses"), json::array{"algo"});
    stop();

    fs::rename(files.path(cs101_folder), files.path("cs101"));
    fs::rename(files.path("site/accounts.yaml"), files.path("cs101/accounts.yaml"));
    served = "cs101";
    serve();
    Visitor student = as("s1");
    EXPECT_EQ(student.get("/").header("location"), cs101);
    hand_in(student, {{"addup.py", right_addup}});
    EXPECT_THAT(grader({"gradebook", "cs101", "--json"}).out, HasSubstr("\"undecided\":true"));
}

}  // namespace grader::testing
