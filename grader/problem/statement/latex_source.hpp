// Makes one text for pandoc out of a LaTeX statement, since pandoc itself may read no file.
#pragma once

#include <map>

#include "problem/package/statement_source.hpp"
#include "problem/statement/folder.hpp"

namespace grader::problem {

struct LatexSource {
    struct Place {
        fs::path file;
        /// 0 for a line that is ours.
        int line = 0;
    };

    /// The definitions of the format's commands, then the statement with its files and constants put in.
    std::string text;
    /// Where its lines came from, by the number of the first line in each run of consecutive ones.
    std::map<std::size_t, Place> runs;
    std::size_t line_count = 0;
    /// Those that a Polygon statement spells out. They take the place of the sample tests.
    std::vector<Sample> samples;

    /// Lines are counted from 1.
    Place place_of(std::size_t line) const;
};

/// Throws InputError if the main file cannot be read.
LatexSource prepare_latex(const StatementSource& source, const Constants& constants, StatementFolder& folder);

}  // namespace grader::problem
