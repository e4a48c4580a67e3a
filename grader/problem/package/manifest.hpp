// What `generate` made. docs/commands/workshop.md describes the file, which later versions must still read.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/digest.hpp"
#include "base/files.hpp"

namespace grader::problem {

/// Stands for all that a file was made from.
struct Origin {
    /// The source of the program that wrote it; zero for text that the plan holds.
    Digest program;
    /// That program's arguments and input, or the text.
    Digest given;

    bool operator==(const Origin&) const = default;
};

struct MadeFile {
    Digest content;
    Origin origin;

    bool operator==(const MadeFile&) const = default;
};

/// By the file's path beneath the data folder.
using Manifest = std::map<std::string, MadeFile>;

std::string to_json(const Manifest& manifest);

/// The manifest is kept twice. The shared one is committed, and so runs ahead of the data after a pull.
/// The local one stays with the data, and tells such a file from one that was edited by hand.
struct Manifests {
    static constexpr const char* shared_file = "generators/manifest.json";
    static constexpr const char* local_file = ".generated.json";

    /// A missing file reads as empty. Throws InputError for a damaged one, or one from a newer grader.
    static Manifests read(const fs::path& root, const fs::path& data);

    /// What was last made here, or else elsewhere; null if neither lists the file.
    const MadeFile* find(const std::string& file) const;
    /// From what `generate` is known to have made exactly this file; nothing if it did not.
    std::vector<Origin> origins_of(const std::string& file, const Digest& content) const;
    /// The unedited files in `data` that it made, and that are wanted no more.
    std::vector<std::string> outdated_files(const fs::path& data,
                                            const std::function<bool(const std::string&)>& is_wanted) const;

    Manifest shared;
    Manifest local;
};

}  // namespace grader::problem
