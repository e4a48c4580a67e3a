#include "problem/formats/icpc/plan_entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace grader::problem {
namespace {

constexpr std::int64_t max_counts = 10'000;

/// Returns the key by which an entry is sorted. The folders directly in data/ have a fixed order, and other
/// entries are sorted by name.
std::pair<std::ptrdiff_t, std::string> place_of(const std::string& name, bool is_root) {
    static const std::vector<std::string> top_folders = {"sample",         "secret",        "invalid_output",
                                                         "invalid_answer", "invalid_input", "valid_output"};
    return {is_root ? std::ranges::find(top_folders, name) - top_folders.begin() : 0, name};
}

}  // namespace

const std::vector<std::string> file_keys = {
    "in", "ans", "out", "in.statement", "ans.statement", "in.download", "ans.download", "interaction"};

bool is_test_entry(const Yaml& entry) {
    if (!entry.is_map()) return true;
    return entry.has("generate") || entry.has("copy") || entry.has("count") || entry.has("match") ||
           std::ranges::any_of(file_keys, [&](const std::string& key) { return entry.has(key); });
}

bool is_only_shown(const Yaml& entry) {
    return entry.is_map() && (entry.has("in.statement") || entry.has("interaction")) && !entry.has("in") &&
           !entry.has("generate") && !entry.has("copy");
}

std::vector<std::int64_t> counts_of(const Yaml& entry) {
    if (!entry.is_map() || !entry["count"]) return {1};
    const Yaml count = entry["count"];
    std::vector<std::int64_t> values;
    constexpr std::int64_t largest = 1'000'000'000'000'000;
    if (count.is_list()) {
        for (const Yaml& item : count.items()) values.push_back(item.integer(-largest, largest));
    } else if (const std::size_t dots = count.text().find("..="); dots != std::string::npos) {
        const std::string_view text = count.text();
        std::int64_t first = 1;
        std::int64_t last = 0;
        std::from_chars(text.begin(), text.begin() + dots, first);
        std::from_chars(text.begin() + dots + 3, text.end(), last);
        for (; first <= last && first < largest && std::ssize(values) <= max_counts; ++first)
            values.push_back(first);
    } else {
        for (std::int64_t value = 1, last = count.integer(1, max_counts); value <= last; ++value)
            values.push_back(value);
    }
    if (values.empty() || std::ssize(values) > max_counts) {
        count.fail(fmt::format("count must stand for 1 to {} values", max_counts),
                   "write 3, [1, 2, 3] or 1..=3");
    }
    return values;
}

/// A folder's `data` is a map, or a list of maps whose entries get numbers.
std::vector<Yaml::Entry> children_of_folder(const Yaml& folder, bool is_root) {
    const Yaml data = folder["data"];
    if (!data.is_list()) {
        std::vector<Yaml::Entry> children = data.entries();
        std::ranges::sort(children, {},
                          [&](const Yaml::Entry& entry) { return place_of(entry.key.text(), is_root); });
        return children;
    }
    std::vector<Yaml::Entry> children;
    for (const Yaml& item : data.items()) {
        if (item.entries().size() != 1) {
            item.fail("an item of a list must hold exactly one test or group",
                      "indent the test's keys one step more");
        }
        children.push_back(item.entries().front());
    }
    return children;
}

std::size_t count_numbered_tests(const Yaml& folder) {
    std::size_t total = 0;
    for (const auto& [key, entry] : children_of_folder(folder)) {
        total += !is_test_entry(entry)      ? count_numbered_tests(entry)
                 : folder["data"].is_list() ? counts_of(entry).size()
                                            : 0;
    }
    return total;
}

std::string numbered(const std::string& name, std::size_t number, std::size_t total) {
    return fmt::format("{:0{}}{}{}", number, std::to_string(total).size(), name.empty() ? "" : "-", name);
}

}  // namespace grader::problem
