#include "runner/language/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/includes.hpp"
#include "runner/language/java_outline.hpp"
#include "runner/language/parts.hpp"
#include "runner/language/source_encoding.hpp"
#include "runner/language/tokens.hpp"

namespace grader::runner {
namespace {

void rename_if_free(Files& files, File& file, const fs::path& name) {
    if (is_safe_relative_path(name.native()) && find_file(files, name.native()) == nullptr) file.name = name;
}

/// Gives a source a name of letters and digits, in which no compiler sees an option, a pattern or a tag.
void give_plain_name(Files& files, File& file, const Recipe& recipe) {
    const fs::path path = file.name;
    std::string stem = path.stem();
    std::erase_if(stem, [](char c) { return c == '_' || !is_name_character(c); });
    const auto name_with = [&](const std::string& plain) {
        return path.parent_path() / (plain + recipe.extensions.front());
    };
    if (stem.empty()) stem = "source";
    if (name_with(stem) == path) return;
    while (find_file(files, name_with(stem).native()) != nullptr) stem += '0';
    rename_if_free(files, file, name_with(stem));
}

/// The callback `short_name` returns the name by which a user or a recipe may refer to a candidate.
template <class ShortName>
void choose_entry_point(PreparedSources& sources, const Words& candidates, const std::string& given,
                        const Recipe& recipe, std::string_view kind, ShortName short_name) {
    for (const std::string& wanted : given.empty() ? recipe.default_entry_points : Words{given}) {
        Words matches;
        for (const std::string& candidate : candidates) {
            if (candidate == wanted || short_name(candidate) == wanted) matches.push_back(candidate);
        }
        if (std::ranges::count(matches, wanted) > 0) matches = {wanted};
        if (matches.size() != 1) continue;
        sources.entry_point = matches.front();
        return;
    }
    if (!given.empty()) {
        sources.entry_point_fault = fmt::format("the entry point {} is not a {}", in_quotes(given), kind);
    } else if (candidates.size() == 1) {
        sources.entry_point = candidates.front();
    } else if (candidates.empty()) {
        sources.entry_point_fault = fmt::format("there is no {}", kind);
    } else {
        sources.entry_point_fault =
            fmt::format("there is more than one {}: {}; keep one, or name the entry point with --entry-point",
                        kind, join(candidates, ", "));
    }
}

std::string simple_class_name(const std::string& name) {
    return name.substr(name.find_last_of(".$") + 1);
}

void arrange_java(PreparedSources& sources, const std::string& given, const Recipe& recipe) {
    Words candidates;
    Words newer;
    for (File& file : sources.files) {
        if (!recipe.is_source(file.name)) continue;
        const JavaOutline outline = outline_java(file.content);
        const fs::path path = file.name;
        const std::string stem = outline.public_type.empty() ? path.stem().string() : outline.public_type;
        rename_if_free(sources.files, file, path.parent_path() / (stem + ".java"));
        if (outline.has_main_outside_class) {
            rename_if_free(sources.files, file, path.parent_path() / "Main.java");
            newer.push_back(fs::path(file.name).stem());
        }
        std::ranges::copy(outline.main_classes, std::back_inserter(candidates));
        std::ranges::copy(outline.instance_main_classes, std::back_inserter(newer));
    }
    const std::string_view kind = "class with a method \"public static void main(String[] args)\"";
    choose_entry_point(sources, candidates, given, recipe, kind, simple_class_name);
    if (!candidates.empty()) return;
    choose_entry_point(sources, newer, given, recipe, kind, simple_class_name);
    sources.needs_java_25 = !sources.entry_point.empty();
}

/// Returns the name of the class that Kotlin makes of a file's top-level functions: "MainKt" for "main.kt".
std::string kotlin_file_class(const File& file) {
    const std::string_view annotation = "@file:JvmName(\"";
    if (const std::size_t at = file.content.find(annotation); at != std::string::npos) {
        const std::size_t start = at + annotation.size();
        return file.content.substr(start, file.content.find('"', start) - start);
    }
    std::string name = fs::path(file.name).stem();
    if (name.front() >= 'a' && name.front() <= 'z')
        name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return (is_digit(name.front()) ? "_" : "") + name + "Kt";
}

/// A "fun main" is an entry point if it is at the top level, or with @JvmStatic in an object, which may be a
/// class's companion.
std::set<std::string> kotlin_main_classes(const File& file) {
    const std::vector<std::string_view> tokens = code_tokens(file.content);
    const auto token = [&](std::size_t at) { return at < tokens.size() ? tokens[at] : std::string_view(); };
    std::set<std::string> classes;
    std::string package;
    std::string outer_type;
    bool is_static = false;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view word = tokens[at];
        if (word == "{") ++depth;
        if (word == "}") --depth;
        if (word == "JvmStatic") is_static = true;
        if (depth == 0 && (word == "class" || word == "object")) outer_type = token(at + 1);
        if (word == "package") {
            package = std::string(token(at + 1)) + ".";
            for (std::size_t dot = at + 2; token(dot) == "."; dot += 2)
                package += std::string(token(dot + 1)) + ".";
        }
        if (word != "fun") continue;
        if (token(at + 1) == "main" && token(at + 2) == "(" && (depth == 0 || is_static)) {
            classes.insert(package + (depth == 0 ? kotlin_file_class(file) : outer_type));
        }
        is_static = false;
    }
    return classes;
}

void choose_kotlin_class(PreparedSources& sources, const std::string& given, const Recipe& recipe) {
    Words candidates;
    for (File& file : sources.files) {
        if (!recipe.is_source(file.name)) continue;
        // Kotlin's versions agree on the class's name only if the file's name is plain ASCII.
        const fs::path path = file.name;
        std::string stem = path.stem();
        std::ranges::replace_if(stem, [](char c) { return !is_name_character(c); }, '_');
        rename_if_free(sources.files, file, path.parent_path() / (stem + ".kt"));
        std::ranges::copy(kotlin_main_classes(file), std::back_inserter(candidates));
    }
    choose_entry_point(sources, candidates, given, recipe, "class or file with a \"fun main\"",
                       simple_class_name);
}

void choose_main_file(PreparedSources& sources, const Submission& submission, const Recipe& recipe) {
    const std::string& given = submission.entry_point;
    Words candidates;
    Words guarded;
    for (const File& file : sources.files) {
        if (!recipe.is_source(file.name)) continue;
        candidates.push_back(file.name);
        if (contains(file.content, "__main__")) guarded.push_back(file.name);
    }
    choose_entry_point(sources, candidates, given, recipe, "source file",
                       [](const std::string& name) { return fs::path(name).filename().string(); });
    if (!given.empty() || !sources.entry_point.empty()) return;
    if (std::ranges::count(candidates, submission.own_file) > 0) guarded = {submission.own_file};
    const Words likely = guarded.size() == 1 ? guarded : never_imported(candidates, sources.files, recipe);
    if (likely.size() != 1) return;
    sources.entry_point = likely.front();
    sources.entry_point_fault.clear();
}

/// GHC and Node refuse an upper-case file extension. Nothing imports the entry point, so it may be renamed.
void lower_entry_ending(PreparedSources& sources) {
    const auto entry = std::ranges::find(sources.files, sources.entry_point, &File::name);
    if (entry == sources.files.end()) return;
    fs::path path = entry->name;
    if (path.extension() == ".C") return;
    rename_if_free(sources.files, *entry, path.replace_extension(ascii_lower(path.extension().native())));
    sources.entry_point = entry->name;
}

Words compiled_names(const PreparedSources& sources, const std::string& start, const Recipe& recipe) {
    const std::set<std::string> included = included_names(sources.files, recipe);
    Words names;
    for (const File& file : sources.files) {
        if (!recipe.is_source(file.name) && !recipe.is_c_part(file.name)) continue;
        if (!included.contains(file_name_of(file.name))) names.push_back(file.name);
    }
    std::ranges::sort(names);
    if (names.empty() || recipe.compiled_files == CompiledFiles::all) return names;
    const auto depth_of = [](const std::string& name) { return std::ranges::count(name, '/'); };
    const fs::path highest = *std::ranges::min_element(names, {}, depth_of);
    if (recipe.compiled_files == CompiledFiles::entry)
        return {sources.entry_point.empty() ? highest.string() : sources.entry_point};
    const std::string home = folder_of_file(start.empty() ? highest.string() : start);
    std::erase_if(names, [&](const std::string& name) { return folder_of_file(name) != home; });
    return names;
}

}  // namespace

PreparedSources prepare_sources(const Submission& submission, const Recipe& recipe) {
    PreparedSources sources{submission.files};
    // With --language, a lone file may have any name.
    if (sources.files.size() == 1 && !recipe.is_source(sources.files[0].name)) {
        sources.files[0].name += recipe.extensions.front();
    }
    for (File& file : sources.files) {
        if (!recipe.is_source_or_header(file.name) && !recipe.is_c_part(file.name)) continue;
        file.content = text_for_compiler(file.content, recipe);
        // A script may start itself or another script. Its own execute bit is ignored, because downloads and
        // archives lose permissions.
        file.executable = recipe.keep_sources;
        if (recipe.plain_file_names && recipe.is_source(file.name))
            give_plain_name(sources.files, file, recipe);
    }
    make_module_imports_relative(sources.files, recipe);
    if (recipe.entry_point == EntryPointKind::java_class)
        arrange_java(sources, submission.entry_point, recipe);
    if (recipe.entry_point == EntryPointKind::file) {
        choose_main_file(sources, submission, recipe);
        lower_entry_ending(sources);
    }
    if (recipe.entry_point == EntryPointKind::kotlin_class)
        choose_kotlin_class(sources, submission.entry_point, recipe);
    // The prefix keeps a name such as "-o.c" from being read as an option.
    for (const std::string& name : compiled_names(sources, submission.own_file, recipe))
        (recipe.is_c_part(name) ? sources.c_sources : sources.source_names).push_back("./" + name);
    if (!sources.c_sources.empty()) sources.c_sources.insert(sources.c_sources.begin(), "-xc");
    sources.folders = folders_with_code(sources.files, submission.own_file, recipe);
    return sources;
}

std::string main_file_of(const Submission& submission, const Recipe& recipe) {
    PreparedSources sources{submission.files};
    for (File& file : sources.files) file.content = decode_unicode(file.content);
    choose_main_file(sources, submission, recipe);
    return sources.entry_point;
}

bool all_start_by_including(const PreparedSources& sources, const Recipe& recipe, const std::string& header) {
    const std::string wanted = "#include<" + header + ">";
    return sources.c_sources.empty() && std::ranges::all_of(sources.files, [&](const File& file) {
               if (!recipe.is_source(file.name)) return true;
               std::string start;
               for (const std::string_view token : code_tokens(file.content)) {
                   if (start.size() >= wanted.size()) break;
                   start += token;
               }
               return start == wanted;
           });
}

}  // namespace grader::runner
