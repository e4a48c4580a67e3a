#include "package/package.hpp"

#include <fmt/core.h>

#include <set>

#include "base/archive.hpp"
#include "package/data_files.hpp"
#include "package/icpc_data.hpp"
#include "package/icpc_programs.hpp"
#include "package/metadata.hpp"
#include "package/plain_folder.hpp"

namespace grader {
namespace {

constexpr ArchiveLimits package_archive_limits{4 * GiB, 100'000};

std::shared_ptr<TemporaryFolder> unpack_package(const fs::path& archive) {
    std::shared_ptr<TemporaryFolder> folder = std::make_shared<TemporaryFolder>();
    read_archive(archive, package_archive_limits, [&](const File& file) {
        write_file_atomically(folder->path() / file.name, file.content, file.executable ? 0700 : 0600);
    });
    return folder;
}

bool has_icpc_layout(const fs::path& root) {
    return fs::is_directory(root / "data" / "secret") || fs::is_directory(root / "data" / "sample") ||
           fs::exists(root / generation_plan_file);
}

void read_package(Package& package, Diagnostics& diagnostics) {
    const fs::path& root = package.root;
    diagnostics.attempt([&] { read_metadata(root, package.problem, diagnostics); });
    diagnostics.attempt([&] { read_programs(package, diagnostics); });
    if (has_icpc_layout(root)) {
        package.data = root / "data";
        diagnostics.attempt([&] { package.plan = read_generation_plan(root, diagnostics); });
        diagnostics.attempt([&] { read_icpc_data(package, diagnostics); });
    } else {
        package.data = root;
        diagnostics.attempt([&] { read_plain_folder(package, diagnostics); });
    }
    if (diagnostics.has_errors()) return;
    if (package.problem.tests.empty()) {
        diagnostics.error(root, 0, "has no tests",
                          "add NAME.in with NAME.ans or NAME.out beside it, here or in data/secret");
    }
    choose_solutions(package, diagnostics);
}

}  // namespace

std::vector<fs::path> Package::private_paths() const {
    std::set<fs::path> paths = {root};
    // Links may lead out of the package, a folder or a file at a time.
    for (const TestCase& test : problem.tests) {
        for (const fs::path& file : {test.input.path(), test.answer.path()}) {
            if (!file.empty()) paths.insert(fs::is_symlink(file) ? file : file.parent_path());
        }
    }
    for (const Example& example : examples) paths.insert(example.source.paths.front());
    return {paths.begin(), paths.end()};
}

std::vector<Diagnostic> as_user_knows_them(std::vector<Diagnostic> diagnostics, const fs::path& root,
                                           const fs::path& path) {
    for (Diagnostic& diagnostic : diagnostics) {
        if (root != path && diagnostic.path.starts_with(root.native())) {
            diagnostic.path.replace(0, root.native().size(), path.native());
        }
    }
    return diagnostics;
}

Package load_package(const fs::path& path, Diagnostics& diagnostics) {
    Package package{path, path};
    package.problem.name = base_name(path);
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        if (!fs::exists(path, error))
            throw InputError(path, "there is no such problem", "give its folder or zip");
        if (!is_archive_name(path)) {
            throw InputError(path, "is not a problem",
                             "give the problem's folder or zip first, then the submission");
        }
        package.unpacked = unpack_package(path);
        package.root = package.unpacked->path();
        package.problem.name = path.stem();
    }
    Diagnostics found;
    try {
        read_package(package, found);
    } catch (const fs::filesystem_error& unreadable) {
        found.error(unreadable.path1(), 0, "cannot be read: " + unreadable.code().message());
    }
    std::vector<Diagnostic> findings = as_user_knows_them(found.all(), package.root, path);
    if (found.has_errors()) throw InputError(std::move(findings));
    for (Diagnostic& warning : findings) diagnostics.add(std::move(warning));
    return package;
}

}  // namespace grader
