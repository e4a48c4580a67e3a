#include "problem/package/program_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/archive.hpp"
#include "base/base.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "problem/package/testlib.hpp"
#include "runner/language/notebook.hpp"

namespace grader::problem {
namespace {

constexpr ArchiveLimits program_limits{256 * MiB, 2'000};

enum class Links { stay_inside, go_anywhere };

class ProgramReader {
public:
    explicit ProgramReader(Links links, PathTest leave_out = {})
        : links_(links), leave_out_(std::move(leave_out)) {}

    Files read(const std::vector<fs::path>& paths, const Words& names = {}) {
        for (std::size_t index = 0; index < paths.size(); ++index) {
            const fs::path& path = paths[index];
            try {
                if (names.empty()) {
                    add(path);
                } else {
                    add_file(path, names.at(index));
                }
            } catch (const std::system_error& error) {
                throw InputError(path, "cannot be read: " + error.code().message());
            }
        }
        if (files_.empty())
            throw InputError(paths.front(), "holds no files", "put the program's source in it");
        return std::move(files_);
    }

private:
    void add(const fs::path& path) {
        if (!fs::exists(path)) throw InputError(path, "there is no such file or folder");
        if (fs::is_directory(path)) {
            add_folder(path);
        } else if (is_archive_name(path)) {
            read_archive(path, program_limits, [&](File file) { put_file(files_, std::move(file)); });
        } else {
            add_file(path, path.filename());
        }
    }

    void add_folder(const fs::path& folder) {
        const fs::path real_folder = fs::canonical(folder);
        const auto is_left_out = [&](const fs::path& path) {
            return is_generated_folder(path) || (leave_out_ && leave_out_(path));
        };
        for (const std::string& name : files_beneath(folder, is_left_out)) {
            if (links_ == Links::stay_inside && !is_within(fs::canonical(folder / name), real_folder)) {
                throw InputError(folder / name, "is a link that leaves the submission",
                                 "put the file itself there");
            }
            add_file(folder / name, name);
        }
    }

    void add_file(const fs::path& path, const std::string& name) {
        if (!fs::is_regular_file(path))
            throw InputError(path, "is not a regular file", "save the program in one");
        size_ += fs::file_size(path);
        if (size_ > program_limits.total_size || files_.size() >= program_limits.entries) {
            throw InputError(path,
                             fmt::format("takes the program past {} or {} files",
                                         format_size(program_limits.total_size), program_limits.entries),
                             "leave out what is not needed");
        }
        const bool executable = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
        put_file(files_, {name, executable, read_file(path)});
    }

    Links links_;
    PathTest leave_out_;
    Files files_;
    Bytes size_ = 0;
};

/// Returns whether a name is that of a common standard module. A generator is often called random.py or the
/// like, and "import random" does not mean that generator.
bool is_python_library(const std::string& name) {
    return contains(
        " array bisect collections copy fractions graphlib heapq itertools math numbers operator queue "
        "random re select statistics string sys time ",
        " " + name + " ");
}

bool uses_library(const fs::path& user, std::string_view source, const fs::path& library) {
    const std::string name = library.filename();
    const std::string stem = library.stem();
    const bool is_python =
        library.extension() == ".py" && user.extension() == ".py" && !is_python_library(stem);
    const bool is_pascal =
        library.extension() == ".pas" && (user.extension() == ".pas" || user.extension() == ".dpr");
    if (is_pascal) return contains(ascii_lower(source), ascii_lower(stem));
    return std::ranges::any_of(split_lines(source), [&](std::string_view line) {
        line = trim(line);
        if (line.starts_with('#') && contains(line, "include"))
            return contains(line, '"' + name + '"') || contains(line, '<' + name + '>');
        if (!is_python) return false;
        return line.starts_with("from " + stem + " ") ||
               (line.starts_with("import ") &&
                std::ranges::count(split_words(replace_all(line, ",", " ")), stem) > 0);
    });
}

}  // namespace

std::vector<fs::path> with_libraries(const fs::path& source, std::vector<fs::path> libraries) {
    std::vector<fs::path> paths = {source};
    std::erase_if(libraries, [&](const fs::path& path) {
        return path.filename() == source.filename() || !fs::is_regular_file(path);
    });
    for (std::size_t next = 0; next < paths.size() && fs::is_regular_file(source); ++next) {
        const fs::path user = paths[next];
        const std::string text = try_read(AT_FDCWD, user).value_or("");
        const auto used = std::ranges::stable_partition(libraries, [&](const fs::path& library) {
            return !contains(text, library.stem().native()) || !uses_library(user, text, library);
        });
        paths.insert(paths.end(), used.begin(), used.end());
        libraries.erase(used.begin(), used.end());
    }
    return paths;
}

std::vector<fs::path> with_neighbours(const fs::path& source) {
    return with_libraries(source, entries_of(source.has_parent_path() ? source.parent_path() : "."));
}

runner::Submission ProgramSource::read() const {
    if (!files.empty()) return {name, files};
    runner::Submission program{name, ProgramReader(Links::go_anywhere).read(paths, names), language,
                               entry_point};
    program.may_be_older = may_be_older;
    for (const File& file : made_files) put_file(program.files, file);
    if (!is_solution) add_shared_testlib(program.files);
    if (runner::is_notebook(paths.front().native())) runner::convert_notebooks(program.files);
    Bytes size = 0;
    for (File& file : program.files) {
        if (!constants.empty()) file.content = with_constants(file.content, constants, paths.front());
        size += file.content.size();
        if (size > program_limits.total_size)
            throw InputError(paths.front(),
                             "grows past " + format_size(program_limits.total_size) + " from its constants");
    }
    const fs::path ending = paths.front().extension();
    if (entry_point.empty() && paths.size() > 1 && (ending == ".py" || ending == ".pas" || ending == ".dpr"))
        program.entry_point = paths.front().filename();
    if (may_have_scripts &&
        (find_file(program.files, "build") != nullptr || find_file(program.files, "run") != nullptr))
        program.language = runner::scripts_language;
    const auto is_python = [](const File& file) { return file.name.ends_with(".py"); };
    if (!python_folder.empty() && program.language.empty() && std::ranges::any_of(program.files, is_python)) {
        for (File& file : program.files) file.name = python_folder + "/" + file.name;
    }
    return program;
}

runner::Submission read_submission(const fs::path& path, const PathTest& leave_out) {
    runner::Submission submission{path, ProgramReader(Links::stay_inside, leave_out).read({path})};
    try {
        runner::convert_notebooks(submission.files);
    } catch (const InputError& error) {
        const Diagnostic& fault = error.diagnostics().front();
        throw InputError(runner::is_notebook(path.native()) ? path : path / fault.path, fault.message,
                         fault.hint);
    }
    return submission;
}

}  // namespace grader::problem
