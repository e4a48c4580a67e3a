#include "runner/language/file_names.hpp"

#include <algorithm>
#include <climits>
#include <set>
#include <string_view>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::runner {

std::optional<std::string> fault_in_file_names(const Files& files) {
    constexpr std::size_t longest_path = 1024;
    std::set<std::string_view> names;
    for (const File& file : files) {
        const auto is_too_long = [](const std::string& part) { return part.size() > NAME_MAX; };
        if (file.name.size() > longest_path || std::ranges::any_of(split(file.name, '/'), is_too_long))
            return "the name " + in_quotes(abridged(file.name, 60)) + " is too long for a file";
        if (!names.insert(file.name).second) return "there are two files called " + in_quotes(file.name);
    }
    for (const std::string_view name : names) {
        for (auto slash = name.find('/'); slash != std::string_view::npos;
             slash = name.find('/', slash + 1)) {
            if (names.contains(name.substr(0, slash)))
                return in_quotes(name.substr(0, slash)) + " is the name of both a file and a folder";
        }
    }
    return std::nullopt;
}

}  // namespace grader::runner
