#include "base/installation.hpp"

#include "base/files.hpp"

namespace grader {

fs::path program_folder() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path sandbox_helper_program() {
    const fs::path folder = program_folder();
    const fs::path installed = (folder / GRADER_BIN_TO_HELPER / "grader-sandbox").lexically_normal();
    for (const fs::path& path : {folder / "grader-sandbox", installed}) {
        if (fs::exists(path)) return path;
    }
    throw std::runtime_error("the sandbox helper is missing: there is no " + installed.native() +
                             ", and no grader-sandbox beside grader; install grader again");
}

fs::path installed_data_folder() {
    return (sandbox_helper_program().parent_path() / GRADER_HELPER_TO_DATA).lexically_normal();
}

}  // namespace grader
