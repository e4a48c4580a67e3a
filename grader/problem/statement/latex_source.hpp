// This file joins a LaTeX statement into one text for pandoc, because pandoc itself may read no file.
#pragma once

#include <map>

#include "problem/package/statement_source.hpp"
#include "problem/statement/folder.hpp"

namespace grader::problem {

struct LatexSource {
    struct Place {
        fs::path file;
        /// The line is 0 for text that grader added.
        int line = 0;
    };

    /// Holds the definitions of the statement format's LaTeX macros, and then the statement with its files
    /// and constants filled in.
    std::string text;
    /// Says where the text's lines came from. Each key is the number of the first line in a range of
    /// consecutive lines from one file.
    std::map<std::size_t, Place> runs;
    std::size_t line_count = 0;
    /// Holds the samples that a Polygon statement gives inline. They take the place of the sample tests.
    std::vector<Sample> samples;

    /// Returns where a line of the text came from. Lines are counted from 1.
    Place place_of(std::size_t line) const;
};

/// Throws InputError if the main file cannot be read.
LatexSource prepare_latex(const StatementSource& source, const Constants& constants, StatementFolder& folder);

}  // namespace grader::problem
