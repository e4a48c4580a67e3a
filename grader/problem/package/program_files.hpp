// This file reads a program's files from a file, a folder or a zip.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "problem/package/constants.hpp"
#include "runner/language/submission.hpp"

namespace grader::problem {

/// Says where one of a package's own programs is. The program is read only when it is needed.
struct ProgramSource {
    std::string name;
    /// Holds one file or folder, or several files of which the first is the entry point.
    std::vector<std::filesystem::path> paths;
    Constants constants{};
    /// The language and the entry point are detected if they are empty.
    std::string language{};
    std::string entry_point{};
    /// Whether files called `build` and `run` are the program's scripts.
    bool may_have_scripts = false;
    /// Whether the program gets the files that the problem adds to submissions.
    bool is_solution = false;
    /// If this is set, the files of a Python program are put in a folder of this name.
    std::string python_folder{};
    /// If there are files here, they are the program, and `paths` only says where they came from.
    Files files{};
    /// If these names are given, each of `paths` is a file that has this name in the program, which may be in
    /// a folder.
    std::vector<std::string> names{};
    /// These files are not on disk, and are added to the program.
    Files made_files{};
    bool may_be_older = false;

    /// Reads the program. Symlinks are followed wherever they lead, because the package is the user's own.
    runner::Submission read() const;
};

/// Returns `source`, followed by the `libraries` that it includes or imports, directly or through one
/// another.
std::vector<fs::path> with_libraries(const fs::path& source, std::vector<fs::path> libraries);
/// Calls with_libraries(), and passes the files in the folder of `source` as the libraries.
std::vector<fs::path> with_neighbours(const fs::path& source);

/// Reads what someone handed in, with each notebook as a Python script. Throws InputError, for example for a
/// symlink that leaves the folder, which could lead to the answers.
runner::Submission read_submission(const fs::path& path, const PathTest& leave_out = {});

}  // namespace grader::problem
