// These tests request every route of a site as every role, and follow every link under a base path.
#include <set>

#include "e2e/contest/fixture/site_fixture.hpp"
#include "server/routes.hpp"

namespace grader::testing {
namespace {

/// The letters stand for a guest, the student who owns all work, another student, a member who is in no
/// course, an assistant of another course, this course's assistant, a judge of the site and an admin.
const std::map<char, std::string> usernames = {{'g', ""},    {'o', "s1"},  {'s', "s3"},    {'m', "member"},
                                               {'x', "ta9"}, {'t', "ta1"}, {'j', "judge"}, {'a', "admin"}};
constexpr const char* all = "gosmxtja";
constexpr const char* accounts = "osmxtja";
constexpr const char* practisers = "osmxt";

struct SiteCase {
    std::string route;
    /// The letters of the people who may use the route.
    std::string allowed;
    /// The values that replace each "*". In a course's route, the first is always "cs101".
    Words arguments{};
};

const std::vector<SiteCase> site_cases = {
    {"GET /", all},
    {"GET /assets/*", all, {"course.css"}},
    {"GET /assets/fonts/*", all, {"KaTeX_Main-Regular.woff2"}},
    {"GET /events", all},
    {"GET /login", all},
    {"GET /password", accounts},
    {"GET /problems", all},
    {"GET /problems/*", all, {"sum"}},
    {"GET /problems/*", "", {"addup"}},
    {"GET /problems/*/*", all, {"sum", "sum-samples.zip"}},
    {"GET /editorials/*", all, {"sum"}},
    {"GET /series/*", all, {"league"}},
    {"GET /join/*", "", {"guessed"}},
    {"GET /source/*/*", "oja", {"1", "1"}},
    {"GET /team/submissions", practisers},
    {"GET /team/submission/*", "oja", {"1"}},
    {"GET /team/submission/*/input", "o", {"1"}},
    {"GET /jury/submissions", "ja"},
    {"GET /jury/submission/*", "ja", {"1"}},
    {"GET /jury/judging/*/*", "ja", {"1", "1"}},
    {"GET /jury/judging/*/*/*", "ja", {"1", "1", "answer"}},
    {"GET /jury/solutions", "ja"},
    {"GET /jury/solution/*", "ja", {"1"}},
    {"GET /jury/solution/*/*", "ja", {"1", "1"}},
    {"GET /jury/solution/*/*/*", "ja", {"1", "1", "answer"}},
    {"GET /jury/queue", "ja"},
    {"GET /admin", "a"},
    {"GET /admin/people", "a"},
    {"GET /admin/problems", "a"},
    {"GET /admin/review/*", "a", {"REVIEW"}},
    {"GET /admin/rejudges", "a"},
    {"GET /admin/rejudge/*", "a", {"1"}},
    {"GET /admin/audit", "a"},
    {"GET /api", all},
    {"GET /api/contests", all},
    {"GET /api/courses", accounts},
    {"GET /api/courses/*/hand-ins/*", "o", {"1"}},

    {"GET /courses/*", "osta"},
    {"GET /courses/*/assignments/*", "osta", {"hw01"}},
    {"GET /courses/*/assignments/*", "ta", {"draft"}},
    {"GET /courses/*/assignments/*/problems/*", "osta", {"hw01", "climb"}},
    {"GET /courses/*/assignments/*/problems/*", "ta", {"draft", "addup"}},
    {"GET /courses/*/assignments/*/problems/*/*", "osta", {"hw02", "duration", "duration-starter.zip"}},
    {"GET /courses/*/assignments/*/problems/*/*", "ta", {"draft", "addup", "addup-samples.zip"}},
    {"GET /courses/*/assignments/*/problems/*/*", "", {"hw01", "climb", "..%2Fdata%2Fsecret%2F1-one.ans"}},
    {"GET /courses/*/hand-ins/*", "ota", {"1"}},
    {"GET /courses/*/hand-ins/*/files", "ota", {"1"}},
    {"GET /courses/*/assignments/*/class", "ta", {"hw01"}},
    {"GET /courses/*/assignments/*/students/*", "ta", {"hw01", "OWNER"}},
    {"GET /courses/*/assignments/*/regrade", "ta", {"hw01"}},
    {"GET /courses/*/assignments/*/similarity", "ta", {"hw01"}},
    {"GET /courses/*/gradebook", "ta"},
    {"GET /courses/*/gradebook/*", "ta", {"grades.csv"}},
    {"GET /courses/*/log", "ta"},
    {"GET /courses/*/setup", "a"},
    {"GET /courses/*/links.csv", "a"},
    {"GET /courses/*/assignments/*/setup", "a", {"hw01"}},

    {"POST /api/courses/*/assignments/*/hand-ins", "os", {"hw01"}},
    {"POST /courses/*/assignments/*/hand-ins", "os", {"hw01"}},
    {"POST /courses/*/assignments/*/hand-ins", "", {"draft"}},
    {"POST /courses/*/assignments/*/students/*", "ta", {"hw01", "OWNER"}},
    {"POST /courses/*/assignments/*/comments", "ta", {"hw01"}},
    {"POST /courses/*/assignments/*/release", "ta", {"hw02"}},
    {"POST /courses/*/assignments/*/regrade", "ta", {"hw01"}},
    {"POST /courses/*/setup", "a"},
    {"POST /courses/*/assignments/*/setup", "a", {"hw01"}},

    {"POST /login", ""},
    {"POST /password", accounts},
    {"POST /join/*", "", {"guessed"}},
    {"POST /editor/language", accounts},
    {"POST /editor/draft", accounts},
    {"POST /submit", practisers},
    {"POST /trial", practisers},
    {"POST /jury/solutions", "ja"},
    {"POST /admin/reload", "a"},
    {"POST /admin/courses", "a"},
    {"POST /admin/contests", "a"},
    {"POST /admin/contest/*/archive", "a", {"round2"}},
    {"POST /admin/people", "a"},
    {"POST /admin/person/*", "a", {"OWNER"}},
    {"POST /admin/invitations", "a"},
    {"POST /admin/problems", "a"},
    {"POST /admin/problem/*", "a", {"sum"}},
    {"POST /admin/problem/*/change", "a", {"sum"}},
    {"POST /admin/review/*", "a", {"REVIEW"}},
    {"POST /admin/rejudges", "a"},
    {"POST /admin/rejudge/*", "a", {"1"}},
    {"POST /admin/submission/*/override", "a", {"1"}},
    {"POST /admin/submission/*/restore", "a", {"1"}},
    {"POST /api/token", accounts},
    {"DELETE /api/token", accounts},
    {"POST /logout", accounts},
};

Words secrets_from(char person) {
    Words secrets = {"s1-password", "$argon2"};
    if (person == 'a') return secrets;
    if (person == 't') return {"s1-password", "$argon2", "archive_code"};
    secrets.insert(secrets.end(), {"unreleased_remark", "Sums draft", "48611", "3-negative", "1-one"});
    if (person != 'o') secrets.insert(secrets.end(), {"course_code", "sent_remark", "32 of 40"});
    // The site's judge looks after the archive, in which everyone has a name.
    if (person != 'j') secrets.insert(secrets.end(), {"Student Two", "Student Four"});
    if (person != 'j' && person != 'o') secrets.insert(secrets.end(), {"Student One", "archive_code"});
    if (person != 'j' && person != 's') secrets.emplace_back("Student Three");
    if (person != 'o' && person != 's') secrets.insert(secrets.end(), {"Homework 1", "longest stretch"});
    return secrets;
}

}  // namespace

class Roles : public SiteTest {
protected:
    /// Gives every page something to show.
    void fill_site(const std::string& base_path = "") {
        add_to("site/accounts.yaml",
               "- {username: ta9, password: ta9-password}\n- {username: judge, password: judge-password, "
               "type: judge}\n");
        files.write("site/courses/other/course.yaml", "name: Other\nstaff: [ta9]\n");
        files.write(cs101_folder + "course.yaml",
                    replace_all(files.read(cs101_folder + "course.yaml"), "hw02]", "hw02, draft]"));
        set_rules("draft: true\n", "draft");
        serve({"--base-path", base_path});
        Visitor owner = as("s1");
        hand_in(owner, {{"addup.py", "# course_code\n" + unsigned_addup}, {"climb.py", guessed_climb}});
        owner.judged("sum", "# archive_code\n" + wrong_sum);
        Visitor admin = as("admin");
        for (const auto& [text, action] : Programs{{"sent_remark", "send"}, {"unreleased_remark", "save"}})
            admin.act(hw01 + "/comments",
                      {{"task", "addup"}, {"hand_ins", "1"}, {"text", text}, {"action", action}});
        const std::string solution =
            admin.act("/jury/solutions", {{"problem", "sum"}, {"source", wrong_sum}});
        ASSERT_TRUE(eventually([&] { return contains(admin.page(solution), "wrong answer"); }));
        admin.act(admin.act("/admin/rejudges", {{"submission", "1"}}), {{"action", "cancel"}});
        names_ = {
            {"OWNER", account_of("s1")},
            {"REVIEW",
             split(admin.act("/admin/problem/sum", {}, {{"package", "sum.zip", zip_of_sum()}}), '/').back()}};
    }

    HttpAnswer ask(Visitor& visitor, const std::string& username, const SiteCase& one) {
        const Words parts = split(one.route, ' ');
        std::string target = replace_all(parts[1], "/courses/*", cs101);
        for (const std::string& argument : one.arguments)
            target.replace(target.find('*'), 1, names_.contains(argument) ? names_.at(argument) : argument);
        if (target.starts_with("/api"))
            return visitor.request(
                parts[0], target,
                username.empty() ? server::http::Fields() : basic_login(username, username + "-password"),
                parts[0] == "POST" ? R"({"files": []})" : "");
        if (target == "/events") return visitor.open_stream(target).answer();
        if (parts[0] == "GET") return visitor.get(target);
        EXPECT_THAT(visitor.post(target, url_encoded({})).status, ::testing::AnyOf(403, 404))
            << "without its token";
        return visitor.send(target, {{"problem", "sum"},
                                     {"task", "addup"},
                                     {"page", "sum"},
                                     {"hand_ins", "1"},
                                     {target == "/password" ? "password" : "unused", "differs"}});
    }

private:
    std::map<std::string, std::string> names_;
};

TEST_F(Roles, TheTableHasEveryRoute) {
    std::set<std::string> listed;
    for (const SiteCase& one : site_cases) listed.insert(one.route);
    std::set<std::string> routes;
    for (const server::Route& route : server::routes(contest::ContestPlace::site_itself))
        routes.insert(std::string(route.method) + " " + std::string(route.pattern));
    EXPECT_EQ(listed, routes);
}

TEST_F(Roles, NobodySeesOrDoesMoreThanTheirRoleAllows) {
    fill_site();
    EXPECT_THAT(as("ta1").page(hw01 + "/students/" + account_of("s1")),
                AllOf(HasSubstr("course_code"), HasSubstr("unreleased_remark"), HasSubstr("3-negative"),
                      HasSubstr("32 of 40")));
    for (const auto& [person, username] : usernames) {
        Visitor visitor = person == 'g' ? guest() : as(username);
        for (const SiteCase& one : site_cases) {
            SCOPED_TRACE(one.route + " as " + person + ", with " + join(one.arguments, " "));
            const HttpAnswer answer = ask(visitor, username, one);
            const bool is_turned_away = answer.status == 401 || answer.status == 403 ||
                                        answer.status == 404 ||
                                        answer.header("location").starts_with("/login?");
            EXPECT_LT(answer.status, 500);
            EXPECT_EQ(!is_turned_away, contains(one.allowed, {&person, 1}))
                << answer.status << refusal_in(answer);
            for (const std::string& secret : secrets_from(person))
                EXPECT_FALSE(contains(answer.body, secret)) << secret;
        }
    }
}

TEST_F(Roles, EveryLinkWorksAndStaysUnderTheBasePath) {
    fill_site("/judge");
    std::set<std::string> reached;
    for (const char person : {'g', 'o', 't', 'j', 'a'}) {
        Visitor visitor = person == 'g' ? guest() : as(usernames.at(person));
        std::set<std::string> seen = {"/judge"};
        for (Words waiting = {"/judge"}; !waiting.empty();) {
            const std::string url = waiting.back();
            waiting.pop_back();
            const HttpAnswer answer = visitor.get(replace_all(url, "&amp;", "&"));
            // A file for Canvas or Moodle is refused while nobody has a grade.
            EXPECT_TRUE(answer.status < 400 || (answer.status == 409 && contains(url, "/gradebook/")))
                << url << " as " << person;
            const std::string page =
                answer.header("content-type").starts_with("text/html") ? answer.body : "";
            const Words pieces = split(page + " href=\"" + answer.header("location") + "\"", '"');
            for (std::size_t index = 1; index < pieces.size(); ++index) {
                const std::string& link = pieces[index];
                const bool is_followed =
                    pieces[index - 1].ends_with(" href=") || pieces[index - 1].ends_with(" src=");
                if (!link.starts_with('/') || !(is_followed || pieces[index - 1].ends_with("action=")))
                    continue;
                EXPECT_THAT(link, AllOf(StartsWith("/judge/"), Not(StartsWith("/judge/judge")))) << url;
                if (is_followed && !contains(link, "next=") && seen.insert(link).second)
                    waiting.push_back(link);
            }
        }
        reached.merge(seen);
    }
    EXPECT_THAT(reached, ::testing::IsSupersetOf(
                             {"/judge/courses/cs101/hand-ins/1/files", "/judge/jury/judging/1/2/input",
                              "/judge/contests/round1/admin/teams", "/judge/admin/rejudge/1"}));
}

}  // namespace grader::testing
