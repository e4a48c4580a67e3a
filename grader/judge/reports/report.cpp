#include "judge/reports/report.hpp"

#include <fmt/core.h>

namespace grader::judge {

Tone tone_of(problem::Verdict verdict) {
    return verdict == problem::Verdict::AC   ? Tone::good
           : verdict == problem::Verdict::JE ? Tone::doubtful
                                             : Tone::bad;
}

std::string marked_excerpt(const problem::Excerpt& excerpt) {
    const std::string_view text = excerpt.text;
    if (text.empty()) return R"(<span class="faint">(nothing)</span>)";
    if (!excerpt.mark || excerpt.mark->length == 0) return escape_html(text);
    const auto [start, length] = *excerpt.mark;
    return fmt::format("{}<mark>{}</mark>{}", escape_html(text.substr(0, start)),
                       escape_html(text.substr(start, length)), escape_html(text.substr(start + length)));
}

}  // namespace grader::judge
