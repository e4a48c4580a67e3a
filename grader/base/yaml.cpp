#include "base/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "base/yaml_node.hpp"

namespace grader {
namespace {

void emit(YAML::Emitter& out, const Yaml& node) {
    if (node.is_text()) {
        out << node.text();
    } else if (node.is_list()) {
        out << YAML::Flow << YAML::BeginSeq;
        for (const Yaml& item : node.items()) emit(out, item);
        out << YAML::EndSeq;
    } else if (node.is_map()) {
        out << YAML::BeginMap;
        for (const Yaml::Entry& entry : node.entries())
            emit(out << YAML::Key << entry.key.text() << YAML::Value, entry.value);
        out << YAML::EndMap;
    } else {
        out << YAML::Null;
    }
}

}  // namespace

Yaml::Yaml() : node_(std::make_shared<const Node>()) {}

bool Yaml::is_text() const {
    return node_->kind == Node::Kind::text;
}

bool Yaml::is_list() const {
    return node_->kind == Node::Kind::list;
}

bool Yaml::is_map() const {
    return node_->kind == Node::Kind::map;
}

Yaml::operator bool() const {
    return node_->kind != Node::Kind::none;
}

Yaml Yaml::operator[](std::string_view key) const {
    if (has(key)) return node_->entries[node_->places.find(key)->second].value;
    auto missing = std::make_shared<Node>();
    missing->path = node_->path;
    missing->line = node_->line;
    missing->key = key;
    return Yaml(missing);
}

bool Yaml::has(std::string_view key) const {
    return !entries().empty() && node_->places.contains(key);
}

const std::vector<Yaml::Entry>& Yaml::entries() const {
    if (*this && !is_map()) must_be("lines of \"key: value\"", "put a space after each colon");
    // In `for (auto& entry : yaml["missing"].entries())`, the node is a temporary that is destroyed before
    // the loop runs. The empty list must therefore outlive the node.
    static const std::vector<Entry> none;
    return is_map() ? node_->entries : none;
}

const std::vector<Yaml>& Yaml::items() const {
    if (*this && !is_list()) must_be("a list");
    static const std::vector<Yaml> none;
    return is_list() ? node_->items : none;
}

const std::string& Yaml::text() const {
    if (!is_text()) must_be("a single value");
    return node_->text;
}

bool Yaml::boolean() const {
    const std::string word = ascii_lower(node_->text);
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    must_be("true or false");
}

double Yaml::number(double least, double most) const {
    const std::optional<Rational> exact = Rational::parse(node_->text);
    if (!exact) must_be("a number", "write only digits and a decimal point, with no unit");
    const double value = exact->to_double();
    if (value < least || value > most) must_be(fmt::format("between {} and {}", least, most));
    return value;
}

std::int64_t Yaml::integer(std::int64_t least, std::int64_t most) const {
    const double value = number(static_cast<double>(least), static_cast<double>(most));
    const auto whole = static_cast<std::int64_t>(value);
    if (static_cast<double>(whole) != value) must_be("a whole number");
    return whole;
}

Duration Yaml::seconds() const {
    return from_seconds(number(min_time_limit_seconds, max_time_limit_seconds));
}

Bytes Yaml::size_in(Bytes unit) const {
    return static_cast<Bytes>(integer(1, static_cast<std::int64_t>(max_size_limit / unit))) * unit;
}

std::vector<std::string> Yaml::texts() const {
    if (is_text()) return {text()};
    std::vector<std::string> all;
    for (const Yaml& item : items()) all.push_back(item.text());
    return all;
}

std::vector<std::string> Yaml::words() const {
    return is_text() ? split_words(text()) : texts();
}

const std::string& Yaml::choice(const std::vector<std::string>& allowed) const {
    if (std::ranges::find(allowed, text()) == allowed.end()) {
        fail(fmt::format("{} cannot be {}", node_->key, in_quotes(text())), suggestion(text(), allowed));
    }
    return text();
}

Yaml Yaml::overridden_by(const Yaml& overrides) const {
    auto merged = std::make_shared<Node>(*overrides.node_);
    merged->entries = overrides.entries();
    merged->kind = Node::Kind::map;
    for (const Entry& entry : entries()) merged->add(entry);
    return Yaml(merged);
}

std::string Yaml::dump() const {
    YAML::Emitter out;
    emit(out, *this);
    return std::string(out.c_str()) + "\n";
}

int Yaml::line() const {
    return node_->line;
}

int Yaml::column() const {
    return node_->column;
}

Diagnostic Yaml::diagnostic(Severity severity, std::string message, std::string hint) const {
    if (contains(node_->text, "\u00A0")) hint = non_breaking_space_hint;
    return {severity, node_->path ? *node_->path : "", node_->line, std::move(message), std::move(hint)};
}

void Yaml::fail(std::string message, std::string hint) const {
    throw InputError({diagnostic(Severity::error, std::move(message), std::move(hint))});
}

void Yaml::must_be(std::string_view wanted, std::string hint) const {
    if (!*this) fail(node_->key + " has no value", fmt::format("give {}", wanted));
    const std::string found = is_text() ? in_quotes(node_->text) : is_list() ? "a list" : "a map";
    fail(fmt::format("{} must be {}, not {}", node_->key, wanted, found), std::move(hint));
}

void Yaml::check_keys(const std::vector<std::string>& known, Diagnostics& diagnostics) const {
    Diagnostics found;
    check_keys(known, {}, found);
    for (Diagnostic diagnostic : found.all()) {
        diagnostic.severity = Severity::error;
        diagnostics.add(std::move(diagnostic));
    }
}

void Yaml::check_keys(const std::vector<std::string>& vital, const std::vector<std::string>& harmless,
                      Diagnostics& diagnostics) const {
    constexpr std::size_t max_unknown = 100;
    std::size_t unknown = 0;
    std::vector<std::string> known = vital;
    known.insert(known.end(), harmless.begin(), harmless.end());
    for (const Entry& entry : entries()) {
        const std::string& key = entry.key.text();
        if (std::ranges::count(known, key) > 0) continue;
        if (++unknown > max_unknown) {
            diagnostics.add(entry.key.diagnostic(
                Severity::error, fmt::format("has more than {} unknown keys", max_unknown), "remove them"));
            return;
        }
        const bool is_vital = std::ranges::count(vital, near_match(key, known)) > 0;
        diagnostics.add(entry.key.diagnostic(is_vital ? Severity::error : Severity::warning,
                                             "unknown key " + in_quotes(key), suggestion(key, known)));
    }
}

}  // namespace grader
