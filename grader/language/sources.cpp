#include "language/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "language/java_outline.hpp"
#include "language/tokens.hpp"

namespace grader {
namespace {

/// Python lets a file name its own encoding in its first two lines.
bool declares_encoding(std::string_view source) {
    const auto lines = split_lines(source.substr(0, 400));
    return std::any_of(
        lines.begin(), lines.begin() + std::min<std::ptrdiff_t>(2, std::ssize(lines)), [](auto line) {
            const bool declares =
                trim(line).starts_with('#') && (contains(line, "coding:") || contains(line, "coding="));
            return declares && !contains(ascii_lower(line), "utf");
        });
}

void rename_if_free(Files& files, File& file, const fs::path& name) {
    if (is_safe_relative_path(name.native()) && find_file(files, name.native()) == nullptr) file.name = name;
}

/// `short_name` gives the name by which a user or a recipe may refer to a candidate.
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

void arrange_java(PreparedSources& sources, const std::string& given, const Recipe& recipe) {
    Words candidates;
    for (File& file : sources.files) {
        if (!recipe.is_source(file.name)) continue;
        const JavaOutline outline = outline_java(file.content);
        const fs::path path = file.name;
        const std::string stem = outline.public_type.empty() ? path.stem().string() : outline.public_type;
        rename_if_free(sources.files, file, path.parent_path() / (stem + ".java"));
        candidates.insert(candidates.end(), outline.main_classes.begin(), outline.main_classes.end());
    }
    choose_entry_point(sources, candidates, given, recipe,
                       "class with a method \"public static void main(String[] args)\"",
                       [](const std::string& name) { return name.substr(name.find_last_of(".$") + 1); });
}

void choose_main_file(PreparedSources& sources, const std::string& given, const Recipe& recipe) {
    Words candidates;
    Words guarded;
    for (const File& file : sources.files) {
        if (!recipe.is_source(file.name)) continue;
        candidates.push_back(file.name);
        if (contains(file.content, "__main__")) guarded.push_back(file.name);
    }
    choose_entry_point(sources, candidates, given, recipe, "source file",
                       [](const std::string& name) { return fs::path(name).filename().string(); });
    if (given.empty() && sources.entry_point.empty() && guarded.size() == 1) {
        sources.entry_point = guarded.front();
        sources.entry_point_fault.clear();
    }
}

}  // namespace

PreparedSources prepare_sources(const Submission& submission, const Recipe& recipe) {
    PreparedSources sources{submission.files};
    // With --language, a lone file may have any name.
    if (sources.files.size() == 1 && !recipe.is_source(sources.files[0].name)) {
        sources.files[0].name += recipe.extensions.front();
    }
    for (File& file : sources.files) {
        if (!recipe.is_source_or_header(file.name)) continue;
        // Other compilers take legacy encodings as bytes, and a string literal must keep those.
        const bool needs_utf8 = recipe.utf8_sources && !declares_encoding(file.content);
        file.content = needs_utf8 ? decode_text(file.content) : decode_unicode(file.content);
        file.executable = false;
    }
    if (recipe.entry_point == EntryPointKind::java_class)
        arrange_java(sources, submission.entry_point, recipe);
    if (recipe.entry_point == EntryPointKind::file) choose_main_file(sources, submission.entry_point, recipe);
    for (const File& file : sources.files) {
        // The prefix keeps a name such as "-o.c" from being read as an option.
        if (recipe.is_source(file.name)) sources.source_names.push_back("./" + file.name);
    }
    std::ranges::sort(sources.source_names);
    return sources;
}

bool all_start_by_including(const PreparedSources& sources, const Recipe& recipe, const std::string& header) {
    const std::string wanted = "#include<" + header + ">";
    return std::ranges::all_of(sources.files, [&](const File& file) {
        if (!recipe.is_source(file.name)) return true;
        std::string start;
        for (const std::string_view token : code_tokens(file.content)) {
            if (start.size() >= wanted.size()) break;
            start += token;
        }
        return start == wanted;
    });
}

}  // namespace grader
