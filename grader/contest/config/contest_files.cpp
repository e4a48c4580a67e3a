#include "contest/config/contest_files.hpp"

#include <boost/json/serialize.hpp>

#include "base/encoding.hpp"
#include "base/json.hpp"

namespace grader::contest {

std::optional<fs::path> find_contest_file(const fs::path& folder, const std::string& name,
                                          Diagnostics& diagnostics) {
    std::optional<fs::path> found;
    for (const char* ending : {".yaml", ".yml", ".json"}) {
        const fs::path path = folder / (name + ending);
        std::error_code error;
        if (!fs::exists(fs::symlink_status(path, error))) continue;
        if (found) {
            diagnostics.warning(path, 0, "is not read, since there is " + found->filename().native(),
                                "keep one of the two");
        } else {
            found = path;
        }
    }
    return found;
}

std::string read_contest_file(const fs::path& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error) && !error)
        throw InputError(path, "is no file", "remove or rename it");
    try {
        return decode_text(read_file(path));
    } catch (const std::system_error& failure) {
        throw InputError(path, "cannot be read: " + failure.code().message(), "check its permissions");
    }
}

Yaml load_contest_file(const fs::path& path) {
    return Yaml::parse(read_contest_file(path), path);
}

}  // namespace grader::contest
