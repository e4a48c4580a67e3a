#include "problem/statement/markdown.hpp"

#include <fmt/core.h>
#include <md4c.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <exception>
#include <utility>

#include "base/text.hpp"
#include "problem/statement/footnotes.hpp"
#include "problem/statement/inline_html.hpp"

namespace grader::problem {
namespace {

std::string value_of(const MD_ATTRIBUTE& attribute) {
    return replace_all({attribute.text, attribute.size}, "&amp;", "&");
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte != 0;
        decoded += is_escape ? static_cast<char>(byte) : text[at];
        at += is_escape ? 2 : 0;
    }
    return decoded;
}

/// Returns the size of a link's or an image's address and title. This counts against the statement's limit,
/// because md4c processes them at each use, whether or not they are shown.
Bytes size_of_reference(MD_SPANTYPE type, const void* detail) {
    if (type == MD_SPAN_A) {
        const auto* link = static_cast<const MD_SPAN_A_DETAIL*>(detail);
        return Bytes{link->href.size} + link->title.size;
    }
    if (type != MD_SPAN_IMG) return 0;
    const auto* image = static_cast<const MD_SPAN_IMG_DETAIL*>(detail);
    return Bytes{image->src.size} + image->title.size;
}

/// Counts the list items that a line starts. For example, "- > 1. text" starts two.
std::size_t list_markers_in(std::string_view line) {
    std::size_t count = 0;
    while (true) {
        line.remove_prefix(std::min(line.find_first_not_of(" \t>"), line.size()));
        const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
        if (digits + 1 >= line.size() || !contains(digits > 0 ? ".)" : "-+*", line.substr(digits, 1)) ||
            !is_space(line[digits + 1]))
            return count;
        line.remove_prefix(digits + 1);
        ++count;
    }
}

/// Refuses a very long paragraph and a very deep list, on which md4c takes quadratic time.
void check_shape(std::string_view markdown, const fs::path& path) {
    constexpr std::size_t max_lines = 2000;
    constexpr std::size_t max_markers = 200;
    std::size_t run = 0;
    for (const std::string_view line : split_lines(markdown)) {
        run = line.find_first_not_of(" \t") == std::string_view::npos ? 0 : run + 1;
        if (run > max_lines)
            throw InputError(path, fmt::format("has more than {} lines without a blank one", max_lines));
        if (list_markers_in(line) > max_markers)
            throw InputError(path, fmt::format("starts more than {} lists in one line", max_markers));
    }
}

class MarkdownReader {
public:
    MarkdownReader(StatementWriter& writer, Footnotes footnotes)
        : writer_(writer), footnotes_(std::move(footnotes)) {}

    void read(std::string_view markdown) {
        MD_PARSER parser{};
        parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS;
        parser.enter_block = callback<&MarkdownReader::enter_block, MD_BLOCKTYPE, void*>;
        parser.leave_block = callback<&MarkdownReader::leave_block, MD_BLOCKTYPE, void*>;
        parser.enter_span = callback<&MarkdownReader::enter_span, MD_SPANTYPE, void*>;
        parser.leave_span = callback<&MarkdownReader::leave_span, MD_SPANTYPE, void*>;
        parser.text = callback<&MarkdownReader::add_text, MD_TEXTTYPE, const MD_CHAR*, MD_SIZE>;
        md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, this);
        if (fault_) std::rethrow_exception(fault_);
    }

private:
    struct Element {
        std::size_t depth_before;
        InlineHtml html;
    };

    /// Calls a method for md4c, and stores any exception for later, because it must not propagate through the
    /// C library.
    template <auto method, class... Arguments>
    static int callback(Arguments... arguments, void* self) {
        auto* reader = static_cast<MarkdownReader*>(self);
        try {
            (reader->*method)(arguments...);
            return 0;
        } catch (...) {
            reader->fault_ = std::current_exception();
            return -1;
        }
    }

    void enter() {
        flush();
        elements_.push_back({writer_.depth(), InlineHtml(writer_)});
    }

    void leave() {
        flush();
        writer_.close_to(elements_.back().depth_before);
        elements_.pop_back();
    }

    void enter_block(MD_BLOCKTYPE type, void* detail) {
        static const std::map<MD_BLOCKTYPE, const char*> tags = {{MD_BLOCK_QUOTE, "blockquote"},
                                                                 {MD_BLOCK_UL, "ul"},
                                                                 {MD_BLOCK_LI, "li"},
                                                                 {MD_BLOCK_CODE, "pre"},
                                                                 {MD_BLOCK_P, "p"},
                                                                 {MD_BLOCK_HTML, "p"},
                                                                 {MD_BLOCK_TABLE, "table"},
                                                                 {MD_BLOCK_THEAD, "thead"},
                                                                 {MD_BLOCK_TBODY, "tbody"},
                                                                 {MD_BLOCK_TR, "tr"}};
        enter();
        if (tags.contains(type)) {
            writer_.open(tags.at(type));
        } else if (type == MD_BLOCK_HR) {
            writer_.empty_element("hr");
        } else if (type == MD_BLOCK_H) {
            writer_.open_heading(std::int64_t{static_cast<MD_BLOCK_H_DETAIL*>(detail)->level} - 1);
        } else if (type == MD_BLOCK_OL) {
            writer_.open("ol", fmt::format(R"(start="{}")", static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start));
        } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
            constexpr std::array alignments = {"", "", R"(class="center")", R"(class="right")"};
            writer_.open(type == MD_BLOCK_TH ? "th" : "td",
                         alignments.at(static_cast<MD_BLOCK_TD_DETAIL*>(detail)->align));
        }
    }

    void leave_block(MD_BLOCKTYPE /*type*/, void* /*detail*/) {
        if (pending_.empty() && !caption_.empty()) writer_.element("span", caption_, R"(class="caption")");
        leave();
    }

    static bool takes_plain_text(MD_SPANTYPE type) {
        return type == MD_SPAN_IMG || type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY;
    }

    void enter_span(MD_SPANTYPE type, void* detail) {
        static const std::map<MD_SPANTYPE, const char*> tags = {
            {MD_SPAN_EM, "em"}, {MD_SPAN_STRONG, "strong"}, {MD_SPAN_CODE, "code"}, {MD_SPAN_DEL, "del"}};
        writer_.count(size_of_reference(type, detail));
        if (plain_depth_ == 0) enter();
        if (plain_depth_ > 0 || takes_plain_text(type)) {
            ++plain_depth_;
        } else if (type == MD_SPAN_A) {
            writer_.open_link(value_of(static_cast<MD_SPAN_A_DETAIL*>(detail)->href));
        } else if (tags.contains(type)) {
            writer_.open(tags.at(type));
        }
    }

    void leave_span(MD_SPANTYPE type, void* detail) {
        if (plain_depth_ > 0) --plain_depth_;
        if (plain_depth_ > 0) return;
        const std::string words = takes_plain_text(type) ? std::exchange(pending_, {}) : "";
        const bool starts_paragraph = writer_.is_at_start_of_paragraph();
        if (type == MD_SPAN_IMG) {
            writer_.figure(percent_decoded(value_of(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src)), words);
        } else if (takes_plain_text(type)) {
            writer_.formula(words, type == MD_SPAN_LATEXMATH_DISPLAY);
        }
        leave();
        if (type == MD_SPAN_IMG && starts_paragraph) caption_ = words;
    }

    void add_text(MD_TEXTTYPE type, const MD_CHAR* start, MD_SIZE size) {
        const std::string_view words(start, size);
        const bool is_html = type == MD_TEXT_HTML;
        if (plain_depth_ > 0 || is_html || type == MD_TEXT_NORMAL) {
            if (plain_depth_ == 0 && is_html != pending_is_html_) flush();
            pending_is_html_ = is_html && plain_depth_ == 0;
            pending_ += words;
            return;
        }
        flush();
        if (type == MD_TEXT_BR) {
            writer_.empty_element("br");
        } else if (type == MD_TEXT_ENTITY) {
            writer_.entity(words);
        } else {
            writer_.text(words);
        }
    }

    void flush() {
        caption_.clear();
        const std::string words = std::exchange(pending_, {});
        if (pending_is_html_ && !words.empty()) {
            elements_.back().html.write(trim(words));
            return;
        }
        for (std::string_view rest = words; !rest.empty();) rest.remove_prefix(write_start_of(rest));
    }

    /// Writes the piece that starts `words`, and returns its length. The piece is a command such as
    /// {{nextsample}}, a footnote's mark, or the text up to the next bracket that may start either.
    std::size_t write_start_of(std::string_view words) {
        const std::string_view piece =
            words.substr(0, words.find_first_of("{[", words.starts_with("{{") ? 2 : 1));
        const std::string command(
            piece.substr(0, piece.starts_with('[') ? piece.find(']') + 1 : piece.find("}}") + 2));
        if (command == "{{nextsample}}") {
            writer_.next_sample();
        } else if (command == "{{remainingsamples}}") {
            writer_.remaining_samples();
        } else if (footnotes_.contains(command)) {
            writer_.footnote(command, [&] { MarkdownReader(writer_, {}).read(footnotes_.at(command)); });
        } else {
            writer_.text(piece);
            return piece.size();
        }
        return command.size();
    }

    StatementWriter& writer_;
    Footnotes footnotes_;
    std::vector<Element> elements_;
    /// Collects text, because md4c hands it over in pieces that may split a command or a tag.
    std::string pending_;
    bool pending_is_html_ = false;
    /// Counts the open spans within a formula or an image's description, which hold only plain text.
    int plain_depth_ = 0;
    /// Holds the description of an image that is alone in its paragraph so far, and may become its caption.
    std::string caption_;
    std::exception_ptr fault_;
};

}  // namespace

void write_markdown(std::string markdown, StatementWriter& writer) {
    markdown = replace_all(replace_all(markdown, "\r\n", "\n"), "\r", "\n");
    check_shape(markdown, writer.main_file());
    Footnotes footnotes = extract_footnotes(markdown);
    MarkdownReader(writer, std::move(footnotes)).read(markdown);
}

}  // namespace grader::problem
