#include "authoring/print/statement_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <pugixml.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/base64.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "problem/statement/pandoc.hpp"

namespace grader::authoring {
namespace {

constexpr unsigned keeping_white_space = pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_fragment;

/// Closes the empty elements, and makes an element of each character reference that XML does not know. In a
/// statement's HTML, "<" and "&" always start markup.
std::string as_xml(std::string_view html) {
    std::string xml;
    for (std::size_t start = html.find_first_of("<&"); start != std::string_view::npos;
         start = html.find_first_of("<&")) {
        const std::size_t end = std::min(html.find(html[start] == '<' ? '>' : ';', start), html.size() - 1);
        const std::string markup(html.substr(start, end + 1 - start));
        xml += html.substr(0, start);
        html.remove_prefix(end + 1);
        if (markup == "<br>" || markup == "<hr>" || markup.starts_with("<img ")) {
            xml += markup.substr(0, markup.size() - 1) + "/>";
        } else if (markup.starts_with('&') && !contains("&amp;&lt;&gt;&quot;&#39;", markup)) {
            xml += "<entity>" + markup.substr(1) + "</entity>";
        } else {
            xml += markup;
        }
    }
    return xml.append(html);
}

bool has_class(const pugi::xml_node& node, const std::string& name) {
    return std::ranges::count(split_words(node.attribute("class").value()), name) > 0;
}

/// Replaces the commands that the statement's page can show and pandoc cannot.
std::string tex_for_pandoc(std::string tex) {
    for (const auto& [command, known] : {std::pair{"</", "< /"},
                                         {"\\mbox", "\\text"},
                                         {"\\textsc", "\\text"},
                                         {"\\emph", "\\textit"},
                                         {"\\lbrack", "["},
                                         {"\\rbrack", "]"},
                                         {"{\\rm ", "\\mathrm{"},
                                         {"{\\bf ", "\\mathbf{"},
                                         {"{\\tt ", "\\mathtt{"},
                                         {"{\\it ", "\\mathit{"}})
        tex = replace_all(tex, command, known);
    return tex;
}

class TreeBuilder {
public:
    TreeBuilder(const Html& statement, fs::path source, Files& files, Diagnostics& diagnostics)
        : source_(std::move(source)), files_(files), diagnostics_(diagnostics) {
        const std::string xml = as_xml(statement.markup);
        if (!document_.load_buffer(xml.data(), xml.size(), keeping_white_space))
            throw std::logic_error("a statement's HTML is malformed");
    }

    /// Has pandoc translate all formulas and character references in one run, each in its own <div>.
    void translate(runner::Executor& executor, const std::stop_token& stop) {
        const pugi::xpath_node_set nodes =
            document_.select_nodes("//entity | //span[starts-with(@class, 'formula')]");
        if (nodes.empty()) return;
        std::string request;
        for (const pugi::xpath_node& found : nodes) {
            const pugi::xml_node node = found.node();
            request += std::string_view(node.name()) == "entity"
                           ? fmt::format("<div>|&{}|</div>", node.text().get())
                           : fmt::format(R"(<div><script type="math/tex{}">{}</script></div>)",
                                         has_class(node, "displayed") ? "; mode=display" : "",
                                         tex_for_pandoc(node.text().get()));
        }
        const std::optional<runner::RunOutcome> outcome = problem::call_pandoc(
            {"--from=html", "--to=html", "--mathml", "--wrap=none"}, request, executor, stop);
        if (!outcome || !outcome->result.exited_with(0))
            throw InputError(
                source_, outcome ? "has formulas that pandoc cannot read" : "has formulas, which need pandoc",
                "run \"sudo apt-get install pandoc\"");
        const std::string_view reply = outcome->output.view();
        translated_.load_buffer(reply.data(), reply.size(), keeping_white_space);
        pugi::xml_node division = translated_.child("div");
        for (const pugi::xpath_node& found : nodes)
            translations_[found.node()] = std::exchange(division, division.next_sibling("div"));
    }

    json::value tree() { return convert(document_.first_child(), 0); }

private:
    json::value convert_translation(const pugi::xml_node& node, int depth) {
        const pugi::xml_node translation = translations_.at(node);
        if (std::string_view(node.name()) == "entity") {
            const std::string_view text = trim(translation.text().get());
            return json_text(text.size() < 2 ? "" : text.substr(1, text.size() - 2));
        }
        if (const pugi::xml_node formula = translation.select_node(".//math").node())
            return convert(formula, depth + 1);
        if (!trim(node.text().get()).empty())
            diagnostics_.warning(source_, 0,
                                 "the formula " + in_quotes(node.text().get()) +
                                     " cannot be read, and is printed as its source");
        return {{"tag", "code"},
                {"attributes", json::object()},
                {"children", json::array{json_text(node.text().get())}}};
    }

    /// Moves the bytes of a data: address into a file, and returns the file's name.
    std::string add_figure(std::string_view address) {
        const std::string_view type = address.substr(0, address.find_first_of("+;"));
        files_.push_back({fmt::format("{}.{}", files_.size(), type.substr(type.find('/') + 1)), false,
                          from_base64(address.substr(address.find(',') + 1)).value_or("")});
        return files_.back().name;
    }

    json::value convert(const pugi::xml_node& node, int depth) {
        // Typst limits the depth of its function calls.
        constexpr int deepest = 36;
        if (node.type() != pugi::node_element) return json_text(node.value());
        if (depth > deepest)
            throw InputError(source_, "is nested too deeply to be printed", "simplify its lists or formulas");
        if (translations_.contains(node)) return convert_translation(node, depth);
        std::string tag = node.name();
        json::object attributes;
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const std::string_view name = attribute.name();
            const std::string_view value = attribute.value();
            const bool is_figure = (name == "src" || name == "href") && value.starts_with("data:");
            if (is_figure) tag = "img";
            attributes[is_figure ? "file" : name] = json_text(is_figure ? add_figure(value) : value);
        }
        json::array children;
        for (const pugi::xml_node child : node) {
            if (std::string_view(child.name()) != "annotation") children.push_back(convert(child, depth + 1));
        }
        return {{"tag", tag}, {"attributes", std::move(attributes)}, {"children", std::move(children)}};
    }

    fs::path source_;
    Files& files_;
    Diagnostics& diagnostics_;
    pugi::xml_document document_;
    pugi::xml_document translated_;
    /// Maps a formula or a character reference to the <div> that pandoc made of it.
    std::map<pugi::xml_node, pugi::xml_node> translations_;
};

}  // namespace

json::value statement_tree(const Html& statement, const fs::path& source, Files& files,
                           runner::Executor& executor, Diagnostics& diagnostics,
                           const std::stop_token& stop) {
    TreeBuilder builder(statement, source, files, diagnostics);
    builder.translate(executor, stop);
    return builder.tree();
}

}  // namespace grader::authoring
