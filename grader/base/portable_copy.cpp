#include "base/portable_copy.hpp"

#include <link.h>

#include "base/files.hpp"
#include "base/installation.hpp"

namespace grader {

std::vector<PortableFile> portable_files() {
    std::vector<PortableFile> files = {{"grader", program_folder() / "grader", true},
                                       {"grader-sandbox", sandbox_helper_program(), true}};
    const auto add_library = [](dl_phdr_info* library, std::size_t, void* list) {
        auto& found = *static_cast<std::vector<PortableFile>*>(list);
        const fs::path path = library->dlpi_name;
        if (library->dlpi_addr == _r_debug.r_ldbase) {
            // A loader that was started by itself still bears the name of the system's loader.
            const fs::path own = program_folder() / "grader-loader";
            found.push_back({own.filename(), fs::exists(own) ? own : path, true});
        } else if (path.is_absolute()) {
            found.push_back({path.filename(), path});
        }
        return 0;
    };
    ::dl_iterate_phdr(add_library, &files);
    return files;
}

}  // namespace grader
