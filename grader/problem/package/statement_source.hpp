// This file finds a package's statement, and the samples that go with it.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// `polygon` is LaTeX for olymp.sty, and `polygon_sections` is the same with a file for each section. `cms`
/// is LaTeX for cms-booklet.
enum class StatementFormat { markdown, latex, polygon, polygon_sections, cms, pdf };

struct StatementSource {
    StatementFormat format = StatementFormat::markdown;
    /// This is the main file, which for `polygon_sections` is legend.tex. Figures and further files are
    /// beside it.
    fs::path file;
    /// The language is a code such as "en", or empty if it is not known.
    std::string language{};
    /// The title is plain text: the problem's name in that language, or else in another language, or else the
    /// name of the problem's folder.
    std::string title{};
    /// If this is set, it is plain Markdown that the loader made from the file's own dialect.
    std::optional<std::string> markdown{};
};

/// Holds all the statements and titles of a package.
struct Statements {
    std::vector<StatementSource> sources{};
    /// Maps a language code to the problem's name in that language.
    std::map<std::string, std::string> titles{};
};

/// Returns the English statement, or else the first by language code. Within a language, a source is
/// preferred to a PDF.
std::optional<StatementSource> find_statement(const Package& package);
/// Returns a statement for each language, starting with that of find_statement().
std::vector<StatementSource> find_statements(const Package& package);
/// Returns the file that explains the solution, such as solution/solution.en.md.
std::optional<StatementSource> find_editorial(const Package& package);

/// Holds a sample as a statement shows it: either an interaction, or an input and an output.
struct Sample {
    std::string input{};
    std::string output{};
    /// The submission reads the lines that start with "<", and writes those that start with ">". A line "---"
    /// ends a pass.
    std::optional<std::string> interaction{};
    /// This is the test's name.
    std::string name{};
};

/// Returns the samples to show. `problem` is the package's problem with the samples' files filled in. A
/// sample that still lacks its input is left out.
std::vector<Sample> samples_of(const Package& package, const Problem& problem);

}  // namespace grader::problem
