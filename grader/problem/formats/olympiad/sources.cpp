#include "problem/formats/olympiad/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/base.hpp"
#include "base/pattern.hpp"
#include "problem/formats/foreign_formats.hpp"
#include "problem/formats/program_roles.hpp"

namespace grader::problem {
namespace {

/// Returns the names in the text's #include lines.
Words included_headers(std::string_view text) {
    Words names;
    for (std::string_view line : split_lines(text)) {
        line = trim(line);
        if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) continue;
        const std::size_t start = line.find_first_of("\"<");
        const std::size_t end = line.find_first_of("\">", start + 1);
        if (start != std::string_view::npos && end != std::string_view::npos)
            names.emplace_back(line.substr(start + 1, end - start - 1));
    }
    return names;
}

/// Gathers a C or C++ source and the headers that it includes, directly or through one another.
class IncludeWalk {
public:
    IncludeWalk(const Package& package, const fs::path& source, const IncludePath& includes)
        : root_(normal_path(package.root)), includes_(includes), paths_{normal_path(source)} {
        // The list grows while it is walked.
        for (std::size_t next = 0; next < paths_.size();) {
            const fs::path user = paths_[next++];
            if (made_file_at(user) != nullptr) continue;
            for (const std::string& name : included_headers(read_file(user))) add(user.parent_path(), name);
        }
    }

    /// The files keep their places relative to each other, so that each #include still finds its header.
    void fill_in(ProgramSource& program) const {
        fs::path top = paths_.front().parent_path();
        for (const fs::path& path : paths_) {
            while (!is_within(path, top) && !is_from_outside(path)) top = top.parent_path();
        }
        program.names = {paths_.front().lexically_relative(top)};
        for (const fs::path& path : std::span(paths_).subspan(1)) {
            const std::string name = is_from_outside(path) ? path.parent_path().filename() / path.filename()
                                                           : path.lexically_relative(top);
            if (const File* made = made_file_at(path)) {
                program.made_files.push_back({name, false, made->content});
            } else {
                program.paths.push_back(path);
                program.names.push_back(name);
            }
        }
    }

private:
    const File* made_file_at(const fs::path& path) const {
        return path.parent_path() == root_ ? find_file(includes_.made, path.filename().native()) : nullptr;
    }

    bool is_from_outside(const fs::path& path) const {
        const auto holds_it = [&](const fs::path& folder) {
            return normal_path(folder) == path.parent_path();
        };
        return !is_within(path, root_) && std::ranges::any_of(includes_.folders, holds_it);
    }

    /// Only a header within the package or on the include path is taken, so that a package cannot read other
    /// files.
    void add(const fs::path& beside, const std::string& name) {
        std::vector<fs::path> folders = {beside};
        folders.insert(folders.end(), includes_.folders.begin(), includes_.folders.end());
        for (const fs::path& folder : folders) {
            const fs::path path = normal_path(folder / name);
            std::error_code error;
            if (!is_within(path, root_) && !is_from_outside(path)) continue;
            if (made_file_at(path) == nullptr && !fs::is_regular_file(path, error)) continue;
            if (std::ranges::count(paths_, path) == 0) paths_.push_back(path);
            return;
        }
    }

    fs::path root_;
    const IncludePath& includes_;
    std::vector<fs::path> paths_;
};

/// The first line decides where it names a version. A plain `python` meant Python 2 in older tasks, which
/// their syntax shows.
bool is_python2_script(const fs::path& file, const std::string& text) {
    const std::string_view first =
        std::string_view(text).substr(0, text.starts_with("#!") ? text.find('\n') : 0);
    if (contains(first, "python3") || contains(first, "pypy3")) return false;
    if (contains(first, "python2") || contains(first, "pypy") || file.extension() == ".py2") return true;
    return (file.extension() == ".py" || contains(first, "python")) &&
           matches_somewhere(R"(^[ \t]*print[ \t]+[\w"'>]|(?<![\w.])(xrange|raw_input)\()", text);
}

bool is_header(const fs::path& file) {
    return has_ending(file, " .h .hpp ");
}

}  // namespace

ProgramSource task_program(const Package& package, const fs::path& file, const IncludePath& includes) {
    ProgramSource program{normal_path(file).lexically_relative(normal_path(package.root)), {file}};
    program.may_be_older = true;
    const std::string start = start_of_text(file);
    const std::string language = language_of_source(file);
    if (is_elf(start)) {
        program.language = "executable";
    } else if (language == "c" || language == "cpp") {
        IncludeWalk(package, file, includes).fill_in(program);
    } else {
        program.paths = with_neighbours(file);
        if (is_python2_script(file, start)) program.language = "python2";
    }
    return program;
}

bool is_task_program(const fs::path& file) {
    std::error_code error;
    return fs::is_regular_file(file, error) && !is_header(file) && !has_ending(file, " .exe .bat .jar ") &&
           (is_program_file(file) || has_ending(file, " .py2 "));
}

std::optional<fs::path> find_task_program(const fs::path& root, const Words& stems) {
    std::vector<fs::path> sources;
    std::optional<fs::path> built;
    for (const fs::path stem : stems) {
        for (const fs::path& file : entries_of(root / stem.parent_path())) {
            if (file.stem() != stem.filename() || !is_task_program(file)) continue;
            if (file.has_extension()) sources.push_back(file);
            if (!file.has_extension()) built = file;
        }
    }
    if (sources.size() > 1)
        throw InputError(sources[0], "and " + sources[1].filename().native() + " could both be the program",
                         "keep one of them");
    return sources.empty() ? built : sources.front();
}

std::string language_of_source(const fs::path& file) {
    static const std::map<std::string, std::string> codes = {
        {".c", "c"},       {".cpp", "cpp"},    {".cc", "cpp"},     {".cxx", "cpp"},       {".c++", "cpp"},
        {".java", "java"}, {".pas", "pascal"}, {".py", "python3"}, {".rs", "rust"},       {".go", "go"},
        {".kt", "kotlin"}, {".hs", "haskell"}, {".cs", "csharp"},  {".js", "javascript"}, {".rb", "ruby"}};
    const auto found = codes.find(file.extension());
    return found == codes.end() ? "" : found->second;
}

void add_grader(Package& package, const fs::path& grader, const std::vector<fs::path>& others) {
    const std::string language = language_of_source(grader);
    if (language.empty()) return;
    Problem& problem = package.problem;
    Files& files = problem.included[language];
    for (const fs::path& other : others) put_file(files, {other.filename(), false, read_file(other)});
    // A program starts in the file or the class called main, so that a main function in the submission cannot
    // take its place.
    const bool starts_in_a_file = has_ending(grader, " .hs .js .pas .py .rb .rs ");
    put_file(files, {starts_in_a_file ? "main" + grader.extension().native() : grader.filename().native(),
                     false, read_file(grader)});
    if (language == "java" && grader.stem() != "Main") {
        files.push_back(
            {"Main.java", false,
             fmt::format(
                 "public class Main {{\n    public static void main(String[] args) throws Throwable {{\n"
                 "        {}.main(args);\n    }}\n}}\n",
                 grader.stem().native())});
    }
    if (std::ranges::count(problem.languages, language) == 0) problem.languages.push_back(language);
}

ProgramSource task_solution(const Package& package, const fs::path& file, const IncludePath& includes) {
    ProgramSource solution = task_program(package, file, includes);
    solution.is_solution = true;
    // The neighbours of a solution in Pascal or Python include the grader and other solutions, which only
    // look like modules.
    if (solution.names.empty() && package.problem.included.contains(language_of_source(file)))
        solution.paths = {file};
    return solution;
}

}  // namespace grader::problem
