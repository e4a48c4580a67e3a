#include "problem/statement/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "problem/statement/samples.hpp"

namespace grader::problem {

StatementWriter::StatementWriter(const StatementSource& source, std::vector<Sample> samples,
                                 const StatementFolder& folder)
    : folder_(folder),
      figures_(folder),
      language_(source.language),
      id_("note-" + Digest::of(source.file.native()).hex().substr(0, 8)),
      title_(escape_html(source.title)),
      samples_(std::move(samples)) {}

void StatementWriter::count(Bytes size) {
    constexpr Bytes max_markup = 8 * MiB;
    counted_ += size;
    if (counted_ > max_markup)
        throw InputError(folder_.main_file(), "expands to more than " + format_size(max_markup),
                         "shorten what it repeats");
}

void StatementWriter::append(std::string_view markup) {
    count(markup.size());
    flow_.markup += markup;
}

void StatementWriter::open(std::string_view tag, std::string_view attributes) {
    append(fmt::format("<{}{}{}>", tag, attributes.empty() ? "" : " ", attributes));
    flow_.open.emplace_back(tag);
}

void StatementWriter::open_link(std::string_view url) {
    const std::string lower = ascii_lower(url);
    if (lower.starts_with("https://") || lower.starts_with("http://") || lower.starts_with("mailto:")) {
        open("a", fmt::format(R"(href="{}" rel="noreferrer")", escape_html(url)));
    } else {
        open("span");
    }
}

void StatementWriter::open_heading(std::int64_t level) {
    open(fmt::format("h{}", std::clamp<std::int64_t>(level + 2, 3, 6)));
}

void StatementWriter::close_to(std::size_t depth) {
    for (; flow_.open.size() > depth; flow_.open.pop_back()) append(fmt::format("</{}>", flow_.open.back()));
}

bool StatementWriter::is_at_start_of_paragraph() const {
    return flow_.markup.ends_with("<p>");
}

void StatementWriter::text(std::string_view words) {
    append(escape_html(words));
}

void StatementWriter::entity(std::string_view reference) {
    const bool is_plain = reference.find_first_of("<>\"'") == std::string_view::npos;
    append(is_plain ? std::string(reference) : escape_html(reference));
}

void StatementWriter::element(std::string_view tag, std::string_view words, std::string_view attributes) {
    open(tag, attributes);
    text(words);
    close_to(depth() - 1);
}

void StatementWriter::empty_element(std::string_view tag) {
    append(fmt::format("<{}>", tag));
}

void StatementWriter::formula(std::string_view tex, bool is_displayed) {
    needs_.has_formulas = true;
    element("span", tex, is_displayed ? R"(class="formula displayed")" : R"(class="formula")");
}

void StatementWriter::figure(const std::string& name, std::string_view description, std::string_view width) {
    count(description.size());
    flow_.markup += figures_.markup_of(name, description, width);
}

std::string StatementWriter::written_aside(const std::function<void()>& write) {
    Flow main = std::exchange(flow_, {});
    write();
    close_to(0);
    return std::exchange(flow_, std::move(main)).markup;
}

void StatementWriter::footnote(const std::string& key, const std::function<void()>& write) {
    const auto [entry, is_new] = footnote_numbers_.emplace(key, footnote_numbers_.size() + 1);
    const std::size_t number = entry->second;
    if (is_new) footnotes_[number] = written_aside(write);
    append(fmt::format(R"(<sup><a href="#{0}-{1}">{1}</a></sup>)", id_, number));
}

void StatementWriter::title(const std::function<void()>& write) {
    if (std::string written = written_aside(write); !written.empty()) title_ = std::move(written);
}

void StatementWriter::pdf(std::string_view bytes, std::string_view file_name) {
    needs_.has_pdf = true;
    samples_.clear();
    flow_.markup += fmt::format(R"(<p><a class="pdf" download="{0}" href="{1}">Download {0}</a></p>)",
                                escape_html(file_name), data_uri("application/pdf", bytes));
}

void StatementWriter::next_sample() {
    if (samples_shown_ == samples_.size()) {
        folder_.warn_at("nextsample", "asks for the next sample when none is left",
                        "add one, or ask less often");
        return;
    }
    // A paragraph cannot hold a block, so an open paragraph is closed before the sample and opened again
    // after it.
    const bool is_in_paragraph = !flow_.open.empty() && flow_.open.back() == "p";
    if (is_in_paragraph) close_to(depth() - 1);
    flow_.markup += render_sample(samples_[samples_shown_], samples_shown_ + 1);
    ++samples_shown_;
    if (is_in_paragraph) open("p");
}

void StatementWriter::remaining_samples() {
    while (samples_shown_ < samples_.size()) next_sample();
}

Html StatementWriter::finish() {
    close_to(0);
    remaining_samples();
    std::string notes;
    for (const auto& [number, note] : footnotes_)
        notes += fmt::format(R"(<li id="{}-{}">{}</li>)", id_, number, note);
    if (!notes.empty()) notes = R"(<ol class="footnotes">)" + notes + "</ol>";
    Html html = needs_;
    html.markup =
        fmt::format(R"(<article class="statement" lang="{}" dir="auto"><h2>{}</h2>{}{}</article>)",
                    escape_html(language_), title_, replace_all(flow_.markup, "<p></p>", ""), notes);
    return html;
}

}  // namespace grader::problem
