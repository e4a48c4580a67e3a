#include "server/http/http.hpp"

#include "base/text.hpp"

namespace grader::server::http {

std::string_view value_of(const Fields& fields, std::string_view name) {
    for (const auto& [own_name, value] : fields) {
        if (own_name == name) return value;
    }
    return {};
}

std::string_view Request::cookie(std::string_view name) const {
    for (const auto& [header_name, list] : headers) {
        if (header_name != "cookie") continue;
        for (std::string_view rest = list; !rest.empty();) {
            const std::string_view pair = rest.substr(0, rest.find(';'));
            rest.remove_prefix(std::min(rest.size(), pair.size() + 1));
            const std::size_t equals = pair.find('=');
            if (equals != std::string_view::npos && trim(pair.substr(0, equals)) == name)
                return trim(pair.substr(equals + 1));
        }
    }
    return {};
}

}  // namespace grader::server::http
