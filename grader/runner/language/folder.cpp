#include "runner/language/folder.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/named_files.hpp"
#include "base/text.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/java_outline.hpp"
#include "runner/language/parts.hpp"
#include "runner/language/sources.hpp"
#include "runner/language/stub_module.hpp"

namespace grader::runner {
namespace {

template <class Test>
Files files_where(const Files& files, Test test) {
    Files kept;
    std::ranges::copy_if(files, std::back_inserter(kept), test);
    return kept;
}

/// Keeps only the files that satisfy the predicate `test`, or all files if none does.
template <class Test>
void narrow_to(Files& files, Test test) {
    if (Files kept = files_where(files, test); !kept.empty()) files = std::move(kept);
}

/// Makes `folder` the top of the submission. Files outside that folder keep their names.
void move_up_from(const std::string& folder, Submission& submission) {
    FileTree moved;
    for (const bool is_inside : {true, false}) {
        for (const File& file : submission.files) {
            if (file.name.starts_with(folder) == is_inside)
                moved.add({file.name.substr(is_inside ? folder.size() : 0), file.executable, file.content});
        }
    }
    submission.files = moved.take();
    for (std::string* name : {&submission.entry_point, &submission.own_file}) {
        if (name->starts_with(folder)) name->erase(0, folder.size());
    }
}

class ProgramFolder {
public:
    ProgramFolder(Submission submission, Recipe recipe)
        : whole_(std::move(submission)), recipe_(std::move(recipe)) {
        // A C++ program's C sources are chosen by the same rules as its other sources.
        recipe_.extensions.insert(recipe_.extensions.end(), recipe_.c_extensions.begin(),
                                  recipe_.c_extensions.end());
        // Downloads and archives lose file permissions, so the content decides what is executable.
        for (File& file : whole_.files)
            file.executable = file.content.starts_with("#!") || is_elf(file.content);
        if (folder_of_makefile() && !recipe_.keep_sources) drop_built_files();
        find_start();
    }

    std::vector<Submission> selections(const Files& included) {
        if (!included.empty() && !used_.empty()) {
            // The files that the problem adds expect the submitter's sources to be beside them.
            enter(common_folder(files_where(used_, [&](const File& file) { return is_source(file); })));
        } else if (const std::optional<std::string> project = folder_of_makefile()) {
            enter(*project);
        }
        if (starts_in_a_file()) settle_entry_point(included);
        const auto always = [](const File&) { return true; };
        const auto is_used = [&](const File& file) { return used_.empty() || this->is_used(file); };
        const auto can_start = [&](const File& file) { return may_start_a_program(file, recipe_); };
        std::vector<Submission> selections;
        if (!recipe_.is_told_its_sources()) {
            add_selection(selections, always, included);
        } else if (starts_in_a_file()) {
            add_selection(selections, always, included);
            add_selection(selections, is_used, included);
        } else {
            add_selection(selections, [&](const File& file) { return belongs(file); }, included);
            add_selection(selections, is_used, included);
            add_selection(selections, always, included);
            // If the problem adds a main function, the submitter's own was probably only for testing, so a
            // selection without it is tried too.
            if (std::ranges::any_of(included, can_start))
                add_selection(selections, std::not_fn(can_start), included);
        }
        return selections;
    }

    Files in_use() const {
        Files files = files_where(whole_.files, [&](const File& file) {
            if (!recipe_.is_source_or_header(file.name)) return false;
            return starts_in_a_file() ? used_.empty() || is_used(file) : belongs(file);
        });
        std::string code;
        for (const File& file : files) code += file.content + "\n";
        for (const File& file : whole_.files) {
            const std::string name = file_name_of(file.name);
            if (!recipe_.is_source_or_header(file.name) &&
                (name == folder_placeholder || contains(code, name) || contains(file.name, "node_modules/")))
                files.push_back(file);
        }
        return files;
    }

private:
    bool starts_in_a_file() const { return recipe_.entry_point == EntryPointKind::file; }
    bool is_source(const File& file) const { return recipe_.is_source(file.name); }
    bool is_used(const File& file) const { return find_file(used_, file.name) != nullptr; }

    /// Drops the executables and object files that were handed in, because `make` would consider them up to
    /// date.
    void drop_built_files() {
        std::set<std::string> stems;
        for (const File& file : whole_.files) {
            if (is_source(file)) stems.insert(fs::path(file.name).stem());
        }
        std::erase_if(whole_.files, [&](const File& file) {
            const fs::path path = file.name;
            if (stems.empty() || is_source(file) || !is_elf(file.content)) return false;
            return path.extension() == ".o" ? stems.contains(path.stem()) : !contains(file.name, ".so");
        });
    }

    bool is_entry_point(const File& file) const {
        const std::string& given = whole_.entry_point;
        if (recipe_.entry_point != EntryPointKind::java_class)
            return file.name == given || file_name_of(file.name) == given;
        return std::ranges::any_of(outline_java(decode_text(file.content)).main_classes, [&](auto& name) {
            return name == given || name.ends_with("." + given) || name.ends_with("$" + given);
        });
    }

    Files likely_starts(Files sources) const {
        std::erase_if(sources, [&](const File& file) { return !may_start_a_program(file, recipe_); });
        narrow_to(sources, [](const File& file) { return !is_put_aside(file.name); });
        narrow_to(sources, [](const File& file) { return !is_test_of_other_code(file); });
        if (starts_in_a_file()) {
            const std::string main = main_file_of({"", sources}, recipe_);
            return files_where(sources, [&](const File& file) { return file.name == main; });
        }
        const Words unused = starting_files(sources, recipe_);
        narrow_to(sources, [&](const File& file) { return std::ranges::count(unused, file.name) > 0; });
        narrow_to(sources, [](const File& file) {
            return ascii_lower(fs::path(file.name).stem().native()) == "main";
        });
        narrow_to(sources, [](const File& file) { return !has_name_of_a_test(file.name); });
        return sources;
    }

    void find_start() {
        Files starts = files_where(whole_.files, [&](const File& file) { return is_source(file); });
        if (!whole_.entry_point.empty()) {
            std::erase_if(starts, [&](const File& file) { return !is_entry_point(file); });
            narrow_to(starts, [&](const File& file) { return file.name == whole_.entry_point; });
            narrow_to(starts, [&](const File& file) { return file.name == whole_.own_file; });
        } else if (const File* own = find_file(starts, whole_.own_file)) {
            starts = {*own};
        } else if (starts.size() > 1) {
            starts = likely_starts(std::move(starts));
        }
        used_.clear();
        if (starts.size() != 1) return;
        whole_.own_file = starts.front().name;
        const auto may_be_meant = [&](const File& file) { return !is_other_version(file); };
        used_ = files_used_by(starts.front(), files_where(whole_.files, may_be_meant), recipe_);
    }

    void enter(const std::string& folder) {
        if (folder.empty()) return;
        move_up_from(folder, whole_);
        find_start();
    }

    /// Returns the highest folder that has a makefile and holds all the code.
    std::optional<std::string> folder_of_makefile() const {
        const std::string code = common_folder(files_where(
            whole_.files, [&](const File& file) { return recipe_.is_source_or_header(file.name); }));
        for (const std::string& folder : folders_above(code)) {
            for (const char* name : {"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt"}) {
                if (find_file(whole_.files, folder + name) != nullptr) return folder;
            }
        }
        return std::nullopt;
    }

    /// Chooses the entry point before unrelated sources are added, so that none of them can take its place.
    void settle_entry_point(const Files& included) {
        if (used_.empty() || !whole_.entry_point.empty()) return;
        Submission core{"", used_};
        const auto source_count = std::ranges::count_if(used_, [&](auto& file) { return is_source(file); });
        if (source_count == 1) core.own_file = whole_.own_file;
        for (const File& file : included) {
            put_file(core.files, file);
            for (File& part : files_used_by(file, whole_.files, recipe_)) put_file(used_, std::move(part));
        }
        whole_.entry_point = included.empty() ? whole_.own_file : main_file_of(core, recipe_);
        if (whole_.entry_point.empty()) whole_.own_file = core.own_file;
    }

    /// Returns whether `file` is another version of one of the program's files. "old/list.c" is another
    /// version of "list.c", and so is "v1/list.c" if the program has "v2/main.c" and "v2/list.c".
    bool is_other_version(const File& file) const {
        const std::string home = folder_of_file(whole_.own_file);
        const std::string shared = common_folder({{whole_.own_file, false, ""}, {file.name, false, ""}});
        if (is_put_aside(file.name.substr(shared.size()))) return true;
        return shared != home && find_file(whole_.files, home + file_name_of(file.name)) != nullptr;
    }

    bool belongs(const File& file) const {
        if (used_.empty()) return !is_put_aside(file.name);
        return is_used(file) || (!is_other_version(file) && !may_start_a_program(file, recipe_) &&
                                 !has_name_of_a_test(file.name));
    }

    template <class Test>
    void add_selection(std::vector<Submission>& selections, Test keeps_source, const Files& included) const {
        Submission selection = whole_;
        // Python needs the __init__.py of a package, though no import mentions it.
        std::erase_if(selection.files, [&](const File& file) {
            return is_source(file) && !keeps_source(file) && file_name_of(file.name) != "__init__.py";
        });
        const auto is_own_source = [&](const File& file) { return is_source(file); };
        if (std::ranges::none_of(selection.files, is_own_source) &&
            std::ranges::any_of(whole_.files, is_own_source))
            return;
        const auto add_once = [&](Submission candidate) {
            for (const File& file : included) put_file(candidate.files, file);
            if (std::ranges::count(selections, candidate.files, &Submission::files) == 0)
                selections.push_back(std::move(candidate));
        };
        add_once(selection);
        // "g++ main.cpp list.c" compiles both as C++, while a makefile compiles list.c as C. So a second
        // selection renames the C files to C++.
        for (File& file : selection.files) {
            const std::string name = file.name + recipe_.extensions.front();
            if (recipe_.is_c_part(file.name) && find_file(selection.files, name) == nullptr) file.name = name;
        }
        if (recipe_.is_told_its_sources()) add_once(std::move(selection));
    }

    Submission whole_;
    Recipe recipe_;
    /// This holds the file that the program starts in, and the files that it imports or includes. The list is
    /// empty if the entry point is not known.
    Files used_;
};

}  // namespace

std::vector<Submission> ways_to_build(const Submission& submission, const Recipe& recipe,
                                      const Files& included) {
    return ProgramFolder(named_for_stub(submission, recipe, included), recipe).selections(included);
}

Files files_in_use(const Submission& submission, const Recipe& recipe) {
    return ProgramFolder(submission, recipe).in_use();
}

}  // namespace grader::runner
