#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

enum class Tone { plain, strong, faint, good, bad, doubtful };

class Style {
public:
    /// Colour only on a terminal, and not under NO_COLOR.
    static Style for_stream(int fd);
    explicit Style(bool colour = false) : colour_(colour) {}

    /// Any bytes, made safe for one line of a terminal.
    std::string line(std::string_view text, Tone tone = Tone::plain) const;
    /// Any bytes as whole lines, each after `margin`.
    std::string block(std::string_view text, std::string_view margin, Tone tone = Tone::plain) const;

private:
    std::string paint(const std::string& safe_text, Tone tone) const;

    bool colour_;
};

/// Columns that line up, whatever script their text is in.
class Table {
public:
    struct Cell {
        std::string text;
        Tone tone = Tone::plain;
    };

    /// One letter for each column: "l" or "r", for its alignment.
    explicit Table(std::string alignments) : alignments_(std::move(alignments)) {}

    void add(std::vector<Cell> row) { rows_.push_back(std::move(row)); }
    std::string render(const Style& style, std::string_view margin = "") const;

private:
    std::string alignments_;
    std::vector<std::vector<Cell>> rows_;
};

}  // namespace grader
