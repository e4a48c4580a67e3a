#include <algorithm>

#include "base/text.hpp"
#include "problem/compare/kernels.hpp"

namespace grader::problem {

char* squeeze_bytes(std::string_view text, bool follows_token, bool lowers_case, char* out) {
    for (const char c : text) {
        const bool is_in_token = !is_space(c);
        const char letter = lowers_case ? ascii_lower(c) : c;
        *out = is_in_token ? letter : ' ';
        out += static_cast<int>(is_in_token) | static_cast<int>(follows_token);
        follows_token = is_in_token;
    }
    if (follows_token) *out++ = ' ';
    return out;
}

void skip_whole_tokens(std::string_view& answer, std::string_view& output, std::size_t same) {
    const std::size_t whole = answer.substr(0, same).rfind(' ') + 1;
    answer.remove_prefix(whole);
    output.remove_prefix(whole);
}

const Kernels& portable_kernels() {
    static constexpr Kernels kernels{[](std::string_view text, bool lowers_case, char* out) {
                                         return squeeze_bytes(text, false, lowers_case, out);
                                     },
                                     [](std::string_view& answer, std::string_view& output) {
                                         const auto same =
                                             std::ranges::mismatch(answer, output).in1 - answer.begin();
                                         skip_whole_tokens(answer, output, static_cast<std::size_t>(same));
                                     },
                                     // The portable version skips no numbers, so each number goes to
                                     // Tolerance::accepts().
                                     [](std::string_view&, std::string_view&, const Tolerance&) {}};
    return kernels;
}

}  // namespace grader::problem
