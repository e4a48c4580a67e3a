#include "problem/statement/footnotes.hpp"

#include "base/text.hpp"

namespace grader::problem {
namespace {

/// Returns the fence of the code block that is open after this line, or "" if no block is open.
std::string_view fence_after(std::string_view line, std::string_view fence) {
    line = trim(line);
    if (!fence.empty()) return line.starts_with(fence) ? "" : fence;
    if (!line.starts_with("```") && !line.starts_with("~~~")) return "";
    const std::string_view opening = line.substr(0, line.find_first_not_of(line.front()));
    return contains(line.substr(opening.size()), "`") ? "" : opening;
}

}  // namespace

Footnotes extract_footnotes(std::string& markdown) {
    Footnotes footnotes;
    std::string rest;
    std::string* note = nullptr;
    std::string_view fence;
    for (const std::string_view line : split_lines(markdown)) {
        const std::size_t colon = line.find(']') + 1;
        const std::size_t indent = line.starts_with('\t') ? 1 : line.starts_with("    ") ? 4 : 0;
        if (fence.empty() && line.starts_with("[^") && line.substr(colon).starts_with(':')) {
            note = &footnotes[std::string(line.substr(0, colon))];
            note->assign(trim(line.substr(colon + 1))) += '\n';
            rest += '\n';
        } else if (note != nullptr && (indent > 0 || trim(line).empty() || !note->ends_with("\n\n"))) {
            note->append(trim(line).empty() ? "" : line.substr(indent)) += '\n';
        } else {
            note = nullptr;
            fence = fence_after(line, fence);
            rest.append(line) += '\n';
        }
    }
    markdown = std::move(rest);
    return footnotes;
}

}  // namespace grader::problem
