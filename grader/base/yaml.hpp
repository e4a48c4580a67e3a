// YAML as a plain tree whose nodes know their place, so that every complaint can name its line.
// Only yaml.cpp and yaml_parser.cpp see yaml-cpp.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/units.hpp"

namespace grader {

/// The accessors throw InputError when the node is of another kind, except that a missing or empty node
/// reads as an empty map or list.
class Yaml {
public:
    struct Entry;

    Yaml();
    /// Throws InputError for bad syntax, a repeated key, or a file past the limits of size and depth.
    static Yaml load(const std::filesystem::path& path);
    static Yaml parse(std::string_view text, const std::string& path);

    bool is_text() const;
    bool is_list() const;
    bool is_map() const;
    /// Whether there is a value here.
    explicit operator bool() const;

    Yaml operator[](std::string_view key) const;
    bool has(std::string_view key) const;
    const std::vector<Entry>& entries() const;
    const std::vector<Yaml>& items() const;

    const std::string& text() const;
    bool boolean() const;
    double number(double least, double most) const;
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    /// A time limit in seconds, and a size in whole units.
    Duration seconds() const;
    Bytes size_in(Bytes unit) const;
    /// A list of texts, or one text.
    std::vector<std::string> texts() const;
    /// A list of texts, or one text that is split at white space.
    std::vector<std::string> words() const;
    /// The text, which must be one of `allowed`.
    const std::string& choice(const std::vector<std::string>& allowed) const;

    /// This map, with the entries of `overrides` in place of its own.
    Yaml overridden_by(const Yaml& overrides) const;

    /// As the text of a YAML file.
    std::string dump() const;

    int line() const;
    /// In bytes from the start of its line. It means nothing for a node without a value.
    int column() const;
    Diagnostic diagnostic(Severity severity, std::string message, std::string hint = {}) const;
    [[noreturn]] void fail(std::string message, std::string hint = {}) const;
    /// Reports each key of this map that is not in `known` as an error, with a suggestion.
    void check_keys(const std::vector<std::string>& known, Diagnostics& diagnostics) const;
    /// Likewise, but it is only a warning unless the key looks like a slip for one of `vital`.
    void check_keys(const std::vector<std::string>& vital, const std::vector<std::string>& harmless,
                    Diagnostics& diagnostics) const;

private:
    struct Node;
    friend class YamlBuilder;
    explicit Yaml(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
    [[noreturn]] void must_be(std::string_view wanted, std::string hint = {}) const;

    std::shared_ptr<const Node> node_;
};

struct Yaml::Entry {
    Yaml key;
    Yaml value;
};

}  // namespace grader
