// This file reads and writes the manifest, which lists the files that `generate` made.
// docs/commands/workshop.md describes the manifest's format, which later versions of grader must still read.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/digest.hpp"
#include "base/files.hpp"

namespace grader::problem {

struct Package;

/// Holds digests of everything that a file was made from.
struct Origin {
    /// This is the digest of the program that wrote the file. It is zero if generators.yaml gives the file's
    /// text.
    Digest program;
    /// This is the digest of that program's arguments and input, or of the text.
    Digest given;

    bool operator==(const Origin&) const = default;
};

struct MadeFile {
    Digest content;
    Origin origin;

    bool operator==(const MadeFile&) const = default;
};

/// Maps a file's path beneath the data folder to how the file was made.
using Manifest = std::map<std::string, MadeFile>;

std::string to_json(const Manifest& manifest);

/// Holds the two copies of the manifest. The shared copy is committed to version control, so after a pull it
/// may be newer than the data. The local copy stays with the data, and so can distinguish an outdated file
/// from one that was edited by hand.
struct Manifests {
    static constexpr const char* shared_file = "generators/manifest.json";
    static constexpr const char* local_file = ".generated.json";

    /// Reads both copies. A missing file counts as empty. Throws InputError if a file is damaged, or was
    /// written by a newer grader.
    static Manifests read(const Package& package);

    /// Returns the file's entry in the local copy, or else in the shared copy, or null if neither lists the
    /// file.
    const MadeFile* find(const std::string& file) const;
    /// Returns the origins from which `generate` made exactly this content for the file. The list is empty if
    /// neither copy records that content.
    std::vector<Origin> origins_of(const std::string& file, const Digest& content) const;
    /// Returns the files in `data` that `generate` made, that nobody has edited, and that are not wanted any
    /// more.
    std::vector<std::string> outdated_files(const fs::path& data,
                                            const std::function<bool(const std::string&)>& is_wanted) const;

    Manifest shared;
    Manifest local;
};

}  // namespace grader::problem
