#include "base/unicode.hpp"

#include <unicode/coll.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <utility>

#include "base/code_page.hpp"
#include "base/display.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

using NormalizerOf = const icu::Normalizer2* (*)(UErrorCode&);

void require_unicode_data(UErrorCode status) {
    if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU fails: ") + u_errorName(status));
}

bool is_all_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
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

/// The text with each character replaced by Unicode's prototype for those that look like it, and then folded.
std::string skeleton_of(std::string_view utf8) {
    UErrorCode status = U_ZERO_ERROR;
    static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
    icu::UnicodeString skeleton;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, icu::UnicodeString::fromUTF8(valid_utf8(utf8)),
                                    skeleton, &status);
    require_unicode_data(status);
    return join(split_words(folded(as_utf8(skeleton))), " ");
}

/// How people type the letters whose accent Unicode does not split off; null for any other.
const char* plain_spelling(UChar32 letter) {
    switch (letter) {
        case U'æ': return "ae";
        case U'œ': return "oe";
        case U'ø': return "o";
        case U'ł': return "l";
        case U'đ':
        case U'ð': return "d";
        case U'þ': return "th";
        case U'ı': return "i";
        default: return nullptr;
    }
}

/// Only European accents: in other scripts a mark makes another letter.
bool is_accent_or_apostrophe(UChar32 c) {
    return (c >= 0x300 && c <= 0x36F) || c == U'\'' || c == U'’' || c == U'ʼ' || c == U'`';
}

/// Most ids and names are ASCII, and ICU would take most of the time of matching them.
std::vector<std::string> plain_ascii_words(std::string_view text) {
    std::vector<std::string> words;
    bool is_in_word = false;
    for (const char byte : text) {
        const char c = ascii_lower(byte);
        if (is_accent_or_apostrophe(static_cast<unsigned char>(c))) continue;
        const bool was_in_word = std::exchange(is_in_word, is_digit(c) || (c >= 'a' && c <= 'z'));
        if (is_in_word) (was_in_word ? words.back() : words.emplace_back()) += c;
    }
    return words;
}

/// "a/sum.tar.gz" becomes "a/sum~2.tar.gz".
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

std::string composed(std::string_view utf8) {
    if (is_all_ascii(utf8)) return std::string(utf8);
    return as_utf8(normalized(utf8, icu::Normalizer2::getNFCInstance));
}

std::string folded(std::string_view utf8) {
    if (is_all_ascii(utf8)) return ascii_lower(utf8);
    return as_utf8(normalized(utf8, icu::Normalizer2::getNFKCCasefoldInstance));
}

bool look_alike(std::string_view left, std::string_view right) {
    // A Cyrillic capital may look like a Latin one while their small letters differ, and the other way round.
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
    if (is_all_ascii(utf8)) return plain_ascii_words(utf8);
    const icu::UnicodeString text = normalized(folded(utf8), icu::Normalizer2::getNFDInstance);
    icu::UnicodeString plain;
    for (std::int32_t i = 0; i < text.length(); i = text.moveIndex32(i, 1)) {
        const UChar32 c = text.char32At(i);
        if (const char* spelling = plain_spelling(c)) {
            plain.append(icu::UnicodeString::fromUTF8(spelling));
        } else if (!is_accent_or_apostrophe(c)) {
            const bool is_in_word = (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
            plain.append(is_in_word ? c : UChar32{' '});
        }
    }
    return split_words(composed(as_utf8(plain)));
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

std::vector<std::string> decode_file_names(const std::vector<std::string>& raw) {
    // Part by part, so that a folder has one name whatever it holds. No second byte is ever "/".
    std::set<std::string> legacy;
    for (const std::string& name : raw) {
        for (std::string& part : split(name, '/')) {
            if (valid_utf8(part) != part) legacy.insert(std::move(part));
        }
    }
    if (legacy.empty() && std::ranges::all_of(raw, is_all_ascii)) return raw;
    const std::string code_page =
        legacy.empty()
            ? ""
            : guess_code_page(join(std::vector(legacy.begin(), legacy.end()), "\n"), Writer::archiver);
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
