#include <fcntl.h>
#include <malloc.h>

#include <thread>

#include "server_fixture.hpp"

namespace grader::testing {

using HttpStream = BothTransports;
INSTANTIATE_TEST_SUITE_P(, HttpStream, ::testing::Bool(), transport_name);

TEST_P(HttpStream, SendsEachChunkAtOnceAndInOrder) {
    options.limits.head_time = options.limits.idle_time = 300ms;
    start();
    HttpConnection reader = client().open_stream("/stream");
    EXPECT_EQ(reader.answer().header("transfer-encoding"), "chunked");
    EXPECT_EQ(reader.read_more(30s), "start");
    EXPECT_EQ(reader.read_more(600ms), "");

    const auto stream = take_stream();
    std::string expected = "start";
    stream->send(server::http::chunk_of(""));
    for (int count = 0; count < 2000; ++count) {
        expected += std::to_string(count) + ",";
        stream->send(server::http::chunk_of(std::to_string(count) + ","));
    }
    EXPECT_TRUE(reader.wait_for(expected));
    EXPECT_TRUE(eventually([&] { return stream->backlog() == 0; }));
    stream->send(server::http::chunk_of("end"));
    stream->close();
    stream->send(server::http::chunk_of("too late"));
    EXPECT_FALSE(reader.wait_for("too late"));
    EXPECT_EQ(reader.answer().body, expected + "end");
    EXPECT_TRUE(reader.is_complete());
}

TEST_P(HttpStream, SuitsOldClientsAndHead) {
    start();
    HttpConnection old = connect("GET /stream HTTP/1.0\r\n\r\n");
    take_stream()->send(server::http::chunk_of(" and more"));
    const HttpAnswer answer = old.read_answer();
    EXPECT_EQ(answer.header("transfer-encoding"), "");
    EXPECT_EQ(answer.body, "start and more");

    HttpConnection head = connect("HEAD /stream HTTP/1.1\r\nHost: x\r\n\r\n");
    EXPECT_THAT(head.socket().receive(30s).value_or(""), ::testing::EndsWith("chunked\r\n\r\n"));
    EXPECT_TRUE(head.wait_for_close());
    EXPECT_FALSE(take_stream()->is_open());
}

TEST_P(HttpStream, NoticesThatTheClientHasGone) {
    start();
    std::optional reader = client().open_stream("/stream");
    const auto stream = take_stream();
    EXPECT_TRUE(stream->is_open());
    reader.reset();
    EXPECT_TRUE(eventually([&] { return !stream->is_open(); }));

    connect("GET /hold HTTP/1.1\r\nHost: x\r\n\r\n").read_more(100ms);
    const auto late = take_reply()->open_stream(text_response(std::string(MiB, 'x')));
    EXPECT_TRUE(eventually([&] { return !late->is_open(); }));
}

TEST_P(HttpStream, DropsOnlyAClientThatFallsBehind) {
    options.limits.stream_backlog = MiB;
    start();
    HttpConnection lagging = client().open_stream("/stream");
    const auto behind = take_stream();
    HttpConnection reading = client().open_stream("/stream");
    const auto abreast = take_stream();
    const server::http::Chunk chunk = server::http::chunk_of(std::string(2 * MiB, 'x') + "!");
    for (int count = 0; count < 32 && behind->is_open(); ++count) {
        behind->send(chunk);
        abreast->send(chunk);
        ASSERT_TRUE(reading.wait_for("!"));
        reading.answer().body.clear();
        ASSERT_TRUE(eventually([&] { return abreast->backlog() == 0; }));
    }
    EXPECT_FALSE(behind->is_open());
    EXPECT_TRUE(abreast->is_open());
    EXPECT_TRUE(lagging.wait_for_close());
}

TEST_P(HttpStream, SendsItsHeadBeforeAnyChunk) {
    start();
    HttpConnection reader = connect("GET /hold HTTP/1.1\r\nHost: x\r\n\r\n");
    const auto stream = take_reply()->open_stream({});
    EXPECT_EQ(reader.read_head().status, 200);
    stream->close();
    EXPECT_EQ(reader.read_more(30s), "");
    EXPECT_TRUE(reader.is_complete());
}

TEST_P(HttpStream, DoesNotLookCompleteToAClientThatWasDropped) {
    options.limits.stream_backlog = KiB;
    start();
    HttpConnection reader = client().open_stream("/stream");
    const auto stream = take_stream();
    const server::http::Chunk chunk = server::http::chunk_of(std::string(MiB, 'x'));
    for (int count = 0; count < 64; ++count) stream->send(chunk);
    ASSERT_FALSE(stream->is_open());
    stream->close();
    EXPECT_FALSE(reader.wait_for("never sent"));
    EXPECT_TRUE(reader.is_closed());
    EXPECT_FALSE(reader.is_complete());
}

TEST_P(HttpStream, OutlivesItsServerHarmlessly) {
    start();
    HttpConnection reader = client().open_stream("/stream");
    const HttpConnection held = connect("GET /hold HTTP/1.1\r\nHost: x\r\n\r\n");
    const auto stream = take_stream();
    const SharedReply reply = take_reply();
    const std::jthread sender([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) stream->send(server::http::chunk_of("x"));
    });
    EXPECT_TRUE(reader.wait_for("xxx"));
    server.reset();
    EXPECT_FALSE(stream->is_open());
    EXPECT_FALSE(reply->open_stream({})->is_open());
    EXPECT_TRUE(reader.wait_for_close());
}

TEST_P(HttpStream, CostsLittleMemoryAndNoThreadWhileIdle) {
    const std::size_t count = GetParam() ? 200 : 2000;
    start();
    const auto threads = [] {
        return number_after(try_read(AT_FDCWD, "/proc/self/status").value(), "Threads:");
    };
    const auto threads_before = threads();
    const std::size_t memory_before = ::mallinfo2().uordblks;
    // The test keeps only the clients' sockets, so that the memory that it measures is the server's.
    std::vector<Fd> readers;
    for (std::size_t index = 0; index < count; ++index) {
        HttpConnection reader = client().open_stream("/stream");
        readers.emplace_back(
            checked(::fcntl(reader.socket().fd(), F_DUPFD_CLOEXEC, 0), "cannot keep a socket"));
    }
    const std::size_t bytes_each = (::mallinfo2().uordblks - memory_before) / count;
    RecordProperty("bytes_each", std::to_string(bytes_each));
    EXPECT_LT(bytes_each, GetParam() ? 40 * KiB : 4 * KiB);
    EXPECT_GT(threads_before, 2);
    EXPECT_EQ(threads(), threads_before);
    for (std::size_t index = 0; index < count; ++index) ASSERT_TRUE(take_stream()->is_open());
}

}  // namespace grader::testing
