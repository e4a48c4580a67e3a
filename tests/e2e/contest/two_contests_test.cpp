// These tests serve two contests from one server, with one queue and one problem store.
#include "e2e/contest/fixture/two_contests.hpp"

#include <set>

#include "e2e/contest/fixture/api_user.hpp"

namespace grader::testing {

class OneServer : public ::testing::Test {
protected:
    static constexpr const char* spring = "/spring";
    static constexpr const char* autumn = "/contests/autumn";

    void serve(TwoContests::Accounts accounts) { port = contests.emplace(files, accounts).port(); }

    Visitor guest_of(const std::string& prefix) const {
        Visitor visitor(port);
        visitor.prefix = prefix;
        return visitor;
    }

    Visitor member_of(const std::string& prefix, const std::string& username) const {
        Visitor visitor = guest_of(prefix);
        visitor.act("/login", {{"username", username}, {"password", username + "-password"}});
        return visitor;
    }

    /// Returns the same browser, with its cookies, looking at another contest.
    Visitor moved_to(const std::string& prefix, const Visitor& browser) const {
        Visitor visitor = guest_of(prefix);
        visitor.cookies = browser.cookies;
        return visitor;
    }

    TestFolder files;
    std::optional<TwoContests> contests;
    std::uint16_t port = 0;
};

TEST_F(OneServer, JudgesBothContestsAndShowsEachOnlyItsOwnData) {
    serve(TwoContests::Accounts::shared);
    Visitor in_spring = member_of(spring, "ants");
    Visitor in_autumn = moved_to(autumn, in_spring);
    EXPECT_EQ(in_spring.submit("sum", "# spring_code\n" + wrong_sum), "1");
    EXPECT_EQ(in_autumn.submit("sum", "# autumn_code\n" + right_sum), "1");
    EXPECT_EQ(in_spring.verdict("1"), "wrong answer");
    EXPECT_EQ(in_autumn.verdict("1"), "accepted");
    EXPECT_EQ(in_autumn.send("/submit", {{"problem", "double"}, {"source", right_sum}}).status, 404);
    EXPECT_THAT(in_spring.page("/source/1/1"), StartsWith("# spring_code"));
    EXPECT_THAT(in_autumn.page("/source/1/1"), StartsWith("# autumn_code"));
    EXPECT_THAT(in_spring.board(),
                ElementsAre(StartsWith("1|Ants|0|"), HasSubstr("Bees"), HasSubstr("Cats")));
    EXPECT_THAT(in_autumn.board(), ElementsAre(StartsWith("1|Wasps|1|"), HasSubstr("Dogs")));
    EXPECT_THAT(in_autumn.page("/api/contests/autumn/event-feed?stream=false"),
                AllOf(HasSubstr("Wasps"), Not(HasSubstr("Ants")), Not(HasSubstr("double"))));
    EXPECT_EQ(in_autumn.get("/contests/autumn/api/contests/small").status, 404);
    for (const char* path : {"/", "/problems", "/springs", "/contests"})
        EXPECT_EQ(in_spring.get(path).status, 404);

    // The queue and the problem store are shared.
    Visitor judge = member_of(spring, "judge");
    EXPECT_TRUE(eventually([&] { return contains(judge.page("/jury/queue"), "<b>2</b> done"); }));
    EXPECT_FALSE(fs::exists(files.path("autumn/state/problems")));
}

TEST_F(OneServer, GivesASessionOnlyTheRoleOfItsMembership) {
    serve(TwoContests::Accounts::shared);
    Visitor judge = member_of(spring, "judge");
    EXPECT_EQ(judge.get("/spring/admin").status, 403);
    EXPECT_EQ(judge.get("/contests/autumn/admin").status, 200);

    // The account "admin" runs the spring contest, and has no membership in the autumn contest.
    Visitor outsider = moved_to(autumn, member_of(spring, "admin"));
    EXPECT_EQ(outsider.get("/contests/autumn/admin").header("location"),
              "/contests/autumn/login?next=%2Fadmin");
    EXPECT_EQ(outsider.get("/contests/autumn/events?board=jury").status, 403);
    EXPECT_EQ(outsider.send("/admin/clock", {{"action", "end"}}).status, 403);
    EXPECT_THAT(refusal_in(outsider.log_in("admin", "admin-password")), HasSubstr("does not take part"));
    const server::http::Fields password = basic_login("admin", "admin-password");
    const std::string token =
        between(outsider.request("POST", "/spring/api/token", password).body, ":\"", "\"");
    for (const server::http::Fields& proof : {password, {{"Authorization", "Bearer " + token}}}) {
        EXPECT_EQ(outsider.get("/spring/api/contests/small/account", proof).status, 200);
        EXPECT_EQ(outsider.get("/contests/autumn/api/contests/autumn/account", proof).status, 403);
    }
}

TEST_F(OneServer, KeepsSharedAccountsOutOfTheSecondContestsHands) {
    serve(TwoContests::Accounts::shared);
    EXPECT_EQ(guest_of(autumn).log_in("ants", "autumn-password").status, 403);
    EXPECT_EQ(guest_of(autumn).log_in("dogs", "dogs-password").status, 403);
    EXPECT_EQ(guest_of(autumn).get("/contests/autumn/register").status, 403);
    Visitor admin = member_of(autumn, "judge");
    for (const char* path : {"/admin/account/ants/password", "/admin/account/ants/logout", "/admin/teams"})
        EXPECT_THAT(refusal_in(admin.send(path)), HasSubstr("Change them there"));

    Visitor ants = member_of(autumn, "ants");
    HttpConnection stream = ants.open_stream("/contests/autumn/events");
    member_of(spring, "admin").act("/admin/account/ants/logout");
    EXPECT_TRUE(stream.wait_for_close());
    EXPECT_EQ(ants.get("/contests/autumn/submit").status, 303);
}

TEST_F(OneServer, KeepsSeparateAccountsApartEvenUnderOneName) {
    serve(TwoContests::Accounts::separate);
    Visitor ants = moved_to(autumn, member_of(spring, "ants"));
    ants.cookies["grader-autumn"] = ants.cookies.at("grader-small");
    EXPECT_EQ(ants.get("/contests/autumn/submit").status, 303);
    EXPECT_EQ(ants.log_in("ants", "ants-password").status, 403);
    EXPECT_EQ(ants.log_in("ants", "autumn-password").status, 303);
    EXPECT_THAT(ants.page("/submit"), HasSubstr("Wasps"));
    EXPECT_THAT(moved_to(spring, ants).page("/submit"), HasSubstr("Ants"));
}

TEST_F(OneServer, KeepsEveryLinkUnderTheContestsPrefix) {
    serve(TwoContests::Accounts::separate);
    Visitor ants = member_of(spring, "ants");
    Visitor admin = member_of(spring, "admin");
    ants.judged("sum", wrong_sum);
    ants.judged("sum", right_sum);
    ants.act("/clarifications", {{"text", "Why?"}});
    admin.act("/jury/clarification/1", {{"text", "Because."}, {"to", "team"}});
    admin.act("/jury/solutions", {{"problem", "sum"}, {"source", wrong_sum}, {"language", "python3"}});
    admin.act("/admin/rejudges", {{"submission", "1"}});
    Visitor guest = guest_of(spring);
    std::set<std::string> all;
    for (Visitor* visitor : {&guest, &ants, &admin}) {
        std::set<std::string> seen = {spring};
        for (Words waiting = {spring}; !waiting.empty();) {
            const std::string url = waiting.back();
            waiting.pop_back();
            const HttpAnswer answer = visitor->get(url);
            EXPECT_LT(answer.status, 400) << url;
            const std::string page =
                answer.header("content-type").starts_with("text/html") ? answer.body : "";
            const Words pieces = split(page + " href=\"" + answer.header("location") + "\"", '"');
            for (std::size_t index = 1; index < pieces.size(); ++index) {
                const std::string& link = pieces[index];
                const bool is_followed =
                    pieces[index - 1].ends_with(" href=") || pieces[index - 1].ends_with(" src=");
                if (!link.starts_with('/') || !(is_followed || pieces[index - 1].ends_with("action=")))
                    continue;
                EXPECT_THAT(link, AllOf(StartsWith("/spring/"), Not(StartsWith("/spring/spring")))) << url;
                if (is_followed && !contains(link, "next=") && seen.insert(link).second)
                    waiting.push_back(link);
            }
        }
        all.merge(seen);
    }
    EXPECT_THAT(all, ::testing::IsSupersetOf({"/spring/source/1/1", "/spring/jury/judging/1/2/input",
                                              "/spring/admin/rejudge/1", "/spring/jury/solution/1"}));
}

TEST(ContestQueues, KeepTheJobsOfTwoContestsApart) {
    jobs::JobQueue queue;
    contest::ContestQueue root(queue, "");
    contest::ContestQueue other(queue, "/other");
    root.add({"judging-1", "of the root", jobs::Priority::rejudge, "ants"});
    other.add({"judging-1", "of the other", jobs::Priority::rejudge, "ants"});
    ASSERT_EQ(root.status().entries.size(), 1);
    EXPECT_EQ(root.status().entries.front().name, "of the root");
    EXPECT_EQ(other.status().entries.at(0).owner, "ants");
    root.withdraw(jobs::Priority::rejudge);
    EXPECT_THAT(root.status().entries, IsEmpty());
    EXPECT_EQ(queue.take("worker", {})->job.id, "judging-1/other");
}

}  // namespace grader::testing
