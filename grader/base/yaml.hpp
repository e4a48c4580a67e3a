// This file reads YAML into a tree whose nodes know their file and line, so that every error can name its
// place. Only yaml.cpp and yaml_parser.cpp include yaml-cpp.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/units.hpp"

namespace grader {

/// A Yaml is one node of the tree: a text (any scalar), a list, a map, or no value. An accessor throws
/// InputError if the node is of another kind, except that a node without a value reads as an empty map or
/// list.
class Yaml {
public:
    struct Entry;

    Yaml();
    /// Reads a file. Throws InputError for bad syntax, a repeated key, or too great a size or depth.
    static Yaml load(const std::filesystem::path& path);
    static Yaml parse(std::string_view text, const std::string& path);
    /// Reads a TOML file into the same kind of tree. Throws InputError.
    static Yaml load_toml(const std::filesystem::path& path);

    bool is_text() const;
    bool is_list() const;
    bool is_map() const;
    /// Returns false for a node without a value: a missing key, an empty value or null.
    explicit operator bool() const;

    Yaml operator[](std::string_view key) const;
    bool has(std::string_view key) const;
    const std::vector<Entry>& entries() const;
    const std::vector<Yaml>& items() const;

    const std::string& text() const;
    bool boolean() const;
    double number(double least, double most) const;
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    /// Reads a time limit that is given in seconds.
    Duration seconds() const;
    /// Reads a size limit that is given as a whole number of `unit`, such as MiB, and returns it in bytes.
    Bytes size_in(Bytes unit) const;
    /// Reads a list of texts. A single text counts as a list of one.
    std::vector<std::string> texts() const;
    /// Reads a list of texts. A single text is split at white space, so "a b" is the same as [a, b].
    std::vector<std::string> words() const;
    /// Returns the text, and throws unless it is one of `allowed`.
    const std::string& choice(const std::vector<std::string>& allowed) const;

    /// Returns this map merged with `overrides`, which wins where both have a key. Nested maps are replaced,
    /// not merged.
    Yaml overridden_by(const Yaml& overrides) const;

    /// Returns the node as the text of a YAML file.
    std::string dump() const;

    int line() const;
    /// Returns the node's offset in bytes from the start of its line. The offset means nothing for a node
    /// without a value.
    int column() const;
    Diagnostic diagnostic(Severity severity, std::string message, std::string hint = {}) const;
    [[noreturn]] void fail(std::string message, std::string hint = {}) const;
    /// Reports each key of this map that is not in `known` as an error, with a suggestion.
    void check_keys(const std::vector<std::string>& known, Diagnostics& diagnostics) const;
    /// Reports each key of this map that is in neither `vital` nor `harmless`, with a suggestion. A key that
    /// looks like a misspelling of a key in `vital` is an error, and any other is a warning.
    void check_keys(const std::vector<std::string>& vital, const std::vector<std::string>& harmless,
                    Diagnostics& diagnostics) const;

private:
    struct Node;
    friend class YamlBuilder;
    friend class TomlBuilder;
    explicit Yaml(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
    [[noreturn]] void must_be(std::string_view wanted, std::string hint = {}) const;

    std::shared_ptr<const Node> node_;
};

struct Yaml::Entry {
    Yaml key;
    Yaml value;
};

}  // namespace grader
