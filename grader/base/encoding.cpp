#include "base/encoding.hpp"

#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <limits>
#include <map>
#include <memory>
#include <optional>

#include "base/display.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Returns the text in UTF-8, or nothing if any byte is invalid in `charset`.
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

/// Returns whether ASCII characters alternate with zero bytes. The zeros are at the even offsets if
/// `zero_parity` is 0, and at the odd ones if it is 1.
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

std::string guess_code_page(std::string_view bytes, LegacyText kind) {
    constexpr std::size_t sample_size = 1 << 16;
    constexpr std::size_t lead_in = 1 << 10;
    const auto first = static_cast<std::size_t>(
        std::ranges::find_if(bytes, [](char c) { return (c & 0x80) != 0; }) - bytes.begin());
    const std::string_view sample = bytes.substr(first - std::min(first, lead_in), sample_size);
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    const std::string_view detected = uchardet_get_charset(detector.get());

    // uchardet distinguishes writing systems, but a few accented letters are too few to choose among the
    // Latin code pages: it takes "Iñigo" for ISO-8859-10. So its answers are mapped to the code pages that
    // people save files in, and the Western code page stands for the other Latin ones.
    static const std::map<std::string_view, const char*> by_script = {
        {"BIG5", "windows-950"},          {"EUC-JP", "EUC-JP"},
        {"GB18030", "GB18030"},           {"IBM866", "ibm-866"},
        {"ISO-8859-7", "windows-1253"},   {"KOI8-R", "KOI8-R"},
        {"MAC-CYRILLIC", "windows-1251"}, {"SHIFT_JIS", "Shift_JIS"},
        {"UHC", "windows-949"},           {"WINDOWS-1251", "windows-1251"},
        {"WINDOWS-1253", "windows-1253"}, {"WINDOWS-1255", "windows-1255"},
        {"WINDOWS-1256", "windows-1256"}};
    if (const auto found = by_script.find(detected); found != by_script.end()) return found->second;
    if (kind == LegacyText::file_names) return western_zip_code_page;
    return detected == "WINDOWS-1250" ? "windows-1250" : "windows-1252";
}

std::string from_code_page(std::string_view bytes, const std::string& code_page) {
    icu::UnicodeString text(bytes.data(), static_cast<std::int32_t>(bytes.size()), code_page.c_str());
    // ICU replaces some undefined bytes with Ctrl-Z, which would end the text for a DOS program.
    if (bytes.find('\x1A') == std::string_view::npos) text.findAndReplace(u"\x1A", u"\uFFFD");
    std::string utf8;
    return text.toUTF8String(utf8);
}

std::set<std::string> other_readings(std::string_view text, const std::string& code_page) {
    if (is_all_ascii(text)) return {};
    // No code page takes more than four bytes for a character.
    std::string bytes(4 * text.size(), '\0');
    bytes.resize(static_cast<std::size_t>(icu::UnicodeString::fromUTF8(text).extract(
        0, std::numeric_limits<std::int32_t>::max(), bytes.data(), static_cast<std::uint32_t>(bytes.size()),
        code_page.c_str())));
    // A text that the code page cannot hold was not read in it.
    if (from_code_page(bytes, code_page) != text) return {};
    std::set<std::string> readings;
    for (const char* other : {"windows-1252", "macintosh", "ibm-850", "ibm-437", "windows-1250", "ibm-852",
                              "windows-1254", "windows-1257", "windows-1251", "ibm-866", "windows-1253",
                              "GB18030", "windows-950", "Shift_JIS", "windows-949"}) {
        std::optional<std::string> reading = convert_to_utf8(bytes, other);
        if (reading && *reading != text) readings.insert(std::move(*reading));
    }
    return readings;
}

std::string decode_text(std::string_view bytes) {
    const std::string text = decode_unicode(bytes);
    return valid_utf8(text) == text ? text
                                    : from_code_page(text, guess_code_page(text, LegacyText::file_content));
}

}  // namespace grader
