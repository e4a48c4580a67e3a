// This file builds a Yaml tree from yaml-cpp's events, and stops at the first value that exceeds a limit.
#include <fcntl.h>
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <sstream>
#include <utility>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml_node.hpp"

namespace grader {
namespace {

/// Returns the value of the escape "\uXXXX" at `start`, or 0 if there is no such escape.
unsigned escaped_unit(std::string_view text, std::size_t start) {
    if (start + 6 > text.size() || text.substr(start, 2) != "\\u") return 0;
    unsigned unit = 0;
    std::from_chars(text.data() + start + 2, text.data() + start + 6, unit, 16);
    return unit;
}

/// JSON writers escape an emoji as a UTF-16 surrogate pair, which is the one part of JSON that yaml-cpp
/// refuses. This replaces each pair with YAML's own escape, and adds padding so that later text keeps its
/// column numbers.
std::string without_surrogates(std::string_view original) {
    std::string text(original);
    for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
        const unsigned high = escaped_unit(text, at);
        const unsigned low = escaped_unit(text, at + 6);
        if (high >> 10 != 0xD800 >> 10 || low >> 10 != 0xDC00 >> 10) continue;
        text.replace(at, 12, fmt::format("\\U{:08X}", 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF)));
        std::size_t end = at;
        while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
        if (end < text.size()) text.insert(end + 1, "  ");
    }
    return text;
}

constexpr Bytes largest_yaml_file = 4 * MiB;
constexpr Bytes largest_yaml_expansion = 4 * largest_yaml_file;
constexpr std::size_t max_yaml_values = 200'000;
constexpr std::size_t deepest_yaml = 64;

const char* syntax_hint(std::string_view text) {
    if (contains(text, "\u00A0")) return non_breaking_space_hint;
    if (text.starts_with("```")) return "remove the ``` lines around it";
    return "indent with spaces, and put text that holds \": \" in quotes";
}

/// Bounds yaml-cpp's memory by refusing a file with too much punctuation. yaml-cpp reads a bracketed list to
/// its end before it reports the first item, and meanwhile holds about 250 bytes for each token. Every token
/// in such a list starts at one of the characters in `marks`, or follows one.
void check_punctuation(std::string_view text, const std::string& path) {
    constexpr std::string_view marks = "[]{},:?&*!#\"'";
    constexpr std::size_t max_marks = 3 * max_yaml_values;
    std::size_t count = 0;
    for (std::size_t at = text.find_first_of(marks); at != std::string_view::npos;
         at = text.find_first_of(marks, at + 1)) {
        if (++count > max_marks)
            throw InputError(path, fmt::format("has more than {} of the characters {}", max_marks, marks),
                             "move data into files");
    }
}

}  // namespace

/// A YamlBuilder turns the parser's events into a tree. An alias shares its anchor's nodes, but counts toward
/// the limits as a copy would.
class YamlBuilder : public YAML::EventHandler {
public:
    explicit YamlBuilder(const std::string& path) : path_(std::make_shared<const std::string>(path)) {}

    Yaml result() const { return root_ ? *root_ : Yaml(start(Kind::none, YAML::Mark::null_mark())); }

    void OnDocumentStart(const YAML::Mark& /*mark*/) override { anchors_.clear(); }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        add({start(Kind::none, mark)}, anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override {
        Value value{start(Kind::text, mark), 1, text.size()};
        value.node->text = text;
        add(value, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const std::shared_ptr<Yaml::Node> place = start(Kind::none, mark);
        // An anchor is recorded when its value ends. An alias to an unrecorded anchor is therefore within
        // that value, as in `&a [*a]`, and would nest without end.
        if (!anchors_.contains(anchor)) refuse_depth(place);
        Value value = anchors_.at(anchor);
        value.node = std::make_shared<Yaml::Node>(*value.node);
        value.node->key = place->key;
        add(value, YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(start(Kind::list, mark), anchor);
    }
    void OnSequenceEnd() override { close(); }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(start(Kind::map, mark), anchor);
    }
    void OnMapEnd() override { close(); }

private:
    using Kind = Yaml::Node::Kind;

    /// A Value is a node with the number of values, bytes of text and depth that it has once its aliases are
    /// expanded.
    struct Value {
        std::shared_ptr<Yaml::Node> node;
        std::size_t values = 1;
        Bytes size = 0;
        std::size_t height = 0;
    };

    /// An Open is a list or map that has not ended yet.
    struct Open {
        Value value;
        YAML::anchor_t anchor = YAML::NullAnchor;
        /// A map keeps a key here until the key's value arrives.
        std::optional<Yaml> key{};
        /// These maps are the values of the merge key "<<". Their entries are added when this map ends.
        std::vector<Yaml> merged{};
    };

    std::shared_ptr<Yaml::Node> start(Kind kind, const YAML::Mark& mark) const {
        auto node = std::make_shared<Yaml::Node>();
        node->kind = kind;
        node->path = path_;
        node->line = mark.line + 1;
        node->column = mark.column;
        node->key = "the file";
        int line_of_owner = 0;
        if (!open_.empty()) {
            const Open& parent = open_.back();
            const bool is_item = parent.value.node->kind == Kind::list;
            node->key = is_item      ? parent.value.node->key
                        : parent.key ? abridged(parent.key->text(), 60)
                                     : "a key";
            line_of_owner = is_item ? parent.value.node->line : parent.key ? parent.key->line() : node->line;
        }
        // yaml-cpp gives an empty value the position of the next token, so the line of its key or list is
        // used.
        if (kind == Kind::none) node->line = line_of_owner;
        return node;
    }

    [[noreturn]] static void refuse_depth(const std::shared_ptr<Yaml::Node>& place) {
        Yaml(place).fail(fmt::format("is nested more than {} deep", deepest_yaml), "flatten it");
    }

    void count(const Value& value) {
        if (open_.size() + value.height > deepest_yaml) refuse_depth(value.node);
        values_ += value.values;
        size_ += value.size;
        if (values_ <= max_yaml_values && size_ <= largest_yaml_expansion) return;
        Yaml(value.node)
            .fail(fmt::format("expands to more than {} values or {}", max_yaml_values,
                              format_size(largest_yaml_expansion)),
                  "use fewer aliases, or move data into files");
    }

    void open(std::shared_ptr<Yaml::Node> node, YAML::anchor_t anchor) {
        Open opened{{std::move(node)}, anchor};
        count(opened.value);
        open_.push_back(std::move(opened));
    }

    void close() {
        const Open ended = std::move(open_.back());
        open_.pop_back();
        for (const Yaml& map : ended.merged) {
            for (const Yaml::Entry& entry : map.entries()) ended.value.node->add(entry);
        }
        attach(ended.value, ended.anchor);
    }

    void add(const Value& value, YAML::anchor_t anchor) {
        count(value);
        attach(value, anchor);
    }

    void attach(const Value& value, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
        const Yaml yaml(value.node);
        if (open_.empty()) {
            if (root_ && *root_ && yaml)
                yaml.fail("starts a second document, which would not be read",
                          "remove the --- line above it");
            if (!root_ || yaml) root_ = yaml;
            return;
        }
        Open& parent = open_.back();
        parent.value.values += value.values;
        parent.value.size += value.size;
        parent.value.height = std::max(parent.value.height, value.height + 1);
        if (parent.value.node->kind == Kind::list) {
            parent.value.node->items.push_back(yaml);
        } else if (!parent.key) {
            if (!yaml) value.node->kind = Kind::text;
            parent.key = yaml;
        } else {
            add_entry(parent, {*std::exchange(parent.key, std::nullopt), yaml});
        }
    }

    static void add_entry(Open& map, const Yaml::Entry& entry) {
        const auto& [key, value] = entry;
        if (key.text() == "<<") {
            const std::vector<Yaml> maps = value.is_list() ? value.items() : std::vector{value};
            map.merged.insert(map.merged.end(), maps.begin(), maps.end());
        } else if (!map.value.node->add(entry)) {
            key.fail("the key " + in_quotes(key.text()) + " appears twice", "remove one of them");
        }
    }

    std::shared_ptr<const std::string> path_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Value> anchors_;
    std::optional<Yaml> root_;
    std::size_t values_ = 0;
    Bytes size_ = 0;
};

Yaml Yaml::load(const fs::path& path) {
    try {
        const Fd file = open_or_throw(AT_FDCWD, path, O_RDONLY);
        return parse(read_at(file.get(), 0, std::min(file_size(file.get()), largest_yaml_file + 1)), path);
    } catch (const std::system_error& error) {
        throw InputError(path, "cannot be read: " + error.code().message());
    }
}

Yaml Yaml::parse(std::string_view text, const std::string& path) {
    if (text.size() > largest_yaml_file)
        throw InputError(path, "is larger than " + format_size(largest_yaml_file), "move data into files");
    const bool is_json = path.ends_with(".json");
    std::string clean = replace_all(replace_all(decode_text(text), "\r\n", "\n"), "\r", "\n");
    if (is_json) clean = without_surrogates(clean);
    check_punctuation(clean, path);
    try {
        std::istringstream stream(clean);
        YAML::Parser parser(stream);
        YamlBuilder builder(path);
        // Later documents are read too, so that the builder can refuse them. The loop needs a bound, because
        // yaml-cpp reports one empty document after another in front of a stray comma.
        auto documents_left = std::ranges::count(clean, '\n') + 2;
        while (documents_left > 0 && parser.HandleNextDocument(builder)) --documents_left;
        return builder.result();
    } catch (const YAML::Exception& error) {
        std::string hint = syntax_hint(clean);
        if (is_json && hint.starts_with("indent"))
            hint = "look there and just above for a comment, or a missing comma, quote or bracket";
        throw InputError({{Severity::error, path, error.mark.line + 1,
                           fmt::format("is not valid {}: {}", is_json ? "JSON" : "YAML", error.msg), hint}});
    }
}

}  // namespace grader
