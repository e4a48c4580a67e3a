#include "problem/statement/inline_html.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace grader::problem {
namespace {

std::string attribute_in(std::string_view tag, const std::string& name) {
    const std::size_t start = ascii_lower(tag).find(" " + name + "=");
    if (start == std::string::npos) return "";
    const std::string_view rest = tag.substr(start + name.size() + 2);
    if (rest.starts_with('"') || rest.starts_with('\''))
        return std::string(rest.substr(1, rest.find(rest.front(), 1) - 1));
    return std::string(rest.substr(0, rest.find_first_of(" >")));
}

/// Returns the length of the comment, tag, entity or run of text that starts `html`.
std::size_t length_of_html_piece(std::string_view html) {
    if (html.starts_with("<!--")) return std::min(html.find("-->"), html.size()) + 3;
    const std::size_t end = std::min(html.find_first_of("<&", 1), html.size());
    const char closer = html.front() == '<' ? '>' : ';';
    const std::size_t close = html.substr(0, closer == '>' ? html.find('<', 1) : end).find(closer);
    return (html.front() == '<' || html.front() == '&') && close != std::string_view::npos ? close + 1 : end;
}

}  // namespace

void InlineHtml::write(std::string_view html) {
    while (!html.empty()) {
        const std::string_view piece = html.substr(0, length_of_html_piece(html));
        html.remove_prefix(piece.size());
        if (piece.starts_with("<!--")) continue;
        if (piece.starts_with('&') && piece.ends_with(';')) {
            writer_->entity(piece);
        } else if (!piece.starts_with('<') || !piece.ends_with('>') || !write_tag(piece)) {
            writer_->text(piece);
        }
    }
}

bool InlineHtml::write_tag(std::string_view tag) {
    static const std::set<std::string> formatting = {"b",     "code",   "del", "em",  "i",  "kbd", "s",
                                                     "small", "strong", "sub", "sup", "tt", "u",   "var"};
    const bool is_end = tag.starts_with("</");
    const std::string_view inside = tag.substr(is_end ? 2 : 1);
    const std::string name = ascii_lower(inside.substr(0, inside.find_first_of(" \t\n/>")));
    if (name == "br") {
        writer_->empty_element("br");
    } else if (name == "img" && !is_end) {
        const std::string line = replace_all(tag, "\n", " ");
        writer_->figure(attribute_in(line, "src"), attribute_in(line, "alt"), attribute_in(line, "width"));
    } else if (!formatting.contains(name)) {
        return false;
    } else if (!is_end) {
        open_.emplace_back(name, writer_->depth());
        writer_->open(name);
    } else if (!open_.empty() && open_.back().first == name) {
        writer_->close_to(open_.back().second);
        open_.pop_back();
    }
    return true;
}

}  // namespace grader::problem
