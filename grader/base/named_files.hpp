// Some files of a submission, such as hidden ones, are given to its program only if the source names them.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace grader {

/// A bundle holds only files, so an empty file of this name stands for its folder.
inline constexpr const char* folder_placeholder = ".keep";

/// A named file may name further files, as a package of Node does. Such a chain is followed this far.
inline constexpr int longest_chain_of_names = 10;

/// Whether a file or folder of this name is hidden or is "node_modules". The folders of version control, of
/// grader and of a virtual environment do not count, since no program is ever given those.
bool is_given_only_if_named(std::string_view name);

/// The names of files and folders that stand in a program's source.
class NamedFiles {
public:
    /// Takes what stands between quotes and slashes, and every word of a shell script or a makefile.
    void add_names_in(const fs::path& file, std::string_view content);

    bool has(std::string_view name) const { return names_.contains(name); }
    /// Whether each hidden part of a path is named, and each package that it enters in "node_modules".
    bool covers(const std::vector<std::string>& parts) const;

private:
    std::set<std::string, std::less<>> names_;
};

/// Offers `path` and all beneath it to `visit`, which says whether to enter a folder. Links are passed over.
/// `parts` is the name of `path` in the submission.
using SubmissionVisitor =
    std::function<bool(const fs::path& path, const std::vector<std::string>& parts, bool is_folder)>;
void walk_submission(const fs::path& path, const std::vector<std::string>& parts,
                     const SubmissionVisitor& visit);

}  // namespace grader
