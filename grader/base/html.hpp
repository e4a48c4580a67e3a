#pragma once

#include <string>
#include <string_view>

namespace grader {

/// A part of a page, in which all outside text has been escaped, and what it needs from that page.
struct Html {
    std::string markup{};
    bool has_formulas = false;
    bool has_pdf = false;
};

/// Any bytes as valid UTF-8 that is safe between tags and in a quoted attribute.
std::string escape_html(std::string_view bytes);

std::string data_uri(std::string_view media_type, std::string_view bytes);

/// Like escape_html, and characters that would hide or reorder their neighbours are spelled out.
std::string shown_in_page(std::string_view bytes);

}  // namespace grader
