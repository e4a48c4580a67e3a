#include "authoring/new_examples.hpp"

#include "authoring/new_problem.hpp"
#include "base/base.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"

namespace grader::authoring {

std::vector<std::string> new_examples(const fs::path& folder) {
    const fs::path installed = installed_data_folder();
    if (!fs::is_directory(installed / "testdata"))
        throw InputError("", "this grader is not installed, so it has no examples to copy",
                         "use the folders testdata and problems of its clone");
    require_new_folder(folder);
    const auto copy_tree = [&](const fs::path& from, const std::string& lead) {
        for (const std::string& name : files_beneath(from)) {
            const bool is_program =
                (fs::status(from / name).permissions() & fs::perms::owner_exec) != fs::perms::none;
            write_new_file(folder, lead + name, read_file(from / name), is_program);
        }
    };
    copy_tree(installed / "testdata", "");
    copy_tree(installed / "problems", "problems/");
    std::vector<std::string> names;
    for (const fs::path& entry : entries_of(folder)) names.push_back(entry.filename());
    return names;
}

}  // namespace grader::authoring
