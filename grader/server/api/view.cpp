#include "server/api/view.hpp"

#include <fmt/core.h>

#include "base/timestamp.hpp"

namespace grader::server::api {

std::string absolute_time(Timestamp moment) {
    const Timestamp whole = std::chrono::floor<std::chrono::seconds>(moment);
    return replace_all(iso_timestamp(whole), "Z", fmt::format(".{:03}+00:00", (moment - whole).count()));
}

json::value absolute_time(const std::optional<Timestamp>& moment) {
    return moment ? json::value(absolute_time(*moment)) : nullptr;
}

std::string relative_time(contest::Milliseconds span) {
    const contest::Milliseconds size = std::chrono::abs(span);
    return fmt::format("{}{}.{:03}", span < contest::Milliseconds::zero() ? "-" : "",
                       contest::format_span(size), size.count() % 1000);
}

json::value reference_to(const std::string& id) {
    return id.empty() ? nullptr : json::value(id);
}

json::value reference_to(contest::Id id) {
    return id == 0 ? nullptr : json::value(std::to_string(id));
}

}  // namespace grader::server::api
