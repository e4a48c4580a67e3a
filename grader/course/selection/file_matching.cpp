#include "course/selection/file_matching.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/downloads/versions.hpp"
#include "course/selection/exercise_files.hpp"
#include "runner/language/notebook.hpp"

namespace grader::course {
namespace {

enum class Letters { gap, digit, lower, upper };

Letters letters_of(char c) {
    if (is_digit(c)) return Letters::digit;
    if (c != ascii_lower(c)) return Letters::upper;
    return (c >= 'a' && c <= 'z') || (c & 0x80) != 0 ? Letters::lower : Letters::gap;
}

/// Splits a name into words. A word ends at punctuation, before a capital, and between letters and digits.
Words words_of_name(std::string_view name) {
    std::string spaced;
    Letters before = Letters::gap;
    for (const char c : name) {
        const Letters now = letters_of(c);
        if (now != before && (before != Letters::upper || now != Letters::lower)) spaced += ' ';
        if (now != Letters::gap) spaced += c;
        before = now;
    }
    return split_words(folded(spaced));
}

/// Returns the tasks whose ids the path mentions. The innermost path component that mentions any id decides,
/// and there "two-sum" beats the shorter "sum".
std::vector<std::size_t> tasks_mentioned(const std::string& path, const std::vector<Task>& tasks) {
    Words names = split(path, '/');
    std::vector<std::size_t> found;
    for (; !names.empty() && found.empty(); names.pop_back()) {
        // The extension does not count as a word, so ".c" does not mean problem C.
        const std::string stem = fs::path(names.back()).stem();
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            if (tasks[index].patterns.empty() && name_mentions(stem, tasks[index].id)) found.push_back(index);
        }
    }
    const std::vector<std::size_t> all = found;
    std::erase_if(found, [&](std::size_t index) {
        return std::ranges::any_of(all, [&](std::size_t other) {
            return tasks[other].id.size() > tasks[index].id.size() &&
                   name_mentions(tasks[other].id, tasks[index].id);
        });
    });
    return found;
}

bool end_matches(const std::string& path, const std::string& pattern) {
    const std::string plain = folded(path);
    for (std::size_t start = 0;; ++start) {
        if (problem::is_selected_by(plain.substr(start), pattern)) return true;
        start = plain.find('/', start);
        if (start == std::string::npos) return false;
    }
}

std::vector<std::size_t> tasks_of_exact_path(const std::string& path, const std::vector<Task>& tasks) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        const auto matches = [&](const std::string& pattern) { return path_matches(path, pattern); };
        if (std::ranges::any_of(tasks[index].patterns, matches)) found.push_back(index);
    }
    if (!found.empty()) return found;
    found = tasks_mentioned(path, tasks);
    // An exercise gets a file that it asks for by name, unless the file's folder is named for a problem.
    if (const std::vector<std::size_t> hosts = tasks_mentioned(fs::path(path).parent_path(), tasks);
        !hosts.empty())
        return hosts.size() == 1 && tasks[hosts.front()].problem.exercise ? hosts : found;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (asks_for(tasks[index], path) && std::ranges::count(found, index) == 0) found.push_back(index);
    }
    return found;
}

/// Returns whether the task asks for exactly this name, and the name has a number where Canvas would put a
/// version mark.
bool is_literal_name(const fs::path& path, const Task& task) {
    const std::string name = ascii_lower(path.filename().native());
    if (unmarked_path(name, Platform::canvas) == name) return false;
    if (asks_for(task, name)) return true;
    if (task.patterns.empty()) return ascii_lower(path.stem().native()) == ascii_lower(task.id);
    return std::ranges::any_of(task.patterns, [&](const std::string& pattern) {
        return fs::path(ascii_lower(pattern)).stem() == fs::path(name).stem();
    });
}

}  // namespace

bool path_matches(const std::string& path, const std::string& pattern) {
    // A notebook has become "sum.py" by now, or "sum.ipynb.py".
    if (runner::is_notebook(pattern) &&
        (path_matches(path, runner::script_name_of(pattern)) || path_matches(path, pattern + ".py")))
        return true;
    return end_matches(path,
                       folded(pattern.ends_with('/') ? pattern.substr(0, pattern.size() - 1) : pattern));
}

bool name_mentions(std::string_view name, std::string_view id) {
    const std::string wanted = join(words_of_name(id), "");
    const Words words = words_of_name(name);
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string run;
        for (std::size_t next = first; next < words.size() && run.size() < wanted.size(); ++next)
            run += words[next];
        if (!run.empty() && run == wanted) return true;
    }
    return false;
}

std::vector<std::size_t> tasks_of_path(const std::string& path, const std::vector<Task>& tasks,
                                       Platform platform) {
    if (tasks.size() == 1 && tasks.front().patterns.empty()) return {0};
    const Words paths = possible_paths(path, platform);
    // The assignment itself may ask for a name with a number, such as "task-1.py" beside "task.py".
    for (const std::string& one : paths) {
        const auto asks_for_it = [&](const Task& task) { return is_literal_name(one, task); };
        if (std::ranges::count_if(tasks, asks_for_it) == 1)
            return {static_cast<std::size_t>(std::ranges::find_if(tasks, asks_for_it) - tasks.begin())};
    }
    // The name without marks is tried first. A mark is put back only if the name fits no task without it.
    for (const std::string& one : std::views::reverse(paths)) {
        if (std::vector<std::size_t> found = tasks_of_exact_path(one, tasks); !found.empty()) return found;
    }
    return {};
}

std::vector<std::size_t> possible_tasks_of_path(const std::string& path, const std::vector<Task>& tasks,
                                                Platform platform) {
    std::vector<std::size_t> found = tasks_of_path(path, tasks, platform);
    for (const std::string& one : possible_paths(path, platform))
        std::ranges::copy(tasks_of_exact_path(one, tasks), std::back_inserter(found));
    return found;
}

}  // namespace grader::course
