#include "problem/formats/language_names.hpp"

#include <unicode/uloc.h>

#include <array>
#include <map>
#include <string>

#include "base/text.hpp"

namespace grader::problem {

std::string code_of_language(const std::string& name) {
    static const std::map<std::string, std::string> codes = [] {
        std::map<std::string, std::string> by_name;
        for (const char* const* code = uloc_getISOLanguages(); *code != nullptr; ++code) {
            std::array<UChar, 64> letters{};
            UErrorCode status = U_ZERO_ERROR;
            const int length = uloc_getDisplayLanguage(*code, "en", letters.data(), letters.size(), &status);
            if (status == U_ZERO_ERROR)
                by_name.emplace(ascii_lower(std::string(letters.begin(), letters.begin() + length)), *code);
        }
        return by_name;
    }();
    const auto found = codes.find(name);
    return found != codes.end() ? found->second : "";
}

}  // namespace grader::problem
