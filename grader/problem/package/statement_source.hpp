// Finding a package's statement, and the samples that go with it.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// `polygon` is LaTeX for olymp.sty; `polygon_sections` is the same in a file for each section.
enum class StatementFormat { markdown, latex, polygon, polygon_sections, pdf };

struct StatementSource {
    StatementFormat format = StatementFormat::markdown;
    /// For sections, legend.tex. Figures and further files are beside it.
    fs::path file;
    /// A code such as "en"; empty if it is not known.
    std::string language{};
    /// Plain text: the problem's name in that language, else in another, else its folder's name.
    std::string title{};
};

/// All the statements and titles of a package.
struct Statements {
    std::vector<StatementSource> sources{};
    /// Maps a language code to the problem's name in that language.
    std::map<std::string, std::string> titles{};
};

/// The English one, else the first by language; within a language, a source before a PDF.
std::optional<StatementSource> find_statement(const Package& package);

/// A sample as a statement shows it: a dialogue, or else an input and an output.
struct Sample {
    std::string input{};
    std::string output{};
    /// Lines that start with "<" are read by the submission, and those with ">" written. "---" ends a pass.
    std::optional<std::string> interaction{};
    /// The test's name.
    std::string name{};
};

/// `problem` is the package's, with the samples' files filled in. A sample that still lacks them is left out.
std::vector<Sample> samples_of(const Package& package, const Problem& problem);

}  // namespace grader::problem
