#include "problem/compare/lines.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "base/base.hpp"
#include "base/text.hpp"

namespace grader::problem {

LineRule line_rule_called(const std::string& word, const std::string& origin) {
    if (word == "words") return LineRule::words;
    if (word == "trimmed") return LineRule::trimmed;
    if (word == "exact") return LineRule::exact;
    throw InputError(origin, "by_lines needs a rule", "write words, trimmed or exact after it");
}

std::string significant_space(std::string_view space, LineRule rule, bool is_first, bool is_last) {
    if (is_last && rule != LineRule::exact) return "";
    if (rule == LineRule::words) {
        std::string line_ends(static_cast<std::size_t>(std::ranges::count(space, '\n')), '\n');
        return line_ends;
    }
    Words lines = split(space, '\n');
    // The last line is complete even without its line end.
    if (is_last && (!lines.back().empty() || (lines.size() == 1 && !is_first))) lines.emplace_back();
    for (std::size_t index = 0; index + 1 < lines.size(); ++index)
        lines[index].erase(lines[index].find_last_not_of(rule == LineRule::trimmed ? " \t\r" : "\r") + 1);
    return join(lines, "\n");
}

}  // namespace grader::problem
