#include "cli/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/base.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"

namespace grader::cli {
namespace {

[[noreturn]] void refuse_output_file(const std::string& path, const std::string& reason) {
    throw InputError(path, "cannot be written: " + reason, "choose another file");
}

}  // namespace

void check_output_file(const std::string& path) {
    std::error_code error;
    if (path.ends_with('/') || fs::is_directory(path, error)) refuse_output_file(path, "it is a folder");
    if (fs::is_other(path, error)) return;
    fs::path folder = fs::absolute(path).parent_path();
    while (!fs::exists(folder, error) && folder.has_relative_path()) folder = folder.parent_path();
    if (!fs::is_directory(folder, error)) refuse_output_file(path, folder.native() + " is no folder");
    if (::access(folder.c_str(), W_OK) != 0) refuse_output_file(path, std::generic_category().message(errno));
}

void write_output_file(const std::string& path, std::string_view content, mode_t mode) {
    try {
        std::error_code error;
        // A device or a pipe must be written to, and not replaced.
        if (fs::is_other(path, error))
            return write_all(open_or_throw(AT_FDCWD, path, O_WRONLY).get(), content);
        write_file_atomically(fs::weakly_canonical(fs::absolute(path)), content, mode);
    } catch (const std::system_error& failure) {
        refuse_output_file(path, failure.code().message());
    }
}

}  // namespace grader::cli
