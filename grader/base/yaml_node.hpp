// This file defines the node behind a Yaml. Only the parser and Yaml's accessors include it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/yaml.hpp"

namespace grader {

inline constexpr const char* non_breaking_space_hint =
    "it holds a non-breaking space; type an ordinary one instead";

struct Yaml::Node {
    enum class Kind { none, text, list, map };

    Kind kind = Kind::none;
    std::shared_ptr<const std::string> path;
    int line = 0;
    int column = 0;
    /// This is the value's key in its parent map. Error messages use it to refer to the value.
    std::string key;
    std::string text;
    std::vector<Yaml> items;
    std::vector<Entry> entries;
    /// Maps each key to its index in `entries`.
    std::map<std::string, std::size_t, std::less<>> places;

    /// Returns false, and adds nothing, if the map has that key already.
    bool add(const Entry& entry) {
        if (!places.emplace(entry.key.text(), entries.size()).second) return false;
        entries.push_back(entry);
        return true;
    }
};

}  // namespace grader
