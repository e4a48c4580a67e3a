#include "package/generation_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

using Names = std::vector<std::string>;

constexpr std::uint32_t seed_range = 1U << 31;
constexpr std::int64_t most_counts = 10'000;

const Names file_keys = {"in",          "ans",          "out",        "in.statement", "ans.statement",
                         "in.download", "ans.download", "interaction"};

/// What a folder passes down to all beneath it.
struct Inherited {
    std::optional<ProgramSource> solution;
    std::string salt;
    int tries = 1;
};

bool is_test_entry(const Yaml& entry) {
    if (!entry.is_map()) return true;
    return entry.has("generate") || entry.has("copy") || entry.has("count") ||
           std::ranges::any_of(file_keys, [&](const std::string& key) { return entry.has(key); });
}

/// A sample for the statement alone, which is not judged.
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
        for (; first <= last && first < largest && std::ssize(values) <= most_counts; ++first)
            values.push_back(first);
    } else {
        for (std::int64_t value = 1, last = count.integer(1, most_counts); value <= last; ++value)
            values.push_back(value);
    }
    if (values.empty() || std::ssize(values) > most_counts) {
        count.fail(fmt::format("count must stand for 1 to {} values", most_counts),
                   "write 3, [1, 2, 3] or 1..=3");
    }
    return values;
}

/// A folder's `data` is a map, or a list of maps whose entries get numbers.
std::vector<Yaml::Entry> children_of_folder(const Yaml& folder) {
    const Yaml data = folder["data"];
    if (!data.is_list()) {
        std::vector<Yaml::Entry> children = data.entries();
        std::ranges::sort(children, {}, [](const Yaml::Entry& entry) { return entry.key.text(); });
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

/// At white space, except within quotes.
Names split_command(std::string_view command) {
    Names words;
    char open_quote = '\0';
    bool in_word = false;
    for (const char c : command) {
        const bool separates = open_quote == '\0' && is_space(c);
        if (!separates && !in_word) words.emplace_back();
        in_word = !separates;
        if (open_quote == '\0' ? c == '"' || c == '\'' : c == open_quote) {
            open_quote = open_quote == '\0' ? c : '\0';
        } else if (in_word) {
            words.back() += c;
        }
    }
    return words;
}

/// The same seed as BAPCtools gives, so that both make the same data.
std::uint32_t seed_of(const std::string& salt, std::int64_t count, std::string_view command) {
    const auto hash =
        sha512(fmt::format("{}{}{}", salt, count == 1 ? "" : fmt::format(":{}", count - 1), trim(command)));
    std::uint32_t seed = 0;
    for (const unsigned char byte : std::span(hash).last(4)) seed = seed << 8 | byte;
    return seed % seed_range;
}

class PlanReader {
public:
    PlanReader(const fs::path& root, const Constants& constants, Diagnostics& diagnostics)
        : root_(root),
          constants_(constants),
          yaml_(Yaml::load(root / generation_plan_file)),
          diagnostics_(diagnostics) {}

    GenerationPlan read() {
        numbered_total_ = count_numbered_tests(yaml_);
        read_folder(yaml_, "", {});
        return std::move(plan_);
    }

private:
    void read_folder(const Yaml& folder, const fs::path& path, Inherited inherited) {
        Names keys = {"data",        "test_group.yaml", "testdata.yaml", "solution",
                      "random_salt", "retries",         "include"};
        if (path.empty()) keys.insert(keys.end(), {"generators", "version"});
        folder.check_keys(keys, {}, diagnostics_);
        inherit(folder, inherited);
        diagnostics_.attempt([&] { include_tests(folder["include"], path); });
        for (const char* file : {"test_group.yaml", "testdata.yaml"}) {
            if (folder.has(file)) plan_.settings[path / file] = folder[file];
        }

        const bool is_numbered = folder["data"].is_list();
        const std::vector<Yaml::Entry> children = children_of_folder(folder);
        const auto groups = static_cast<std::size_t>(
            std::ranges::count(children, false, [](auto& child) { return is_test_entry(child.value); }));
        std::size_t group_number = 0;
        for (const Yaml::Entry& child : children) {
            diagnostics_.attempt([&] {
                const std::string& name = child.key.text();
                if (contains(name, "/") || is_litter(name) || (name.empty() && !is_numbered)) {
                    child.key.fail(in_quotes(name) + " cannot name a test or group",
                                   "use letters, digits, - and _");
                }
                if (path.empty()) return read_top_folder(child, inherited);
                if (is_test_entry(child.value)) return read_tests(child, path, is_numbered, inherited);
                const fs::path inner = path / (is_numbered ? numbered(name, ++group_number, groups) : name);
                read_folder(child.value, inner, inherited);
                named_[name].push_back(inner);
            });
        }
    }

    void read_top_folder(const Yaml::Entry& child, const Inherited& inherited) {
        // The validators' own tests are read from data/ alone.
        if (contains(child.key.text(), "valid_")) return;
        const std::string& name = child.key.choice({"sample", "secret"});
        if (child.value && is_test_entry(child.value))
            child.key.fail(name + " must be a folder", "list its tests under \"data:\"");
        read_folder(child.value, name, inherited);
        named_[name].push_back(name);
    }

    /// Repeats in `folder` the earlier tests, or groups of tests, that `keys` name.
    void include_tests(const Yaml& keys, const fs::path& folder) {
        for (const std::string& key : keys.texts()) {
            if (named_[key].size() != 1)
                keys.fail(in_quotes(key) + " is not the key of exactly one earlier test or group");
            std::map<std::string, TestRecipe> included;
            for (const auto& [name, recipe] : plan_.tests) {
                if (is_within(name, named_[key].front()))
                    included.emplace(folder / fs::path(name).filename(), recipe);
            }
            plan_.tests.merge(included);
        }
    }

    void inherit(const Yaml& entry, Inherited& inherited) const {
        if (entry.has("random_salt"))
            inherited.salt = entry["random_salt"] ? entry["random_salt"].text() : "";
        if (entry["retries"]) inherited.tries = static_cast<int>(entry["retries"].integer(1, 1000));
        if (!entry.has("solution")) return;
        inherited.solution.reset();
        if (const Yaml solution = entry["solution"]; solution && !solution.text().empty()) {
            const fs::path path = existing_path(solution, root_, solution.text());
            inherited.solution = ProgramSource{path.lexically_relative(root_), {path}, constants_};
        }
    }

    /// A name that starts with "/" is relative to the package, and any other to `base`.
    fs::path resolve(const Yaml& place, const fs::path& base, const std::string& name) const {
        fs::path path = name.starts_with('/') ? root_ / fs::path(name).relative_path() : base / name;
        if (!is_safe_relative_path(
                fs::path(path.lexically_normal()).lexically_relative(root_.lexically_normal()).native())) {
            place.fail(in_quotes(name) + " leaves the package",
                       "put the file, or a link to it, in the package");
        }
        return path;
    }

    fs::path existing_path(const Yaml& place, const fs::path& base, const std::string& name) const {
        fs::path path = resolve(place, base, name);
        if (fs::exists(path)) return path;
        Names siblings;
        for (const fs::path& sibling : entries_of(path.parent_path())) siblings.push_back(sibling.filename());
        std::erase(siblings, "generators.yaml");
        place.fail("there is no " + path.lexically_relative(root_).string(),
                   siblings.empty() ? "add it" : suggestion(path.filename().native(), siblings));
    }

    void read_tests(const Yaml::Entry& child, const fs::path& folder, bool is_numbered,
                    const Inherited& inherited) {
        const std::vector<std::int64_t> counts = counts_of(child.value);
        const auto [least, most] = std::ranges::minmax(counts);
        const bool is_run = most - least + 1 == std::ssize(counts);
        const std::size_t width =
            is_run ? std::max(std::to_string(least).size(), std::to_string(most).size()) : 1;
        for (const std::int64_t count : counts) {
            std::string name = is_numbered ? numbered(child.key.text(), ++numbered_so_far_, numbered_total_)
                                           : child.key.text();
            if (child.value.is_map() && child.value["count"]) name += fmt::format("-{:0{}}", count, width);
            if (is_only_shown(child.value)) continue;
            name = named_[child.key.text()].emplace_back(folder / name);
            if (name.ends_with("/test_group") ||
                !plan_.tests.emplace(name, read_recipe(child, name, count, inherited)).second) {
                child.key.fail("the name " + in_quotes(name) + " is taken", "choose another");
            }
        }
    }

    TestRecipe read_recipe(const Yaml::Entry& child, const std::string& name, std::int64_t count,
                           Inherited inherited) {
        const Yaml& entry = child.value;
        TestRecipe recipe;
        recipe.line = child.key.line();
        if (entry.is_map()) {
            Names keys = {"generate", "copy", "count", "yaml", "solution", "random_salt", "retries"};
            keys.insert(keys.end(), file_keys.begin(), file_keys.end());
            entry.check_keys(keys, {"match", "desc", "hint"}, diagnostics_);
            inherit(entry, inherited);
            read_given_files(entry, name, recipe);
        }
        if (const Yaml command = entry.is_map() ? entry["generate"] : entry)
            recipe.generator = read_call(command, count, inherited);
        if (!recipe.generator && !recipe.given.contains(".in")) {
            child.key.fail("the test " + in_quotes(name) + " has no input",
                           "give it a command, \"in:\" or \"copy:\"");
        }
        recipe.solution = inherited.solution;
        return recipe;
    }

    void read_given_files(const Yaml& entry, const std::string& name, TestRecipe& recipe) {
        if (const Yaml copy = entry["copy"]) {
            const std::string base = resolve(copy, root_ / "generators", copy.text());
            if (!entry.has("in") && !entry.has("generate"))
                existing_path(copy, root_ / "generators", copy.text() + ".in");
            for (const std::string& key : file_keys) {
                if (fs::exists(base + "." + key))
                    recipe.given["." + key] = decode_unicode(read_file(base + "." + key));
            }
            if (fs::exists(base + ".yaml")) plan_.settings[name + ".yaml"] = Yaml::load(base + ".yaml");
        }
        for (const std::string& key : file_keys) {
            if (!entry.has(key) || entry[key].is_map()) continue;
            std::string& content = recipe.given["." + key] = entry[key] ? entry[key].text() : "";
            if (!content.empty() && !content.ends_with('\n')) content += '\n';
        }
        for (const std::string& key : file_keys) {
            if (!entry[key].is_map()) continue;
            const auto linked = recipe.given.find("." + entry[key]["link"].text());
            if (linked != recipe.given.end()) recipe.given["." + key] = std::string(linked->second);
        }
        if (entry.has("yaml")) plan_.settings[name + ".yaml"] = entry["yaml"];
    }

    GeneratorCall read_call(const Yaml& place, std::int64_t count, const Inherited& inherited) const {
        const std::string command =
            replace_all(with_constants(place.text(), constants_), "{count}", std::to_string(count));
        const Names words = split_command(replace_all(command, "{name}", "testcase"));
        if (words.empty()) place.fail("the command is empty", "name a program in generators/");
        GeneratorCall call{{"generators/" + words[0], {}, constants_, "", "", true},
                           {words.begin() + 1, words.end()},
                           seed_of(inherited.salt, count, command),
                           inherited.tries};
        const Yaml listed = yaml_["generators"][words[0]];
        for (const std::string& file : listed ? listed.texts() : Names{words[0]}) {
            call.program.paths.push_back(existing_path(listed ? listed : place, root_ / "generators", file));
        }
        if (call.program.paths.empty()) listed.fail("the generator has no files", "list them");
        return call;
    }

    fs::path root_;
    const Constants& constants_;
    Yaml yaml_;
    Diagnostics& diagnostics_;
    GenerationPlan plan_;
    /// The tests and groups so far, by their key in the file.
    std::map<std::string, std::vector<std::string>> named_;
    std::size_t numbered_total_ = 0;
    std::size_t numbered_so_far_ = 0;
};

}  // namespace

std::vector<std::string> GeneratorCall::arguments_for_try(int attempt) const {
    Names filled = arguments;
    for (std::string& word : filled) {
        // "{seed:2}" differs from "{seed}" only in the command's text, and so in the seed that it gets.
        const std::size_t start = std::min(word.find("{seed}"), word.find("{seed:"));
        const std::size_t end = word.find('}', start);
        if (end == std::string::npos) continue;
        word.replace(start, end - start + 1,
                     std::to_string((seed + static_cast<std::uint32_t>(attempt)) % seed_range));
    }
    return filled;
}

bool GenerationPlan::makes(const std::string& file) const {
    if (settings.contains(file)) return true;
    for (auto dot = file.find('.'); dot != std::string::npos; dot = file.find('.', dot + 1)) {
        const auto test = tests.find(file.substr(0, dot));
        if (test == tests.end()) continue;
        const std::string ending = file.substr(dot);
        if (ending == ".ans" || (ending == ".in" && test->second.generator) ||
            test->second.given.contains(ending))
            return true;
    }
    return false;
}

GenerationPlan read_generation_plan(const fs::path& root, const Constants& constants,
                                    Diagnostics& diagnostics) {
    return fs::exists(root / generation_plan_file) ? PlanReader(root, constants, diagnostics).read()
                                                   : GenerationPlan();
}

}  // namespace grader
