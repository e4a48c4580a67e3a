#include "language/recipe.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace grader {
namespace {

const Words recipe_keys = {"name",
                           "extensions",
                           "headers",
                           "tool",
                           "locate",
                           "install",
                           "expose",
                           "fingerprint",
                           "utf8_sources",
                           "keep_sources",
                           "entry_point",
                           "default_entry_points",
                           "flags",
                           "compile",
                           "precompile",
                           "run",
                           "environment",
                           "stack_mib",
                           "memory_overhead_mib",
                           "out_of_memory",
                           "self_test"};

const Words placeholders = {"tool", "bin", "prefix", "flags", "sources", "entry", "memory_mib"};

/// The name in the "{name}" that starts at `brace`; empty if the braces hold anything else.
std::string placeholder_at(const std::string& word, std::size_t brace) {
    const std::size_t end = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", brace + 1);
    return end != std::string::npos && word[end] == '}' ? word.substr(brace + 1, end - brace - 1) : "";
}

Words read_command(const Yaml& node) {
    Words words = node.words();
    for (const std::string& word : words) {
        for (auto brace = word.find('{'); brace != std::string::npos; brace = word.find('{', brace + 1)) {
            const std::string name = placeholder_at(word, brace);
            if (name.empty() || std::ranges::count(placeholders, name) > 0) continue;
            node.fail("unknown placeholder " + in_quotes("{" + name + "}"), suggestion(name, placeholders));
        }
    }
    return words;
}

Recipe read_recipe(const std::string& code, const Yaml& yaml) {
    Diagnostics diagnostics;
    yaml.check_keys(recipe_keys, diagnostics);
    yaml["precompile"].check_keys({"header", "command"}, diagnostics);
    yaml["self_test"].check_keys({"file", "source"}, diagnostics);
    diagnostics.throw_if_errors();

    Recipe recipe;
    recipe.code = code;
    recipe.name = yaml["name"] ? yaml["name"].text() : code;
    recipe.extensions = yaml["extensions"].words();
    if (recipe.extensions.empty() ||
        !std::ranges::all_of(recipe.extensions, [](auto& e) { return e.starts_with('.'); })) {
        yaml["extensions"].fail("extensions must list file endings", "write \"extensions: [.rb]\"");
    }
    recipe.headers = yaml["headers"].words();
    recipe.tool = yaml["tool"].text();
    recipe.locate = yaml["locate"].words();
    recipe.install = yaml["install"] ? yaml["install"].text() : "install " + recipe.tool;
    recipe.expose = read_command(yaml["expose"]);
    recipe.fingerprint = read_command(yaml["fingerprint"]);

    recipe.utf8_sources = yaml["utf8_sources"] && yaml["utf8_sources"].boolean();
    recipe.keep_sources = yaml["keep_sources"] ? yaml["keep_sources"].boolean() : !yaml["compile"];
    const std::string kind = yaml["entry_point"] ? yaml["entry_point"].choice({"none", "file", "java_class"})
                             : yaml["compile"]   ? "none"
                                                 : "file";
    if (kind != "none")
        recipe.entry_point = kind == "file" ? EntryPointKind::file : EntryPointKind::java_class;
    recipe.default_entry_points = yaml["default_entry_points"].words();
    recipe.flags = yaml["flags"].words();
    recipe.compile = read_command(yaml["compile"]);
    // A header that was precompiled with other flags than the compiler gets would be of no use.
    if (yaml["precompile"] && std::ranges::count(recipe.compile, "{flags}") > 0) {
        recipe.precompiled_header = yaml["precompile"]["header"].text();
        recipe.precompile = read_command(yaml["precompile"]["command"]);
    }

    recipe.run = read_command(yaml["run"]);
    if (recipe.run.empty()) yaml["run"].fail("run has no value", "give the command that starts a program");
    recipe.environment = read_command(yaml["environment"]);
    if (yaml["stack_mib"]) recipe.stack = yaml["stack_mib"].size_in(MiB);
    if (yaml["memory_overhead_mib"]) recipe.memory_overhead = yaml["memory_overhead_mib"].size_in(MiB);
    recipe.out_of_memory = yaml["out_of_memory"].texts();
    if (const Yaml test = yaml["self_test"]) {
        recipe.self_test = {test["file"].text(), false, test["source"].text()};
        if (!is_safe_relative_path(recipe.self_test.name))
            test["file"].fail("file must be a plain file name");
    }
    return recipe;
}

}  // namespace

bool Recipe::is_source(const std::string& file_name) const {
    const std::string ending = fs::path(file_name).extension();
    // ".C" is C++ and ".c" is C; other endings may come in capitals.
    return std::ranges::count(extensions, ending == ".C" ? ending : ascii_lower(ending)) > 0;
}

bool Recipe::is_source_or_header(const std::string& file_name) const {
    return is_source(file_name) || std::ranges::count(headers, fs::path(file_name).extension().string()) > 0;
}

std::vector<Recipe> load_recipes(const std::optional<fs::path>& overrides) {
    std::map<std::string, Yaml> sources;
    for (const auto& [code, text] : built_in_recipes())
        sources[code] = Yaml::parse(text, "built-in " + code + ".yaml");
    for (const fs::path& path : overrides ? entries_of(*overrides) : std::vector<fs::path>()) {
        if (path.extension() != ".yaml" && path.extension() != ".yml") continue;
        Yaml& source = sources[path.stem()];
        source = source.overridden_by(Yaml::load(path));
    }
    std::vector<Recipe> recipes;
    recipes.reserve(sources.size());
    for (const auto& [code, yaml] : sources) recipes.push_back(read_recipe(code, yaml));
    return recipes;
}

Words expand(const Words& words, const std::map<std::string, Words>& values) {
    Words expanded;
    for (const std::string& word : words) {
        const auto whole = values.find(word.starts_with('{') ? placeholder_at(word, 0) : "");
        if (whole != values.end() && word.size() == whole->first.size() + 2) {
            expanded.insert(expanded.end(), whole->second.begin(), whole->second.end());
            continue;
        }
        // One pass, so that braces in a file's name stay as they are.
        std::string& result = expanded.emplace_back();
        for (std::size_t at = 0; at < word.size(); ++at) {
            const auto value = word[at] == '{' ? values.find(placeholder_at(word, at)) : values.end();
            if (value == values.end() || value->second.empty()) {
                result += word[at];
            } else {
                result += value->second.front();
                at += value->first.size() + 1;
            }
        }
    }
    return expanded;
}

}  // namespace grader
