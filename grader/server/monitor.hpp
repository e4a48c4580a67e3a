// /health and /metrics, on a port of their own, so that no team reaches them.
#pragma once

#include <optional>

#include "server/http/server.hpp"

namespace grader::server {

struct Metric {
    /// After "grader_". One that ends in "_total" is a counter, and any other a gauge.
    std::string name;
    std::string help;
    double value = 0;
    /// Fixed text, such as `priority="live"`. Those of one name follow each other.
    std::string labels{};
};

struct HealthReport {
    /// Why it cannot do its work now; empty if it can.
    std::string fault{};
    std::vector<Metric> metrics{};
};

/// It does nothing without --metrics.
class Monitor {
public:
    /// Takes the port. Throws InputError.
    explicit Monitor(const std::string& address);

    /// Answers for as long as the result lives. `report` is called on another thread.
    [[nodiscard]] std::shared_ptr<void> start(std::function<HealthReport()> report);
    std::optional<std::string> url() const;

private:
    std::optional<http::Server> server_;
};

}  // namespace grader::server
