#include "base/installation.hpp"

#include "base/files.hpp"

namespace grader {

fs::path this_program() {
    return fs::read_symlink("/proc/self/exe");
}

fs::path sandbox_helper_program() {
    const fs::path folder = this_program().parent_path();
    const fs::path installed = (folder / GRADER_BIN_TO_HELPER / "grader-sandbox").lexically_normal();
    for (const fs::path& path : {folder / "grader-sandbox", installed}) {
        if (fs::exists(path)) return path;
    }
    throw std::runtime_error("the sandbox helper is missing: there is no " + installed.native() +
                             ", and no grader-sandbox beside grader; install grader again");
}

fs::path installed_data_folder() {
    return (this_program().parent_path() / GRADER_BIN_TO_DATA).lexically_normal();
}

}  // namespace grader
