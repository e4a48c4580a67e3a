#include "server/monitor.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/base.hpp"

namespace grader::server {
namespace {

constexpr std::uint16_t default_metrics_port = 9180;

/// Writes the report in Prometheus' text format, version 0.0.4.
std::string exposition_of(const HealthReport& health) {
    std::vector<Metric> metrics = {
        {"healthy", "Whether /health answers 200.", health.fault.empty() ? 1.0 : 0.0}};
    metrics.insert(metrics.end(), health.metrics.begin(), health.metrics.end());
    std::string text;
    std::string_view last_name;
    for (const Metric& metric : metrics) {
        if (std::exchange(last_name, metric.name) != metric.name) {
            text += fmt::format("# HELP grader_{0} {1}\n# TYPE grader_{0} {2}\n", metric.name, metric.help,
                                metric.name.ends_with("_total") ? "counter" : "gauge");
        }
        text += fmt::format("grader_{}{} {}\n", metric.name,
                            metric.labels.empty() ? "" : "{" + metric.labels + "}", metric.value);
    }
    return text;
}

http::Response plain_answer(int status, std::string text) {
    return {
        status,
        {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}, {"X-Content-Type-Options", "nosniff"}},
        {http::chunk_of(std::move(text))}};
}

http::Response monitor_answer(const http::Request& request, const std::function<HealthReport()>& report) {
    const std::string name = request.method == "GET" && request.path.size() == 1 ? request.path.front() : "";
    if (name == "metrics") return plain_answer(200, exposition_of(report()));
    if (name != "health") return plain_answer(404, "There are only /health and /metrics.\n");
    const std::string fault = report().fault;
    return fault.empty() ? plain_answer(200, "ok\n") : plain_answer(503, fault + "\n");
}

}  // namespace

Monitor::Monitor(const std::string& address) {
    if (address.empty()) return;
    try {
        server_.emplace(
            http::ServerOptions{.address = http::parse_address(address, {"127.0.0.1", default_metrics_port}),
                                .limits = {.connections = 64},
                                .threads = 1});
    } catch (const InputError& error) {
        throw InputError("--metrics", error.diagnostics().front().message,
                         "give a free port, such as 127.0.0.1:9180");
    }
}

std::shared_ptr<void> Monitor::start(std::function<HealthReport()> report) {
    if (!server_) return nullptr;
    server_->start({[](const http::Request& /*head*/) { return Bytes{0}; },
                    [report = std::move(report)](const http::Request& request,
                                                 const std::shared_ptr<http::Reply>& reply) {
                        reply->send(monitor_answer(request, report));
                    }});
    return {&*server_, [](http::Server* server) { server->stop(); }};
}

std::optional<std::string> Monitor::url() const {
    return server_ ? std::optional(server_->urls().front()) : std::nullopt;
}

}  // namespace grader::server
