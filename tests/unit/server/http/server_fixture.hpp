#pragma once

#include <mutex>

#include "server/http/server.hpp"
#include "support/http_client.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

using namespace std::chrono_literals;
using ::testing::Pair;

using SharedReply = std::shared_ptr<server::http::Reply>;

inline server::http::Response text_response(std::string text) {
    return {200, {}, {server::http::chunk_of(std::move(text))}};
}

inline std::string post_head(std::size_t length, const std::string& more = "") {
    return "POST / HTTP/1.1\r\nHost: x\r\nContent-Length: " + std::to_string(length) + "\r\n" + more + "\r\n";
}

/// Runs a server on loopback. The default handler opens a stream that says "start" for "/stream", leaves the
/// reply to "/hold" for the test to take, and answers any other request with the request's own body.
class ServerTest : public ::testing::Test {
protected:
    void TearDown() override { server.reset(); }

    void start() {
        server.emplace(options);
        server->start(handler);
    }

    void use_tls() {
        client_options.certificate = options.certificate = files.path("certificate.pem");
        options.key = files.path("key.pem");
        make_certificate(options.certificate, options.key);
    }

    HttpClient client() const { return HttpClient(server->port(), client_options); }
    HttpConnection connect(std::string_view first_bytes = "") const {
        HttpConnection connection(server->port(), client_options);
        connection.send(first_bytes);
        return connection;
    }

    server::http::Request last_request() {
        const std::lock_guard lock(mutex_);
        return last_;
    }
    std::shared_ptr<server::http::Stream> take_stream() { return take(streams_); }
    SharedReply take_reply() { return take(replies_); }

    TestFolder files;
    ClientOptions client_options;
    server::http::ServerOptions options{{"127.0.0.1", 0}};
    Bytes body_limit = MiB;
    server::http::Handler handler{[this](const server::http::Request&) { return body_limit; },
                                  [this](server::http::Request request, const SharedReply& reply) {
                                      const std::lock_guard lock(mutex_);
                                      last_ = std::move(request);
                                      if (last_.target == "/stream")
                                          streams_.push_back(reply->open_stream(text_response("start")));
                                      else if (last_.target == "/hold")
                                          replies_.push_back(reply);
                                      else
                                          reply->send(text_response(last_.body));
                                  }};
    std::optional<server::http::Server> server;

private:
    template <class Item>
    Item take(std::vector<Item>& items) {
        const auto has_one = [&] {
            const std::lock_guard lock(mutex_);
            return !items.empty();
        };
        if (!eventually(has_one)) throw std::runtime_error("no such request came");
        const std::lock_guard lock(mutex_);
        Item item = std::move(items.back());
        items.pop_back();
        return item;
    }

    std::mutex mutex_;
    server::http::Request last_;
    std::vector<std::shared_ptr<server::http::Stream>> streams_;
    std::vector<SharedReply> replies_;
};

/// Runs each test twice: with plain HTTP and with TLS.
class BothTransports : public ServerTest, public ::testing::WithParamInterface<bool> {
protected:
    void SetUp() override {
        if (GetParam()) use_tls();
    }
};

inline std::string transport_name(const ::testing::TestParamInfo<bool>& is_tls) {
    return is_tls.param ? "tls" : "plain";
}

}  // namespace grader::testing
