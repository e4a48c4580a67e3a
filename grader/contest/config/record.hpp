// One object of a contest's files, such as a team, whose keys may be spelled as in any year's specification.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "base/yaml.hpp"

namespace grader::contest {

/// Each is a list of words.
struct RecordKeys {
    /// For messages: "team".
    std::string_view noun;
    std::string_view used;
    /// Those of the specification and of other tools that mean nothing here.
    std::string_view ignored;
};

/// A key as it is compared: "Start-Time" is "start_time".
std::string plain_key(std::string_view key);

class KeyedRecord {
public:
    /// Throws InputError unless it is a map.
    KeyedRecord(Yaml map, std::string_view noun);

    /// The value of the first of `names`, a list of words, that has one. An empty text is no value.
    Yaml operator[](std::string_view names) const;
    /// Whether the key is there, even without a value.
    bool mentions(std::string_view name) const;
    /// As one trimmed line; of a text in several languages, the English one. Empty if there is none.
    std::string text(std::string_view names) const;
    /// Throws InputError unless there is one that is_contest_id accepts.
    std::string id(std::string_view names = "id") const;

    /// An error for what looks like a slip, and a warning for another unknown key unless `told` has it.
    void check_keys(const RecordKeys& keys, std::set<std::string>& told, Diagnostics& diagnostics) const;

    const Yaml& map() const { return map_; }

private:
    Yaml map_;
    std::string_view noun_;
};

/// Calls `read` with each item of a list and its index, and keeps what it throws as findings.
void for_each_record(const Yaml& list, const RecordKeys& keys, Diagnostics& diagnostics,
                     const std::function<void(const KeyedRecord&, std::size_t)>& read);

/// Texts that may appear once in a list, whatever their case.
class UniqueTexts {
public:
    explicit UniqueTexts(std::string_view noun) : noun_(noun) {}

    /// Throws InputError for the second.
    void claim(const std::string& text, const Yaml& place);

private:
    std::string_view noun_;
    std::map<std::string, int> lines_;
};

/// The ids that references may name.
class KnownIds {
public:
    /// Whether it is new.
    bool add(const std::string& id) { return ids_.insert(id).second; }
    bool contains(const std::string& id) const { return ids_.contains(id); }
    /// Like suggestion_or(). Each search reads all the ids, so only the first few faults get one.
    std::string hint_for(const std::string& typed, const std::string& otherwise);

private:
    std::set<std::string> ids_;
    int searches_left_ = 20;
};

/// `text` if that is a valid id, and else one that depends on nothing but `text`.
std::string stable_id(std::string_view prefix, const std::string& text);
/// Its ASCII words, joined by `separator`, and no longer than an id. It may be empty.
std::string id_from_words(std::string_view text, std::string_view separator);

/// "did you mean ...?", or else `otherwise`. For lists that are too long to show.
std::string suggestion_or(const std::string& typed, const std::vector<std::string>& known,
                          const std::string& otherwise);

}  // namespace grader::contest
