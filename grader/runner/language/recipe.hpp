// This file reads the YAML recipes that describe languages. docs/languages.md explains each key.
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

/// CompiledFiles says which sources are passed to the compiler, which finds the others through their imports.
enum class CompiledFiles { all, entry, top_folder };

/// SnapshotKind names the runtime, if grader knows where the recipe's commands can be paused.
enum class SnapshotKind { none, cpython, java };

struct Recipe {
    std::string code;
    std::string name;
    Words extensions;
    Words headers;
    /// A program in this language may also contain C sources with these extensions.
    Words c_extensions;
    /// This is true if a file's extension is enough to choose this language.
    bool detected = true;
    /// This is true if the language's files are often beside a program of another kind, as shell scripts do.
    /// Such files do not decide the language.
    bool auxiliary = false;

    std::string tool;
    Words locate;
    /// A project may pin the tool's version in a file such as .python-version. The environment variable
    /// passes that version to a version manager's shim.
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
    /// A program that was too slow is judged again in the language with this code.
    std::string if_too_slow;

    bool utf8_sources = false;
    bool plain_file_names = false;
    bool keep_sources = false;
    EntryPointKind entry_point = EntryPointKind::none;
    Words default_entry_points;
    Words import_words;
    bool python_packages = false;
    SnapshotKind snapshots = SnapshotKind::none;
    CompiledFiles compiled_files = CompiledFiles::all;
    Words flags;
    Words compile;
    /// This option, followed by a name, makes the compiler define a macro.
    std::string macro_option;
    /// These options choose an earlier standard of the language, in which older olympiads' programs are
    /// written.
    Words older_standard;
    std::string precompiled_header;
    Words precompile;
    /// The options in the member `make` let the compiler write a file that speeds up its start, and the
    /// options in `use` let it read that file.
    struct CompilerArchive {
        Words make;
        Words use;
    } compiler_archive;

    Words run;
    Words environment;
    /// If this is unset, the stack may grow to the memory limit.
    std::optional<Bytes> stack;
    Bytes memory_overhead = 0;
    Words out_of_memory;
    Words fatal_out_of_memory;

    File self_test;

    /// These settings build a program with sanitizers, to find the line at fault. If `compile` is empty here,
    /// the language has no sanitizer build.
    struct Sanitizer {
        Words flags;
        Words compile;
        Words environment;
    } sanitizer;

    /// This is the YAML that the recipe was read from.
    Yaml settings;

    Recipe sanitized() const;

    bool is_source(const std::string& file_name) const;
    bool is_source_or_header(const std::string& file_name) const;
    bool is_c_part(const std::string& file_name) const;
    /// Returns false for a compile command such as `make`, which finds the sources by itself.
    bool is_told_its_sources() const;
};

/// Returns the built-in recipes, sorted by code. Each file CODE.yaml in the folder `overrides` changes a
/// recipe or adds one.
std::vector<Recipe> load_recipes(const std::optional<std::filesystem::path>& overrides);

/// Fills in the placeholders of a command. A word that is just "{name}" becomes all of that name's values,
/// and "{name}" within a word becomes the first value. "{name<=256}" puts a ceiling on a number. A word that
/// ends in "{folders}" is repeated for each folder.
Words expand(const Words& words, const std::map<std::string, Words>& values);

/// Returns the files of recipes/, keyed by file name. The build generates this function.
std::map<std::string, std::string_view> built_in_recipes();

}  // namespace grader::runner
