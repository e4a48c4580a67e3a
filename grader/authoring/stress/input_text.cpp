#include "authoring/stress/input_text.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace grader::authoring {

InputText InputText::parse(std::string_view bytes) {
    InputText text;
    text.ends_with_line_break = bytes.ends_with('\n');
    if (text.ends_with_line_break) bytes.remove_suffix(1);
    for (const std::string& line : split(bytes, '\n'))
        text.lines.push_back({line.empty() ? std::vector<std::string>() : split(line, ' ')});
    return text;
}

std::string InputText::render() const {
    std::string bytes;
    for (const InputLine& line : lines) bytes.append(join(line.tokens, " ")).push_back('\n');
    if (!ends_with_line_break && !bytes.empty()) bytes.pop_back();
    return bytes;
}

std::optional<std::int64_t> InputText::number(TokenPlace place) const {
    constexpr std::int64_t largest = 4'000'000'000'000'000'000;
    if (place.line >= size() || place.token >= lines[place.line].width()) return std::nullopt;
    const std::string& token = lines[place.line].tokens[place.token];
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    const bool is_padded = (token.starts_with('0') && token.size() > 1) || token.starts_with("-0");
    if (error != std::errc() || end != token.data() + token.size() || is_padded || value > largest ||
        value < -largest)
        return std::nullopt;
    return value;
}

bool InputText::has_terminator() const {
    const auto is_ending = [](const std::string& token) {
        return contains(" 0 -1 # * . end ", " " + ascii_lower(token) + " ");
    };
    return size() > 1 && lines.back().width() > 0 && std::ranges::all_of(lines.back().tokens, is_ending);
}

std::size_t InputText::end_of_dataset(std::size_t line) const {
    // Line 0 may count the datasets, and then belongs to none of them.
    const bool is_in_one = line > 0 || lines[0].starts_dataset;
    for (std::size_t next = line + 1; is_in_one && next < size(); ++next) {
        if (lines[next].starts_dataset) return next;
    }
    return size();
}

std::size_t count_tokens(std::string_view bytes) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at)
        count += !is_space(bytes[at]) && (at == 0 || is_space(bytes[at - 1])) ? 1 : 0;
    return count;
}

}  // namespace grader::authoring
