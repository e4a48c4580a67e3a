#include "runner/language/recipe.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace grader::runner {
namespace {

const Words recipe_keys = {"based_on",
                           "name",
                           "extensions",
                           "headers",
                           "c_extensions",
                           "detected",
                           "auxiliary",
                           "tool",
                           "locate",
                           "version_file",
                           "version",
                           "install",
                           "expose",
                           "fingerprint",
                           "libraries",
                           "locate_libraries",
                           "if_too_slow",
                           "utf8_sources",
                           "plain_file_names",
                           "keep_sources",
                           "entry_point",
                           "default_entry_points",
                           "import_words",
                           "python_packages",
                           "compiled_files",
                           "flags",
                           "macro_option",
                           "older_standard",
                           "compile",
                           "precompile",
                           "compiler_archive",
                           "run",
                           "environment",
                           "stack_mib",
                           "memory_overhead_mib",
                           "out_of_memory",
                           "fatal_out_of_memory",
                           "sanitizer",
                           "self_test"};

const Words placeholders = {"tool",      "bin",     "prefix", "flags",     "sources",
                            "c_sources", "folders", "entry",  "memory_mib"};

struct Placeholder {
    std::string name{};
    std::optional<std::uint64_t> ceiling{};
    /// The length includes the braces.
    std::size_t length = 0;
};

std::optional<std::uint64_t> whole_number_in(std::string_view text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Reads the "{name}" or "{name<=N}" that starts at `brace`. The result has no name if anything else is
/// there.
Placeholder placeholder_at(std::string_view word, std::size_t brace) {
    const std::size_t close = word.substr(brace).starts_with('{') ? word.find('}', brace) : std::string::npos;
    if (close == std::string::npos) return {};
    const std::size_t end = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", brace + 1);
    const std::string_view rest = word.substr(end, close - end);
    const auto ceiling = rest.starts_with("<=") ? whole_number_in(rest.substr(2)) : std::nullopt;
    if (!rest.empty() && !ceiling) return {};
    return {std::string(word.substr(brace + 1, end - brace - 1)), ceiling, close + 1 - brace};
}

std::string at_most(const std::string& value, std::optional<std::uint64_t> ceiling) {
    return ceiling && whole_number_in(value) > ceiling ? std::to_string(*ceiling) : value;
}

Words read_command(const Yaml& node) {
    Words words = node.words();
    for (const std::string& word : words) {
        for (auto brace = word.find('{'); brace != std::string::npos; brace = word.find('{', brace + 1)) {
            const std::string name = placeholder_at(word, brace).name;
            if (name.empty() || std::ranges::count(placeholders, name) > 0) continue;
            node.fail("unknown placeholder " + in_quotes("{" + name + "}"), suggestion(name, placeholders));
        }
    }
    return words;
}

/// `names` are in the order of the enumerators.
template <class Enum>
Enum read_enumerator(const Yaml& node, const Words& names, Enum by_default) {
    return node ? static_cast<Enum>(std::ranges::find(names, node.choice(names)) - names.begin())
                : by_default;
}

Yaml built_in_recipe(const std::string& code);

/// Merges `yaml` over the built-in recipe that its `based_on` names, or over `otherwise` if it names none.
Yaml with_base(const Yaml& yaml, const Yaml& otherwise) {
    if (!yaml["based_on"]) return otherwise.overridden_by(yaml);
    Words codes;
    for (const auto& [file, text] : built_in_recipes()) codes.push_back(fs::path(file).stem());
    return built_in_recipe(yaml["based_on"].choice(codes)).overridden_by(yaml);
}

Yaml built_in_recipe(const std::string& code) {
    return with_base(Yaml::parse(built_in_recipes().at(code + ".yaml"), "built-in " + code + ".yaml"), {});
}

/// A user's own command could read the program's files at any point of its start, so it gets no snapshot.
SnapshotKind snapshot_kind_of(const Recipe& recipe) {
    static const Yaml python = built_in_recipe("python3");
    static const Yaml java = built_in_recipe("java");
    const auto has_commands_of = [&](const Yaml& built_in) {
        return recipe.run == built_in["run"].words() && recipe.compile == built_in["compile"].words();
    };
    if (has_commands_of(python) && !contains(recipe.tool, "pypy")) return SnapshotKind::cpython;
    return has_commands_of(java) ? SnapshotKind::java : SnapshotKind::none;
}

void read_installation(const Yaml& yaml, Recipe& recipe) {
    recipe.tool = yaml["tool"].text();
    recipe.locate = yaml["locate"].words();
    if (const Yaml file = yaml["version_file"])
        recipe.version_file = {file["name"].text(), file["variable"].text()};
    if (yaml["version"]) recipe.version = yaml["version"].words();
    recipe.install = yaml["install"] ? yaml["install"].text() : "install " + recipe.tool;
    recipe.expose = read_command(yaml["expose"]);
    recipe.fingerprint = read_command(yaml["fingerprint"]);
    recipe.libraries = read_command(yaml["libraries"]);
    recipe.locate_libraries = yaml["locate_libraries"].words();
    if (yaml["if_too_slow"]) recipe.if_too_slow = yaml["if_too_slow"].text();
}

/// Returns whether a user's recipe inherits a self-test that its compile command cannot build. A built-in
/// self-test is a lone source file, for which a build tool such as `make` has no rule.
bool inherits_unfit_self_test(const Yaml& own) {
    const std::string compile = join(own["compile"].words(), " ");
    const bool runs_inherited_tool = contains(compile, "{tool}") && !own.has("tool");
    return !compile.empty() && !own.has("self_test") && !contains(compile, "{sources}") &&
           !runs_inherited_tool;
}

Recipe read_recipe(const std::string& code, const Yaml& yaml) {
    Diagnostics diagnostics;
    yaml.check_keys(recipe_keys, diagnostics);
    yaml["version_file"].check_keys({"name", "variable"}, diagnostics);
    yaml["precompile"].check_keys({"header", "command"}, diagnostics);
    yaml["compiler_archive"].check_keys({"make", "use"}, diagnostics);
    yaml["self_test"].check_keys({"file", "source"}, diagnostics);
    yaml["sanitizer"].check_keys({"flags", "compile", "environment"}, diagnostics);
    diagnostics.throw_if_errors();

    Recipe recipe;
    recipe.code = code;
    recipe.settings = yaml;
    recipe.name = yaml["name"] ? yaml["name"].text() : code;
    recipe.extensions = yaml["extensions"].words();
    if (recipe.extensions.empty() ||
        !std::ranges::all_of(recipe.extensions, [](auto& e) { return e.starts_with('.'); })) {
        yaml["extensions"].fail("extensions must list file endings", "write \"extensions: [.rb]\"");
    }
    recipe.headers = yaml["headers"].words();
    recipe.c_extensions = yaml["c_extensions"].words();
    recipe.detected = !yaml["detected"] || yaml["detected"].boolean();
    recipe.auxiliary = yaml["auxiliary"] && yaml["auxiliary"].boolean();
    read_installation(yaml, recipe);

    recipe.utf8_sources = yaml["utf8_sources"] && yaml["utf8_sources"].boolean();
    recipe.plain_file_names = yaml["plain_file_names"] && yaml["plain_file_names"].boolean();
    recipe.keep_sources = yaml["keep_sources"] ? yaml["keep_sources"].boolean() : !yaml["compile"];
    recipe.compiled_files =
        read_enumerator(yaml["compiled_files"], {"all", "entry", "top_folder"}, CompiledFiles::all);
    const bool starts_in_a_file = !yaml["compile"] || recipe.compiled_files == CompiledFiles::entry;
    recipe.entry_point = read_enumerator(yaml["entry_point"], {"none", "file", "java_class", "kotlin_class"},
                                         starts_in_a_file ? EntryPointKind::file : EntryPointKind::none);
    recipe.default_entry_points = yaml["default_entry_points"].words();
    recipe.import_words = yaml["import_words"].words();
    recipe.python_packages = yaml["python_packages"] && yaml["python_packages"].boolean();
    recipe.flags = yaml["flags"].words();
    recipe.older_standard = yaml["older_standard"].words();
    if (yaml["macro_option"]) recipe.macro_option = yaml["macro_option"].text();
    recipe.compile = read_command(yaml["compile"]);
    // A header that was precompiled with other flags than the compiler gets would be of no use.
    if (yaml["precompile"] && std::ranges::count(recipe.compile, "{flags}") > 0) {
        recipe.precompiled_header = yaml["precompile"]["header"].text();
        recipe.precompile = read_command(yaml["precompile"]["command"]);
    }

    if (yaml["self_test"])
        recipe.compiler_archive = {yaml["compiler_archive"]["make"].words(),
                                   yaml["compiler_archive"]["use"].words()};

    recipe.run = read_command(yaml["run"]);
    if (recipe.run.empty()) yaml["run"].fail("run has no value", "give the command that starts a program");
    recipe.environment = read_command(yaml["environment"]);
    if (const Yaml stack = yaml["stack_mib"])
        recipe.stack = stack.text() == "unlimited" ? std::numeric_limits<Bytes>::max() : stack.size_in(MiB);
    if (yaml["memory_overhead_mib"]) recipe.memory_overhead = yaml["memory_overhead_mib"].size_in(MiB);
    recipe.out_of_memory = yaml["out_of_memory"].texts();
    recipe.fatal_out_of_memory = yaml["fatal_out_of_memory"].texts();
    const Yaml sanitizer = yaml["sanitizer"];
    recipe.sanitizer = {sanitizer["flags"].words(), read_command(sanitizer["compile"]),
                        read_command(sanitizer["environment"])};
    if (const Yaml test = yaml["self_test"]) {
        recipe.self_test = {test["file"].text(), false, test["source"].text()};
        if (!is_safe_relative_path(recipe.self_test.name))
            test["file"].fail("file must be a plain file name");
    }
    return recipe;
}

}  // namespace

Recipe Recipe::sanitized() const {
    Recipe variant = *this;
    variant.flags.insert(variant.flags.end(), sanitizer.flags.begin(), sanitizer.flags.end());
    variant.compile = sanitizer.compile;
    variant.environment.insert(variant.environment.end(), sanitizer.environment.begin(),
                               sanitizer.environment.end());
    return variant;
}

bool Recipe::is_source(const std::string& file_name) const {
    if (contains("/" + file_name, "/node_modules/")) return false;
    const std::string ending = fs::path(file_name).extension();
    // ".C" is C++ and ".c" is C; other extensions may come in capitals.
    return std::ranges::count(extensions, ending == ".C" ? ending : ascii_lower(ending)) > 0;
}

bool Recipe::is_source_or_header(const std::string& file_name) const {
    return is_source(file_name) || std::ranges::count(headers, fs::path(file_name).extension().string()) > 0;
}

bool Recipe::is_c_part(const std::string& file_name) const {
    return std::ranges::count(c_extensions, fs::path(file_name).extension().string()) > 0;
}

bool Recipe::is_told_its_sources() const {
    return compile.empty() || contains(join(compile, " "), "{sources}");
}

std::vector<Recipe> load_recipes(const std::optional<fs::path>& overrides) {
    std::map<std::string, Yaml> sources;
    for (const auto& [file, text] : built_in_recipes()) {
        const std::string code = fs::path(file).stem();
        sources[code] = built_in_recipe(code);
    }
    for (const fs::path& path : overrides ? entries_of(*overrides) : std::vector<fs::path>()) {
        if (path.extension() != ".yaml" && path.extension() != ".yml") continue;
        Yaml& source = sources[path.stem()];
        const Yaml own = Yaml::load(path);
        source = with_base(own, source);
        if (inherits_unfit_self_test(own)) source = source.overridden_by(Yaml::parse("self_test:", path));
    }
    std::vector<Recipe> recipes;
    recipes.reserve(sources.size());
    Words codes;
    for (const auto& [code, yaml] : sources) codes.push_back(code);
    for (const auto& [code, yaml] : sources) {
        recipes.push_back(read_recipe(code, yaml));
        recipes.back().snapshots = snapshot_kind_of(recipes.back());
        if (const Yaml other = yaml["if_too_slow"]) other.choice(codes);
    }
    return recipes;
}

Words expand(const Words& words, const std::map<std::string, Words>& values) {
    Words expanded;
    for (const std::string& word : words) {
        const auto whole = values.find(placeholder_at(word, 0).name);
        if (whole != values.end() && word.size() == whole->first.size() + 2) {
            expanded.insert(expanded.end(), whole->second.begin(), whole->second.end());
            continue;
        }
        if (constexpr std::string_view each = "{folders}";
            word.ends_with(each) && values.contains("folders")) {
            for (const std::string& folder : values.at("folders"))
                expanded.push_back(word.substr(0, word.size() - each.size()) + folder);
            continue;
        }
        // The word is scanned only once, so that braces in a substituted value, such as a file name, stay as
        // they are.
        std::string& result = expanded.emplace_back();
        for (std::size_t at = 0; at < word.size(); ++at) {
            const Placeholder placeholder = placeholder_at(word, at);
            const auto value = values.find(placeholder.name);
            if (value == values.end() || value->second.empty()) {
                result += word[at];
            } else {
                result += at_most(value->second.front(), placeholder.ceiling);
                at += placeholder.length - 1;
            }
        }
    }
    return expanded;
}

}  // namespace grader::runner
