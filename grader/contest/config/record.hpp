// This file reads one object of a contest's files, such as a team. The object's keys may be spelled as in any
// version of the ICPC specification.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "base/yaml.hpp"

namespace grader::contest {

/// RecordKeys names the keys that one kind of object may have. Each list is a text of words between spaces.
struct RecordKeys {
    /// Messages call the object by this noun, such as "team".
    std::string_view noun;
    std::string_view used;
    /// These keys cause no warning. Most come from the specification or from other tools, and mean nothing
    /// here.
    std::string_view ignored;
};

/// Returns the form in which keys are compared. For example, "Start-Time" becomes "start_time".
std::string plain_key(std::string_view key);

class KeyedRecord {
public:
    /// Throws InputError if `map` is a text or a list, or if it gives one key two values in two spellings.
    KeyedRecord(Yaml map, std::string_view noun);

    /// Returns the value of the first key in `names` that has a value. `names` lists the keys between spaces,
    /// as in "label letter". An empty text counts as no value.
    Yaml operator[](std::string_view names) const;
    /// Returns whether the key is present, even without a value.
    bool mentions(std::string_view name) const;
    /// Returns the value as one trimmed line, or "" if there is no value. If the value is a map of
    /// translations, the English text is used, or else the first.
    std::string text(std::string_view names) const;
    /// Returns the value as an id. Throws InputError if it is missing or is_contest_id() refuses it.
    std::string id(std::string_view names = "id") const;

    /// Reports the keys that are not in `keys`. A key that looks like a typing mistake is an error. Any other
    /// unknown key gets one warning, and `told` holds the keys that have had theirs.
    void check_keys(const RecordKeys& keys, std::set<std::string>& told, Diagnostics& diagnostics) const;

    const Yaml& map() const { return map_; }

private:
    Yaml map_;
    std::string_view noun_;
};

/// Checks the keys of each item of `list`, and calls `read` with the item and its index. An InputError from
/// one item is added to `diagnostics`, and the other items are still read.
void for_each_record(const Yaml& list, const RecordKeys& keys, Diagnostics& diagnostics,
                     const std::function<void(const KeyedRecord&, std::size_t)>& read);

/// UniqueTexts checks that no text, such as an id, appears twice in a list. Case is ignored.
class UniqueTexts {
public:
    explicit UniqueTexts(std::string_view noun) : noun_(noun) {}

    /// Records the text. Throws InputError for `place` if the text was claimed before.
    void claim(const std::string& text, const Yaml& place);

private:
    std::string_view noun_;
    std::map<std::string, int> lines_;
};

/// KnownIds holds the ids that other records may refer to.
class KnownIds {
public:
    /// Adds the id, and returns whether it is new.
    bool add(const std::string& id) { return ids_.insert(id).second; }
    bool contains(const std::string& id) const { return ids_.contains(id); }
    /// Returns suggestion_or() for the known ids. Each search reads all ids, so only the first 20 calls
    /// search, and later calls return `otherwise`.
    std::string hint_for(const std::string& typed, const std::string& otherwise);

private:
    std::set<std::string> ids_;
    int searches_left_ = 20;
};

/// Returns `text` if it is a valid id. Otherwise returns `prefix`, a hyphen and a hash of the text, so that
/// the same text always gets the same id.
std::string stable_id(std::string_view prefix, const std::string& text);
/// Joins the words of `text` with `separator`, in lower case and without accents: "Spring: Cup" with "-"
/// gives "spring-cup". A word that would make the id invalid or too long is left out, so the result may be
/// empty.
std::string id_from_words(std::string_view text, std::string_view separator);

/// Returns the hint `otherwise`, preceded by "did you mean ...?" if `typed` is close to one of `known`.
/// Unlike suggestion(), it never lists `known`, so it suits long lists.
std::string suggestion_or(const std::string& typed, const std::vector<std::string>& known,
                          const std::string& otherwise);

}  // namespace grader::contest
