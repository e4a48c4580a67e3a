#include "judge/exercise/test_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/display.hpp"
#include "judge/exercise/builder.hpp"
#include "judge/fault_reports.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t max_quoted_lines = 16;

std::size_t indentation_of(std::string_view line) {
    return std::min(line.find_first_not_of(" \t"), line.size());
}

bool starts_a_definition(std::string_view line, const std::string& text) {
    const std::size_t at = line.find(text);
    if (at == std::string_view::npos || trim(line).ends_with(';') || trim(line).starts_with("//"))
        return false;
    const std::size_t end = at + text.size();
    return (at == 0 || !is_name_character(line[at - 1])) &&
           (end == line.size() || !is_name_character(line[end]));
}

/// Returns the index of a definition's last line. Its body is indented more deeply, except for its brackets.
std::size_t end_of_definition(const std::vector<std::string_view>& lines, std::size_t first) {
    std::size_t last = first;
    for (std::size_t index = first + 1; index < lines.size(); ++index) {
        const std::string_view text = trim(lines[index]);
        if (text.empty()) continue;
        const bool is_inside = indentation_of(lines[index]) > indentation_of(lines[first]);
        const bool is_beside = indentation_of(lines[index]) == indentation_of(lines[first]);
        if (!is_inside && !(is_beside && contains("{})", text.substr(0, 1)))) break;
        last = index;
        if (!is_inside && text.starts_with('}')) break;
    }
    return last;
}

}  // namespace

void locate_test(const TestRecord& record, const problem::Exercise& exercise, problem::ExerciseTest& test) {
    std::string name = record.text("file");
    if (name.starts_with("./")) name.erase(0, 2);
    const auto source = std::ranges::find_if(exercise.given, [&](const File& file) {
        return is_test_source(exercise, file) && ("/" + file.name).ends_with("/" + name);
    });
    if (source == exercise.given.end()) return;
    const std::vector<std::string_view> lines = split_lines(source->content);
    const std::string number = record.text("line");
    std::size_t line = 1;
    std::from_chars(number.data(), number.data() + number.size(), line);
    for (const std::string& text : record.all("find")) {
        while (line - 1 < lines.size() && !starts_a_definition(lines[line - 1], text)) ++line;
    }
    if (line - 1 >= lines.size()) return;
    test.file = source->name;
    test.first_line = line;
    test.last_line = end_of_definition(lines, line - 1) + 1;
}

std::string quote_test(const problem::ExerciseTest& test, const problem::Exercise& exercise,
                       const Words& frames) {
    const File* source = find_file(exercise.given, test.file);
    if (source == nullptr) return "";
    std::size_t marked = 0;
    for (const std::string& frame : frames) {
        const std::optional<problem::Fault> place = first_place_among({&frame, 1}, {*source});
        if (marked == 0 && place && place->line >= test.first_line && place->line <= test.last_line)
            marked = place->line;
    }
    // A long test is quoted up to a little after the marked line.
    const std::size_t last =
        std::min(test.last_line, std::max(test.first_line + max_quoted_lines - 1, marked + 3));
    const std::size_t first = std::max(test.first_line, last - std::min(last, max_quoted_lines - 1));
    const std::vector<std::string_view> lines = split_lines(source->content);
    const std::size_t margin = indentation_of(lines.at(test.first_line - 1));
    Words quoted;
    for (std::size_t number = first; number <= last; ++number) {
        const std::string_view line = lines.at(number - 1);
        const std::string_view text = line.substr(std::min(margin, indentation_of(line)));
        quoted.push_back(fmt::format("{} {}", number == marked ? '>' : ' ',
                                     abridged(text.substr(0, text.find('\r')), 200)));
    }
    return join(quoted, "\n");
}

}  // namespace grader::judge
