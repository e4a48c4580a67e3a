// Some files of a submission, such as hidden files, are given to its program only if the source code mentions
// their names. This file finds those names, and says which paths they allow.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace grader {

/// Programs get their files in a bundle, which cannot hold an empty folder. An empty file of this name stands
/// for such a folder.
inline constexpr const char* folder_placeholder = ".keep";

/// A file that is mentioned in the source code may mention further files, as a Node package does. Such a
/// chain of names is followed for at most this many steps.
inline constexpr int longest_chain_of_names = 10;

/// Returns whether a file or folder of this name is given to a program only if the source code mentions that
/// name. That holds for "node_modules" and for hidden names such as ".env". It does not hold for the hidden
/// files of version control, grader, a virtual environment or macOS, which no program is ever given.
bool is_given_only_if_named(std::string_view name);

/// NamedFiles collects the words in a program's source that may be names of files or folders.
class NamedFiles {
public:
    /// Splits each line of the first MiB at quotes and slashes, and keeps every piece, so open("data/.env")
    /// adds "data" and ".env" among others. A shell script or a makefile is also split into words.
    void add_names_in(const fs::path& file, std::string_view content);

    bool has(std::string_view name) const { return names_.contains(name); }
    /// Returns whether the source code mentions each hidden part of a path, and each package that the path
    /// enters in "node_modules". For example, "node_modules/lodash/.config" needs "lodash" and ".config". A
    /// path through a name that no program is given, such as ".git", is never covered.
    bool covers(const std::vector<std::string>& parts) const;

private:
    std::set<std::string, std::less<>> names_;
};

/// A visitor is called with each file and folder. For a folder, its result says whether to enter the folder.
using SubmissionVisitor =
    std::function<bool(const fs::path& path, const std::vector<std::string>& parts, bool is_folder)>;
/// Calls `visit` for `path` and everything beneath it, and skips symlinks. `parts` is the name of `path`
/// within the submission, split at its slashes.
void walk_submission(const fs::path& path, const std::vector<std::string>& parts,
                     const SubmissionVisitor& visit);

}  // namespace grader
