#include <random>
#include <thread>

#include "server_fixture.hpp"

namespace grader::testing {

using HttpLimits = BothTransports;
INSTANTIATE_TEST_SUITE_P(, HttpLimits, ::testing::Bool(), transport_name);

TEST_P(HttpLimits, RefuseWhatIsMalformed) {
    start();
    const std::string post = "POST / HTTP/1.1\r\nHost: x\r\n";
    const std::string chunked = post + "Transfer-Encoding: chunked\r\n\r\n";
    for (const std::string& request : std::vector<std::string>{
             "\x16\x03\x01 hello", "GET / HTTP/2.0\r\n\r\n", "GET / HTTP/1.1\n\n", "GET / HTTP/1.1\r\n\r\n",
             "GET nowhere HTTP/1.0\r\n\r\n", "GET /%zz HTTP/1.0\r\n\r\n", "GET /?a=% HTTP/1.0\r\n\r\n",
             post + "Host: y\r\n\r\n", post + "Bad name: 1\r\n\r\n", post + "Content-Length: -1\r\n\r\n",
             post_head(1, "Content-Length: 2\r\n"), post_head(1, "Transfer-Encoding: chunked\r\n"),
             post + "Transfer-Encoding: gzip\r\nContent-Length: 1\r\n\r\n", chunked + "x\r\n",
             chunked + "1\r\nabc\r\n", chunked + "1;" + std::string(40'000, 'a')}) {
        HttpConnection connection = connect(request);
        EXPECT_EQ(connection.read_answer().status, 400) << request.substr(0, 99);
        EXPECT_TRUE(connection.wait_for_close());
    }
    EXPECT_EQ(connect(post_head(1, "Expect: more\r\n")).read_answer().status, 417);
    EXPECT_EQ(last_request().method, "");
}

TEST_P(HttpLimits, SurviveDamagedRequests) {
    options.limits.head_time = options.limits.idle_time = 200ms;
    start();
    std::mt19937 random(1);
    std::vector<HttpConnection> connections;
    for (int round = 0; round < 300; ++round) {
        std::string request =
            "POST /a%20b?c=d HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\nA: "
            "b\r\n\r\n";
        const std::size_t place = random() % request.size();
        request.replace(place, random() % 3, 1, std::string_view("\r\n\0 :;%0f\xff", 10)[random() % 10]);
        connections.push_back(connect(request));
    }
    for (HttpConnection& connection : connections) EXPECT_TRUE(connection.wait_for_close());
    EXPECT_EQ(client().get("/").status, 200);
}

TEST_P(HttpLimits, HoldAHeadToItsSize) {
    options.limits.head_size = 100 * KiB;
    start();
    const auto status_at = [&](std::size_t size) {
        const std::string start = "GET / HTTP/1.0\r\nA: " + std::string(50'000, 'a') + "\r\nB: ";
        return connect(start + std::string(size - start.size() - 4, 'b') + "\r\n\r\n").read_answer().status;
    };
    EXPECT_EQ(status_at(100 * KiB), 200);
    EXPECT_EQ(status_at(100 * KiB + 1), 431);
    EXPECT_EQ(client().get("/" + std::string(MiB, 'a')).status, 431);
}

TEST_P(HttpLimits, CountAHeadThatComesInPieces) {
    options.limits.head_size = KiB;
    start();
    HttpConnection connection = connect("GET /" + std::string(600, 'a') + " HTTP/1.0\r\n");
    std::this_thread::sleep_for(50ms);
    connection.send("A: " + std::string(600, 'a') + "\r\n\r\n");
    EXPECT_EQ(connection.read_answer().status, 431);
}

TEST_P(HttpLimits, CutOffAClientThatSendsOnlyLineEnds) {
    options.limits.idle_time = 200ms;
    start();
    HttpConnection connection = connect();
    const std::string line_ends(MiB, '\n');
    const auto keep_sending = [&] {
        const auto end = std::chrono::steady_clock::now() + 30s;
        while (std::chrono::steady_clock::now() < end) connection.send(line_ends);
    };
    EXPECT_THROW(keep_sending(), std::system_error);
}

TEST_P(HttpLimits, TellAClientThatIsStillUploadingThatItIsTooMuch) {
    start();
    EXPECT_EQ(client().request("POST", "/", {}, std::string(MiB, 'x')).status, 200);
    EXPECT_EQ(client().request("POST", "/", {}, std::string(MiB + 1, 'x')).status, 413);
    EXPECT_THAT(client().request("POST", "/", {}, std::string(64 * MiB, 'x')).body,
                HasSubstr("limit is 1 MiB"));

    HttpConnection connection = connect("POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n");
    for (int count = 0; count < 400; ++count)
        connection.send("10000\r\n" + std::string(0x10000, 'x') + "\r\n");
    EXPECT_EQ(connection.read_answer().status, 413);
}

TEST_P(HttpLimits, CutOffTheSlow) {
    options.limits.head_time = 300ms;
    options.limits.idle_time = 600ms;
    start();
    HttpConnection silent = connect();
    HttpConnection stalled = connect(post_head(MiB) + std::string(MiB - 1, 'x'));
    for (const std::string& start : {std::string("GET /"), post_head(1000)}) {
        HttpConnection dripping = connect(start);
        std::optional<std::string> answer;
        for (int count = 0; count < 200 && !answer; ++count) {
            dripping.send("a");
            answer = dripping.socket().receive(50ms);
        }
        EXPECT_THAT(answer.value_or(""), StartsWith("HTTP/1.1 408"));
    }
    EXPECT_EQ(stalled.read_answer().status, 408);
    EXPECT_EQ(silent.socket().receive(30s), "");
}

TEST_P(HttpLimits, GiveTimeToASteadyUploadAndASlowHandler) {
    options.limits.head_time = options.limits.idle_time = 500ms;
    start();
    HttpConnection held = connect("GET /hold HTTP/1.1\r\nHost: x\r\n\r\n");
    HttpConnection steady = connect(post_head(40 * KiB));
    for (int count = 0; count < 20; ++count) {
        steady.send(std::string(2 * KiB, 'x'));
        std::this_thread::sleep_for(50ms);
    }
    EXPECT_EQ(steady.read_answer().status, 200);
    take_reply()->send(text_response("late"));
    EXPECT_EQ(held.read_answer().body, "late");
}

TEST_P(HttpLimits, DropAClientThatDoesNotRead) {
    options.limits.head_time = options.limits.idle_time = 300ms;
    start();
    HttpConnection connection = connect("GET /hold HTTP/1.1\r\nHost: x\r\n\r\n");
    server::http::Response large = text_response(std::string(64 * MiB, 'x'));
    const std::weak_ptr<const std::string> body = large.body[0];
    take_reply()->send(std::move(large));
    EXPECT_TRUE(eventually([&] { return body.expired(); }));
    EXPECT_THROW(connection.read_answer(), std::runtime_error);
}

TEST_P(HttpLimits, MakeUploadsTakeTurnsWhenMemoryIsShort) {
    options.limits.bodies_in_memory = 64 * KiB;
    start();
    const std::string upload = post_head(80 * KiB) + std::string(80 * KiB - 1, 'x');
    HttpConnection announced = connect(post_head(MiB));
    HttpConnection first = connect(upload);
    std::this_thread::sleep_for(300ms);
    HttpConnection second = connect(upload + "x");
    EXPECT_EQ(second.socket().receive(300ms), std::nullopt);
    EXPECT_EQ(client().request("POST", "/", {}, "small").body, "small");
    first.send("x");
    EXPECT_EQ(first.read_answer().body.size(), 80 * KiB);
    EXPECT_EQ(second.read_answer().body.size(), 80 * KiB);
}

TEST_P(HttpLimits, LetTheLongestWaitingConnectionMakeRoom) {
    options.limits.connections = 3;
    start();
    HttpConnection stream = client().open_stream("/stream");
    HttpConnection older = connect("GET /");
    HttpConnection newer = connect("GET /");
    HttpConnection newest = client().open_stream("/stream");
    EXPECT_TRUE(older.wait_for_close());
    newer.send("stream HTTP/1.1\r\nHost: x\r\n\r\n");
    EXPECT_EQ(newer.read_head().status, 200);

    EXPECT_THROW(client().get("/"), std::runtime_error);
    EXPECT_FALSE(stream.wait_for_close(0s));
}

}  // namespace grader::testing
