#include "base/unicode.hpp"

#include <unicode/coll.h>
#include <unicode/normalizer2.h>
#include <unicode/translit.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <utility>

#include <unicode/locid.h>
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

using NormalizerOf = const icu::Normalizer2* (*)(UErrorCode&);

void require_unicode_data(UErrorCode status) {
    if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU fails: ") + u_errorName(status));
}

icu::UnicodeString normalized(std::string_view utf8, NormalizerOf normalizer_of) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normalizer = normalizer_of(status);
    require_unicode_data(status);
    return normalizer->normalize(icu::UnicodeString::fromUTF8(valid_utf8(utf8)), status);
}

std::string as_utf8(const icu::UnicodeString& text) {
    std::string utf8;
    return text.toUTF8String(utf8);
}

/// Replaces each character by Unicode's prototype for the characters that look like it, and folds the result.
std::string skeleton_of(std::string_view utf8) {
    UErrorCode status = U_ZERO_ERROR;
    static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
    icu::UnicodeString skeleton;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, icu::UnicodeString::fromUTF8(valid_utf8(utf8)),
                                    skeleton, &status);
    require_unicode_data(status);
    return join(split_words(folded(as_utf8(skeleton))), " ");
}

/// Drops apostrophes, and turns everything else but letters and digits into spaces.
std::string without_punctuation(std::string utf8) {
    for (const char* apostrophe : {"'", "`", "\u02BC", "\u2019"}) utf8 = replace_all(utf8, apostrophe, "");
    icu::UnicodeString text = icu::UnicodeString::fromUTF8(utf8);
    for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
        const UChar32 c = text.char32At(at);
        if ((U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) == 0)
            text.replace(at, U16_LENGTH(c), u' ');
    }
    return as_utf8(text);
}

/// Inserts a number before the extensions, so that "a/sum.tar.gz" becomes "a/sum~2.tar.gz".
std::string numbered_name(std::string name, int number) {
    const std::size_t end = name.find_last_not_of('/') + 1;
    const std::size_t start = name.rfind('/', end - 1) + 1;
    return name.insert(std::min(name.find('.', start + 1), end), "~" + std::to_string(number));
}

void keep_names_distinct(const std::vector<std::string>& raw, std::vector<std::string>& names) {
    std::map<std::string, std::string_view> source_of;
    for (std::size_t i = 0; i < raw.size(); ++i) {
        if (names[i] == raw[i]) source_of.emplace(names[i], raw[i]);
    }
    for (std::size_t i = 0; i < raw.size(); ++i) {
        const std::string wanted = names[i];
        for (int number = 2; source_of.emplace(names[i], raw[i]).first->second != raw[i]; ++number)
            names[i] = numbered_name(wanted, number);
    }
}

}  // namespace

bool is_all_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string without_accents(std::string_view utf8) {
    if (is_all_ascii(utf8)) return ascii_lower(utf8);
    // Only European accents are dropped, since in other writing systems a combining mark makes another
    // letter.
    static const std::unique_ptr<const icu::Transliterator> transliterator = [] {
        UErrorCode status = U_ZERO_ERROR;
        std::unique_ptr<const icu::Transliterator> made(icu::Transliterator::createInstance(
            uR"(NFD; [\u0300-\u036F] Remove; NFC; [:Latin:] Latin-ASCII; Lower)", UTRANS_FORWARD, status));
        require_unicode_data(status);
        return made;
    }();
    icu::UnicodeString text = icu::UnicodeString::fromUTF8(utf8);
    transliterator->transliterate(text);
    return as_utf8(text);
}

std::string composed(std::string_view utf8) {
    if (is_all_ascii(utf8)) return std::string(utf8);
    return as_utf8(normalized(utf8, icu::Normalizer2::getNFCInstance));
}

std::string folded(std::string_view utf8) {
    if (is_all_ascii(utf8)) return ascii_lower(utf8);
    return as_utf8(normalized(utf8, icu::Normalizer2::getNFKCCasefoldInstance));
}

bool look_alike(std::string_view left, std::string_view right) {
    // Both the original and the folded forms are compared, because a Cyrillic capital may look like a Latin
    // capital while their small letters differ, and the other way round.
    return skeleton_of(left) == skeleton_of(right) || skeleton_of(folded(left)) == skeleton_of(folded(right));
}

bool has_invisible_parts(std::string_view utf8) {
    constexpr UChar32 blank_braille = 0x2800;
    const icu::UnicodeString text = icu::UnicodeString::fromUTF8(valid_utf8(utf8));
    const auto is_blank = [](UChar32 c) { return u_isUWhiteSpace(c) != 0 || c == blank_braille; };
    UChar32 previous = U' ';
    for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
        const UChar32 c = text.char32At(at);
        const auto has = [&](UProperty property) { return u_hasBinaryProperty(c, property) != 0; };
        if (has(UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) {
            const bool joins =
                has(UCHAR_JOIN_CONTROL) || has(UCHAR_VARIATION_SELECTOR) || has(UCHAR_EMOJI_COMPONENT);
            if (!joins || previous < 0x80 || is_blank(previous)) return true;
        } else if (is_blank(std::exchange(previous, c)) && is_blank(c)) {
            return true;
        }
    }
    return is_blank(previous);
}

std::vector<std::string> plain_words(std::string_view utf8) {
    std::string text = folded(utf8);
    if (!is_all_ascii(text)) return split_words(without_punctuation(without_accents(text)));
    // Most ids and names are ASCII, and this shortcut spares them the slow transliterator.
    std::erase_if(text, [](char c) { return c == '\'' || c == '`'; });
    std::ranges::replace_if(text, [](char c) { return !is_name_character(c, ""); }, ' ');
    return split_words(text);
}

std::string sort_key(std::string_view utf8) {
    // A collator's const methods may be shared between threads.
    static const std::unique_ptr<const icu::Collator> collator = [] {
        UErrorCode status = U_ZERO_ERROR;
        std::unique_ptr<icu::Collator> made(icu::Collator::createInstance(icu::Locale::getRoot(), status));
        require_unicode_data(status);
        made->setAttribute(UCOL_NUMERIC_COLLATION, UCOL_ON, status);
        return made;
    }();
    const icu::UnicodeString text = normalized(utf8, icu::Normalizer2::getNFCInstance);
    const std::int32_t size = collator->getSortKey(text, nullptr, 0);
    std::string key(static_cast<std::size_t>(size), '\0');
    collator->getSortKey(text, reinterpret_cast<std::uint8_t*>(key.data()), size);
    if (!key.empty()) key.pop_back();
    return key;
}

std::string language_name(const std::string& code) {
    const icu::Locale locale(code.c_str());
    icu::UnicodeString name;
    std::string utf8;
    return locale.getDisplayName(locale, name).toUTF8String(utf8);
}

std::vector<std::string> decode_file_names(const std::vector<std::string>& raw) {
    // Paths are decoded part by part, so that a folder gets the same name whatever it holds. Splitting is
    // safe, because no encoding uses "/" as the second byte of a character.
    std::set<std::string> legacy;
    for (const std::string& name : raw) {
        for (std::string& part : split(name, '/')) {
            if (valid_utf8(part) != part) legacy.insert(std::move(part));
        }
    }
    if (legacy.empty() && std::ranges::all_of(raw, is_all_ascii)) return raw;
    const std::string code_page =
        guess_code_page(join(std::vector(legacy.begin(), legacy.end()), "\n"), LegacyText::file_names);
    std::vector<std::string> names;
    for (const std::string& name : raw) {
        std::vector<std::string> parts = split(name, '/');
        for (std::string& part : parts)
            part = composed(legacy.contains(part) ? from_code_page(part, code_page) : part);
        names.push_back(join(parts, "/"));
    }
    keep_names_distinct(raw, names);
    return names;
}

}  // namespace grader
