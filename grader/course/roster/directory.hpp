// This file looks people up by each way in which a hand-in may name them.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "course/roster/roster.hpp"

namespace grader::course {

/// Candidates are indices into roster.people, in ascending order.
using Candidates = std::vector<std::size_t>;
/// The words are in the form that plain_words returns.
using WordSpan = std::span<const std::string>;

/// An index is built on first use, because most rosters are searched in only one or two ways. An index is not
/// thread-safe.
class PersonIndex {
public:
    using Keys = std::vector<std::string>;
    using AddKeys = std::function<void(const Person&, Keys&)>;

    PersonIndex(const Roster& roster, AddKeys add_keys) : roster_(roster), add_keys_(std::move(add_keys)) {}

    /// Returns at most `most` people, so that a roster full of namesakes does not cost quadratic time. An
    /// empty key finds nobody.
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
    /// The entries are sorted by hash, and then by person. A hash table would spend most of its time
    /// allocating.
    mutable std::vector<Entry> entries_;
};

class Directory {
public:
    explicit Directory(const Roster& roster);

    Candidates with_id(const std::string& id) const { return ids_.find(id); }
    /// Finds an alias or an id in any letter case. The part of an e-mail address before its "@" matches too.
    Candidates with_alias(const std::string& alias) const;
    Candidates with_number(const std::string& number_with_any_zeros) const;
    /// Finds an id or an alias, whatever its punctuation.
    Candidates with_identifier(WordSpan words) const;
    /// Finds a name whose words come in any order, or are run together.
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
