#include "serving_rates.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/parallel.hpp"
#include "bench.hpp"

namespace bench {
namespace {

constexpr unsigned connections_at_once = 4;
constexpr int requests_in_a_turn = 50;

/// Sends a request and has the kernel discard the response's body. Copying the body would add the same time
/// to every path, and so make the slower path look better.
void fetch_and_drop(grader::testing::HttpConnection& connection, const std::string& request) {
    connection.send(request);
    const grader::testing::HttpAnswer& head = connection.read_head();
    if (head.status != 200)
        throw std::runtime_error(fmt::format("{} gave {}", text_between(request, "", " HTTP"), head.status));
    std::size_t missing = std::stoul(head.header("content-length"));
    missing -= connection.read_more({}).size();
    pollfd watched{connection.socket().fd(), POLLIN, 0};
    while (missing > 0) {
        const ssize_t count =
            ::poll(&watched, 1, 30'000) > 0 ? ::recv(watched.fd, nullptr, missing, MSG_TRUNC) : 0;
        if (count <= 0) throw std::runtime_error("an answer was cut short");
        missing -= static_cast<std::size_t>(count);
    }
}

}  // namespace

std::vector<double> serving_rates(std::uint16_t port, const Visitor& visitor,
                                  const std::vector<std::string>& paths,
                                  const std::function<bool()>& goes_on) {
    std::string cookies;
    for (const auto& [name, value] : visitor.cookies)
        cookies += fmt::format("Cookie: {}={}\r\n", name, value);
    std::vector<grader::testing::HttpConnection> connections;
    while (connections.size() < connections_at_once) connections.emplace_back(port);
    std::vector<double> seconds(paths.size());
    double requests = 0;
    do {
        for (std::size_t path = 0; path < paths.size(); ++path) {
            const std::string request =
                fmt::format("GET {} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n{}\r\n", paths[path], port, cookies);
            seconds[path] += seconds_for([&] {
                grader::parallel_for(connections_at_once, connections_at_once, [&](std::size_t index) {
                    for (int count = 0; count < requests_in_a_turn; ++count)
                        fetch_and_drop(connections[index], request);
                });
            });
        }
        requests += connections_at_once * requests_in_a_turn;
    } while (goes_on());
    for (double& each : seconds) each = requests / each;
    return seconds;
}

}  // namespace bench
