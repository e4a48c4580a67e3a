#include <thread>

#include "server_fixture.hpp"

namespace grader::testing {

using HttpExchange = BothTransports;
INSTANTIATE_TEST_SUITE_P(, HttpExchange, ::testing::Bool(), transport_name);

TEST_P(HttpExchange, TakesARequestApart) {
    start();
    const auto before = std::chrono::system_clock::now();
    const std::string target = "/a%20b//c+%2F/?x=1+%2B&x=[2]|&&flag";
    const HttpAnswer answer = client().request("PATCH", target, {{"CooKie", "ab=1; b=2=3;c"}}, "body");
    EXPECT_EQ(answer.body, "body");
    EXPECT_THAT(answer.header("date"), ::testing::MatchesRegex("..., .. ... 2... ..:..:.. GMT"));
    const server::http::Request seen = last_request();
    EXPECT_EQ(seen.method, "PATCH");
    EXPECT_EQ(seen.target, target);
    EXPECT_THAT(seen.path, ElementsAre("a b", "c+/"));
    EXPECT_THAT(seen.query, ElementsAre(Pair("x", "1 +"), Pair("x", "[2]|"), Pair("flag", "")));
    EXPECT_EQ(seen.cookie("b"), "2=3");
    EXPECT_EQ(seen.cookie("c"), "");
    EXPECT_EQ(seen.peer, "127.0.0.1");
    EXPECT_EQ(seen.is_secure, GetParam());
    EXPECT_GE(seen.arrived, before);

    client().get("http://host:80?q=1");
    EXPECT_EQ(last_request().target, "/?q=1");
}

TEST_P(HttpExchange, KeepsTheConnectionUnlessAskedNotTo) {
    start();
    HttpClient user = client();
    for (int count = 0; count < 50; ++count) EXPECT_EQ(user.request("POST", "/", {}, "x").body, "x");
    EXPECT_EQ(user.connections_made(), 1);
    for (const char* last :
         {"GET / HTTP/1.0\r\n\r\n", "GET / HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"}) {
        HttpConnection connection = connect(last);
        EXPECT_EQ(connection.read_answer().header("connection"), "close");
        EXPECT_TRUE(connection.wait_for_close());
    }
}

TEST_P(HttpExchange, AnswersPipelinedRequestsInOrder) {
    start();
    HttpConnection connection =
        connect("GET /hold HTTP/1.1\r\nHost: x\r\n\r\n" + post_head(1) + "b\r\n" + post_head(1) + "c");
    take_reply()->send(text_response("a"));
    for (const char* body : {"a", "b", "c"}) EXPECT_EQ(connection.read_answer().body, body);
}

TEST_P(HttpExchange, ReadsAChunkedBodyHoweverItIsCut) {
    start();
    const std::string request =
        "POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
        "3;a=b\r\none\r\nA\r\n0123456789\r\n0\r\nCookie: late=1\r\n\r\n";
    HttpConnection connection = connect();
    for (std::size_t cut = 0; cut < request.size(); ++cut) {
        connection.send(request.substr(0, cut));
        std::this_thread::sleep_for(1ms);
        connection.send(request.substr(cut));
        ASSERT_EQ(connection.read_answer().body, "one0123456789") << cut;
    }
    for (const char byte : request) {
        connection.send({&byte, 1});
        std::this_thread::sleep_for(1ms);
    }
    EXPECT_EQ(connection.read_answer().body, "one0123456789");
    EXPECT_EQ(last_request().header("cookie"), "");
}

TEST_P(HttpExchange, SaysContinueOnlyToABodyThatFits) {
    start();
    HttpConnection connection = connect(post_head(2, "Expect: 100-continue\r\n"));
    EXPECT_EQ(connection.read_answer().status, 100);
    connection.send("ok");
    EXPECT_EQ(connection.read_answer().body, "ok");
    connection.send(post_head(body_limit + 1, "Expect: 100-continue\r\n"));
    EXPECT_EQ(connection.read_answer().status, 413);
}

TEST_P(HttpExchange, LeavesOutTheBodyWhereThereMustBeNone) {
    handler.handle = [](const server::http::Request& request, const SharedReply& reply) {
        reply->send({std::stoi(request.path[0]),
                     {{"Content-Length", "99"}},
                     {server::http::chunk_of(request.method), nullptr, server::http::chunk_of("")}});
    };
    start();
    HttpClient user = client();
    EXPECT_EQ(user.request("HEAD", "/200").header("content-length"), "3");
    EXPECT_EQ(user.get("/304").header("content-length"), "");
    EXPECT_EQ(user.get("/204").status, 204);
    EXPECT_EQ(user.get("/404").body, "GET");
    EXPECT_EQ(user.connections_made(), 1);
}

TEST_P(HttpExchange, SendsSharedChunksWithoutACopy) {
    start();
    server::http::Response large = text_response(std::string(32 * MiB, 'x'));
    std::string expected = *large.body[0];
    for (std::size_t row = 0; row < 500; ++row) {
        large.body.push_back(
            server::http::chunk_of(std::to_string(row) + std::string(row * row % 20'000, '.')));
        expected += *large.body.back();
    }
    HttpConnection connection = connect("GET /hold HTTP/1.1\r\nHost: x\r\n\r\n");
    const std::weak_ptr<const std::string> first = large.body[0];
    take_reply()->send(std::move(large));
    connection.read_head();
    EXPECT_TRUE(eventually([&] { return first.use_count() == 1; }));
    while (!connection.read_more(30s).empty()) {
    }
    EXPECT_TRUE(connection.answer().body == expected);
    EXPECT_TRUE(first.expired());
}

TEST_P(HttpExchange, AnswersForAHandlerThatFails) {
    handler.body_limit = [](const server::http::Request&) -> Bytes { throw std::runtime_error("no limit"); };
    handler.handle = [](const server::http::Request& request, const SharedReply& reply) {
        if (request.path[0] == "throws") throw std::runtime_error("the disk is full");
        if (request.path[0] == "cancels") throw Cancelled{};
        if (request.path[0] == "splits") reply->send({302, {{"Location", "/\r\nSet-Cookie: a=b"}}});
        if (request.path[0] == "overflows") reply->send({302, {{"Location", std::string(64 * KiB, 'a')}}});
        if (request.path[0] == "streams")
            reply->open_stream({200, {{"A b", "c"}}})->send(server::http::chunk_of("x"));
    };
    start();
    HttpClient user = client();
    ::testing::internal::CaptureStderr();
    for (const char* target : {"/throws?secret", "/cancels", "/splits", "/overflows", "/streams", "/drops"})
        EXPECT_EQ(user.get(target).status, 500) << target;
    EXPECT_EQ(user.request("POST", "/", {}, "x").status, 500);
    EXPECT_THAT(::testing::internal::GetCapturedStderr(), HasSubstr("GET /throws failed: the disk is full"));
    EXPECT_THAT(user.cookies, IsEmpty());
    EXPECT_EQ(user.connections_made(), 1);
}

TEST_P(HttpExchange, CarriesCookiesBothWays) {
    handler.handle = [](const server::http::Request& request, const SharedReply& reply) {
        const std::string cookie(request.cookie("id"));
        reply->send({200,
                     {{"Set-Cookie", cookie.empty() ? "id=7; Path=/" : "id=; Max-Age=0"}},
                     {server::http::chunk_of(cookie)}});
    };
    start();
    HttpClient user = client();
    for (const char* seen : {"", "7", ""}) EXPECT_EQ(user.get("/").body, seen);
}

TEST_P(HttpExchange, ServesManyClientsAtOnce) {
    start();
    std::vector<std::jthread> users(8);
    for (std::size_t index = 0; index < users.size(); ++index) {
        users[index] = std::jthread([this, index] {
            for (std::size_t round = 0; round < 20; ++round) {
                const std::string body(round * 9000, static_cast<char>('a' + index));
                EXPECT_TRUE(client().request("POST", "/", {}, body).body == body);
            }
        });
    }
}

}  // namespace grader::testing
