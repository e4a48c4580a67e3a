// What `generate` made. docs/formats.md describes the file, which later versions must still read.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "package/generation_plan.hpp"

namespace grader {

struct MadeFile {
    Digest content;
    /// Stands for all that the file was made from.
    Digest recipe;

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

    bool lists(const std::string& file) const { return shared.contains(file) || local.contains(file); }
    /// The recipes by which `generate` is known to have made exactly this file; none if it did not.
    std::vector<Digest> recipes_of(const std::string& file, const Digest& content) const;
    /// The unedited files in `data` that were made for tests which are no more.
    std::vector<std::string> outdated_files(const fs::path& data, const GenerationPlan& plan) const;

    Manifest shared;
    Manifest local;
};

}  // namespace grader
