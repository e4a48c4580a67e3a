// Reading text as editors on other systems save it.
#pragma once

#include <string>
#include <string_view>

#include "base/base.hpp"

namespace grader {

enum class Encoding { plain, utf8_with_mark, utf16_little, utf16_big, utf32_little, utf32_big };

/// How many bytes from a file's start sniff_encoding wants.
inline constexpr std::size_t encoding_sniff_size = 64;

/// By the byte-order mark, or by the zero bytes of ASCII text in UTF-16.
Encoding sniff_encoding(std::string_view start);

/// Says that a file in this encoding is read as its text.
Diagnostic encoding_warning(const std::string& path, Encoding encoding);

/// The text in UTF-8 without a mark. Bytes that are plain, or not valid in their encoding, stay as they are.
std::string decode_unicode(std::string_view bytes);

/// Always valid UTF-8: like decode_unicode, and guesses a legacy encoding as the last resort.
std::string decode_text(std::string_view bytes);

}  // namespace grader
