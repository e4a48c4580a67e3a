#include "base/json.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <utility>

#include "base/display.hpp"
#include "base/files.hpp"

namespace grader {
namespace {

constexpr int schema_version = 1;

/// Appends `value` to `out`. Boost.JSON's serializer writes 0.004 as 4E-3, which is valid but hard to read.
void write_json(const json::value& value, std::string& out) {
    const char* separator = "";
    if (const double* number = value.if_double()) {
        const std::string digits = fmt::format("{}", *number);
        out += digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
    } else if (const json::object* object = value.if_object()) {
        out += '{';
        for (const auto& [key, member] : *object) {
            out += std::exchange(separator, ",") + json::serialize(key) + ":";
            write_json(member, out);
        }
        out += '}';
    } else if (const json::array* array = value.if_array()) {
        out += '[';
        for (const json::value& element : *array) {
            out += std::exchange(separator, ",");
            write_json(element, out);
        }
        out += ']';
    } else {
        out += json::serialize(value);
    }
}

}  // namespace

json::value json_text(std::string_view bytes) {
    return json::string(valid_utf8(bytes));
}

json::array json_texts(const std::vector<std::string>& texts) {
    json::array list;
    for (const std::string& text : texts) list.push_back(json_text(text));
    return list;
}

std::string quoted_value(std::string_view text) {
    return json::serialize(json_text(text));
}

json::value json_score(const std::optional<Rational>& score) {
    return score ? json::value(score->to_double()) : json::value();
}

std::string json_line(const json::value& value) {
    std::string text;
    write_json(value, text);
    return text + "\n";
}

std::string json_document(const json::object& fields) {
    json::value document = {{"schema", schema_version}};
    document.as_object().insert(fields.begin(), fields.end());
    return json_line(document);
}

std::string json_document(const json::object& fields, std::string_view list, std::size_t count,
                          const std::function<json::value(std::size_t)>& item) {
    std::string text = json_document(fields);
    text.replace(text.rfind('}'), std::string::npos, "," + json::serialize(list) + ":[");
    for (std::size_t index = 0; index < count; ++index) write_json(item(index), text += index > 0 ? "," : "");
    text += "]}\n";
    return text;
}

json::array json_of(const std::vector<Diagnostic>& diagnostics, const fs::path& package) {
    json::array list;
    for (const Diagnostic& diagnostic : diagnostics) {
        const fs::path path = diagnostic.path;
        const bool is_inside = !package.empty() && is_within(path, package);
        list.emplace_back(json::object{
            {"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
            {"path", json_text((is_inside ? path.lexically_relative(package) : path).native())},
            {"line", diagnostic.line > 0 ? json::value(diagnostic.line) : json::value()},
            {"message",
             json_text(to_string({diagnostic.severity, "", 0, diagnostic.message, diagnostic.hint}))},
        });
    }
    return list;
}

}  // namespace grader
