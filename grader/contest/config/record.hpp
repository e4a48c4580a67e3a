// This file reads one object, such as a team, from a contest's files. Its keys may be spelled as in any
// release of the ICPC specification.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "base/yaml.hpp"

namespace grader::contest {

/// `used` and `ignored` are lists of keys, separated by spaces.
struct RecordKeys {
    /// The word for such an object in messages, such as "team".
    std::string_view noun;
    std::string_view used;
    /// Keys that are accepted without a warning, such as older spellings and the keys of other tools.
    std::string_view ignored;
};

/// Returns the form in which keys are compared. For example, "Start-Time" becomes "start_time".
std::string plain_key(std::string_view key);

class KeyedRecord {
public:
    /// Throws InputError unless the value is a map.
    KeyedRecord(Yaml map, std::string_view noun);

    /// Returns the value of the first key in `names` that has a value. The names are separated by spaces, and
    /// an empty string counts as no value.
    Yaml operator[](std::string_view names) const;
    /// Returns whether the key is present, even without a value.
    bool mentions(std::string_view name) const;
    /// Returns the value as one trimmed line, or an empty string if there is no value. From a text in several
    /// languages, it takes the English version if there is one.
    std::string text(std::string_view names) const;
    /// Throws InputError unless the value exists and is_contest_id() accepts it.
    std::string id(std::string_view names = "id") const;

    /// Reports unknown keys. A likely typo is an error. Any other unknown key gets a warning, unless it is in
    /// `told`, the set of keys that were already reported.
    void check_keys(const RecordKeys& keys, std::set<std::string>& told, Diagnostics& diagnostics) const;

    const Yaml& map() const { return map_; }

private:
    Yaml map_;
    std::string_view noun_;
};

/// Calls the function `read` with each item of a list and its index. Each InputError that `read` throws is
/// added to `diagnostics`.
void for_each_record(const Yaml& list, const RecordKeys& keys, Diagnostics& diagnostics,
                     const std::function<void(const KeyedRecord&, std::size_t)>& read);

/// Tracks texts that may appear only once in a list, regardless of case.
class UniqueTexts {
public:
    explicit UniqueTexts(std::string_view noun) : noun_(noun) {}

    /// Throws InputError if the text has been claimed before.
    void claim(const std::string& text, const Yaml& place);

private:
    std::string_view noun_;
    std::map<std::string, int> lines_;
};

/// The ids that references may name.
class KnownIds {
public:
    /// Returns whether the id is new.
    bool add(const std::string& id) { return ids_.insert(id).second; }
    bool contains(const std::string& id) const { return ids_.contains(id); }
    /// Works like suggestion_or(). Each search reads all the ids, so only the first few errors get a
    /// suggestion.
    std::string hint_for(const std::string& typed, const std::string& otherwise);

private:
    std::set<std::string> ids_;
    int searches_left_ = 20;
};

/// Returns `text` if it is a valid id, and otherwise an id that is derived only from `prefix` and `text`.
std::string stable_id(std::string_view prefix, const std::string& text);
/// Joins the text's ASCII words with `separator`, as far as they fit into an id. The result may be empty.
std::string id_from_words(std::string_view text, std::string_view separator);

/// Returns `otherwise`, preceded by "did you mean ...?" if there is a near match. This suits lists that are
/// too long to show.
std::string suggestion_or(const std::string& typed, const std::vector<std::string>& known,
                          const std::string& otherwise);

}  // namespace grader::contest
