#include "problem/formats/hydro/file_names.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace grader::problem {
namespace {

constexpr const char* decimal_digits = "0123456789";

/// Removes the digits at the end of `text`, and returns their value.
std::optional<std::int64_t> take_last_number(std::string_view& text) {
    const std::string_view digits = text.substr(text.find_last_not_of(decimal_digits) + 1);
    text.remove_suffix(digits.size());
    std::int64_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return digits.empty() ? std::nullopt : std::optional(number);
}

/// Reads the numbers in a name such as "a3" or "a2-3". Failing those, a name may start with its number, as
/// "3-large" does.
std::optional<HydroFiles> numbers_in_stem(std::string_view stem) {
    std::string_view rest = stem;
    const std::optional<std::int64_t> number = take_last_number(rest);
    const bool has_separator = rest.ends_with('-') || rest.ends_with('_');
    if (has_separator) rest.remove_suffix(1);
    const std::optional<std::int64_t> subtask = has_separator ? take_last_number(rest) : std::nullopt;
    const bool is_plain = std::ranges::all_of(stem, [](char c) { return is_name_character(c, "_.-"); });
    if (number && (is_plain || (subtask && rest.find_first_of(decimal_digits) == std::string_view::npos)))
        return HydroFiles{"", "", *number, subtask.value_or(1), subtask.has_value()};
    std::string_view start = stem.substr(0, stem.find_first_of("-_"));
    const bool is_followed = start.size() < stem.size();
    const std::optional<std::int64_t> first = take_last_number(start);
    return first && start.empty() && is_followed ? std::optional(HydroFiles{"", "", *first}) : std::nullopt;
}

std::optional<HydroFiles> hydro_test_of(const std::string& file, const std::set<std::string>& files) {
    std::optional<HydroFiles> test;
    Words outputs;
    for (const std::string_view ending : {".in", ".IN", ".in.txt", ".IN.TXT", ".txt", ".TXT"}) {
        if (test || !file.ends_with(ending)) continue;
        const std::string stem = file.substr(0, file.size() - ending.size());
        test = numbers_in_stem(stem);
        for (const char* kind :
             {".out", ".OUT", ".out.txt", ".OUT.TXT", ".ans", ".ANS", ".ans.txt", ".ANS.TXT"})
            outputs.push_back(stem + kind);
        if (contains(stem, "input")) outputs.push_back(replace_all(stem, "input", "output") + ".txt");
    }
    // The number may also follow the extension, as in "a.in3".
    std::string_view rest = file;
    if (const auto number = take_last_number(rest);
        number && (rest.ends_with(".in") || rest.ends_with(".IN"))) {
        test = HydroFiles{"", "", *number};
        for (const char* kind : {"ou", "out", "OU", "OUT"})
            outputs.push_back(file.substr(0, rest.size() - 2) + kind + file.substr(rest.size()));
    }
    for (const std::string& output : test ? outputs : Words()) {
        for (const std::string& name :
             {output, replace_all(replace_all(output, "input", "output"), "INPUT", "OUTPUT")}) {
            if (test && name != file && files.contains(name))
                return HydroFiles{file, name, test->number, test->subtask, test->is_in_subtask};
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<HydroFiles> find_hydro_tests(const fs::path& folder) {
    std::set<std::string> files;
    for (const char* inner : {"", "input", "output"}) {
        for (const fs::path& path : entries_of(folder / inner))
            files.insert(fs::path(inner) / path.filename());
    }
    std::vector<HydroFiles> tests;
    for (const std::string& file : files) {
        if (const std::optional<HydroFiles> test = hydro_test_of(file, files)) tests.push_back(*test);
    }
    std::ranges::sort(tests, natural_less, &HydroFiles::input);
    return tests;
}

}  // namespace grader::problem
