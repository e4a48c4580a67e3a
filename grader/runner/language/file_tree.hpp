// This file treats the names in a bundle as a tree. The top folder's name is empty, and every other folder's
// name ends in a slash.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/bundle.hpp"

namespace grader::runner {

std::string folder_of_file(const std::string& name);
std::string file_name_of(const std::string& name);

/// Returns the folders on a path, from the top down. Both "a/b/c.py" and "a/b/" give "", "a/" and "a/b/".
std::vector<std::string> folders_above(const std::string& name);

/// Returns the deepest folder that holds all of `files`.
std::string common_folder(const Files& files);

/// A FileTree gathers files whose names do not clash, so that all can be written to one folder.
class FileTree {
public:
    FileTree() = default;
    explicit FileTree(Files files);

    /// Adds the file, unless its name is taken by a file or a folder, or a file has the name of one of its
    /// folders. Returns whether the file was added.
    bool add(File file);
    Files take() { return std::move(files_); }

private:
    Files files_;
    std::set<std::string> names_;
};

}  // namespace grader::runner
