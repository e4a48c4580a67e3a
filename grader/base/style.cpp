#include "base/style.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader {

Style Style::for_stream(int fd) {
    return Style(::isatty(fd) != 0 && !environment_variable("NO_COLOR") &&
                 environment_variable("TERM") != "dumb");
}

std::string Style::paint(const std::string& safe_text, Tone tone) const {
    constexpr std::array codes = {"", "1", "2", "1;32", "1;31", "1;33"};
    if (!colour_ || tone == Tone::plain || safe_text.empty()) return safe_text;
    return fmt::format("\033[{}m{}\033[0m", codes.at(static_cast<std::size_t>(tone)), safe_text);
}

std::string Style::line(std::string_view text, Tone tone) const {
    return paint(printable_line(text), tone);
}

std::string Style::block(std::string_view text, std::string_view margin, Tone tone) const {
    std::string lines;
    for (const std::string_view part : split_lines(text))
        lines += fmt::format("{}{}\n", margin, paint(printable(part), tone));
    return lines;
}

std::string Table::render(const Style& style, std::string_view margin) const {
    const auto width_of = [](const Cell& cell) { return display_width(printable_line(cell.text)); };
    std::vector<std::size_t> widths(alignments_.size());
    for (const std::vector<Cell>& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths.at(column) = std::max(widths.at(column), width_of(row[column]));
    }
    std::string text;
    for (const std::vector<Cell>& row : rows_) {
        std::string line(margin);
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (widths[column] == 0) continue;
            const std::string padding(widths[column] - width_of(row[column]), ' ');
            const std::string cell = style.line(row[column].text, row[column].tone);
            line += (alignments_[column] == 'r' ? padding + cell : cell + padding) + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

}  // namespace grader
