#include "base/yaml.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace grader {

struct Yaml::Node {
    enum class Kind { none, text, list, map };

    Kind kind = Kind::none;
    std::shared_ptr<const std::string> path;
    int line = 0;
    int column = 0;
    /// The key that this value stands under, for messages.
    std::string key;
    std::string text;
    std::vector<Yaml> items;
    std::vector<Entry> entries;
};

/// Copies yaml-cpp's graph into a tree. Aliases are expanded, so the copy is what the limits apply to.
class YamlBuilder {
public:
    static constexpr Bytes largest_file = 4 * MiB;
    static constexpr Bytes largest_expansion = 4 * largest_file;
    static constexpr std::size_t most_nodes = 200'000;
    static constexpr int deepest = 64;

    explicit YamlBuilder(const std::string& path) : path_(std::make_shared<const std::string>(path)) {}

    Yaml build(const YAML::Node& source, const std::string& key, int key_line, int depth) {
        auto node = std::make_shared<Yaml::Node>();
        Yaml built(node);
        node->path = path_;
        node->line = source.IsNull() ? key_line : source.Mark().line + 1;
        node->column = source.Mark().column;
        node->key = abridged(key, 60);
        if (depth > deepest) built.fail(fmt::format("is nested more than {} deep", deepest), "flatten it");
        if (source.IsScalar()) expansion_ += source.Scalar().size();
        if (++nodes_ > most_nodes || expansion_ > largest_expansion) {
            built.fail(fmt::format("expands to more than {} values or {}", most_nodes,
                                   format_size(largest_expansion)),
                       "use fewer aliases, or move data into files");
        }
        if (source.IsScalar()) {
            node->kind = Yaml::Node::Kind::text;
            node->text = source.Scalar();
        } else if (source.IsSequence()) {
            node->kind = Yaml::Node::Kind::list;
            for (const YAML::Node& item : source)
                node->items.push_back(build(item, key, node->line, depth + 1));
        } else if (source.IsMap()) {
            node->kind = Yaml::Node::Kind::map;
            node->entries = build_entries(source, depth + 1);
        }
        return built;
    }

private:
    std::vector<Yaml::Entry> build_entries(const YAML::Node& source, int depth) {
        std::vector<Yaml::Entry> entries;
        std::vector<Yaml> merged;
        std::set<std::string> keys;
        for (const auto& pair : source) {
            const int line = pair.first.Mark().line + 1;
            const Yaml key = pair.first.IsNull() ? empty_key(line) : build(pair.first, "a key", line, depth);
            const Yaml value = build(pair.second, key.text(), line, depth);
            if (key.text() == "<<") {
                merged = value.is_list() ? value.items() : std::vector{value};
            } else if (keys.insert(key.text()).second) {
                entries.push_back({key, value});
            } else {
                key.fail("the key " + in_quotes(key.text()) + " appears twice", "remove one of them");
            }
        }
        for (const Yaml& map : merged) {
            for (const Yaml::Entry& entry : map.entries()) {
                if (keys.insert(entry.key.text()).second) entries.push_back(entry);
            }
        }
        return entries;
    }

    Yaml empty_key(int line) const {
        auto node = std::make_shared<Yaml::Node>();
        node->kind = Yaml::Node::Kind::text;
        node->path = path_;
        node->line = line;
        return Yaml(node);
    }

    std::shared_ptr<const std::string> path_;
    std::size_t nodes_ = 0;
    Bytes expansion_ = 0;
};

namespace {

constexpr const char* non_breaking_space_hint = "it holds a non-breaking space; type an ordinary one instead";

const char* syntax_hint(std::string_view text) {
    if (contains(text, "\u00A0")) return non_breaking_space_hint;
    if (text.starts_with("```")) return "remove the ``` lines around it";
    return "indent with spaces, and put text that holds \": \" in quotes";
}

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

Yaml Yaml::load(const fs::path& path) {
    try {
        const Fd file = open_or_throw(AT_FDCWD, path, O_RDONLY);
        return parse(read_at(file.get(), 0, std::min(file_size(file.get()), YamlBuilder::largest_file + 1)),
                     path);
    } catch (const std::system_error& error) {
        throw InputError(path, "cannot be read: " + error.code().message());
    }
}

Yaml Yaml::parse(std::string_view text, const std::string& path) {
    if (text.size() > YamlBuilder::largest_file)
        throw InputError(path, "is larger than " + format_size(YamlBuilder::largest_file),
                         "move data into files");
    const std::string clean = replace_all(replace_all(decode_text(text), "\r\n", "\n"), "\r", "\n");
    try {
        return YamlBuilder(path).build(YAML::Load(clean), "the file", 0, 0);
    } catch (const YAML::DeepRecursion&) {
        throw InputError(path, fmt::format("is nested more than {} deep", YamlBuilder::deepest),
                         "flatten it");
    } catch (const YAML::Exception& error) {
        throw InputError({{Severity::error, path, error.mark.line + 1, "is not valid YAML: " + error.msg,
                           syntax_hint(clean)}});
    }
}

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
    for (const Entry& entry : entries()) {
        if (entry.key.text() == key) return entry.value;
    }
    auto missing = std::make_shared<Node>();
    missing->path = node_->path;
    missing->line = node_->line;
    missing->key = key;
    return Yaml(missing);
}

bool Yaml::has(std::string_view key) const {
    return std::ranges::any_of(entries(), [&](const Entry& entry) { return entry.key.text() == key; });
}

const std::vector<Yaml::Entry>& Yaml::entries() const {
    if (*this && !is_map()) must_be("lines of \"key: value\"", "put a space after each colon");
    // The node for a missing key has no parent to keep it alive during a loop.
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
    for (const Entry& entry : entries()) {
        if (!overrides.has(entry.key.text())) merged->entries.push_back(entry);
    }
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
    std::vector<std::string> known = vital;
    known.insert(known.end(), harmless.begin(), harmless.end());
    for (const Entry& entry : entries()) {
        const std::string& key = entry.key.text();
        if (std::ranges::count(known, key) > 0) continue;
        const bool is_vital = std::ranges::count(vital, near_match(key, known)) > 0;
        diagnostics.add(entry.key.diagnostic(is_vital ? Severity::error : Severity::warning,
                                             "unknown key " + in_quotes(key), suggestion(key, known)));
    }
}

}  // namespace grader
