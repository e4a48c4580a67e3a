// Reading a program's files from a file, a folder or a zip.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "problem/package/constants.hpp"
#include "runner/language/submission.hpp"

namespace grader::problem {

/// Where one of a package's own programs is. It is read only when it is needed.
struct ProgramSource {
    std::string name;
    /// A file or a folder; or several files, of which the first is the entry point.
    std::vector<std::filesystem::path> paths;
    Constants constants{};
    /// Empty to find them.
    std::string language{};
    std::string entry_point{};
    /// Whether files called `build` and `run` are its scripts.
    bool may_have_scripts = false;
    /// Whether it gets the files that the problem adds to submissions.
    bool is_solution = false;
    /// The files of a Python program are put in a folder of this name.
    std::string python_folder{};

    /// Follows links wherever they lead, since the package is the user's own.
    runner::Submission read() const;
};

/// `source`, and those of `libraries` that it includes or imports, directly or through one another.
std::vector<fs::path> with_libraries(const fs::path& source, std::vector<fs::path> libraries);
/// The libraries are the files beside it.
std::vector<fs::path> with_neighbours(const fs::path& source);

/// Reads what someone handed in. A link that leaves its folder is refused: it could lead to the answers.
/// Throws InputError.
runner::Submission read_submission(const fs::path& path, const PathTest& leave_out = {});

}  // namespace grader::problem
