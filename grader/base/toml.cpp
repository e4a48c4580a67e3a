// This file reads TOML into the same tree as YAML, so that settings of both kinds are checked in the same
// way. Only this file includes toml++.
#define TOML_ENABLE_FORMATTERS 0
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "base/base.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "base/yaml.hpp"
#include "base/yaml_node.hpp"

namespace grader {

class TomlBuilder {
public:
    explicit TomlBuilder(const std::string& path) : path_(std::make_shared<const std::string>(path)) {}

    Yaml convert(const toml::node& value, const std::string& key) const {
        const std::shared_ptr<Yaml::Node> node = start(value.source(), key);
        if (const toml::table* table = value.as_table()) {
            node->kind = Yaml::Node::Kind::map;
            add_entries(*table, *node);
        } else if (const toml::array* list = value.as_array()) {
            node->kind = Yaml::Node::Kind::list;
            for (const toml::node& item : *list) node->items.push_back(convert(item, key));
        } else {
            node->text = text_of(value);
        }
        return Yaml(node);
    }

private:
    std::shared_ptr<Yaml::Node> start(const toml::source_region& place, const std::string& key) const {
        auto node = std::make_shared<Yaml::Node>();
        node->kind = Yaml::Node::Kind::text;
        node->path = path_;
        node->line = static_cast<int>(place.begin.line);
        node->key = key;
        return node;
    }

    /// toml++ sorts a table by its keys, so the file's order is restored here.
    void add_entries(const toml::table& table, Yaml::Node& map) const {
        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        entries.reserve(table.size());
        for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
        std::ranges::sort(entries, [](auto& left, auto& right) {
            return left.first->source().begin < right.first->source().begin;
        });
        for (const auto& [key, value] : entries) {
            const std::shared_ptr<Yaml::Node> name = start(key->source(), "a key");
            name->text = key->str();
            map.add({Yaml(name), convert(*value, name->text)});
        }
    }

    /// A float keeps its point, so that it can be told from an integer. No setting is a date, so a date gives
    /// "".
    static std::string text_of(const toml::node& value) {
        if (const auto* text = value.as_string()) return text->get();
        if (const auto* number = value.as_integer()) return std::to_string(number->get());
        if (const auto* truth = value.as_boolean()) return truth->get() ? "true" : "false";
        const auto* number = value.as_floating_point();
        if (number == nullptr) return "";
        const std::string text = fmt::format("{}", number->get());
        return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
    }

    std::shared_ptr<const std::string> path_;
};

Yaml Yaml::load_toml(const fs::path& path) {
    constexpr Bytes largest_toml_file = 1 * MiB;
    // toml++ does not limit the depth of a dotted key, and would overflow the stack on a very long one.
    constexpr std::ptrdiff_t max_dots_in_a_line = 2000;
    try {
        if (fs::file_size(path) > largest_toml_file)
            throw InputError(path, "is larger than " + format_size(largest_toml_file));
        const std::string text = decode_text(read_file(path));
        for (const std::string_view line : split_lines(text)) {
            if (std::ranges::count(line, '.') > max_dots_in_a_line)
                throw InputError(path, "has a line with too many dots", "split it");
        }
        return TomlBuilder(path).convert(toml::parse(text), "the file");
    } catch (const toml::parse_error& error) {
        throw InputError({{Severity::error, path, static_cast<int>(error.source().begin.line),
                           fmt::format("is not valid TOML: {}", error.description()),
                           "write each setting as key = value, with text in quotes"}});
    } catch (const std::system_error& error) {
        throw InputError(path, "cannot be read: " + error.code().message());
    }
}

}  // namespace grader
