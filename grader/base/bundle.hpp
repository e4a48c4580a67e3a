// This file packs a tree of files into one string, which is called a bundle. Sources and built programs are
// hashed, cached, and carried into and out of the sandbox as bundles. A bundle holds only regular files, so
// no symlink ever enters or leaves the sandbox.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace grader {

struct File {
    /// The path is relative, and has "/" between folders.
    std::string name;
    bool executable = false;
    std::string content;

    bool operator==(const File&) const = default;
};

using Files = std::vector<File>;

/// Returns whether these bytes are the start of a Linux executable, library or object file.
constexpr bool is_elf(std::string_view start) {
    return start.starts_with("\177ELF");
}

/// Returns whether `name` is relative and has no empty, "." or ".." part.
bool is_safe_relative_path(std::string_view name);

const File* find_file(const Files& files, std::string_view name);
/// Adds `file`, in place of any file of the same name.
void put_file(Files& files, File file);

/// Returns a bundle of the files. The same files give the same bytes, in whatever order they come.
std::string pack(Files files);
/// Throws if the bundle is damaged or names a path outside itself.
Files unpack(std::string_view bundle);

// The rest of this file reads and writes a bundle through descriptors, one file at a time. The sandbox helper
// needs that, because its memory must stay small.

struct BundleEntry {
    std::string name;
    bool executable = false;
    Bytes size = 0;
    /// The offset is where the file's content starts in the bundle.
    Bytes offset = 0;
};

std::vector<BundleEntry> list_bundle(int bundle);
/// Appends a file that holds the first `entry.size` bytes of `content`.
void append_to_bundle(int bundle, const BundleEntry& entry, int content);

}  // namespace grader
