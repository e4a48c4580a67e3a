#include "base/pattern.hpp"

#include <unicode/regex.h>
#include <unicode/utext.h>

#include <iterator>
#include <stdexcept>

namespace grader {

bool matches_somewhere(std::string_view pattern, std::string_view text) {
    // ICU measures its time limit in steps of roughly a millisecond.
    constexpr int max_steps = 10'000;
    UErrorCode status = U_ZERO_ERROR;
    icu::RegexMatcher matcher(icu::UnicodeString::fromUTF8(pattern),
                              UREGEX_MULTILINE | UREGEX_DOTALL | UREGEX_UNIX_LINES, status);
    if (U_FAILURE(status) != 0) throw std::invalid_argument("is no regular expression");
    const icu::LocalUTextPointer subject(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
    matcher.setTimeLimit(max_steps, status);
    const bool is_found = matcher.reset(subject.getAlias()).find(status) != 0;
    if (U_FAILURE(status) != 0) throw std::invalid_argument("takes too long to match");
    return is_found;
}

}  // namespace grader
