#include "problem/statement/pandoc_tree.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace grader::problem {
namespace {

using Node = boost::json::value;

std::string string_in(const Node& node) {
    return std::string(node.as_string());
}

std::string kind_of_node(const Node& node) {
    return string_in(node.at("t"));
}

/// Undoes TeX's ligatures. Pandoc applies them even to typewriter text, where a reader must see what to type.
std::string as_typed(std::string code) {
    for (const auto& [ligature, typed] :
         {std::pair("—", "---"), {"–", "--"}, {"’", "'"}, {"‘", "`"}, {"“", "\""}, {"”", "\""}})
        code = replace_all(code, ligature, typed);
    return code;
}

class PandocReader {
public:
    explicit PandocReader(StatementWriter& writer) : writer_(writer) {}

    /// Writes one node, or lists of nodes that are nested to any depth.
    void write(const Node& node) {
        if (node.is_array()) {
            for (const Node& item : node.get_array()) write(item);
            return;
        }
        const std::size_t depth = writer_.depth();
        const Node* content = node.as_object().if_contains("c");
        if (content != nullptr) {
            write_container(kind_of_node(node), *content);
        } else {
            write_mark(kind_of_node(node));
        }
        writer_.close_to(depth);
    }

private:
    void write_within(std::string_view tag, const Node& content, std::string_view attributes = "") {
        const std::size_t depth = writer_.depth();
        writer_.open(tag, attributes);
        write(content);
        writer_.close_to(depth);
    }

    void write_mark(const std::string& kind) {
        if (kind == "Space" || kind == "SoftBreak") writer_.text(" ");
        if (kind == "LineBreak") writer_.empty_element("br");
        if (kind == "HorizontalRule") writer_.empty_element("hr");
    }

    void write_container(const std::string& kind, const Node& content) {
        static const std::map<std::string, const char*> tags = {
            {"Para", "p"},      {"BlockQuote", "blockquote"}, {"Emph", "em"},         {"Strong", "strong"},
            {"Underline", "u"}, {"Strikeout", "del"},         {"Superscript", "sup"}, {"Subscript", "sub"}};
        if (tags.contains(kind)) return write_within(tags.at(kind), content);
        if (kind == "Str")
            return writer_.text(replace_all(replace_all(string_in(content), "<<", "«"), ">>", "»"));
        if (kind == "Plain" || kind == "LineBlock") return write(content);
        if (kind == "SmallCaps") return write_within("span", content, R"(class="small-caps")");
        if (kind == "Span") return write(content.at(1));
        if (kind == "Code") return writer_.element("code", as_typed(string_in(content.at(1))));
        if (kind == "CodeBlock") return writer_.element("pre", string_in(content.at(1)));
        if (kind == "Math")
            return writer_.formula(string_in(content.at(1)), kind_of_node(content.at(0)) == "DisplayMath");
        if (kind == "Note") return writer_.footnote(std::to_string(++notes_), [&] { write(content); });
        if (kind == "Quoted") return write_quoted(content);
        if (kind == "Image") return write_image(content);
        if (kind == "Div") return write_environment(content);
        if (kind == "Table") return write_table(content);
        if (kind == "BulletList") return write_list("ul", "", content);
        if (kind == "OrderedList")
            return write_list("ol", fmt::format(R"(start="{}")", content.at(0).at(0).as_int64()),
                              content.at(1));
        if (kind == "DefinitionList") return write_definitions(content);
        if (kind == "Figure") return write_within("figure", content.at(2));
        if (kind == "Header") {
            writer_.open_heading(content.at(0).as_int64());
            write(content.at(2));
        } else if (kind == "Link") {
            writer_.open_link(string_in(content.at(2).at(0)));
            write(content.at(1));
        }
    }

    void write_quoted(const Node& content) {
        const bool is_double = kind_of_node(content.at(0)) == "DoubleQuote";
        writer_.text(is_double ? "“" : "‘");
        write(content.at(1));
        writer_.text(is_double ? "”" : "’");
    }

    void write_image(const Node& content) {
        std::string width;
        for (const Node& attribute : content.at(0).at(2).as_array()) {
            if (attribute.at(0) == "width") width = string_in(attribute.at(1));
        }
        const std::string name = string_in(content.at(2).at(0));
        writer_.figure(name, name, width);
    }

    void write_environment(const Node& content) {
        static const std::map<std::string, std::string> classes = {
            {"center", "center"},       {"flushright", "right"},  {"epigraph", "epigraph"},
            {"graderfigure", "figure"}, {"graderaside", "aside"}, {"gradernote", "caption"}};
        const boost::json::array& names = content.at(0).at(1).as_array();
        const std::string name = names.empty() ? "" : string_in(names.front());
        const Node& blocks = content.at(1);
        if (name == "gradernextsample") return writer_.next_sample();
        if (name == "graderremainingsamples") return writer_.remaining_samples();
        if (name == "gradertitle") return writer_.title([&] { write_without_paragraphs(blocks); });
        write_within("div", blocks,
                     classes.contains(name) ? fmt::format(R"(class="{}")", classes.at(name)) : "");
    }

    void write_without_paragraphs(const Node& blocks) {
        for (const Node& block : blocks.as_array())
            write(kind_of_node(block) == "Para" ? block.at("c") : block);
    }

    void write_list(std::string_view tag, std::string_view attributes, const Node& items) {
        writer_.open(tag, attributes);
        for (const Node& item : items.as_array()) write_within("li", item);
    }

    void write_definitions(const Node& entries) {
        writer_.open("dl");
        for (const Node& entry : entries.as_array()) {
            write_within("dt", entry.at(0));
            write_within("dd", entry.at(1));
        }
    }

    /// A table's content is a list of its attributes, caption, columns, head, bodies and foot.
    void write_table(const Node& content) {
        const boost::json::array& columns = content.at(2).as_array();
        writer_.open("table");
        write_rows(content.at(3).at(1), "th", columns);
        for (const Node& body : content.at(4).as_array()) {
            write_rows(body.at(2), "th", columns);
            write_rows(body.at(3), "td", columns);
        }
        write_rows(content.at(5).at(1), "td", columns);
    }

    /// A cell is a list of its attributes, alignment, rows spanned, columns spanned and blocks.
    void write_rows(const Node& rows, std::string_view tag, const boost::json::array& columns) {
        for (const Node& row : rows.as_array()) {
            writer_.open("tr");
            std::size_t column = 0;
            for (const Node& cell : row.at(1).as_array()) {
                std::string alignment = kind_of_node(cell.at(1));
                if (alignment == "AlignDefault" && column < columns.size())
                    alignment = kind_of_node(columns[column].at(0));
                std::string attributes = alignment == "AlignCenter"  ? R"(class="center")"
                                         : alignment == "AlignRight" ? R"(class="right")"
                                                                     : "";
                const std::int64_t height = cell.at(2).as_int64();
                const std::int64_t width = cell.at(3).as_int64();
                if (height > 1 || width > 1)
                    attributes += fmt::format(R"( rowspan="{}" colspan="{}")", height, width);
                write_within(tag, cell.at(4), trim(attributes));
                column += static_cast<std::size_t>(width);
            }
            writer_.close_to(writer_.depth() - 1);
        }
    }

    StatementWriter& writer_;
    int notes_ = 0;
};

}  // namespace

void write_pandoc_tree(const boost::json::value& document, StatementWriter& writer) {
    PandocReader(writer).write(document.at("blocks"));
}

}  // namespace grader::problem
