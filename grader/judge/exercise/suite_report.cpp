#include "judge/exercise/suite_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace grader::judge {

std::string TestRecord::text(const std::string& key) const {
    const Words values = all(key);
    return values.empty() ? "" : values.back();
}

Words TestRecord::all(const std::string& key) const {
    Words values;
    for (auto [field, end] = fields.equal_range(key); field != end; ++field) values.push_back(field->second);
    return values;
}

Duration TestRecord::time(const std::string& key) const {
    const std::string digits = text(key);
    std::uint32_t microseconds = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), microseconds);
    return std::chrono::microseconds(microseconds);
}

std::string request_field(std::string_view key, std::string_view value) {
    return fmt::format("{}={}", key, value) + '\0';
}

SuiteReport read_suite_report(std::string_view report) {
    // A forged report must not take much more memory than its size.
    constexpr std::size_t max_fields = 1'000'000;
    SuiteReport result;
    for (std::size_t count = 0; count < max_fields && report.find('\0') != std::string_view::npos; ++count) {
        const std::string_view field = report.substr(0, report.find('\0'));
        report.remove_prefix(field.size() + 1);
        const std::string_view key = field.substr(0, field.find('='));
        const std::string_view value = field.substr(std::min(key.size() + 1, field.size()));
        if (key == "start" || key == "scope") {
            result.records.push_back({std::string(value), key == "scope"});
        } else if (key == "complete") {
            result.is_complete = true;
        } else if (!result.records.empty() && !result.records.back().has_ended()) {
            result.records.back().fields.emplace(key, value);
        }
    }
    return result;
}

std::string_view printed_during(std::string_view output, const std::string& id) {
    constexpr char mark = '\x1e';
    if (!id.empty()) {
        const std::string start = mark + id + mark;
        const std::size_t at = output.find(start);
        if (at == std::string_view::npos) return {};
        output.remove_prefix(at + start.size());
    }
    return output.substr(0, output.find(mark));
}

}  // namespace grader::judge
