// These tests request every route, as every role, in every phase.
#include <regex>

#include "e2e/contest/fixture/api_user.hpp"
#include "server/routes.hpp"

namespace grader::testing {
namespace {

enum class Stage { before, running, paused, frozen, ended, thawed, finalised };

/// The letters stand for a guest, the team that owns the submissions, another team, staff, a judge and an
/// admin.
const std::map<char, std::string> people = {{'g', ""},      {'o', "ants"},  {'t', "bees"},
                                            {'s', "staff"}, {'j', "judge"}, {'a', "admin"}};
constexpr const char* everyone = "gotsja";

struct RouteCase {
    std::string route;
    /// The letters of the people who may use the route.
    std::string allowed;
    /// The values that replace each "*" in the route.
    Words arguments{};
    /// Before this stage, only the people in `early` may use the route.
    Stage from = Stage::before;
    std::string early{};
    /// The fields of a form. They must change nothing that the test depends on.
    server::http::Fields fields{};
    std::string query{};
};

const std::vector<RouteCase> route_cases = {
    {"GET /", everyone},
    {"GET /assets/*", everyone, {"site.js"}},
    {"GET /assets/fonts/*", everyone, {"KaTeX_Main-Regular.woff2"}},
    {.route = "GET /events", .allowed = everyone, .query = "?board=public"},
    {.route = "GET /events", .allowed = "ja", .query = "?board=jury"},
    {"GET /login", everyone},
    {"GET /register", everyone, {}},
    {"GET /password", "otsja"},
    {"GET /problems", everyone},
    {"GET /problems/*", everyone, {"sum"}, Stage::running, "ja"},
    {"GET /problems/*", "gosja", {"sum"}, Stage::running, "", {}, "?open=1"},
    {"GET /problems/*/*", everyone, {"sum", "advice.txt"}, Stage::running, "ja"},
    {"GET /problems/*/*", everyone, {"sum", "sum-samples.zip"}, Stage::running, "ja"},
    {"GET /problems/*/*", "", {"sum", "..%2Fdata%2Fsecret%2Funseen-pair.ans"}},
    {"GET /clarifications", everyone},
    {"GET /scoreboard", everyone},
    {.route = "GET /scoreboard", .allowed = everyone, .query = "?group=juniors"},
    {"GET /scoreboard/projector", everyone},
    {"GET /source/*/*", "oja", {"1", "1"}, Stage::running},
    {"GET /source/*/*", "oja", {"3", "1"}, Stage::frozen},
    {"GET /submit", "ot"},
    // Nobody here takes part virtually.
    {"GET /virtual", ""},
    {"GET /team/submissions", "ot"},
    {"GET /team/submission/*", "oja", {"1"}, Stage::running},
    {"GET /team/submission/*", "oja", {"2"}, Stage::running},
    {"GET /team/submission/*", "oja", {"3"}, Stage::frozen},
    {"GET /jury/balloons", "sja"},
    {"GET /jury/submissions", "ja"},
    {"GET /jury/submission/*", "ja", {"1"}, Stage::running},
    {"GET /jury/judging/*/*", "ja", {"1", "3"}, Stage::running},
    {"GET /jury/judging/*/*/*", "ja", {"1", "3", "answer"}, Stage::running},
    {"GET /jury/solutions", "ja"},
    {"GET /jury/solution/*", "ja", {"1"}},
    {"GET /jury/solution/*/*", "ja", {"1", "3"}},
    {"GET /jury/solution/*/*/*", "ja", {"1", "3", "output"}},
    {"GET /jury/clarifications", "ja"},
    {"GET /jury/scoreboard", "ja"},
    {"GET /jury/queue", "ja"},
    {"GET /jury/similarity", "ja"},
    {"GET /admin", "a"},
    {"GET /admin/teams", "a"},
    {"GET /admin/team/*", "a", {"ants"}},
    {"GET /admin/problems", "a"},
    {"GET /admin/review/*", "a", {"REVIEW"}},
    {"GET /admin/rejudges", "a"},
    {"GET /admin/rejudge/*", "a", {"1"}, Stage::running},
    {"GET /admin/audit", "a"},
    {"GET /admin/results.csv", "a"},
    {"GET /admin/results.html", "a"},
    // Before the end, nobody may see the reveal.
    {"GET /scoreboard/reveal", everyone, {}, Stage::thawed, "ja"},

    {.route = "POST /login", .allowed = everyone},
    {"POST /register", everyone},
    {"POST /password", "otsja", {}, Stage::before, "", {{"password", "differs"}}},
    {"POST /submit", "ot", {}, Stage::before, "", {{"problem", "sum"}}},
    {"POST /trial", "ot", {}, Stage::before, "", {{"problem", "sum"}, {"source", wrong_sum}}},
    {"POST /editor/language", "otja", {}, Stage::running, "ja", {{"problem", "sum"}}},
    {"POST /editor/draft", "otja", {}, Stage::running, "ja", {{"page", "sum"}}},
    {"POST /jury/solutions", "ja"},
    {"POST /clarifications", "ot"},
    {"POST /enter", "ot"},
    {"POST /start", "ot"},
    {"POST /jury/balloons", "sja", {}, Stage::running, "", {{"team", "ants"}, {"problem", "sum"}}},
    {"POST /jury/clarifications", "ja"},
    {"POST /jury/clarification/*", "ja", {"1"}},
    {"POST /admin/clock", "a"},
    {"POST /admin/switches",
     "a",
     {},
     Stage::before,
     "",
     {{"registration", "on"}, {"trials", "on"}, {"practice", "on"}}},
    {"POST /admin/outage/*", "", {"1"}},
    {"POST /admin/teams", "a"},
    {"POST /admin/accounts", "a"},
    {"POST /admin/account/*/remove", "a", {"cats"}},
    {"POST /admin/team/*", "a", {"cats"}},
    {"POST /admin/team/*/disqualify", "a", {"cats"}},
    {"POST /admin/account/*/password", "a", {"cats"}},
    {"POST /admin/account/*/logout", "a", {"cats"}},
    {"POST /admin/problems", "a"},
    {"POST /admin/problem/*", "a", {"sum"}},
    {"POST /admin/problem/*/change", "a", {"sum"}},
    {"POST /admin/review/*", "a", {"REVIEW"}},
    {"POST /admin/rejudges", "a", {}, Stage::before, "", {{"team", "cats"}}},
    {"POST /admin/rejudge/*", "a", {"1"}},
    {"POST /admin/submission/*/override", "a", {"1"}, Stage::running},
    {"POST /admin/submission/*/restore", "a", {"1"}, Stage::running},

    {"GET /api", everyone},
    {"POST /api/token", "otsja"},
    {"DELETE /api/token", "otsja"},
    {"GET /api/contests", everyone},
    {"GET /api/contests/*", everyone},
    {"GET /api/contests/*/access", everyone},
    {"GET /api/contests/*/account", "otsja"},
    {"GET /api/contests/*/state", everyone},
    {"GET /api/contests/*/scoreboard", everyone},
    {.route = "GET /api/contests/*/scoreboard", .allowed = everyone, .query = "?group_id=juniors"},
    {.route = "GET /api/contests/*/event-feed", .allowed = everyone, .query = "?stream=false"},
    {"GET /api/contests/*/*", everyone, {"judgement-types"}},
    {"GET /api/contests/*/*", everyone, {"languages"}},
    {"GET /api/contests/*/*", everyone, {"problems"}},
    {"GET /api/contests/*/*", everyone, {"groups"}},
    {"GET /api/contests/*/*", everyone, {"organizations"}},
    {"GET /api/contests/*/*", everyone, {"teams"}},
    {"GET /api/contests/*/*", everyone, {"accounts"}},
    {"GET /api/contests/*/*", everyone, {"submissions"}},
    {"GET /api/contests/*/*", everyone, {"judgements"}},
    {"GET /api/contests/*/*", everyone, {"runs"}},
    {"GET /api/contests/*/*", everyone, {"clarifications"}},
    {"GET /api/contests/*/*", everyone, {"awards"}},
    {"GET /api/contests/*/*/*", everyone, {"problems", "sum"}, Stage::running, "ja"},
    {"GET /api/contests/*/*/*", "oa", {"accounts", "ants"}},
    {"GET /api/contests/*/*/*", "oja", {"clarifications", "1"}},
    {"GET /api/contests/*/*/*", "oja", {"clarifications", "2"}},
    {"GET /api/contests/*/*/*", everyone, {"clarifications", "3"}, Stage::running, "ja"},
    {"GET /api/contests/*/*/*", everyone, {"submissions", "3"}, Stage::frozen},
    {"GET /api/contests/*/*/*", everyone, {"judgements", "1"}, Stage::running},
    {"GET /api/contests/*/*/*", "ja", {"runs", "1-1"}, Stage::running},
    {"GET /api/contests/*/submissions/*/files", "oja", {"1"}, Stage::running},
    {"GET /api/contests/*/submissions/*/compile-errors", "oja", {"3"}, Stage::frozen},
    {"PATCH /api/contests/*", "a"},
    {"POST /api/contests/*/submissions", "ot"},
    {"POST /api/contests/*/clarifications", "otja"},

    {"POST /logout", "otsja"},
};

/// This value replaces the argument "REVIEW", because a review's id is random.
std::string review_id;

std::string target_of(const RouteCase& one) {
    std::string target = replace_all(split(one.route, ' ').back(), "/api/contests/*", api_of_contest);
    for (const std::string& argument : one.arguments)
        target.replace(target.find('*'), 1, argument == "REVIEW" ? review_id : argument);
    return target + one.query;
}

bool is_of_api(const RouteCase& one) {
    return contains(one.route, " /api");
}

bool is_allowed(const RouteCase& one, char person, Stage stage) {
    if (one.route == "GET /scoreboard/reveal" && stage < Stage::ended) return false;
    return contains(stage >= one.from ? one.allowed : one.early, {&person, 1});
}

/// A Unix time, which has ten digits or more, can happen to contain a test's secret number.
std::string without_clock_times(std::string page) {
    for (std::size_t at = 0; at < page.size(); ++at) {
        const std::size_t end = std::min(page.find_first_not_of("0123456789", at), page.size());
        if (end - at >= 10) page.replace(at, end - at, end - at, 'x');
        at = end;
    }
    return page;
}

Words secrets_from(char person, Stage stage) {
    Words secrets = {"ants-password", "admin-password", "$argon2"};
    if (person == 'j' || person == 'a') return secrets;
    secrets.insert(secrets.end(),
                   {"424242", "737373", "858585", "unseen-pair", "tiny-pair", "2-large", "the_jurys_code"});
    if (person != 'o') secrets.insert(secrets.end(), {"ants_own_code", "private question", "private answer"});
    if (stage == Stage::before)
        secrets.insert(secrets.end(),
                       {"Adding Up", "Twice as Much", "whole number", "problems/sum", "on paper",
                        "early hint", "\"sum\"", "-sum", "/double", "\"double", "-double"});
    // Only the frozen submission scores on the second problem.
    if (stage < Stage::thawed && person != 'o')
        secrets.insert(secrets.end(),
                       {"<td>1 / 1</td></tr>", ">2</td><td class=\"penalty", R"("num_solved":2)",
                        R"("submission_id":"3")", R"(problem B","team_ids":["ants"])"});
    return secrets;
}

/// Returns the page without the parts that differ between requests.
std::string steady_part(const std::string& page) {
    static const std::regex changing(
        R"re(data-began="\d+"|name="nonce" value="\w+"|^\{"time":"[^"]+","contest_time":"[^"]+"|"token":"\w*[^"]*")re");
    return std::regex_replace(page, changing, "");
}

}  // namespace

class Access : public ContestTest {
protected:
    /// Returns the route's response. For a stream, it returns only the start.
    static HttpAnswer ask(Visitor& visitor, char person, const RouteCase& one) {
        if (is_of_api(one)) {
            const std::string& username = people.at(person);
            return visitor.request(
                split(one.route, ' ').front(), target_of(one),
                username.empty() ? server::http::Fields() : basic_login(username, username + "-password"),
                one.route.starts_with("GET") ? "" : "{}");
        }
        if (one.route.starts_with("POST")) return visitor.send(target_of(one), one.fields);
        if (one.route != "GET /events") return visitor.get(target_of(one));
        HttpConnection stream = visitor.open_stream(target_of(one));
        if (stream.answer().status == 200) stream.wait_for("event: board");
        return stream.answer();
    }

    void check(Visitor& visitor, char person, const RouteCase& one, Stage stage) {
        SCOPED_TRACE(one.route + " as " + person + ", at " + target_of(one));
        const bool is_form = one.route.starts_with("POST") && !is_of_api(one);
        const Words changes = query("SELECT count(*) FROM events UNION ALL SELECT count(*) FROM audit");
        if (is_form) {
            EXPECT_EQ(visitor.post(target_of(one), url_encoded(one.fields)).status, 403)
                << "without its token";
        }
        const HttpAnswer answer = ask(visitor, person, one);
        const bool is_turned_away = answer.status == 401 || answer.status == 403 || answer.status == 404 ||
                                    answer.header("location").starts_with("/login?");
        EXPECT_LT(answer.status, 500);
        if (one.route != "POST /login") {
            EXPECT_EQ(!is_turned_away, is_allowed(one, person, stage)) << answer.status;
        }
        if (is_turned_away || !is_form) {
            EXPECT_EQ(query("SELECT count(*) FROM events UNION ALL SELECT count(*) FROM audit"), changes);
        }

        const std::string body = without_clock_times(answer.body);
        for (const std::string& secret : secrets_from(person, stage))
            EXPECT_FALSE(contains(body, secret)) << secret;
    }

    Visitor visitor_for(char person) const { return person == 'g' ? guest() : as(people.at(person)); }

    void check_all(Stage stage) {
        SCOPED_TRACE("stage " + std::to_string(static_cast<int>(stage)));
        for (const auto& [person, username] : people) {
            Visitor visitor = visitor_for(person);
            for (const RouteCase& one : route_cases) check(visitor, person, one, stage);
        }
    }

    /// Checks that people who may not know a frozen result get the same bytes, whatever that result is.
    void check_frozen_result_shows_nowhere() {
        std::map<char, Visitor> outsiders;
        for (const char person : {'g', 't', 's'}) outsiders.emplace(person, visitor_for(person));
        const auto all_pages = [&] {
            Words pages;
            for (auto& [person, visitor] : outsiders) {
                for (const RouteCase& one : route_cases) {
                    if (one.route.starts_with("GET") && !contains(one.route, "/events") &&
                        !contains(one.route, "/assets"))
                        pages.push_back(steady_part(ask(visitor, person, one).body));
                }
            }
            return pages;
        };
        const Words before = all_pages();
        const std::string token = text_of(ApiUser(port, "").events().back().at("token"));
        Visitor admin = as("admin");
        admin.act("/admin/submission/3/override", {{"verdict", "CE"}, {"reason", "a test"}});
        EXPECT_EQ(all_pages(), before);
        EXPECT_THAT(ApiUser(port, "").events(token), IsEmpty());
        admin.act("/admin/submission/3/override", {{"verdict", "AC"}, {"reason", "a test"}});
    }
};

TEST_F(Access, TheTableHasEveryRoute) {
    std::set<std::string> listed;
    for (const RouteCase& one : route_cases) listed.insert(one.route);
    std::set<std::string> routes;
    for (const server::Route& route : server::routes())
        routes.insert(std::string(route.method) + " " + std::string(route.pattern));
    EXPECT_EQ(listed, routes);
}

TEST_F(Access, NobodySeesOrDoesMoreThanTheirRoleAndThePhaseAllow) {
    add_to("contest/contest.yaml", "registration: true\npractice: true\n");
    serve();
    Visitor admin = as("admin");
    Visitor ants = as("ants");
    ants.act("/clarifications", {{"text", "a private question"}});
    admin.act("/jury/clarification/1", {{"text", "a private answer"}, {"to", "team"}});
    admin.act("/jury/clarifications", {{"text", "an early hint"}, {"problem", "sum"}});
    const std::string solution =
        admin.act("/jury/solutions", {{"problem", "sum"}, {"source", "# the_jurys_code\n" + wrong_sum}});
    ASSERT_TRUE(eventually([&] { return contains(admin.page(solution), "wrong answer"); }));
    files.write("contest/sum/data/secret/tiny-pair.in", "6 5\n");
    review_id = split(admin.act("/admin/problem/sum", {{"from", "folder"}}), '/').back();
    check_all(Stage::before);

    admin.clock("start");
    EXPECT_EQ(ants.judged("sum",
                          "# ants_own_code\nimport sys\nline = input()\nprint(11 if line == '5 6' else "
                          "3)\nsys.stderr.write(line)"),
              "wrong answer");
    EXPECT_THAT(admin.page("/jury/submission/1"),
                AllOf(HasSubstr("424242"), HasSubstr("737373"), HasSubstr("ants_own_code")));
    EXPECT_EQ(ants.judged("sum", "# ants_own_code\n" + right_sum), "accepted");
    EXPECT_EQ(ants.send("/editor/draft", {{"page", ""}, {"draft", "ants_own_code"}}).status, 200);
    admin.act(admin.act("/admin/rejudges", {{"submission", "1"}}), {{"action", "cancel"}});
    check_all(Stage::running);
    admin.clock("pause");
    check_all(Stage::paused);
    admin.clock("resume");
    admin.clock("freeze");
    EXPECT_EQ(ants.judged("double", "# ants_own_code\nprint(2 * int(input()))"), "accepted");
    check_all(Stage::frozen);
    end_contest();
    check_all(Stage::ended);
    check_frozen_result_shows_nowhere();
    admin.clock("thaw");
    EXPECT_THAT(guest().page("/scoreboard"),
                AllOf(HasSubstr("<td>1 / 1</td></tr>"), HasSubstr(">2</td><td class=\"penalty")));
    EXPECT_THAT(guest().page(api_of_contest + "/event-feed?stream=false") +
                    guest().page(api_of_contest + "/scoreboard"),
                AllOf(HasSubstr(R"("num_solved":2)"), HasSubstr(R"("submission_id":"3")"),
                      HasSubstr(R"(problem B","team_ids":["ants"])")));
    check_all(Stage::thawed);
    admin.clock("finalise");
    check_all(Stage::finalised);
}

}  // namespace grader::testing
