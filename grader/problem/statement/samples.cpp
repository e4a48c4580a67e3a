#include "problem/statement/samples.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/html.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

constexpr Bytes longest_sample = 64 * KiB;

std::string shown_part_of(std::string_view data) {
    return replace_all(abridged(data, longest_sample), "\r\n", "\n");
}

std::string sample_box(std::string_view kind, std::string_view label, std::string_view data) {
    // A browser drops a newline directly after <pre>, so an extra one is added, in case the sample starts
    // with a blank line.
    return fmt::format("<div class=\"{}\"><b>{}</b><pre>\n{}</pre></div>", kind, label, escape_html(data));
}

std::string dialogue_boxes(std::string_view interaction) {
    std::string boxes;
    const std::vector<std::string_view> lines = split_lines(interaction);
    int pass = 1;
    for (std::size_t index = 0; index < lines.size();) {
        if (trim(lines[index]) == "---") {
            boxes += fmt::format(R"(<b class="pass">Pass {}</b>)", ++pass);
            ++index;
            continue;
        }
        const bool is_written = lines[index].starts_with('>');
        std::string turn;
        for (; index < lines.size() && trim(lines[index]) != "---" &&
               lines[index].starts_with('>') == is_written;
             ++index) {
            const bool is_marked = is_written || lines[index].starts_with('<');
            turn.append(lines[index].substr(is_marked ? 1 : 0)) += '\n';
        }
        boxes += is_written ? sample_box("written", "Write", turn) : sample_box("read", "Read", turn);
    }
    return boxes;
}

}  // namespace

std::string render_sample(const Sample& sample, std::size_t number) {
    if (sample.interaction) {
        return fmt::format(R"(<div class="dialogue"><b>Sample interaction {}</b>{}</div>)", number,
                           dialogue_boxes(shown_part_of(*sample.interaction)));
    }
    return fmt::format(
        R"(<div class="sample">{}{}</div>)",
        sample_box("input", fmt::format("Sample input {}", number), shown_part_of(sample.input)),
        sample_box("output", fmt::format("Sample output {}", number), shown_part_of(sample.output)));
}

}  // namespace grader::problem
