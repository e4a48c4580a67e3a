#include "server/http/target.hpp"

#include "base/url.hpp"

namespace grader::server::http {
namespace {

/// Returns the text before the first `separator`, and removes that text and the separator from `rest`.
std::string_view take_until(std::string_view& rest, char separator) {
    const std::string_view part = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    return part;
}

}  // namespace

std::optional<Fields> parse_query(std::string_view text) {
    Fields fields;
    while (!text.empty()) {
        std::string_view pair = take_until(text, '&');
        if (pair.empty()) continue;
        auto name = percent_decoded(take_until(pair, '='), true);
        auto value = percent_decoded(pair, true);
        if (!name || !value) return std::nullopt;
        fields.emplace_back(std::move(*name), std::move(*value));
    }
    return fields;
}

bool set_target(Request& request, std::string_view target) {
    request.target = target;
    // A proxy may send a whole URL as the target.
    if (target.starts_with("http://") || target.starts_with("https://")) {
        const std::size_t end_of_host = target.find_first_of("/?", target.find("//") + 2);
        request.target = target.substr(std::min(end_of_host, target.size()));
        if (!request.target.starts_with('/')) request.target.insert(0, "/");
    }
    if (!request.target.starts_with('/')) return false;

    std::string_view rest = request.target;
    for (std::string_view path = take_until(rest, '?'); !path.empty();) {
        auto part = percent_decoded(take_until(path, '/'), false);
        if (!part) return false;
        if (!part->empty()) request.path.push_back(std::move(*part));
    }
    auto query = parse_query(rest);
    if (query) request.query = std::move(*query);
    return query.has_value();
}

}  // namespace grader::server::http
