// The names of a bundle's files as a tree. A folder's name is empty for the top, and else ends in a slash.
#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/bundle.hpp"

namespace grader::runner {

std::string folder_of_file(const std::string& name);
std::string file_name_of(const std::string& name);

/// For "a/b/c.py" and for "a/b/": "", "a/" and "a/b/".
std::vector<std::string> folders_above(const std::string& name);

/// The deepest folder that holds all of `files`.
std::string common_folder(const Files& files);

/// Gathers files that can all be written to one folder.
class FileTree {
public:
    FileTree() = default;
    explicit FileTree(Files files);

    /// False if a file or a folder has its name already, or a file has the name of one of its folders.
    bool add(File file);
    Files take() { return std::move(files_); }

private:
    Files files_;
    std::set<std::string> names_;
};

}  // namespace grader::runner
