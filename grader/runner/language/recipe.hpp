// A language is a recipe in YAML. docs/languages.md explains each key.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bundle.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "base/yaml.hpp"

namespace grader::runner {

enum class EntryPointKind { none, file, java_class, kotlin_class };

/// The sources that a compiler is told of. It finds any others through their imports.
enum class CompiledFiles { all, entry, top_folder };

struct Recipe {
    std::string code;
    std::string name;
    Words extensions;
    Words headers;
    /// Endings of C sources that a program in this language may have as parts.
    Words c_extensions;
    /// Whether a file's ending is enough to choose this language.
    bool detected = true;
    /// Its files often lie beside a program of another kind, and then do not decide the language.
    bool auxiliary = false;

    std::string tool;
    Words locate;
    /// A file in which a project names its version of the tool, and the variable that tells a shim so.
    struct VersionFile {
        std::string name;
        std::string variable;
    } version_file;
    Words version{"--version"};
    std::string install;
    Words expose;
    Words fingerprint;
    Words libraries;
    Words locate_libraries;
    /// The code of another implementation, under which a program that was too slow is judged again.
    std::string if_too_slow;

    bool utf8_sources = false;
    bool plain_file_names = false;
    bool keep_sources = false;
    EntryPointKind entry_point = EntryPointKind::none;
    Words default_entry_points;
    Words import_words;
    bool python_packages = false;
    CompiledFiles compiled_files = CompiledFiles::all;
    Words flags;
    Words compile;
    std::string precompiled_header;
    Words precompile;
    /// Options by which the compiler writes a file that lets it start faster, and by which it reads that.
    struct CompilerArchive {
        Words make;
        Words use;
    } compiler_archive;

    Words run;
    Words environment;
    /// Unset: as large as the memory limit.
    std::optional<Bytes> stack;
    Bytes memory_overhead = 0;
    Words out_of_memory;
    Words fatal_out_of_memory;

    File self_test;

    /// For a diagnosis: more flags and environment, and another command. Without that command there is none.
    struct Sanitizer {
        Words flags;
        Words compile;
        Words environment;
    } sanitizer;

    /// What all of this was read from.
    Yaml settings;

    Recipe sanitized() const;

    bool is_source(const std::string& file_name) const;
    bool is_source_or_header(const std::string& file_name) const;
    bool is_c_part(const std::string& file_name) const;
    /// False for a command such as `make`, which finds the sources by itself.
    bool is_told_its_sources() const;
};

/// The built-in recipes, with those in `overrides` (CODE.yaml) laid over them or added. Sorted by code.
std::vector<Recipe> load_recipes(const std::optional<std::filesystem::path>& overrides);

/// A word that is just "{name}" becomes all of that name's words; within a word, "{name}" becomes the first.
/// "{name<=256}" puts a ceiling on a number. A word that ends in "{folders}" is repeated for each folder.
Words expand(const Words& words, const std::map<std::string, Words>& values);

/// The files of recipes/. The build generates this function.
std::map<std::string, std::string_view> built_in_recipes();

}  // namespace grader::runner
