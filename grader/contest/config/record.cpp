#include "contest/config/record.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/rules/contest.hpp"

namespace grader::contest {

std::string plain_key(std::string_view key) {
    return join(split_words(replace_all(ascii_lower(key), "-", " ")), "_");
}

KeyedRecord::KeyedRecord(Yaml map, std::string_view noun) : map_(std::move(map)), noun_(noun) {
    std::map<std::string, Yaml> seen;
    for (const auto& [key, value] : map_.entries()) {
        const auto [first, is_new] = seen.emplace(plain_key(key.text()), value);
        if (!is_new && first->second.dump() != value.dump())
            key.fail(in_quotes(key.text()) + " appears twice, in two spellings", "remove one of them");
    }
}

Yaml KeyedRecord::operator[](std::string_view names) const {
    for (const std::string& name : split_words(names)) {
        for (const auto& [key, value] : map_.entries()) {
            if (value && plain_key(key.text()) == name && !(value.is_text() && value.text().empty()))
                return value;
        }
    }
    return {};
}

bool KeyedRecord::mentions(std::string_view name) const {
    return std::ranges::any_of(map_.entries(),
                               [&](const Yaml::Entry& entry) { return plain_key(entry.key.text()) == name; });
}

std::string KeyedRecord::text(std::string_view names) const {
    Yaml value = (*this)[names];
    if (value.is_map() && !value.entries().empty() && value.entries().front().value)
        value = value.has("en") ? value["en"] : value.entries().front().value;
    if (!value) return "";
    if (!value.is_text())
        value.fail(split_words(names).front() + " must be a single value", "put it in quotes");
    return composed(join(split_words(value.text()), " "));
}

std::string KeyedRecord::id(std::string_view names) const {
    const std::string key = split_words(names).front();
    std::string found = text(names);
    if (found.empty())
        map_.fail(fmt::format("this {} has no {}", noun_, key),
                  fmt::format("add \"{}\" with a short word", key));
    if (!is_contest_id(found)) {
        (*this)[names].fail(fmt::format("{} cannot be {}", key, in_quotes(found)),
                            R"(use at most 36 of a-z, A-Z, 0-9, "_", "-" and ".", such as )" +
                                in_quotes(stable_id("id", id_from_words(found, "-"))));
    }
    return found;
}

void KeyedRecord::check_keys(const RecordKeys& keys, std::set<std::string>& told,
                             Diagnostics& diagnostics) const {
    const std::vector<std::string> used = split_words(keys.used);
    const std::vector<std::string> ignored = split_words(keys.ignored);
    std::set<std::string> mentioned;
    for (const auto& [key, value] : map_.entries()) mentioned.insert(plain_key(key.text()));
    for (const auto& [key, value] : map_.entries()) {
        const std::string name = plain_key(key.text());
        if (std::ranges::count(used, name) + std::ranges::count(ignored, name) > 0) continue;
        const std::string meant = near_match(name, used);
        const std::string message = "unknown key " + in_quotes(key.text());
        if (contains(name, ":")) {
            diagnostics.add(key.diagnostic(Severity::error, message, "put a space after the colon"));
        } else if (!meant.empty() && !mentioned.contains(meant)) {
            diagnostics.add(key.diagnostic(Severity::error, message, suggestion(name, used)));
        } else if (told.insert(name).second) {
            diagnostics.add(
                key.diagnostic(Severity::warning, message + " is not read", suggestion(name, used)));
        }
    }
}

void for_each_record(const Yaml& list, const RecordKeys& keys, Diagnostics& diagnostics,
                     const std::function<void(const KeyedRecord&, std::size_t)>& read) {
    if (list && !list.is_list()) {
        list.fail(fmt::format("must be a list, with an item for each {}", keys.noun),
                  R"(start each item with "- ", or in JSON put [ ] around them)");
    }
    std::set<std::string> told;
    std::size_t index = 0;
    for (const Yaml& item : list.items()) {
        diagnostics.attempt([&] {
            if (!item) return;
            if (!item.is_map()) {
                item.fail(fmt::format(R"(each {} must be lines of "key: value")", keys.noun),
                          fmt::format(R"(start it like "- {}: ...")", split_words(keys.used).front()));
            }
            const KeyedRecord record(item, keys.noun);
            record.check_keys(keys, told, diagnostics);
            read(record, index);
        });
        ++index;
    }
}

void UniqueTexts::claim(const std::string& text, const Yaml& place) {
    const auto [first, is_new] = lines_.emplace(folded(text), place.line());
    if (!is_new) {
        place.fail(fmt::format("the {} {} is also on line {}", noun_, in_quotes(text), first->second),
                   "change or remove one of the two");
    }
}

std::string KnownIds::hint_for(const std::string& typed, const std::string& otherwise) {
    if (searches_left_ == 0) return otherwise;
    --searches_left_;
    return suggestion_or(typed, {ids_.begin(), ids_.end()}, otherwise);
}

std::string stable_id(std::string_view prefix, const std::string& text) {
    if (is_contest_id(text)) return text;
    return fmt::format("{}-{}", prefix, Digest::of(folded(text)).hex().substr(0, 10));
}

std::string id_from_words(std::string_view text, std::string_view separator) {
    std::string id;
    for (const std::string& word : plain_words(text)) {
        std::string longer = id.empty() ? word : fmt::format("{}{}{}", id, separator, word);
        if (is_contest_id(longer)) id = std::move(longer);
    }
    return id;
}

std::string suggestion_or(const std::string& typed, const std::vector<std::string>& known,
                          const std::string& otherwise) {
    const std::string meant = near_match(typed, known);
    return meant.empty() ? otherwise
                         : fmt::format("did you mean {}? If not, {}", in_quotes(meant), otherwise);
}

}  // namespace grader::contest
