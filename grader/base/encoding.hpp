// This file turns the bytes that editors, spreadsheets and archivers write into UTF-8. uchardet guesses a
// legacy encoding, and ICU converts.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "base/base.hpp"

namespace grader {

/// `plain` stands for everything that sniff_encoding() does not recognise: ASCII, UTF-8 without a byte-order
/// mark, and legacy encodings.
enum class Encoding { plain, utf8_with_mark, utf16_little, utf16_big, utf32_little, utf32_big };

/// sniff_encoding looks at this many bytes from the start of a file.
inline constexpr std::size_t encoding_sniff_size = 64;

/// Recognises an encoding by its byte-order mark, or by the zero bytes that ASCII text has in UTF-16.
Encoding sniff_encoding(std::string_view start);

/// Returns a warning that the file at `path` was saved in this encoding, and is converted when it is read.
Diagnostic encoding_warning(const std::string& path, Encoding encoding);

/// Converts text that sniff_encoding recognises to UTF-8 without a byte-order mark. Encoding::plain input,
/// and bytes that are not valid in their encoding, are returned unchanged, so this function is safe for
/// binary data.
std::string decode_unicode(std::string_view bytes);

/// Windows has two code pages for each Western language. Files are saved in the ANSI one (Windows-1252), and
/// the names in a zip in the DOS one (CP850).
enum class LegacyText { file_content, file_names };

/// File names are read in this code page, unless they are recognised as another writing system.
inline constexpr const char* western_zip_code_page = "ibm-850";

/// Guesses the encoding of bytes that are not UTF-8, and returns ICU's name for it.
std::string guess_code_page(std::string_view bytes, LegacyText kind);

/// Returns valid UTF-8, with U+FFFD in place of bytes that the code page does not define.
std::string from_code_page(std::string_view bytes, const std::string& code_page);

/// `text` was read in a guessed code page. Returns what its bytes mean in the other common code pages, so
/// that a caller can tell whether the guess matters.
std::set<std::string> other_readings(std::string_view text, const std::string& code_page);

/// Returns any file's content as valid UTF-8. Content that is not Unicode is read in a guessed code page.
std::string decode_text(std::string_view bytes);

}  // namespace grader
