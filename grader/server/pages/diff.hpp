// The fewest additions and removals that turn one text into another.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader::server::pages {

struct LineEdit {
    enum class Kind { kept, removed, added };
    Kind kind;
    std::string_view line;
};

inline constexpr std::size_t max_line_edits = 2000;

/// Nothing if it takes more than max_line_edits. The time grows with the lines times the edits.
std::optional<std::vector<LineEdit>> line_edits(const std::vector<std::string>& before,
                                                const std::vector<std::string>& after);

}  // namespace grader::server::pages
