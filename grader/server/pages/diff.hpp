// This file compares two texts line by line. Only diff.cpp sees libgit2, which does the work.
#pragma once

#include <string>
#include <vector>

namespace grader::server::pages {

struct DiffLine {
    /// A `gap` stands for any number of unchanged lines that are left out, and has no text.
    enum class Kind { kept, removed, added, gap };

    Kind kind;
    std::string text{};
};

/// Returns the changed lines with three lines of context, or nothing if the texts are equal. When the texts
/// differ greatly, libgit2 bounds its work by settling for a longer diff than the shortest one.
std::vector<DiffLine> diff_lines(const std::vector<std::string>& before,
                                 const std::vector<std::string>& after);

}  // namespace grader::server::pages
