#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>

#include <set>

#include "server_fixture.hpp"

namespace grader::testing {

using HttpListening = ServerTest;

TEST(HttpAddress, IsCompletedFromTheDefaults) {
    const auto read = [](const char* text) {
        const server::http::Address address = server::http::parse_address(text, {"usual", 80});
        return address.host + " " + std::to_string(address.port);
    };
    EXPECT_EQ(read("host:8080"), "host 8080");
    EXPECT_EQ(read("[::1]:0"), "::1 0");
    EXPECT_EQ(read("[::1]"), "::1 80");
    EXPECT_EQ(read("127.0.0.1"), "127.0.0.1 80");
    EXPECT_EQ(read("8080"), "usual 8080");
    EXPECT_EQ(read(":8080"), " 8080");
    for (const char* bad :
         {"65536", "host:", "host:-1", "host:80x", "::1", "[::1", "[]:80", "[::1]80", "http://a"})
        EXPECT_THAT(refusal_of([&] { read(bad); }), HasSubstr("write it like")) << bad;
}

TEST_F(HttpListening, SaysWhereItIs) {
    start();
    EXPECT_TRUE(server->is_loopback());
    EXPECT_THAT(server->urls(), ElementsAre(client().origin() + "/"));

    options.address.host = "";
    start();
    EXPECT_FALSE(server->is_loopback());
    EXPECT_EQ(server->urls().back(), client().origin() + "/");
    client().get("/");
    EXPECT_EQ(last_request().peer, "127.0.0.1");
}

TEST_F(HttpListening, HoldsItsPortAloneAndGetsItBackAtOnce) {
    server.emplace(options);
    options.address.port = server->port();
    EXPECT_THAT(refusal_of([&] { const server::http::Server second(options); }),
                HasSubstr("choose another port"));
    HttpConnection early = connect("GET / HTTP/1.1\r\nHost: x\r\n\r\n");
    server->start(handler);
    EXPECT_EQ(early.read_answer().status, 200);
    server->stop();
    EXPECT_TRUE(early.wait_for_close());
    EXPECT_EQ(server::http::Server(options).port(), options.address.port);
}

TEST_F(HttpListening, LeaksNoDescriptorAndDelaysNoPacket) {
    const auto descriptors = [] {
        std::set<int> all;
        for (int fd = 0; fd < 256; ++fd) {
            if (::fcntl(fd, F_GETFD) >= 0) all.insert(fd);
        }
        return all;
    };
    const std::set<int> before = descriptors();
    start();
    std::optional reader = client().open_stream("/stream");
    int sockets = 0;
    for (const int fd : descriptors()) {
        if (before.contains(fd)) continue;
        EXPECT_EQ(::fcntl(fd, F_GETFD), FD_CLOEXEC);
        int is_prompt = 0;
        socklen_t length = sizeof is_prompt;
        if (::getsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &is_prompt, &length) == 0) sockets += is_prompt;
    }
    EXPECT_EQ(sockets, 3);
    server->stop();
    reader.reset();
    EXPECT_EQ(descriptors(), before);
}

TEST_F(HttpListening, RaisesTheLimitOnOpenFiles) {
    rlimit before{};
    ::getrlimit(RLIMIT_NOFILE, &before);
    rlimit limit{100, before.rlim_max};
    ::setrlimit(RLIMIT_NOFILE, &limit);
    start();
    ::getrlimit(RLIMIT_NOFILE, &limit);
    EXPECT_GE(limit.rlim_cur, std::min<rlim_t>(options.limits.connections, before.rlim_max));
    ::setrlimit(RLIMIT_NOFILE, &before);
}

TEST_F(HttpListening, TellsPlainClientsOfATlsPortWhatToDo) {
    use_tls();
    options.limits.head_time = 300ms;
    start();
    EXPECT_THAT(server->urls(), ElementsAre(StartsWith("https://127.0.0.1:")));
    const HttpAnswer answer = HttpClient(server->port()).get("/");
    EXPECT_EQ(answer.status, 400);
    EXPECT_THAT(answer.body, HasSubstr("https://"));
    for (const char* handshake : {"", "\x16\x03", "\x16 not a handshake"}) {
        HttpConnection connection(server->port());
        connection.send(handshake);
        EXPECT_TRUE(connection.wait_for_close());
    }
}

TEST_F(HttpListening, NamesTheTlsFileThatIsUnusable) {
    use_tls();
    make_certificate(files.path("other.pem"), files.path("other.key"));
    const auto refusal_with = [&](const char* certificate, const char* key) {
        return refusal_of([&] {
            const server::http::Server refused(
                {options.address, files.path(certificate), *key ? files.path(key) : ""});
        });
    };
    EXPECT_THAT(refusal_with("absent.pem", "key.pem"),
                HasSubstr("absent.pem: cannot use this certificate: No such"));
    EXPECT_THAT(refusal_with("key.pem", "key.pem"), HasSubstr("key.pem: cannot use this certificate"));
    EXPECT_THAT(refusal_with("certificate.pem", "other.key"), HasSubstr("other.key: cannot use this key"));
    EXPECT_THAT(refusal_with("certificate.pem", ""), HasSubstr("needs both"));
}

}  // namespace grader::testing
