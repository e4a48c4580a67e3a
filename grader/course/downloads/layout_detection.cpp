#include "course/downloads/layout_detection.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/downloads/platform_folders.hpp"
#include "course/downloads/unknown_layouts.hpp"
#include "course/selection/file_matching.hpp"
#include "runner/language/notebook.hpp"
#include "runner/language/parts.hpp"

namespace grader::course {
namespace {

constexpr std::size_t max_downloads = 8;

TopEntries by_top(std::vector<ListedFile> all) {
    TopEntries tops;
    for (ListedFile& entry : all) {
        if (!entry.parts.empty()) tops[entry.parts.front()].push_back(std::move(entry));
    }
    tops.erase(".git");
    return tops;
}

/// Returns whether `stem` names a part of someone's project rather than a person, as "src", "v2" and
/// "problemC" do.
bool is_usual_in_a_project(const std::string& stem, const Words& problem_ids) {
    const auto is_a_problem = [&](std::string_view name) {
        return std::ranges::any_of(problem_ids, [&](const std::string& id) {
            return name_mentions(name, id) && name_mentions(id, name);
        });
    };
    const std::string name = ascii_lower(stem);
    const auto is_label_of_one = [&](std::string_view label) {
        if (!name.starts_with(label)) return false;
        const std::string rest =
            name.substr(std::min(name.find_first_not_of("_- ", label.size()), name.size()));
        // A longer number may be a student's, as in "v00123456".
        return (rest.size() <= 2 && std::ranges::all_of(rest, is_digit)) || is_a_problem(rest);
    };
    constexpr std::array labels = {"v",    "version", "try", "attempt",  "draft",    "part", "problem",
                                   "task", "q",       "ex",  "exercise", "question", "hw",   "lab"};
    return contains(" main src include inc lib test tests old new final backup build solution common utils ",
                    " " + name + " ") ||
           is_a_problem(stem) || std::ranges::any_of(labels, is_label_of_one);
}

bool is_python_environment(const std::vector<ListedFile>& top) {
    return std::ranges::any_of(top, [](const ListedFile& entry) {
        return entry.parts.size() == 2 && entry.parts[1] == "pyvenv.cfg";
    });
}

class LevelFinder {
public:
    LevelFinder(const FileKinds& kinds, const HandInOptions& options) : kinds_(kinds), options_(options) {}

    DetectedLayout find(const fs::path& path) {
        std::vector<ListedFile> all = list(path);
        if (options_.layout == Layout::gradescope)
            return {Layout::gradescope, by_top(std::move(all)), spool_};
        if (options_.layout != Layout::plain) {
            open_downloads(all);
            const PlatformFolders found = find_platform_folders(all, kinds_, options_.layout);
            // The names of other platforms may have several numbers too, and so pass for Canvas's names.
            if (!options_.layout && (found.layout == Layout::plain || found.layout == Layout::canvas))
                refuse_other_platforms(all, path);
            if (found.layout != Layout::plain) {
                for (ListedFile& entry : all) lift(entry, found.depth_of(entry.parts));
                return {found.layout, by_top(std::move(all)), spool_};
            }
            if (options_.layout)
                throw InputError(
                    path,
                    "has no name of the layout " + layout_names()[static_cast<std::size_t>(*options_.layout)],
                    "give the download as the platform made it, or leave out --layout");
        }
        TopEntries tops = unwrapped(by_top(std::move(all)), path);
        if (!options_.layout) {
            refuse_unless_students(tops, options_.problem_ids, path);
            refuse_sections(tops, path);
        }
        return {Layout::plain, std::move(tops), spool_};
    }

private:
    /// Refuses folders or archives that each hold a part of the class, such as "A.zip" and "B.zip".
    void refuse_sections(const TopEntries& tops, const fs::path& path) {
        // This holds the contents of each top-level entry that may be a section, which is a part of the
        // class.
        std::map<std::string, std::vector<ListedFile>> contents;
        std::size_t opened = 0;
        bool has_student = false;
        for (const auto& [top, entries] : tops) {
            if (is_on_roster(top, entries)) {
                has_student = true;
                continue;
            }
            if (is_folder(entries) || (is_archive(entries.front()) && ++opened <= max_downloads))
                contents[top] = contents_of_top(entries);
        }
        std::map<std::string, std::string> sections = sections_by_roster(contents);
        if (sections.size() < 2 && !has_student) sections = sections_by_shape(std::move(contents));
        if (sections.size() < 2) return;
        const auto& [student, section] = *sections.begin();
        throw InputError(
            path,
            in_quotes(section) + " seems to hold the work of several students, such as " + in_quotes(student),
            "move all students' hand-ins into one folder, or add --layout plain if it is one hand-in");
    }

    /// Maps each roster name that is found inside a top-level entry to that entry.
    std::map<std::string, std::string> sections_by_roster(const TopEntries& contents) const {
        std::map<std::string, std::string> sections;
        if (!options_.is_on_roster) return sections;
        for (const auto& [top, entries] : contents) {
            std::set<std::string> names;
            for (const ListedFile& entry : entries) {
                if (!holds_programs(entry)) continue;
                names.insert(entry.parts.begin(), entry.parts.end() - 1);
                names.insert(stem_of_upload(entry.parts.back()));
            }
            for (const std::string& name : names) {
                if (!name_mentions(top, name) && !is_usual_in_a_project(name, options_.problem_ids) &&
                    options_.is_on_roster(name))
                    sections.try_emplace(name, top);
            }
        }
        return sections;
    }

    /// Works like sections_by_roster(), but needs no roster. A section has the shape of a class, and its
    /// names occur in no other top entry, whereas students' projects share names such as "client" and
    /// "server". The result is empty unless most top entries are sections.
    std::map<std::string, std::string> sections_by_shape(TopEntries contents) {
        // A few entries are enough to decide, and looking into one may mean opening an archive.
        while (contents.size() > max_downloads) contents.erase(std::prev(contents.end()));
        std::map<std::string, std::set<std::string>> tops_with_name;
        for (const auto& [top, entries] : contents) {
            // One student may well hand in a program for each problem, so a class must have more files than
            // problems.
            const std::size_t fewest_files = std::max<std::size_t>(options_.problem_ids.size(), 1) + 1;
            TopEntries inner = by_top(entries);
            if (!is_a_class(inner, fewest_files))
                inner = class_within(inner, fewest_files, 1).value_or(TopEntries());
            for (const auto& [name, files] : inner) {
                if (std::ranges::any_of(files,
                                        [&](const ListedFile& file) { return holds_programs(file); }) &&
                    !name_mentions(stem_of_upload(name), stem_of_upload(top)))
                    tops_with_name[name].insert(top);
            }
        }
        std::map<std::string, std::string> sections;
        std::map<std::string, std::size_t> sizes;
        for (const auto& [name, tops] : tops_with_name) {
            if (tops.size() == 1) ++sizes[sections[name] = *tops.begin()];
        }
        std::erase_if(sizes, [](const auto& size) { return size.second < 2; });
        std::erase_if(sections, [&](const auto& section) { return !sizes.contains(section.second); });
        if (sizes.size() < 2 || 2 * sizes.size() <= contents.size()) sections.clear();
        return sections;
    }

    bool is_on_roster(const std::string& top, const std::vector<ListedFile>& entries) const {
        return options_.is_on_roster && options_.is_on_roster(is_folder(entries) ? top : stem_of_upload(top));
    }

    /// Lists what lies in a folder or an archive, without the name of that folder or archive.
    std::vector<ListedFile> contents_of_top(const std::vector<ListedFile>& top) {
        if (!is_folder(top) && is_archive(top.front())) return contents_of(top.front());
        std::vector<ListedFile> entries = top;
        for (ListedFile& entry : entries) entry.parts.erase(entry.parts.begin());
        std::erase_if(entries, [](const ListedFile& entry) { return entry.parts.empty(); });
        return entries;
    }

    TopEntries unwrapped(TopEntries tops, const fs::path& path) {
        // An archive usually has a wrapping folder, so the search descends into that folder. If the user gave
        // a folder and no roster confirms the inner level, an error asks for the right folder instead.
        const bool is_archived = !fs::is_directory(path);
        if (!is_archived && options_.layout) return tops;
        std::optional<TopEntries> wrapped = class_within(tops, is_archived ? 2 : 3, 0);
        if (!wrapped) return tops;
        if (!options_.layout) {
            std::vector<ListedFile> inner;
            for (const auto& [name, entries] : *wrapped)
                inner.insert(inner.end(), entries.begin(), entries.end());
            refuse_other_platforms(inner, path);
        }
        const auto is_listed = [&](const auto& top) { return is_on_roster(top.first, top.second); };
        if (!is_archived && std::ranges::none_of(*wrapped, is_listed))
            throw InputError(
                path, in_quotes(lone_top(tops)->first) + " may hold the whole class, or be one student's",
                "give it as the hand-ins if it holds the class, or else add --layout plain");
        return std::move(*wrapped);
    }

    std::vector<ListedFile> list(const fs::path& path) {
        if (fs::is_directory(path))
            return list_folder_of_hand_ins(path, options_.leave_out, options_.layout == Layout::gradescope);
        if (kinds_.of(path.filename()) == FileKind::source)
            return {{decode_file_names({path.filename()}), ListedFile::Type::file, path}};
        if (!spool_) spool_ = std::make_shared<TemporaryFolder>();
        return list_archive_of_hand_ins(path, kinds_, spool_->path());
    }

    bool holds_programs(const ListedFile& entry) const {
        return entry.type == ListedFile::Type::file && kinds_.of(entry.parts.back()) >= FileKind::source;
    }

    bool is_archive(const ListedFile& entry) const {
        return entry.type == ListedFile::Type::file && !entry.path.empty() && entry.fault.empty() &&
               kinds_.of(entry.parts.back()) == FileKind::archive;
    }

    std::vector<ListedFile> contents_of(const ListedFile& archive) {
        try {
            return list(archive.path);
        } catch (const InputError&) {
            return {};  // The archive is then treated as a student's broken hand-in.
        }
    }

    /// Replaces each archive that holds a platform's download by its contents. Such an archive may be in a
    /// folder, beside other things.
    void open_downloads(std::vector<ListedFile>& all) {
        const auto may_be_one = [&](const ListedFile& entry) {
            return entry.parts.size() <= 2 && is_archive(entry) &&
                   std::ranges::none_of(entry.parts, is_named_by_a_platform);
        };
        if (static_cast<std::size_t>(std::ranges::count_if(all, may_be_one)) > max_downloads) return;
        for (std::size_t at = 0, count = all.size(); at < count; ++at) {
            std::vector<ListedFile> inner =
                may_be_one(all[at]) ? contents_of(all[at]) : std::vector<ListedFile>();
            if (find_platform_folders(inner, kinds_, options_.layout).layout == Layout::plain) continue;
            const Words place = std::exchange(all[at].parts, {});
            for (ListedFile& entry : inner) {
                entry.parts.insert(entry.parts.begin(), place.begin(), place.end());
                all.push_back(std::move(entry));
            }
        }
        std::erase_if(all, [](const ListedFile& entry) { return entry.parts.empty(); });
    }

    void lift(ListedFile& entry, std::size_t depth) const {
        for (const std::string& folder :
             std::span(entry.parts).first(options_.problem_ids.size() > 1 ? depth : 0)) {
            for (const std::string& id : options_.problem_ids) {
                // The longest id wins, so "two-sum.zip" is for the problem "two-sum" and not for "sum".
                if (name_mentions(stem_of_upload(folder), id) && !name_mentions(entry.problem_folder, id))
                    entry.problem_folder = id;
            }
        }
        entry.parts.erase(entry.parts.begin(), entry.parts.begin() + static_cast<std::ptrdiff_t>(depth));
    }

    /// Returns the only top entry that is a folder or may hold programs, or tops.end() if there is not
    /// exactly one.
    TopEntries::const_iterator lone_top(const TopEntries& tops) const {
        const auto counts = [&](const auto& top) {
            return is_folder(top.second) || holds_programs(top.second.front());
        };
        return std::ranges::count_if(tops, counts) == 1 ? std::ranges::find_if(tops, counts) : tops.end();
    }

    /// Descends through folders and archives that stand alone, and returns the first level that looks like a
    /// class. Returns nothing if no level does.
    std::optional<TopEntries> class_within(const TopEntries& tops, std::size_t fewest_files,
                                           std::size_t depth) {
        const auto only = lone_top(tops);
        if (only == tops.end() || depth == deepest_download) return std::nullopt;
        const std::vector<ListedFile>& wrapper = only->second;
        if (is_on_roster(only->first, wrapper)) return std::nullopt;
        // Any file beside a lone archive is another student's hand-in, even if it is only a document. So the
        // class is at this level.
        if (!is_folder(wrapper) && tops.size() > 1) return std::nullopt;
        TopEntries inner = by_top(contents_of_top(wrapper));
        if (!is_a_class(inner, fewest_files)) return class_within(inner, fewest_files, depth + 1);
        inner.insert(tops.begin(), only);
        inner.insert(std::next(only), tops.end());
        return inner;
    }

    /// Returns whether `tops` are the hand-ins of a class. One student's project has the same shape, but has
    /// few programs, and mostly under names such as "src".
    bool is_a_class(const TopEntries& tops, std::size_t fewest_files) const {
        constexpr std::size_t max_read = 20;
        std::size_t usual = 0;
        std::size_t folders = 0;
        std::size_t archives_and_notebooks = 0;
        std::map<const runner::Recipe*, Files> loose;
        for (const auto& [name, entries] : tops) {
            const std::string stem = is_folder(entries) ? name : stem_of_upload(name);
            if (is_on_roster(name, entries)) return true;
            if (std::ranges::none_of(entries, [&](const ListedFile& entry) { return holds_programs(entry); }))
                continue;
            if (is_usual_in_a_project(stem, options_.problem_ids) || is_python_environment(entries)) {
                ++usual;
            } else if (is_folder(entries)) {
                ++folders;
            } else if (is_archive(entries.front()) || runner::is_notebook(name)) {
                ++archives_and_notebooks;
            } else if (const runner::Recipe* recipe = kinds_.language_of(name);
                       recipe != nullptr && loose[recipe].size() < max_read) {
                const Fd file =
                    entries.front().fault.empty() ? try_open(AT_FDCWD, entries.front().path, O_RDONLY) : Fd();
                loose[recipe].push_back({name, false, file ? read_at(file.get(), 0, 64 * KiB) : ""});
            }
        }
        std::size_t programs = folders + archives_and_notebooks;
        for (const auto& [recipe, files] : loose) programs += runner::starting_files(files, *recipe).size();
        return programs > usual && (folders >= 2 || programs >= fewest_files);
    }

    const FileKinds& kinds_;
    const HandInOptions& options_;
    std::shared_ptr<TemporaryFolder> spool_;
};

}  // namespace

bool is_folder(const std::vector<ListedFile>& top) {
    return top.front().parts.size() > 1 || top.front().type != ListedFile::Type::file;
}

DetectedLayout find_class_level(const fs::path& path, const FileKinds& kinds, const HandInOptions& options) {
    return LevelFinder(kinds, options).find(path);
}

}  // namespace grader::course
