// This file escapes text for HTML, and defines a fragment of a page.
#pragma once

#include <string>
#include <string_view>

namespace grader {

/// Html is a fragment of a page, in which all untrusted text is already escaped. Its flags tell the page to
/// include the scripts that show formulas or a PDF.
struct Html {
    std::string markup{};
    bool has_formulas = false;
    bool has_pdf = false;
};

/// Turns any bytes into valid UTF-8 that is safe between tags and in a quoted attribute. Invalid bytes, and
/// control characters other than newline and tab, are shown as escapes, as in \x1B. So are characters that
/// would hide or reorder their neighbours, as in \u202E.
std::string escape_html(std::string_view bytes);

std::string data_uri(std::string_view media_type, std::string_view bytes);

}  // namespace grader
