#include "course/roster/directory.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::course {
namespace {

/// Returns a number without its leading zeros, or an empty string if `text` is no number.
std::string without_zeros(std::string_view text) {
    if (!is_all_digits(text)) return {};
    return std::string(text.substr(std::min(text.find_first_not_of('0'), text.size() - 1)));
}

std::string without_punctuation(std::string_view text) {
    return join(plain_words(text), " ");
}

PersonIndex index_of_identifiers(const Roster& roster, std::string (*key_of)(std::string_view)) {
    return {roster, [platform = roster.platform, key_of](const Person& person, PersonIndex::Keys& keys) {
                const auto add = [&](std::string_view identifier) {
                    keys.push_back(key_of(identifier));
                    if (contains(identifier, "@"))
                        keys.push_back(key_of(identifier.substr(0, identifier.find('@'))));
                };
                // Students do not know their Moodle participant number, so a folder can have that number only
                // by chance.
                if (platform != Platform::moodle && person.id != person.name) add(person.id);
                std::ranges::for_each(person.aliases, add);
            }};
}

/// Adds the keys under which a name is found: its words sorted, and its words run together in each rotation.
/// Rotating moves a surname of any length to the front.
void add_name_keys(WordSpan words, PersonIndex::Keys& keys) {
    constexpr std::size_t max_rotations = 8;
    // For two words, the rotations already cover both orders.
    if (words.size() > 2) {
        std::vector<std::string> sorted(words.begin(), words.end());
        std::ranges::sort(sorted);
        keys.push_back(join(sorted, " "));
    }
    std::string together = join(words, "");
    for (const std::string& word : words.first(std::min(words.size(), max_rotations))) {
        keys.push_back(together);
        together.erase(0, word.size()) += word;
    }
}

void add_spellings_of_name(const Person& person, PersonIndex::Keys& keys) {
    const std::string name = folded(person.name);
    add_name_keys(plain_words(name), keys);
    if (!contains(name, "ä") && !contains(name, "ö") && !contains(name, "ü")) return;
    add_name_keys(plain_words(replace_all(replace_all(replace_all(name, "ä", "ae"), "ö", "oe"), "ü", "ue")),
                  keys);
}

}  // namespace

bool is_all_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

Candidates united(const Candidates& left, const Candidates& right) {
    Candidates both;
    std::ranges::set_union(left, right, std::back_inserter(both));
    return both;
}

void PersonIndex::build() const {
    for (std::size_t person = 0; person < roster_.people.size(); ++person) {
        const std::size_t first = keys_.size();
        add_keys_(roster_.people[person], keys_);
        for (std::size_t key = first; key < keys_.size(); ++key) {
            if (!keys_[key].empty()) entries_.push_back({std::hash<std::string>()(keys_[key]), person, key});
        }
    }
    std::ranges::stable_sort(entries_, {}, &Entry::hash);
    is_built_ = true;
}

Candidates PersonIndex::find(const std::string& key, std::size_t most) const {
    if (key.empty()) return {};
    if (!is_built_) build();
    Candidates people;
    for (const Entry& entry :
         std::ranges::equal_range(entries_, std::hash<std::string>()(key), {}, &Entry::hash)) {
        if (keys_[entry.key] == key && (people.empty() || people.back() != entry.person))
            people.push_back(entry.person);
        if (people.size() == most) break;
    }
    return people;
}

Directory::Directory(const Roster& roster)
    : ids_(roster, [](const Person& person, PersonIndex::Keys& keys) { keys.push_back(person.id); }),
      aliases_(index_of_identifiers(roster, folded)),
      numbers_(index_of_identifiers(roster, without_zeros)),
      identifiers_(index_of_identifiers(roster, without_punctuation)),
      names_(roster, add_spellings_of_name),
      name_words_(roster, [](const Person& person, PersonIndex::Keys& keys) {
          std::ranges::move(plain_words(person.name), std::back_inserter(keys));
      }) {}

Candidates Directory::with_alias(const std::string& alias) const {
    return aliases_.find(folded(alias));
}

Candidates Directory::with_number(const std::string& number_with_any_zeros) const {
    return numbers_.find(without_zeros(number_with_any_zeros));
}

Candidates Directory::with_identifier(WordSpan words) const {
    return identifiers_.find(join(words, " "));
}

Candidates Directory::with_name(WordSpan words) const {
    PersonIndex::Keys keys;
    add_name_keys(words, keys);
    Candidates people;
    for (const std::string& key : keys) {
        const Candidates more = names_.find(key);
        if (!more.empty() && more != people) people = united(people, more);
    }
    return people;
}

}  // namespace grader::course
