#include "base/template.hpp"

#include <boost/json/serialize.hpp>
#include <kainjow/mustache.hpp>
#include <stdexcept>

#include <map>
#include "base/html.hpp"

namespace grader {
namespace {

using TemplateData = kainjow::mustache::data;

TemplateData template_data(const json::value& value) {
    if (const json::object* fields = value.if_object()) {
        TemplateData object;
        for (const auto& field : *fields) object.set(field.key(), template_data(field.value()));
        return object;
    }
    if (const json::array* items = value.if_array()) {
        TemplateData list(TemplateData::type::list);
        for (const json::value& item : *items) list.push_back(template_data(item));
        return list;
    }
    if (value.is_number()) return {json::serialize(value)};
    if (value.is_string() && !value.get_string().empty()) return {std::string(value.get_string())};
    return {value.is_bool() && value.get_bool()};
}

}  // namespace

std::string render_template(std::string_view source, const json::value& values) {
    // Rendering modifies a parsed template, so each thread keeps its own parsed copies.
    thread_local std::map<std::string, kainjow::mustache::mustache, std::less<>> templates;
    auto found = templates.find(source);
    if (found == templates.end()) found = templates.emplace(source, std::string(source)).first;
    kainjow::mustache::mustache& parsed = found->second;
    if (!parsed.is_valid()) throw std::logic_error("a page's template is broken: " + parsed.error_message());
    parsed.set_custom_escape([](const std::string& text) { return escape_html(text); });
    return parsed.render(template_data(values));
}

}  // namespace grader
