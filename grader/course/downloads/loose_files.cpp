#include "course/downloads/loose_files.hpp"

#include <fcntl.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/base.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "course/downloads/notebooks.hpp"
#include "runner/language/linkage.hpp"
#include "runner/language/notebook.hpp"
#include "runner/language/parts.hpp"

namespace grader::course {
namespace {

File start_of_loose_file(const LooseFile& file) {
    const Fd source = try_open(AT_FDCWD, file.path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    if (!source) return {file.name, false, ""};
    if (runner::is_notebook(file.name)) {
        try {
            return runner::script_of_notebook(
                {file.name, false,
                 read_at(source.get(), 0, std::min(file_size(source.get()), max_notebooks))});
        } catch (const InputError&) {
            // The notebook's fault is reported when its hand-in is read.
            return {file.name, false, ""};
        }
    }
    return {file.name, false,
            decode_unicode(read_at(source.get(), 0, std::min(file_size(source.get()), 256 * KiB)))};
}

/// Returns the words of a source that could be the stem of a file's name, in lower case.
std::set<std::string> possible_stems_in(std::string_view source) {
    std::string text = ascii_lower(source);
    std::ranges::replace_if(text, [](char c) { return (c & 0x80) == 0 && !is_name_character(c, "_-"); }, ' ');
    const Words words = split_words(text);
    return {words.begin(), words.end()};
}

/// Indexes the loose files by the lower-case stems of their names, which keeps the search linear.
using LooseFilesByStem = std::multimap<std::string, const LooseFile*>;

/// Returns the loose files of other hand-ins that `file` imports, includes or names as data.
std::vector<const LooseFile*> loose_files_used_by(const LooseFile& file, const LooseFilesByStem& by_stem,
                                                  const FileKinds& kinds) {
    const runner::Recipe* recipe = kinds.language_of(file.name);
    if (recipe == nullptr) return {};
    const File source = start_of_loose_file(file);
    std::vector<const LooseFile*> used;
    for (const std::string& stem : possible_stems_in(source.content)) {
        for (auto [next, end] = by_stem.equal_range(stem); next != end; ++next) {
            const LooseFile& other = *next->second;
            if (other.hand_in == file.hand_in) continue;
            const bool is_used =
                kinds.of(other.name) == FileKind::source
                    ? runner::files_used_by(source, {{other.name, false, ""}}, *recipe).size() > 1
                    : contains(source.content, other.name);
            if (is_used) used.push_back(&other);
        }
    }
    return used;
}

/// Returns each loose source without a main function, paired with every other hand-in that needs one of its
/// definitions.
std::set<std::pair<const LooseFile*, std::size_t>> linked_loose_files(const std::vector<LooseFile>& files,
                                                                      const FileKinds& kinds) {
    std::multimap<std::string, const LooseFile*> offers;
    std::vector<std::pair<std::string, std::size_t>> needs;
    for (const LooseFile& file : files) {
        const runner::Recipe* recipe = kinds.language_of(file.name);
        if (recipe == nullptr) continue;
        const runner::Linkage linkage = runner::linkage_of(start_of_loose_file(file), *recipe);
        for (const std::string& name : linkage.offered) offers.emplace(name, &file);
        for (const std::string& name : linkage.needed) needs.emplace_back(name, file.hand_in);
    }
    std::set<std::pair<const LooseFile*, std::size_t>> linked;
    for (const auto& [name, hand_in] : needs) {
        for (auto [next, end] = offers.equal_range(name); next != end; ++next) {
            if (next->second->hand_in != hand_in) linked.emplace(next->second, hand_in);
        }
    }
    return linked;
}

/// Returns each prefix and each suffix of `name` that a separator sets off: "a_b" gives "a" and "b".
Words shorter_names_in(const std::string& name) {
    constexpr const char* separators = "_-. ";
    Words names;
    for (std::size_t gap = name.find_first_of(separators); gap != std::string::npos;
         gap = name.find_first_of(separators, gap + 1))
        names.insert(names.end(), {name.substr(0, gap), name.substr(gap + 1)});
    return names;
}

}  // namespace

void mark_related_loose_files(std::vector<HandIn>& hand_ins, const std::vector<LooseFile>& files,
                              const FileKinds& kinds, const HandInOptions& options, const fs::path& path,
                              Diagnostics& warnings) {
    std::map<std::string, std::size_t> by_id;
    for (std::size_t index = 0; index < hand_ins.size(); ++index) {
        if (hand_ins[index].claim.platform == Platform::none)
            by_id.emplace(ascii_lower(hand_ins[index].claim.id), index);
    }
    LooseFilesByStem by_stem;
    for (const LooseFile& file : files) by_stem.emplace(ascii_lower(stem_of_upload(file.name)), &file);

    std::set<std::pair<const LooseFile*, std::size_t>> parts = linked_loose_files(files, kinds);
    for (const LooseFile& file : files) {
        for (const LooseFile* used : loose_files_used_by(file, by_stem, kinds))
            parts.emplace(used, file.hand_in);
        // A name that was split at a problem's id, or that is on the roster, already identifies its student.
        const std::string& id = hand_ins[file.hand_in].claim.id;
        if (id != stem_of_upload(file.name) || (options.is_on_roster && options.is_on_roster(id))) continue;
        for (const std::string& shorter : shorter_names_in(ascii_lower(id))) {
            if (const auto owner = by_id.find(shorter); owner != by_id.end())
                parts.emplace(&file, owner->second);
        }
    }
    for (const auto& [file, owner] : parts) {
        hand_ins[file->hand_in].may_have_more = hand_ins[owner].may_have_more = true;
        warnings.warning(
            path, 0,
            in_quotes(file->name) + " may be a part of the hand-in " + in_quotes(hand_ins[owner].claim.id),
            "put each student's files into a folder");
    }
}

}  // namespace grader::course
