#include "problem/compare/phrases.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grader::problem {
namespace {

using ItemKind = OutputItem::Kind;

char byte_at(std::string_view text, std::size_t at) {
    return at < text.size() ? text[at] : '\0';
}

/// Returns the length of the hyphen, dash or minus sign at the start of `text`, or 0.
std::size_t dash_length(std::string_view text) {
    for (const std::string_view dash : {"-", "\u2212", "\u2013", "\u2014"}) {
        if (text.starts_with(dash)) return dash.size();
    }
    return 0;
}

/// Returns the end of the word at `at`. Bytes outside ASCII count as letters, and "isn't" is one word.
std::size_t end_of_word(std::string_view line, std::size_t at) {
    const auto is_letter = [&](std::size_t place) {
        const char c = byte_at(line, place);
        return is_ascii_letter(c) || ((c & 0x80) != 0 && dash_length(line.substr(place)) == 0);
    };
    const std::size_t start = at;
    while (is_letter(at) || (at > start && byte_at(line, at) == '\'' && is_letter(at + 1))) ++at;
    return at;
}

/// Returns the end of the number at `start`, or `start` if there is none. Digits that one character joins
/// stay together, so "7,5", "7/2" and "12:07" never pass for 7.
std::size_t end_of_number(std::string_view line, std::size_t start) {
    std::size_t at = start;
    if (line[at] == '-' || line[at] == '+') ++at;
    if (byte_at(line, at) == '.' && (at == 0 || line[at - 1] != '.')) ++at;
    if (!is_digit(byte_at(line, at))) return start;
    while (true) {
        while (is_digit(byte_at(line, at))) ++at;
        const char next = ascii_lower(byte_at(line, at));
        const bool has_signed_exponent =
            next == 'e' && (byte_at(line, at + 1) == '-' || byte_at(line, at + 1) == '+');
        const std::size_t after = at + (has_signed_exponent ? 2 : 1);
        if (!contains(".,:/-e", {&next, 1}) || !is_digit(byte_at(line, after))) return at;
        at = after;
    }
}

OutputItem item_at(std::string_view line, std::size_t at) {
    if (const std::size_t end = end_of_number(line, at); end > at) {
        const OutputItem suffix{ItemKind::word, line.substr(end, end_of_word(line, end) - end)};
        if (suffix.is_among(" st nd rd th ")) return {ItemKind::word, line.substr(at, end + 2 - at)};
        return {ItemKind::number, line.substr(at, end - at)};
    }
    if (const std::size_t end = end_of_word(line, at); end > at)
        return {ItemKind::word, line.substr(at, end - at)};
    return {ItemKind::symbol, line.substr(at, std::max<std::size_t>(dash_length(line.substr(at)), 1))};
}

/// Returns the kind of the phrase that `item` ends, or Phrase::Kind::rest if the phrase goes on.
Phrase::Kind kind_ended_by(const OutputItem& item, const Phrase& phrase, std::string_view after) {
    const std::string_view last = phrase.items.empty() ? "" : phrase.items.back().text;
    const bool is_comparison =
        item.text == ">" ? after.starts_with('=') : last == "<" || last == ">" || last == "!";
    if (item.is_among(" : ? ") || (item.text == ">" && !is_comparison)) return Phrase::Kind::prompt;
    // "5! = 120" has a label, and "5 != 120" has none.
    const bool follows_at_once = !last.empty() && last.data() + last.size() == item.text.data();
    if (item.text == "=") return is_comparison && follows_at_once ? Phrase::Kind::rest : Phrase::Kind::label;
    // A question may start with "is".
    return item.is_among(" is are ") && !phrase.items.empty() ? Phrase::Kind::label : Phrase::Kind::rest;
}

}  // namespace

bool OutputItem::is_among(std::string_view words) const {
    return !text.empty() && contains(words, " " + ascii_lower(text) + " ");
}

std::string Phrase::wording() const {
    std::string words;
    for (const OutputItem& item : items) {
        if (item.kind == ItemKind::word) words += ascii_lower(item.text) + " ";
    }
    return words;
}

bool Phrase::starts_with_one_of(std::string_view words) const {
    const auto first =
        std::ranges::find_if(items, [](const OutputItem& item) { return item.kind != ItemKind::symbol; });
    return first != items.end() && first->is_among(words);
}

std::vector<Phrase> phrases_of(std::string_view line) {
    std::vector<Phrase> phrases = {{.onwards = line}};
    for (std::size_t at = 0; at < line.size();) {
        if (is_space(line[at])) {
            ++at;
            continue;
        }
        const OutputItem item = item_at(line, at);
        at += item.text.size();
        Phrase& phrase = phrases.back();
        phrase.kind = kind_ended_by(item, phrase, line.substr(at));
        if (phrase.kind == Phrase::Kind::rest) {
            phrase.items.push_back(item);
        } else {
            phrases.push_back({.onwards = line.substr(at)});
        }
    }
    return phrases;
}

}  // namespace grader::problem
