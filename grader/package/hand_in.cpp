#include "package/hand_in.hpp"

#include <algorithm>
#include <set>

namespace grader {
namespace {

void refuse_link_to_secrets(const fs::path& path, const fs::path& real, const Package& package) {
    const fs::path typed = normal_path(path);
    if (typed == real) return;
    const bool leaves_its_folder =
        fs::is_symlink(typed) && !is_within(real, fs::canonical(typed.parent_path()));
    const auto holds_it = [&](const fs::path& secret) {
        return is_within(real, fs::weakly_canonical(secret));
    };
    if (leaves_its_folder || std::ranges::any_of(package.private_paths(), holds_it)) {
        throw InputError(path, "is a link that leaves its folder, or leads into the problem",
                         "give the file itself");
    }
}

}  // namespace

Submission read_hand_in(const fs::path& path, const Package& package, const fs::path& package_path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) return read_submission(path);
    if (!is_within(normal_path(path), normal_path(package_path))) refuse_link_to_secrets(path, real, package);
    // A package's own example may link to files outside its folder, as nobody else's submission may.
    for (const Example& example : package.examples) {
        if (fs::equivalent(path, example.source.paths.front(), error))
            return ProgramSource{path, {path}, package.constants}.read();
    }
    if (!fs::is_directory(real)) return read_submission(path);

    std::set<fs::path> secrets = {fs::canonical(package_path)};
    for (const TestCase& test : package.problem.tests) {
        for (const DataFile* file : {&test.input, &test.answer})
            secrets.insert(fs::canonical(file->path(), error));
    }
    return read_submission(path, [&](const fs::path& inner) {
        // A link to one of them is not left out quietly, but refused like any other that leaves the folder.
        const fs::path target = fs::canonical(inner, error);
        return !error && secrets.contains(target) && is_within(target, real);
    });
}

}  // namespace grader
