// This file formats text for a terminal, with colours and in tables.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

enum class Tone { plain, strong, faint, good, bad, doubtful };

/// A Style makes text safe to print on a terminal, and colours the text if colour is on.
class Style {
public:
    /// Turns colour on only if `fd` is a terminal, NO_COLOR is unset or empty, and TERM is not "dumb".
    static Style for_stream(int fd);
    explicit Style(bool colour = false, std::size_t width = 0) : colour_(colour), width_(width) {}

    /// Returns the terminal's width in columns, which $COLUMNS overrides, or 0 if the text goes elsewhere.
    std::size_t width() const { return width_; }

    /// Returns any bytes as one line. Control characters, including newlines, are escaped.
    std::string line(std::string_view text, Tone tone = Tone::plain) const;
    /// Returns any bytes as safe lines, each of which starts with `margin` and ends in a newline.
    std::string block(std::string_view text, std::string_view margin, Tone tone = Tone::plain) const;

private:
    std::string paint(const std::string& safe_text, Tone tone) const;

    bool colour_;
    std::size_t width_;
};

/// A Table lines its columns up by their width on a terminal, so wide characters such as Chinese fit too.
class Table {
public:
    struct Cell {
        std::string text;
        Tone tone = Tone::plain;
    };

    /// `alignments` has one letter for each column: "l" aligns it to the left, and "r" to the right.
    explicit Table(std::string alignments) : alignments_(std::move(alignments)) {}

    void add(std::vector<Cell> row) { rows_.push_back(std::move(row)); }
    std::string render(const Style& style, std::string_view margin = "") const;
    /// Fits the table to the terminal by cutting the middle out of the longest texts.
    std::string render_shortened(const Style& style, std::string_view margin) const;
    /// Fits the table to the terminal by continuing it below, where the first column is repeated.
    std::string render_continued(const Style& style, std::string_view margin) const;

private:
    std::vector<std::size_t> column_widths() const;
    std::string alignments_;
    std::vector<std::vector<Cell>> rows_;
};

}  // namespace grader
