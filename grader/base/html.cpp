#include "base/html.hpp"

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/display.hpp"

namespace grader {

std::string escape_html(std::string_view bytes) {
    std::string escaped;
    for (const char c : printable(bytes)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

std::string data_uri(std::string_view media_type, std::string_view bytes) {
    return fmt::format("data:{};base64,{}", media_type, base64(bytes));
}

}  // namespace grader
