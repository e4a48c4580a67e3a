#include "base/style.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <charconv>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader {

namespace {

constexpr std::size_t column_gap = 2;

std::size_t terminal_width(int fd) {
    const std::string given = environment_variable("COLUMNS").value_or("");
    std::size_t width = 0;
    std::from_chars(given.data(), given.data() + given.size(), width);
    winsize size{};
    return width == 0 && ::ioctl(fd, TIOCGWINSZ, &size) == 0 ? size.ws_col : width;
}

std::size_t width_of(const Table::Cell& cell) {
    return display_width(printable_line(cell.text));
}

std::size_t total_width(const std::vector<std::size_t>& widths, std::string_view margin) {
    std::size_t total = margin.size();
    for (const std::size_t width : widths) total += width > 0 ? width + column_gap : 0;
    return total - std::min(total, column_gap);
}

/// Shortens the text to `width` columns with an ellipsis. A path loses its start, since its folder tells the
/// least, and other text its middle.
std::string shortened(const std::string& text, std::size_t width) {
    const auto is_within_character = [&](std::size_t at) {
        return (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
    };
    for (std::size_t kept = std::min(text.size(), 4 * width); kept > 0; --kept) {
        const std::size_t head = contains(text, "/") ? 0 : kept / 2;
        const std::size_t tail = text.size() - (kept - head);
        if (is_within_character(head) || is_within_character(tail)) continue;
        std::string shorter = text.substr(0, head) + "…" + text.substr(tail);
        if (width_of({shorter}) <= width) return shorter;
    }
    return "…";
}

}  // namespace

Style Style::for_stream(int fd) {
    return Style(
        ::isatty(fd) != 0 && !environment_variable("NO_COLOR") && environment_variable("TERM") != "dumb",
        terminal_width(fd));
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

std::vector<std::size_t> Table::column_widths() const {
    std::vector<std::size_t> widths(alignments_.size());
    for (const std::vector<Cell>& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths.at(column) = std::max(widths.at(column), width_of(row[column]));
    }
    return widths;
}

std::string Table::render_shortened(const Style& style, std::string_view margin) const {
    constexpr std::size_t narrowest = 10;
    std::vector<std::size_t> widths = column_widths();
    while (style.width() > 0 && total_width(widths, margin) > style.width() &&
           std::ranges::max(widths) > narrowest)
        --*std::ranges::max_element(widths);
    Table fitted = *this;
    for (std::vector<Cell>& row : fitted.rows_) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (width_of(row[column]) > widths[column])
                row[column].text = shortened(row[column].text, widths[column]);
        }
    }
    return fitted.render(style, margin);
}

std::string Table::render_continued(const Style& style, std::string_view margin) const {
    if (style.width() == 0) return render(style, margin);
    std::vector<std::size_t> widths = column_widths();
    // One long name must not push every other column into a part of its own.
    widths.front() = std::min(widths.front(), style.width() / 3);
    std::string text;
    for (std::size_t first = 1, end = 1; first < widths.size(); first = end) {
        std::vector<std::size_t> shown = {widths.front(), widths[end++]};
        while (end < widths.size() && total_width(shown, margin) + column_gap + widths[end] <= style.width())
            shown.push_back(widths[end++]);
        Table part(alignments_.front() + alignments_.substr(first, end - first));
        for (const std::vector<Cell>& row : rows_) {
            std::vector<Cell> cells = {row.front()};
            for (std::size_t column = first; column < std::min(end, row.size()); ++column)
                cells.push_back(row[column]);
            part.add(std::move(cells));
        }
        text += (first > 1 ? "\n" : "") + part.render_shortened(style, margin);
    }
    return text;
}

std::string Table::render(const Style& style, std::string_view margin) const {
    const std::vector<std::size_t> widths = column_widths();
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
