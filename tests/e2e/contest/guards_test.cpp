// These tests check the guards on logins, cookies and forms, and the server's limits.
#include <thread>

#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

using Guards = ContestTest;

TEST_F(Guards, RefusesToServeWithoutASandbox) {
    const Finished refused = grader({"serve", "contest", "--sandbox", "none"});
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, HasSubstr("cannot be none"));
}

TEST_F(Guards, TheFirstAdminPasswordWorksOnlyToChooseAnother) {
    files.write("contest/accounts.yaml",
                "- {id: ants, username: ants, password: ants-password, type: team, team_id: ants}\n");
    server.emplace(start({"serve", "contest", "--listen", "0"}));
    ASSERT_TRUE(eventually([&] { return contains(server->printed_so_far(), "Ctrl-C"); }));
    const std::string printed = stop().out;
    EXPECT_THAT(printed, AllOf(HasSubstr("http://127.0.0.1:"), HasSubstr("--listen 0.0.0.0:"),
                               HasSubstr("one-time password ")));

    serve();
    Visitor admin = guest();
    EXPECT_EQ(admin.log_in("admin", between(printed, "one-time password ", "\n")).status, 403);
    const std::string once = text_of(greeting.at("admin").at("password"));
    EXPECT_EQ(admin.log_in("admin", once).status, 303);
    EXPECT_EQ(admin.get("/admin").header("location"), "/password");
    EXPECT_EQ(admin.send("/admin/clock", {{"action", "start"}}).status, 403);
    EXPECT_THAT(admin.send("/password", {{"password", "short"}, {"again", "short"}}).body,
                HasSubstr("8 to 1024"));
    EXPECT_THAT(admin.send("/password", {{"password", "пароль"}, {"again", "пароль"}}).body,
                HasSubstr("8 to 1024"));
    EXPECT_THAT(refusal_in(admin.send("/password", {{"password", once}, {"again", once}})),
                HasSubstr("Choose another"));
    admin.act("/password", {{"password", "admin-password"}, {"again", "admin-password"}});
    admin.clock("start");
    EXPECT_EQ(guest().log_in("admin", once).status, 403);
    stop();
    serve();
    EXPECT_TRUE(greeting.at("admin").is_null());
    EXPECT_THAT(as("admin").page("/admin"), HasSubstr("Pause"));
    EXPECT_EQ(guest().log_in("bees", "").status, 403);
}

TEST_F(Guards, KeepsOnlyHashesAndSetsStrictHeaders) {
    serve();
    Visitor ants = guest();
    ants.page("/login");
    const std::string before_login = ants.cookies.at("grader-small");
    EXPECT_THAT(ants.log_in("ANTS", "ants-password").header("set-cookie"),
                AllOf(HasSubstr("HttpOnly"), HasSubstr("SameSite=Lax")));
    const std::string token = ants.cookies.at("grader-small");
    EXPECT_NE(token, before_login);
    EXPECT_THAT(query("SELECT password_hash FROM credentials"), ::testing::Each(StartsWith("$argon2id$")));
    for (const std::string& file : files_beneath(files.path("contest/state"))) {
        const std::string content = files.read("contest/state/" + file);
        EXPECT_FALSE(contains(content, "ants-password") || contains(content, token)) << file;
    }
    const HttpAnswer page = ants.get("/scoreboard");
    EXPECT_THAT(page.header("content-security-policy"),
                AllOf(StartsWith("default-src 'none'"), HasSubstr("frame-ancestors 'none'"),
                      Not(HasSubstr("unsafe"))));
    EXPECT_EQ(page.header("cache-control"), "no-store");
    EXPECT_EQ(page.header("x-content-type-options"), "nosniff");
}

TEST_F(Guards, AFormNeedsItsOwnSessionsTokenAndOurOrigin) {
    begin();
    Visitor ants = as("ants");
    const std::string others = between(as("bees").page("/submit"), R"(name="csrf" value=")", "\"");
    EXPECT_EQ(ants.post("/clarifications", url_encoded({{"text", "x"}, {"csrf", others}})).status, 403);
    for (const char* origin : {"http://elsewhere.example", "null", "http://127.0.0.1:1"}) {
        ants.default_headers = {{"origin", origin}};
        EXPECT_EQ(ants.send("/clarifications", {{"text", "x"}}).status, 403) << origin;
    }
    ants.default_headers = {{"origin", ants.origin()}};
    EXPECT_EQ(ants.send("/clarifications", {{"text", "x"}}).status, 303);
    for (const char* next :
         {"//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/a\r\nb: c", "/\t/x"})
        EXPECT_EQ(
            guest().act("/login", {{"username", "ants"}, {"password", "ants-password"}, {"next", next}}),
            "/");
}

TEST_F(Guards, WrongPasswordsLockOneNameAndNotTheRoom) {
    serve();
    Visitor known = as("ants");
    Visitor guesser = guest();
    for (int number = 0; number < 10; ++number) EXPECT_EQ(guesser.log_in("ants", "guess").status, 403);
    EXPECT_EQ(guesser.log_in("Ants ", "ants-password").status, 429);
    EXPECT_EQ(known.log_in("ants", "ants-password").status, 303);

    std::vector<int> statuses(60);
    {
        std::vector<std::jthread> room;
        room.reserve(statuses.size());
        for (std::size_t seat = 0; seat < statuses.size(); ++seat) {
            const std::string name = seat % 2 == 0 ? "bees" : "cats";
            room.emplace_back(
                [&, seat, name] { statuses[seat] = guest().log_in(name, name + "-password").status; });
        }
    }
    EXPECT_THAT(statuses, ::testing::Each(303));

    Visitor admin = as("admin");
    const std::string page = admin.page(admin.act("/admin/account/ants/password"));
    EXPECT_EQ(guesser.log_in("ants", between(page, "The password of ants is ", " ")).status, 303);
}

TEST_F(Guards, LoggingOutOrANewPasswordEndsSessionsAndTheirStreams) {
    serve();
    Visitor ants = as("ants");
    Visitor bees = as("bees");
    HttpConnection of_ants = ants.open_stream("/events");
    HttpConnection of_bees = bees.open_stream("/events");
    const auto cookies = bees.cookies;
    as("admin").act("/admin/account/ants/password");
    bees.act("/logout");
    bees.cookies = cookies;
    for (Visitor* visitor : {&ants, &bees})
        EXPECT_EQ(visitor->get("/submit").header("location"), "/login?next=%2Fsubmit");
    for (HttpConnection* stream : {&of_ants, &of_bees})
        EXPECT_TRUE(eventually([&] {
            return stream->read_more(std::chrono::milliseconds(10)).empty() && stream->is_complete();
        }));
}

TEST_F(Guards, LimitsWhatATeamMaySend) {
    begin();
    Visitor ants = as("ants");
    const auto refusal = [&](const std::string& name, const std::string& content,
                             const std::string& language = "") {
        const HttpAnswer answer =
            ants.send("/submit", {{"problem", "sum"}, {"language", language}}, {{"files", name, content}});
        return std::to_string(answer.status) + " " + between(answer.body, R"(<p class="message">)", "<");
    };
    EXPECT_THAT(refusal("a.py", ""), StartsWith("400 There is nothing to run"));
    EXPECT_THAT(refusal("a.py", std::string(300 * KiB, '#')), HasSubstr("limit of 256 KiB"));
    const HttpAnswer too_large =
        ants.send("/submit", {{"problem", "sum"}}, {{"files", "a.py", std::string(22 * MiB, '#')}});
    EXPECT_EQ(too_large.status, 413);
    EXPECT_THAT(too_large.body, HasSubstr("at most 256 KiB"));
    EXPECT_THAT(refusal("a.c", "\177ELF"), HasSubstr("is a built program"));
    EXPECT_THAT(refusal("a.java", "class A {}"), HasSubstr("Choose one of: C, Python 3"));
    EXPECT_THAT(refusal("a.py", right_sum, "executable"), HasSubstr("cannot be used here"));
    EXPECT_THAT(refusal("..", right_sum), HasSubstr("Rename the file"));
    EXPECT_THAT(refusal("a.zip", read_file(files.zip("out.zip", {{"../a.py", right_sum}}))),
                StartsWith("400"));
    EXPECT_THAT(refusal("a.zip", read_file(files.zip("big.zip", {{"a.py", std::string(9 * MiB, ' ')}}))),
                HasSubstr("limit of"));
    EXPECT_THAT(refusal("a.zip", "PK"), HasSubstr("damaged"));
    EXPECT_EQ(guest().send("/login", {{"username", std::string(200 * KiB, 'a')}}).status, 413);
    EXPECT_THAT(query("SELECT id FROM submissions"), IsEmpty());

    for (int number = 0; number < 20; ++number) ants.submit("sum", wrong_sum);
    EXPECT_THAT(refusal("a.py", right_sum), StartsWith("429 You have sent 20 submissions within a minute"));
    EXPECT_EQ(as("bees").judged("sum", right_sum, "C:\\Users\\My Files\\lösung.py"), "accepted");
    for (int number = 0; number < 10; ++number) ants.act("/clarifications", {{"text", "Why?"}});
    EXPECT_EQ(ants.send("/clarifications", {{"text", "Why?"}}).status, 429);
}

TEST_F(Guards, UsersTextStaysText) {
    const std::string bait = R"(<img src=x onerror='alert("x")'>)";
    add_to("contest/contest.yaml", "registration: true\n");
    add_to("contest/sum/statement/problem.en.md", "\n" + bait + " <script>alert(1)</script>\n");
    begin();
    Visitor team = guest();
    team.act("/register", {{"name", "=1+" + bait},
                           {"organization", bait},
                           {"username", bait},
                           {"password", "12345678"},
                           {"again", "12345678"}});
    EXPECT_EQ(team.judged("sum", "#error " + bait + "\n", "<img src=x>.c"), "compile error");
    team.judged("sum", "print('''" + bait + " ''')");
    team.judged("sum", right_sum + "#" + bait);
    team.act("/trial", {{"problem", "sum"}, {"source", "print(input())"}, {"on", "input"}, {"input", bait}});
    team.act("/clarifications", {{"text", bait}});
    Visitor admin = as("admin");
    admin.act("/jury/clarification/1", {{"text", bait}, {"to", "everyone"}});
    admin.act("/admin/submission/2/override", {{"verdict", "RTE"}, {"reason", bait}});
    EXPECT_TRUE(eventually([&] { return contains(team.page("/problems/sum"), "not checked"); }));

    const std::string id = query("SELECT team_id FROM submissions").front();
    const auto check = [](Visitor& visitor, const Words& paths) {
        for (const std::string& path : paths) {
            EXPECT_THAT(visitor.page(path),
                        AllOf(HasSubstr("&lt;img"), Not(HasSubstr("<img")), Not(HasSubstr("<script>alert"))))
                << path;
        }
    };
    check(team, {"/problems", "/problems/sum", "/team/submission/1", "/clarifications", "/scoreboard",
                 "/password"});
    check(admin, {"/jury/submissions", "/jury/submission/1", "/jury/submission/2", "/jury/submission/3",
                  "/jury/clarifications", "/jury/balloons", "/admin/teams", "/admin/team/" + id,
                  "/admin/audit", "/admin/results.html"});
    EXPECT_THAT(admin.page("/admin/results.csv"), HasSubstr(",\"'=1+<img"));
    EXPECT_EQ(team.get("/source/2/1").header("content-type"), "application/octet-stream");
}

TEST_F(Guards, RefusesANameThatHidesSomethingOrLooksLikeAnother) {
    add_to("contest/contest.yaml", "registration: true\n");
    serve();
    int number = 0;
    const auto registering = [&](const std::string& name) {
        return refusal_in(guest().send("/register", {{"name", name},
                                                     {"username", "user" + std::to_string(++number)},
                                                     {"password", "12345678"},
                                                     {"again", "12345678"}}));
    };
    for (const char* name :
         {"Binary Beavers", "Team 2", "Team 22", "می\u200cخواهم", "👩\u200d💻 Coders", "東京\u3000大学"})
        EXPECT_EQ(registering(name), "") << name;
    for (const char* name :
         {"Binary  Beavers", "\u200b", "Ant\u200ds", "\u3164", "\u2800", "Owls\u00a0", "O\u00adwls"})
        EXPECT_THAT(registering(name), ::testing::ContainsRegex("invisible|control character")) << name;
    for (const char* name :
         {"binary beavers", "Binary\u00a0Beavers", "\u0410nts", "\u0412inary Beavers", "Ａｎｔｓ"})
        EXPECT_THAT(registering(name), HasSubstr("Another team has that name")) << name;
}

TEST_F(Guards, ServesOverTls) {
    make_certificate(files.path("certificate.pem"), files.path("key.pem"));
    EXPECT_THAT(grader({"serve", "contest", "--tls-key", "key.pem"}).err, HasSubstr("go together"));
    serve({"--tls-certificate", "certificate.pem", "--tls-key", "key.pem"});
    EXPECT_THAT(text_of(greeting.at("urls").at(0)), StartsWith("https://"));
    Visitor ants(port, {files.path("certificate.pem")});
    EXPECT_THAT(ants.log_in("ants", "ants-password").header("set-cookie"), HasSubstr("; Secure"));
}

}  // namespace grader::testing
