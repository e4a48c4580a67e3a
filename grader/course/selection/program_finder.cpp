#include "course/selection/program_finder.hpp"

#include <climits>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/downloads/notebooks.hpp"
#include "course/downloads/version_marks.hpp"
#include "course/selection/file_matching.hpp"
#include "course/selection/program_assembly.hpp"
#include "runner/language/parts.hpp"

namespace grader::course {
namespace {

/// Programs are compared in pairs only up to this count.
constexpr std::size_t max_compared = 50;

std::string stem_in_lower_case(const HandedFile& file) {
    return ascii_lower(fs::path(unmarked_path(file.name, Platform::canvas)).stem().native());
}

bool has_any_of(std::string_view text, std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(signs, [&](std::string_view sign) { return contains(text, sign); });
}

/// A solution reads input, whereas a generator, an editor's sample or a scratch file does not.
bool seems_to_read_input(const HandedFile& file) {
    return has_any_of(ascii_lower(decode_unicode(file.content)),
                      {"input(", "stdin", "scan", "cin", "system.in", "read", "get", "open(", "interact"});
}

bool is_named_like_a_test(const HandedFile& file) {
    return name_mentions(fs::path(file.name).replace_extension().native(), "test") ||
           name_mentions(file.name, "tests") ||
           contains(" setup conftest ", " " + stem_in_lower_case(file) + " ");
}

/// A unit test uses the solution, and would therefore be mistaken for the program's entry file.
bool is_unit_test(const HandedFile& file) {
    return runner::is_test_of_other_code({file.name, false, file.content});
}

bool is_named_like_a_revision(const HandedFile& file) {
    return has_any_of(stem_in_lower_case(file),
                      {"fix", "final", "new", "correct", "updat", "revis", "resub", "latest", "v2", "again"});
}

/// Returns whether a script reads and prints when it is run. Such a script is a program even if another file
/// imports it.
bool runs_by_itself(const HandedFile& file) {
    const auto acts = [](std::string_view line) {
        return line.starts_with("print(") || line.starts_with("main(") || contains(line, "__main__");
    };
    return has_any_of(file.content, {"input(", "stdin"}) &&
           std::ranges::any_of(split_lines(file.content), acts);
}

/// Returns the pieces between a source's quotes and slashes that could be the names of files, such as
/// "words.txt".
std::set<std::string_view> quoted_file_names(std::string_view text) {
    std::set<std::string_view> words;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of("\"'/\\<>\n", start), text.size());
        if (const std::string_view word = text.substr(start, end - start);
            word.size() <= NAME_MAX && contains(word, "."))
            words.insert(word);
    }
    return words;
}

template <class Test>
void pass_over_if_beaten(HandedFiles& starts, Test is_beaten_by) {
    const HandedFiles rivals = starts;
    prefer(starts, [&](const HandedFile& file) {
        return std::ranges::none_of(rivals,
                                    [&](const HandedFile* rival) { return is_beaten_by(file, *rival); });
    });
}

/// Keeps only the programs whose names pass `test`. A name is weak evidence, so all programs stay if another
/// is named like a revision, or if only the others read input.
template <class Test>
void prefer_by_name(HandedFiles& starts, Test test) {
    const HandedFiles named = those(starts, test);
    const auto is_a_threat = [&](const HandedFile* other) {
        return !holds(named, *other) && !is_named_like_a_test(*other) && is_named_like_a_revision(*other);
    };
    const auto reads = [](const HandedFile* file) { return seems_to_read_input(*file); };
    if (named.empty() || std::ranges::any_of(starts, is_a_threat)) return;
    if (std::ranges::any_of(named, reads) || std::ranges::none_of(starts, reads)) starts = named;
}

}  // namespace

const runner::Recipe* ProgramFinder::language(const HandedFile& file) const {
    return file.fault.empty() ? kinds_.language_of(file.name) : nullptr;
}

bool ProgramFinder::may_start(const HandedFile& file) const {
    return runner::may_start_a_program({file.name, false, file.content}, *language(file));
}

HandedFiles ProgramFinder::starts_in_one_language(const HandedFiles& sources) const {
    Files plain;
    for (const HandedFile* file : sources)
        plain.push_back({unmarked_path(file->name, platform_), false, file->content});
    const Words found = runner::starting_files(plain, *language(*sources.front()));
    const std::set<std::string> names(found.begin(), found.end());
    const bool has_main = std::ranges::any_of(
        names, [](const fs::path& name) { return contains(ascii_lower(name.stem().native()), "main"); });
    HandedFiles starts;
    for (std::size_t at = 0; at < sources.size(); ++at) {
        if (names.contains(plain[at].name) || (!has_main && runs_by_itself(*sources[at])))
            starts.push_back(sources[at]);
    }
    return starts;
}

HandedFiles ProgramFinder::among(const HandedFiles& files) const {
    HandedFiles sources = those(files, [&](const HandedFile& file) { return language(file) != nullptr; });
    prefer(sources, [&](const HandedFile& file) { return !language(file)->auxiliary; });
    prefer(sources, std::not_fn(is_unit_test));
    std::map<std::string, HandedFiles> by_language;
    for (const HandedFile* file : sources) by_language[language(*file)->code].push_back(file);
    HandedFiles starts;
    HandedFiles stand_ins;
    for (const auto& [code, members] : by_language) {
        std::ranges::copy(starts_in_one_language(members), std::back_inserter(starts));
        stand_ins.push_back(members.front());
    }
    return starts.empty() ? stand_ins : starts;
}

HandedFiles ProgramFinder::used_by(const HandedFile& start, const HandedFiles& pool) const {
    const File first{unmarked_path(start.name, platform_), false, start.content};
    std::map<std::string, const HandedFile*> origins = {{first.name, &start}};
    Files sources;
    for (const HandedFile* file : pool) {
        if (file->kind != FileKind::source) continue;
        const auto [origin, is_new] = origins.try_emplace(unmarked_path(file->name, platform_), file);
        if (is_new) sources.push_back({origin->first, false, file->content});
    }
    HandedFiles used;
    std::set<std::string_view> words;
    for (const File& source : runner::files_used_by(first, sources, *language(start))) {
        used.push_back(origins.at(source.name));
        words.merge(quoted_file_names(used.back()->content));
    }
    for (const HandedFile* file : pool) {
        if (file->kind != FileKind::data) continue;
        const std::string name = unmarked_path(file->name, platform_);
        const auto is_quoted = [&](const std::string& path) { return words.contains(base_name(path)); };
        if (std::ranges::any_of(possible_paths(file->name, platform_), is_quoted) &&
            origins.try_emplace(name, file).second)
            used.push_back(file);
    }
    return used;
}

bool ProgramFinder::is_later_upload(const HandedFile& file, const HandedFile& other, const Task& task) const {
    const std::string stem = stem_of_upload(base_name(unmarked_path(file.name, platform_)));
    return supersedes(file, other, platform_, ascii_lower(stem) != ascii_lower(task.id));
}

bool ProgramFinder::could_be_meant(const HandedFile& other, const HandedFile& chosen) {
    return seems_to_read_input(other) || !seems_to_read_input(chosen);
}

bool ProgramFinder::may_replace(const HandedFile& faulty, const HandedFile& start, const Task& task) const {
    const bool is_after_it = faulty.upload->serial > start.upload->serial;
    return is_later_upload(faulty, start, task) || is_named_like_a_revision(faulty) ||
           (is_after_it && name_mentions(faulty.name, task.id));
}

HandedFiles ProgramFinder::narrowed(HandedFiles starts, const Task& task) const {
    prefer(starts, [&](const HandedFile& file) {
        return std::ranges::count(task.starter, file.content, &File::content) == 0;
    });
    prefer(starts, [](const HandedFile& file) {
        return !trim(file.content).empty() && !runner::is_put_aside(file.name);
    });
    if (starts.size() <= max_compared) {
        pass_over_if_beaten(starts, [&](const HandedFile& file, const HandedFile& rival) {
            return is_later_upload(rival, file, task);
        });
        pass_over_if_beaten(starts, [](const HandedFile& file, const HandedFile& rival) {
            return &rival < &file && rival.content == file.content;
        });
    }
    prefer(starts, [&](const HandedFile& file) {
        return std::ranges::count(task.problem.languages, language(file)->code) > 0;
    });
    return starts;
}

HandedFiles ProgramFinder::likeliest(HandedFiles starts, const Task& task) const {
    prefer(starts, [](const HandedFile& file) {
        return without_version_marks(base_name(file.name), Platform::none).number >= 0;
    });
    prefer_by_name(starts, std::not_fn(is_named_like_a_test));
    prefer_by_name(starts, [&](const HandedFile& file) {
        return name_mentions(fs::path(unmarked_path(file.name, platform_)).stem().native(), task.id);
    });
    // "main.py" is not preferred to "main2.py" or "solution.py", either of which may be meant.
    const auto is_called = [](const char* word) {
        return [word](const HandedFile& file) { return contains(stem_in_lower_case(file), word); };
    };
    if (those(starts, is_called("sol")).empty()) prefer_by_name(starts, is_called("main"));
    if (starts.size() > max_compared) return starts;
    pass_over_if_beaten(starts, [&](const HandedFile& file, const HandedFile& rival) {
        return could_be_meant(rival, file) && is_of_later_attempt(rival, file, platform_);
    });
    prefer(starts, std::not_fn(keeps_name_of_notebook));
    return starts;
}

}  // namespace grader::course
