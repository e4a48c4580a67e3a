// This file serves /health and /metrics. These endpoints have a port of their own, so that no team can reach
// them.
#pragma once

#include <optional>

#include "server/http/server.hpp"

namespace grader::server {

struct Metric {
    /// The name without its prefix "grader_". A name that ends in "_total" is a counter, and any other is a
    /// gauge.
    std::string name;
    std::string help;
    double value = 0;
    /// Fixed text, such as `priority="live"`. Metrics with the same name must be adjacent in the report.
    std::string labels{};
};

struct HealthReport {
    /// The reason why the process cannot do its work now. It is empty if the process is healthy.
    std::string fault{};
    std::vector<Metric> metrics{};
};

/// A monitor with an empty address does nothing.
class Monitor {
public:
    /// Binds the port. Throws InputError.
    explicit Monitor(const std::string& address);

    /// Serves requests until the returned handle is destroyed. `report` is called on another thread.
    [[nodiscard]] std::shared_ptr<void> start(std::function<HealthReport()> report);
    std::optional<std::string> url() const;

private:
    std::optional<http::Server> server_;
};

}  // namespace grader::server
