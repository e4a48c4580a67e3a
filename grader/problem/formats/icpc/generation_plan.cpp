#include "problem/formats/icpc/generation_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/plan_budget.hpp"
#include "problem/formats/icpc/plan_entries.hpp"

namespace grader::problem {
namespace {

/// Holds the settings that a folder passes down to everything beneath it.
struct Inherited {
    std::optional<ProgramSource> solution;
    std::string salt;
    int tries = 1;
};

class PlanReader {
public:
    PlanReader(const fs::path& root, const Constants& constants, Diagnostics& diagnostics)
        : root_(root),
          constants_(constants),
          yaml_(Yaml::load(root / generation_plan_file)),
          diagnostics_(diagnostics) {}

    GenerationPlan read() {
        PlanBudget::check_tests(yaml_);
        PlanBudget::check_generators(yaml_["generators"].entries().size(), yaml_["generators"]);
        numbered_total_ = count_numbered_tests(yaml_);
        for (const Yaml::Entry& listed : yaml_["generators"].entries())
            diagnostics_.attempt([&] { plan_.programs[listed.key.text()] = listed_generator(listed); });
        read_folder(yaml_, "", {});
        return std::move(plan_);
    }

private:
    void read_folder(const Yaml& folder, const fs::path& path, Inherited inherited) {
        Words keys = {"data",        "test_group.yaml", "testdata.yaml", "solution",
                      "random_salt", "retries",         "include"};
        if (path.empty()) keys.insert(keys.end(), {"generators", "version"});
        folder.check_keys(keys, {}, diagnostics_);
        inherit(folder, inherited);
        diagnostics_.attempt([&] { include_tests(folder["include"], path); });
        for (const char* file : {"test_group.yaml", "testdata.yaml"}) {
            if (folder.has(file)) plan_.settings[path / file] = folder[file];
        }

        plan_.folders[path] = folder;
        const bool is_numbered = folder["data"].is_list();
        const std::vector<Yaml::Entry> children = children_of_folder(folder, path.empty());
        const auto groups = static_cast<std::size_t>(
            std::ranges::count(children, false, [](auto& child) { return is_test_entry(child.value); }));
        std::size_t group_number = 0;
        for (const Yaml::Entry& child : children) {
            if (budget_.is_spent()) return;
            diagnostics_.attempt([&] {
                const std::string& name = child.key.text();
                if (contains(name, "/") || is_junk_file(name) || name.size() > NAME_MAX ||
                    (name.empty() && !is_numbered)) {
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
        const std::string& name = child.key.text();
        // These folders are for BAPCtools' own commands.
        if (name == "testing_tool_test" || name == "fuzz") return;
        if (!contains(name, "valid_")) child.key.choice({"sample", "secret"});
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
            const auto include = [&](const auto& test) {
                budget_.spend(test.second, keys);
                included.emplace(folder / fs::path(test.first).filename(), test.second);
            };
            const std::string& name = named_[key].front();
            if (const auto test = plan_.tests.find(name); test != plan_.tests.end()) include(*test);
            // This range holds the tests beneath the group, because "0" is the character after "/".
            std::for_each(plan_.tests.lower_bound(name + "/"), plan_.tests.lower_bound(name + "0"), include);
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
            inherited.solution = ProgramSource{.name = path.lexically_relative(root_),
                                               .paths = {path},
                                               .constants = constants_,
                                               .is_solution = true};
        }
    }

    /// Returns the path for a name in the plan. A name that starts with "/" is relative to the package, and
    /// any other name to `base`.
    fs::path resolve(const Yaml& place, const fs::path& base, const std::string& name) const {
        fs::path path = name.starts_with('/') ? root_ / fs::path(name).relative_path() : base / name;
        if (!is_safe_relative_path(
                fs::path(path.lexically_normal()).lexically_relative(root_.lexically_normal()).native())) {
            place.fail(in_quotes(name) + " leaves the package",
                       "put the file, or a link to it, in the package");
        }
        return path;
    }

    /// Works like resolve(), and fails if the path does not exist. The error suggests a name from the same
    /// folder or from `siblings`.
    fs::path existing_path(const Yaml& place, const fs::path& base, const std::string& name,
                           Words siblings = {}) const {
        fs::path path = resolve(place, base, name);
        if (fs::exists(path)) return path;
        if (fs::is_symlink(path))
            place.fail(path.lexically_relative(root_).string() + " is a link that leads nowhere", "mend it");
        for (const fs::path& sibling : entries_of(path.parent_path())) siblings.push_back(sibling.filename());
        for (const char* no_program : {"generators.yaml", "manifest.json"}) std::erase(siblings, no_program);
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
        if (child.value.is_map()) {
            Words keys = {"generate", "copy", "count", "yaml", "solution", "random_salt", "retries", "match"};
            keys.insert(keys.end(), file_keys.begin(), file_keys.end());
            child.value.check_keys(keys, {"desc", "hint"}, diagnostics_);
        }
        for (const std::int64_t count : counts) {
            std::string name = is_numbered ? numbered(child.key.text(), ++numbered_so_far_, numbered_total_)
                                           : child.key.text();
            if (child.value.is_map() && child.value["count"]) name += fmt::format("-{:0{}}", count, width);
            if (is_only_shown(child.value)) {
                TestRecipe shown;
                read_given_files(child.value, folder / name, shown);
                budget_.spend(shown, child.key);
                for (const auto& [ending, content] : shown.given)
                    plan_.only_shown[(folder / name).native() + ending] = content;
                continue;
            }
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
            inherit(entry, inherited);
            read_given_files(entry, name, recipe);
            read_patterns(entry["match"], recipe);
        }
        if (entry.is_text() && entry.text().ends_with(".in")) {
            copy_files(entry, entry.text().substr(0, entry.text().size() - 3), name, recipe);
        } else if (const Yaml command = entry.is_map() ? entry["generate"] : entry) {
            recipe.generator = read_call(command, count, inherited);
            if (recipe.generator->is_seeded()) plan_.seeded_calls[name] = *recipe.generator;
        }
        if (!recipe.generator && !recipe.given.contains(".in")) {
            child.key.fail("the test " + in_quotes(name) + " has no input",
                           "give it a command, \"in:\" or \"copy:\"");
        }
        recipe.solution = inherited.solution;
        budget_.spend(recipe, child.key, inherited.salt.size());
        return recipe;
    }

    static void read_patterns(const Yaml& match, TestRecipe& recipe) {
        const auto add = [&](const char* ending, const Yaml& patterns) {
            for (const Yaml& pattern : patterns.is_text() ? std::vector{patterns} : patterns.items())
                recipe.patterns.emplace_back(ending, pattern);
        };
        add(".in", match.is_map() ? match["in"] : match);
        if (match.is_map()) add(".ans", match["ans"]);
    }

    void copy_files(const Yaml& place, const std::string& from, const std::string& name, TestRecipe& recipe) {
        const std::string base = resolve(place, root_ / "generators", from);
        const auto copy = [&](const std::string& ending) {
            budget_.allow_file(base + ending,
                               (recipe.given[ending] = decode_unicode(read_file(base + ending))).size());
        };
        if (fs::exists(base + ".in")) copy(".in");
        for (const std::string& ending : side_file_endings) {
            if (!fs::exists(base + ending)) continue;
            if (ending == ".yaml") add_settings(name + ending, Yaml::load(base + ending));
            if (ending != ".yaml") copy(ending);
        }
    }

    void read_given_files(const Yaml& entry, const std::string& name, TestRecipe& recipe) {
        if (const Yaml copy = entry["copy"]) {
            copy_files(copy, copy.text(), name, recipe);
            if (!entry.has("in") && !entry.has("generate"))
                existing_path(copy, root_ / "generators", copy.text() + ".in");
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
        if (entry.has("yaml")) add_settings(name + ".yaml", entry["yaml"]);
    }

    void add_settings(const std::string& file, const Yaml& settings) {
        budget_.spend(settings);
        plan_.settings[file] = settings;
    }

    ProgramSource generator_from(const std::string& name, std::vector<fs::path> paths) const {
        // A Python generator may refer to itself by its folder's name, so the folder is kept.
        const std::string folder = fs::is_directory(paths.front()) ? paths.front().filename() : "";
        return {.name = "generators/" + name,
                .paths = std::move(paths),
                .constants = constants_,
                .may_have_scripts = true,
                .python_folder = folder};
    }

    ProgramSource listed_generator(const Yaml::Entry& listed) const {
        std::vector<fs::path> paths;
        for (const std::string& file : listed.value.texts())
            paths.push_back(existing_path(listed.value, root_ / "generators", file));
        if (paths.empty()) listed.key.fail("the generator has no files", "list them");
        return generator_from(listed.key.text(), std::move(paths));
    }

    GeneratorCall read_call(const Yaml& place, std::int64_t count, const Inherited& inherited) {
        const std::string command =
            replace_all(with_constants(place.text(), constants_, root_ / generation_plan_file), "{count}",
                        std::to_string(count));
        // With a no-break space, a generator would get two arguments as one, and might not notice.
        if (contains(command, "\u00A0")) place.fail("the command cannot be split into words");
        const Words words = split_command(replace_all(command, "{name}", "testcase"));
        if (words.empty()) place.fail("the command is empty", "name a program in generators/");
        if (!plan_.programs.contains(words[0])) {
            PlanBudget::check_generators(plan_.programs.size() + 1, place);
            Words listed;
            for (const Yaml::Entry& entry : yaml_["generators"].entries()) listed.push_back(entry.key.text());
            std::erase(listed, words[0]);
            plan_.programs[words[0]] = generator_from(
                words[0], with_neighbours(existing_path(place, root_ / "generators", words[0], listed)));
        }
        return {plan_.programs[words[0]],
                {words.begin() + 1, words.end()},
                seed_of(inherited.salt, count, command),
                inherited.tries};
    }

    fs::path root_;
    const Constants& constants_;
    Yaml yaml_;
    Diagnostics& diagnostics_;
    GenerationPlan plan_;
    PlanBudget budget_;
    /// Maps a key in the file to the full names of the tests and groups read so far that have this key.
    std::map<std::string, std::vector<std::string>> named_;
    std::size_t numbered_total_ = 0;
    std::size_t numbered_so_far_ = 0;
};

}  // namespace

GenerationPlan read_generation_plan(const fs::path& root, const Constants& constants,
                                    Diagnostics& diagnostics) {
    return fs::exists(root / generation_plan_file) ? PlanReader(root, constants, diagnostics).read()
                                                   : GenerationPlan();
}

}  // namespace grader::problem
