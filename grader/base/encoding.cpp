#include "base/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <limits>
#include <optional>

#include "base/display.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Nothing, unless every byte is valid in `charset`.
std::optional<std::string> convert_to_utf8(std::string_view bytes, const char* charset) {
    if (bytes.size() > std::numeric_limits<std::int32_t>::max() / 4) return std::nullopt;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(charset, &status));
    if (U_FAILURE(status) != 0) return std::nullopt;
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    std::string text(bytes.size() * 3 + 4, '\0');
    const std::int32_t size = ucnv_toAlgorithmic(UCNV_UTF8, converter.getAlias(), text.data(),
                                                 static_cast<std::int32_t>(text.size()), bytes.data(),
                                                 static_cast<std::int32_t>(bytes.size()), &status);
    if (U_FAILURE(status) != 0) return std::nullopt;
    text.resize(static_cast<std::size_t>(size));
    return text;
}

/// Whether ASCII characters alternate with zero bytes, which stand at `zero_parity`.
bool is_ascii_in_utf16(std::string_view start, std::size_t zero_parity) {
    if (start.size() < 4) return false;
    for (std::size_t i = 0; i < start.size(); ++i) {
        const char c = start[i];
        const bool is_text = (c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t';
        if (i % 2 == zero_parity ? c != '\0' : !is_text) return false;
    }
    return true;
}

const char* charset_of(Encoding encoding) {
    switch (encoding) {
        case Encoding::utf16_little: return "UTF-16LE";
        case Encoding::utf16_big: return "UTF-16BE";
        case Encoding::utf32_little: return "UTF-32LE";
        case Encoding::utf32_big: return "UTF-32BE";
        default: return "UTF-8";
    }
}

/// A guess among the double-byte encodings, which must be read as such: a second byte may look like "\".
std::optional<std::string> decode_double_byte(std::string_view bytes) {
    constexpr std::size_t sample_size = 1 << 16;
    constexpr int least_confidence = 30;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    const std::string sample(bytes.substr(0, sample_size));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<std::int32_t>(sample.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    for (std::int32_t i = 0; U_SUCCESS(status) != 0 && i < count; ++i) {
        if (ucsdet_getConfidence(matches[i], &status) < least_confidence) break;
        const char* charset = ucsdet_getName(matches[i], &status);
        for (const std::string_view known : {"GB18030", "Big5", "Shift_JIS", "EUC-JP", "EUC-KR"}) {
            if (known != charset) continue;
            if (auto text = convert_to_utf8(bytes, charset)) return text;
        }
    }
    return std::nullopt;
}

}  // namespace

Encoding sniff_encoding(std::string_view start) {
    start = start.substr(0, encoding_sniff_size);
    if (start.starts_with(utf8_mark)) return Encoding::utf8_with_mark;
    if (start.starts_with("\xFF\xFE\0\0"sv)) return Encoding::utf32_little;
    if (start.starts_with("\0\0\xFE\xFF"sv)) return Encoding::utf32_big;
    if (start.starts_with("\xFF\xFE") || is_ascii_in_utf16(start, 1)) return Encoding::utf16_little;
    if (start.starts_with("\xFE\xFF") || is_ascii_in_utf16(start, 0)) return Encoding::utf16_big;
    return Encoding::plain;
}

Diagnostic encoding_warning(const std::string& path, Encoding encoding) {
    const std::string how = encoding == Encoding::utf8_with_mark
                                ? "with a byte-order mark"
                                : "as " + std::string(charset_of(encoding)).substr(0, "UTF-16"sv.size());
    return {Severity::warning, path, 0, "was saved " + how + ", and is read as its text",
            "save it as UTF-8 without a mark"};
}

std::string decode_unicode(std::string_view bytes) {
    const Encoding encoding = sniff_encoding(bytes);
    if (encoding == Encoding::plain) return std::string(bytes);
    if (encoding == Encoding::utf8_with_mark) return std::string(bytes.substr(utf8_mark.size()));
    std::optional<std::string> text = convert_to_utf8(bytes, charset_of(encoding));
    if (!text) return std::string(bytes);
    return text->starts_with(utf8_mark) ? text->substr(utf8_mark.size()) : std::move(*text);
}

std::string decode_text(std::string_view bytes) {
    std::string text = decode_unicode(bytes);
    if (valid_utf8(text) == text) return text;
    if (auto guessed = decode_double_byte(text)) return std::move(*guessed);
    return convert_to_utf8(text, "windows-1252").value_or(valid_utf8(text));
}

}  // namespace grader
