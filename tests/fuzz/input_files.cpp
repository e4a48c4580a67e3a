#include <fcntl.h>

#include "base/temporary_folder.hpp"
#include "base/text.hpp"
#include "fuzz/targets.hpp"

namespace grader::fuzz {

Files files_in(std::string_view input) {
    Files files;
    while (!input.empty()) {
        const std::string_view line = input.substr(0, std::min(input.find('\n'), input.size() - 1) + 1);
        input.remove_prefix(line.size());
        if (line.size() > 7 && line.starts_with("-- ") && line.ends_with(" --\n")) {
            files.push_back({std::string(line.substr(3, line.size() - 7)), false, ""});
        } else if (!files.empty()) {
            files.back().content += line;
        }
    }
    return files;
}

fs::path lay_out(const Files& files) {
    static const TemporaryFolder parent;
    remove_tree(parent.fd(), "input");
    fs::path folder = parent.path() / "input";
    fs::create_directory(folder);
    for (const File& file : files) {
        if (!is_safe_relative_path(file.name) || file.name.size() > 300) continue;
        std::error_code ignored;
        fs::create_directories((folder / file.name).parent_path(), ignored);
        if (const Fd made = try_open(AT_FDCWD, folder / file.name, O_WRONLY | O_CREAT | O_TRUNC, 0600))
            write_all(made.get(), file.content);
    }
    return folder;
}

}  // namespace grader::fuzz
