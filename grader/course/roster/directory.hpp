// Looking people up by each way in which a hand-in may name them.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "course/roster/roster.hpp"

namespace grader::course {

/// Indexes into roster.people, ascending.
using Candidates = std::vector<std::size_t>;
/// As plain_words gives them.
using WordSpan = std::span<const std::string>;

/// Built on first use, because most classes need only one or two. Not thread-safe.
class PersonIndex {
public:
    using Keys = std::vector<std::string>;
    using AddKeys = std::function<void(const Person&, Keys&)>;

    PersonIndex(const Roster& roster, AddKeys add_keys) : roster_(roster), add_keys_(std::move(add_keys)) {}

    /// Up to `most` people, so that a list of namesakes costs no quadratic time. Nobody has the empty key.
    Candidates find(const std::string& key, std::size_t most = 100) const;

private:
    struct Entry {
        std::size_t hash;
        std::size_t person;
        std::size_t key;
    };

    void build() const;

    const Roster& roster_;
    AddKeys add_keys_;
    mutable bool is_built_ = false;
    mutable Keys keys_;
    /// Sorted by hash, then person. A hash table's allocations would take most of the time.
    mutable std::vector<Entry> entries_;
};

class Directory {
public:
    explicit Directory(const Roster& roster);

    Candidates with_id(const std::string& id) const { return ids_.find(id); }
    /// Also an id in another case, and the part of an address before its "@".
    Candidates with_alias(const std::string& alias) const;
    Candidates with_number(const std::string& number_with_any_zeros) const;
    /// An id or alias, whatever its punctuation.
    Candidates with_identifier(WordSpan words) const;
    /// In any order, and also run together.
    Candidates with_name(WordSpan words) const;
    bool is_in_a_name(const std::string& word) const { return !name_words_.find(word, 1).empty(); }

private:
    PersonIndex ids_;
    PersonIndex aliases_;
    PersonIndex numbers_;
    PersonIndex identifiers_;
    PersonIndex names_;
    PersonIndex name_words_;
};

bool is_all_digits(std::string_view text);
Candidates united(const Candidates& left, const Candidates& right);

}  // namespace grader::course
