#pragma once

#include <functional>

#include "base/html.hpp"
#include "problem/package/statement_source.hpp"
#include "problem/statement/figures.hpp"

namespace grader::problem {

/// Builds a statement's HTML for the parser of each format. Tags and attributes must never come from the
/// statement, but all other arguments may. Every element that is opened gets closed.
class StatementWriter {
public:
    StatementWriter(const StatementSource& source, std::vector<Sample> samples,
                    const StatementFolder& folder);

    const fs::path& main_file() const { return folder_.main_file(); }

    void open(std::string_view tag, std::string_view attributes = "");
    /// Opens a link. An address that is not http, https or mailto gives plain text.
    void open_link(std::string_view url);
    /// Opens a heading. Level 1 is a section of the statement.
    void open_heading(std::int64_t level);
    /// Returns how many elements are open.
    std::size_t depth() const { return flow_.open.size(); }
    void close_to(std::size_t depth);
    bool is_at_start_of_paragraph() const;

    void text(std::string_view words);
    /// Writes a character reference such as "&name;" or "&#123;". A reference that holds a quote or an angle
    /// bracket is written as text.
    void entity(std::string_view reference);
    void element(std::string_view tag, std::string_view words, std::string_view attributes = "");
    void empty_element(std::string_view tag);
    void formula(std::string_view tex, bool is_displayed);
    void figure(const std::string& name, std::string_view description, std::string_view width = "");
    /// Writes a footnote's mark. For the first mark with this key, the callback `write` is called to write
    /// the note's text.
    void footnote(const std::string& key, const std::function<void()>& write);
    /// Replaces the plain title by what the callback `write` produces, unless that is empty.
    void title(const std::function<void()>& write);
    /// Embeds a PDF as the whole statement. No samples are added, because the PDF has its own.
    void pdf(std::string_view bytes, std::string_view file_name);

    /// Charges `size` bytes that a reference, such as a Markdown link's, expands to. These bytes and the
    /// markup, without figures and samples, may add up to 8 MiB. Past that, this method and the others throw
    /// InputError.
    void count(Bytes size);

    void replace_samples(std::vector<Sample> samples) { samples_ = std::move(samples); }
    void next_sample();
    void remaining_samples();

    /// Returns the statement, followed by the samples that have not been shown and by the footnotes.
    Html finish();

private:
    struct Flow {
        std::string markup;
        std::vector<std::string> open;
    };

    void append(std::string_view markup);
    std::string written_aside(const std::function<void()>& write);

    const StatementFolder& folder_;
    Figures figures_;
    std::string language_;
    /// This id keeps the footnotes of several statements on one page apart.
    std::string id_;
    std::string title_;
    Flow flow_;
    std::vector<Sample> samples_;
    std::size_t samples_shown_ = 0;
    std::map<std::string, std::size_t> footnote_numbers_;
    std::map<std::size_t, std::string> footnotes_;
    Html needs_;
    Bytes counted_ = 0;
};

}  // namespace grader::problem
