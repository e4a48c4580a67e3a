#include "problem/package/wanted_files.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/files.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/tokens.hpp"

namespace grader::problem {
namespace {

using runner::file_name_of;
using runner::folder_of_file;

bool is_pattern(const std::string& wanted) {
    return wanted.find_first_of("*?") != std::string::npos;
}

/// A "*" also matches across folders, so "*.c" takes the sources of a whole project.
bool fits(const std::string& name, const std::string& wanted) {
    return name == wanted || (is_pattern(wanted) && ::fnmatch(wanted.c_str(), name.c_str(), 0) == 0);
}

/// Counts the parts that two paths share at their ends, whatever the case of their letters.
std::size_t shared_parts(const std::string& left, const std::string& right) {
    const Words one = split(ascii_lower(left), '/');
    const Words other = split(ascii_lower(right), '/');
    return static_cast<std::size_t>(
        std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin());
}

/// Returns the folder that is left of `path` without its last `count` parts.
std::string without_parts(std::string path, std::size_t count) {
    for (; count > 0; --count) path = folder_of_file(path.substr(0, path.size() - 1));
    return path;
}

/// A file that was built earlier would make `make` skip the student's present source.
bool is_built_file(const File& file) {
    return is_elf(file.content) || file.content.starts_with("!<arch>\n") || file.name.ends_with(".class") ||
           file.name.ends_with(".pyc") || file_name_of(file.name) == "CMakeCache.txt";
}

class WantedFileTaker {
public:
    WantedFileTaker(const Exercise& exercise, const Files& handed) : exercise_(exercise), handed_(handed) {
        std::set<std::string> reserved = {
            "conftest.py", "sitecustomize.py",      "usercustomize.py", "gtest.h", "gmock.h",
            "catch.hpp",   "catch_amalgamated.hpp", "unity.h",          "unity.c"};
        for (const File& file : exercise.given) reserved.insert(file_name_of(file.name));
        for (const std::string& wanted : exercise.wanted) reserved.erase(file_name_of(wanted));
        reserved.erase("__init__.py");
        for (const File& file : handed) {
            if (!reserved.contains(file_name_of(file.name)) && !is_built_file(file)) left_.push_back(&file);
        }
    }

    WantedFiles take() {
        for (const std::string& wanted : exercise_.wanted) {
            if (!is_pattern(wanted)) take_by_name(wanted);
        }
        if (!move_) move_ = {top_folder(), ""};
        take_where([&](const std::string& name) { return is_wanted(exercise_, name); });
        for (std::size_t read = 0; read < result_.files.size();) {
            for (; read < result_.files.size(); ++read) note_words_in(result_.files[read].content);
            take_where([&](const std::string& name) { return is_mentioned(name); });
        }
        return std::move(result_);
    }

private:
    /// The hand-in's folder `from` stands for the exercise's folder `to`.
    struct Move {
        std::string from;
        std::string to;
    };

    void take_by_name(const std::string& wanted) {
        // The best file shares most of its path with the wanted one, and then lies nearest to the top.
        const auto rank = [&](const File* file) {
            return std::tuple(shared_parts(file->name, wanted), -std::ranges::count(file->name, '/'),
                              file_name_of(file->name) == file_name_of(wanted));
        };
        const auto best = std::ranges::max_element(left_, {}, rank);
        const std::size_t shared = best == left_.end() ? 0 : shared_parts((*best)->name, wanted);
        if (shared == 0) return;
        const File& file = **best;
        for (const File* other : left_) {
            if (rank(other) == rank(&file) && other->content != file.content)
                result_.ambiguity = fmt::format("both {} and {} could be {}", abridged(file.name, 100),
                                                abridged(other->name, 100), wanted);
        }
        if (!move_) move_ = {without_parts(file.name, shared), without_parts(wanted, shared)};
        add(file, wanted);
        left_.erase(best);
    }

    /// Returns the folder that holds the whole project, for an exercise that names no file of it.
    std::string top_folder() const {
        Files matching;
        for (const std::string& wanted : exercise_.wanted) {
            for (const File* file : left_) {
                if (!fits(file->name, wanted) && !fits(file->name, "*/" + wanted)) continue;
                const auto parts = static_cast<std::size_t>(std::ranges::count(wanted, '/')) + 1;
                matching.push_back({without_parts(file->name, parts) + file_name_of(file->name), false, ""});
            }
        }
        return matching.empty() ? "" : runner::common_folder(matching);
    }

    template <class Test>
    void take_where(Test is_taken) {
        const Move move = move_.value_or(Move());
        std::erase_if(left_, [&](const File* file) {
            if (!file->name.starts_with(move.from)) return false;
            const std::string name = move.to + file->name.substr(move.from.size());
            if (!is_taken(name)) return false;
            add(*file, name);
            return true;
        });
    }

    void add(const File& file, const std::string& name) {
        if (!names_.add({name, false, ""})) return;
        result_.files.push_back({name, file.content.starts_with("#!"), file.content});
        result_.origins.push_back(static_cast<std::size_t>(&file - handed_.data()));
    }

    void note_words_in(std::string_view text) {
        while (!text.empty()) {
            const std::size_t length = runner::word_length(text);
            if (length > 0) words_.emplace(text.substr(0, length));
            text.remove_prefix(std::max<std::size_t>(length, 1));
        }
    }

    /// A file is mentioned if each word of its stem is, so "list.h" also brings in "list.c".
    bool is_mentioned(const std::string& name) const {
        const fs::path path(name);
        const std::string stem = (path.stem() == "__init__" ? path.parent_path() : path).stem();
        const Words words = split_words(replace_all(replace_all(stem, "-", " "), ".", " "));
        return !words.empty() &&
               std::ranges::all_of(words, [&](const std::string& word) { return words_.contains(word); });
    }

    const Exercise& exercise_;
    const Files& handed_;
    std::vector<const File*> left_;
    std::optional<Move> move_;
    runner::FileTree names_;
    std::set<std::string> words_;
    WantedFiles result_;
};

}  // namespace

WantedFiles take_wanted_files(const Exercise& exercise, const Files& handed) {
    return WantedFileTaker(exercise, handed).take();
}

bool is_wanted(const Exercise& exercise, const std::string& name) {
    return std::ranges::any_of(exercise.wanted,
                               [&](const std::string& wanted) { return fits(name, wanted); });
}

std::string wanted_name_for(const Exercise& exercise, const std::string& name) {
    const auto alike = std::ranges::find_if(exercise.wanted, [&](const std::string& wanted) {
        return !is_pattern(wanted) && fs::path(wanted).extension() == fs::path(name).extension();
    });
    return alike != exercise.wanted.end() ? *alike : name;
}

std::optional<std::string> lacking_files_note(const Exercise& exercise, const Files& files) {
    Words lacking = exercise.wanted;
    std::erase_if(lacking, [&](const std::string& wanted) {
        // A pattern such as "*.h" asks for whatever there is, so it is named only if nothing at all was
        // found.
        return is_pattern(wanted) ? !files.empty() : find_file(files, wanted) != nullptr;
    });
    if (lacking.empty()) return std::nullopt;
    return "the hand-in has no " + join(lacking, " and no ");
}

}  // namespace grader::problem
