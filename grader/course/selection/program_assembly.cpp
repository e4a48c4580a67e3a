#include "course/selection/program_assembly.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/folder.hpp"
#include "runner/language/java_outline.hpp"

namespace grader::course {
namespace {

/// Returns the file names with which a string literal in one of `files` ends.
std::set<std::string_view> quoted_file_names(const HandedFiles& files) {
    std::set<std::string_view> names;
    for (const HandedFile* file : files) {
        const std::string_view text =
            file->kind == FileKind::source ? std::string_view(file->content) : std::string_view();
        std::size_t start = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (text[at] == '"' || text[at] == '\'') names.insert(text.substr(start, at - start));
            if (contains("\"'/\n", text.substr(at, 1))) start = at + 1;
        }
    }
    return names;
}

/// Returns the path by which the other files know `file`. The path is as if the file's archive were unpacked,
/// and has no version mark unless a string literal in the source code has the marked name.
std::string name_in_folder(const HandedFile& file, const std::set<std::string_view>& quoted,
                           Platform platform) {
    const Words paths = possible_paths(file.name, platform);
    std::string name = paths.back();
    const auto is_quoted = [&](const std::string& path) {
        return runner::file_name_of(path) != runner::file_name_of(name) &&
               quoted.contains(runner::file_name_of(path));
    };
    if (const auto found = std::ranges::find_if(paths, is_quoted); found != paths.end()) name = *found;
    const std::string upload = unmarked_path(join(file.upload->parts, "/"), platform);
    if (file.upload->type == ListedFile::Type::file && name.starts_with(upload + "/"))
        name = runner::folder_of_file(upload) + name.substr(upload.size() + 1);
    return name;
}

/// Returns the leading folders that merely wrap the files. "src" belongs to the program, and so does a folder
/// whose name the code uses, as in "import app.util".
std::string wrapping_folder(const Files& files) {
    const Words folders = runner::folders_above(runner::common_folder(files));
    for (std::size_t depth = 1; depth < folders.size() && files.size() > 1; ++depth) {
        std::string name = folders[depth].substr(folders[depth - 1].size());
        name.pop_back();
        if (name == "src") return folders[depth - 1];
        const Words uses = {'"' + name + '/', '\'' + name + '/', "./" + name + '/', "import " + name,
                            "from " + name};
        for (const File& file : files) {
            if (std::ranges::any_of(uses,
                                    [&](const std::string& use) { return contains(file.content, use); }))
                return folders[depth - 1];
        }
    }
    return folders.back();
}

std::string entry_point_in(const File& start, const runner::Recipe& recipe) {
    if (recipe.entry_point == runner::EntryPointKind::file) return start.name;
    if (recipe.entry_point != runner::EntryPointKind::java_class) return "";
    const Words classes = runner::outline_java(decode_text(start.content)).main_classes;
    return classes.size() == 1 ? classes.front() : "";
}

}  // namespace

AssembledProgram assemble_program(const HandedFile& start, const HandedFiles& pool,
                                  const runner::Recipe& recipe, const problem::Problem& problem,
                                  Platform platform) {
    HandedFiles wanted = those(pool, [&](const HandedFile& file) {
        return &file != &start && file.fault.empty() &&
               (file.kind == FileKind::source || file.kind == FileKind::data);
    });
    // An archive that the program opens itself is passed whole, so its unpacked contents are left out.
    for (const HandedFile* archive :
         those(wanted, [](const HandedFile& file) { return has_archive_ending(file.name); }))
        std::erase_if(wanted,
                      [&](const HandedFile* file) { return file->name.starts_with(archive->name + "/"); });
    wanted.insert(wanted.begin(), &start);
    const std::set<std::string_view> quoted = quoted_file_names(wanted);
    runner::FileTree tree;
    std::map<std::string, const HandedFile*> origins;
    for (const HandedFile* file : wanted) {
        const std::string name = name_in_folder(*file, quoted, platform);
        if (tree.add({name, false, file->content})) origins[name] = file;
    }
    AssembledProgram program{{start.name, tree.take(), recipe.code}, {}};
    runner::Submission& submission = program.submission;
    const std::string wrapping = wrapping_folder(submission.files);
    for (File& file : submission.files) file.name.erase(0, wrapping.size());
    submission.own_file = submission.files.front().name;
    // If the problem adds files, the entry point may be in one of the added files.
    if (problem.included.empty()) submission.entry_point = entry_point_in(submission.files.front(), recipe);
    for (const File& file : runner::files_in_use(submission, recipe))
        program.files.push_back(origins.at(wrapping + file.name));
    return program;
}

}  // namespace grader::course
