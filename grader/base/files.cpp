#include "base/files.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/base.hpp"
#include "base/fd.hpp"

namespace grader {
namespace {

std::vector<fs::directory_entry> sorted_entries(const fs::path& folder) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (!is_junk_file(entry.path().filename().native())) entries.push_back(entry);
    }
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
        throw InputError(folder, "cannot be read: " + error.message(), "check its permissions");
    }
    std::ranges::sort(entries, {}, [](const auto& entry) -> auto& { return entry.path().native(); });
    return entries;
}

/// Visits lets a recursive listing detect symlinks that loop or that repeat folders. `ancestors` has the
/// canonical paths of the folders that the listing is inside, and `entered` has those of all folders listed
/// so far.
struct Visits {
    std::vector<fs::path> ancestors;
    std::set<fs::path> entered;
    std::size_t repeated_entries = 0;
};

void gather_files(const fs::path& folder, const std::string& prefix, const PathTest& leave_out,
                  Visits& visits, std::vector<std::string>& found) {
    // Repeats are limited, since symlinks to folders that hold more such symlinks double the listing at each
    // level.
    constexpr std::size_t max_repeated_entries = 100'000;
    std::vector<fs::path>& ancestors = visits.ancestors;
    std::error_code error;
    fs::path real = fs::canonical(folder, error);
    if (std::ranges::find(ancestors, real) != ancestors.end()) {
        throw InputError(folder, "is a link to a folder that holds it", "remove the link");
    }
    const std::vector<fs::directory_entry> entries = sorted_entries(folder);
    // A repeated folder counts as ten files, because looking up its canonical path is slow.
    if (!visits.entered.insert(real).second) visits.repeated_entries += 10 + entries.size();
    if (visits.repeated_entries > max_repeated_entries) {
        throw InputError(ancestors.front(), "has links that repeat more than 100,000 files or 10,000 folders",
                         "remove the links to folders");
    }
    ancestors.push_back(std::move(real));
    for (const fs::directory_entry& entry : entries) {
        if (leave_out && leave_out(entry.path())) continue;
        const std::string name = prefix + entry.path().filename().native();
        if (entry.is_regular_file(error)) {
            found.push_back(name);
        } else if (entry.is_directory(error)) {
            gather_files(entry.path(), name + "/", leave_out, visits, found);
        } else if (!entry.exists(error)) {
            throw InputError(entry.path(), "is a link that leads nowhere", "mend or remove it");
        }
    }
    ancestors.pop_back();
}

}  // namespace

std::string read_file(const fs::path& path) {
    return read_all(open_or_throw(AT_FDCWD, path, O_RDONLY).get());
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const auto mismatch = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first;
    // A trailing slash in `folder` appears as an empty last part.
    return mismatch == folder.end() || mismatch->empty();
}

fs::path normal_path(const fs::path& path) {
    const fs::path normal = fs::absolute(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

std::string base_name(const fs::path& path) {
    return normal_path(path).filename();
}

bool is_junk_file(std::string_view name) {
    return (name.starts_with('.') && name != ".timelimit") || name.ends_with('~') || name == "__MACOSX" ||
           name == "__pycache__" || name == "Thumbs.db" || name == "desktop.ini" ||
           name.ends_with(":Zone.Identifier");
}

bool is_generated_folder(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) return false;
    const auto holds = [&](const char* sign) { return fs::exists(path / sign, error); };
    return path.filename() == "node_modules" || holds("CMakeCache.txt") || holds("pyvenv.cfg") ||
           holds("CACHEDIR.TAG");
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    const std::vector<fs::directory_entry> entries = sorted_entries(folder);
    return {entries.begin(), entries.end()};
}

std::vector<std::string> files_beneath(const fs::path& folder, const PathTest& leave_out) {
    std::vector<std::string> found;
    Visits visits;
    gather_files(folder, "", leave_out, visits, found);
    std::ranges::sort(found);
    return found;
}

bool is_dangling(const fs::path& path) {
    std::error_code error;
    return fs::is_symlink(path, error) && !fs::exists(path, error);
}

Files read_tree(const fs::path& folder) {
    Files files;
    for (const std::string& name : files_beneath(folder))
        files.push_back({name, false, read_file(folder / name)});
    return files;
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

std::optional<fs::path> xdg_folder(const char* variable, const char* fallback) {
    if (const auto base = environment_variable(variable); base && base->starts_with('/')) {
        return fs::path(*base) / "grader";
    }
    if (const auto home = environment_variable("HOME")) return fs::path(*home) / fallback / "grader";
    return std::nullopt;
}

}  // namespace grader
