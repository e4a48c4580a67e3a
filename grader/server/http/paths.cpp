#include "server/http/paths.hpp"

namespace grader::server::http {

bool matches(std::string_view pattern, std::span<const std::string> path,
             std::vector<std::string>& arguments) {
    arguments.clear();
    for (const std::string& part : path) {
        if (pattern.size() <= 1) return false;
        const std::string_view wanted = pattern.substr(1, pattern.find('/', 1) - 1);
        if (wanted == "*") {
            arguments.push_back(part);
        } else if (wanted != part) {
            return false;
        }
        pattern.remove_prefix(1 + wanted.size());
    }
    return pattern.size() <= 1;
}

}  // namespace grader::server::http
