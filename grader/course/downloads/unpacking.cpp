#include "course/downloads/unpacking.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <map>
#include <set>
#include <span>

#include "base/archive_reader.hpp"
#include "base/base.hpp"
#include "base/display.hpp"
#include "base/fd.hpp"
#include "base/named_files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/downloads/links.hpp"
#include "course/downloads/notebooks.hpp"
#include "course/downloads/versions.hpp"
#include "runner/language/notebook.hpp"

namespace grader::course {
namespace {

constexpr int deepest_nesting = 4;
constexpr std::size_t max_entries = 50'000;
constexpr std::size_t max_sources = 500;
constexpr std::size_t max_data_files = 2'000;
constexpr Bytes max_unpacked = 2 * GiB;
constexpr Bytes max_source = 16 * MiB;
constexpr Bytes max_data = 32 * MiB;
constexpr Bytes max_in_inner_archives = 64 * MiB;

[[noreturn]] void refuse_file(std::string fault) {
    throw InputError("", std::move(fault));
}

bool is_left_out(const Words& parts) {
    const auto is_made_by_a_tool = [](const std::string& part) {
        return (is_junk_file(part) && (part.starts_with('.') || !part.ends_with('~'))) ||
               is_generated_folder(part);
    };
    // .NET writes sources of its own into the folder "obj".
    const bool is_dotnet_output = std::ranges::count(parts, "obj") > 0 && parts.back().ends_with(".cs");
    return std::ranges::any_of(parts, is_made_by_a_tool) || is_dotnet_output;
}

class Unpacker {
public:
    Unpacker(const FileKinds& kinds, const NamedFiles& named, Platform platform)
        : kinds_(kinds), named_(named), platform_(platform) {}

    void add(const UploadedFile& upload) {
        if (upload.type == ListedFile::Type::hidden) return add_hidden(upload);
        if (is_left_out(upload.parts)) return;
        if (upload.type == ListedFile::Type::folder) note_folder(upload.parts, "", upload);
        if (upload.type != ListedFile::Type::file && upload.fault.empty()) return;
        const std::string name = join(upload.parts, "/");
        HandedFile file{name,    upload.type == ListedFile::Type::file ? kind_of(name) : FileKind::archive,
                        "",      upload.fault,
                        &upload, upload.link};
        if (upload.path.empty() && kinds_.of(name) == FileKind::stray) file.kind = FileKind::stray;
        if (file.kind == FileKind::stray || !file.fault.empty()) return files.push_back(std::move(file));
        if (file.kind != FileKind::archive)
            return attempt(file, [&] { files.push_back(read(file, upload.path)); });
        attempt(file, [&] {
            if (is_named(name)) whole_archives.push_back(read(file, upload.path));
        });
        attempt(file, [&] {
            refuse_rar(name);
            ArchiveReader reader(upload.path, ArchiveReader::Formats::common);
            add_contents(reader, file, 1);
        });
    }

    std::vector<HandedFile> files;
    /// These are the archives whose names the source code mentions. Their contents are among `files` too.
    std::vector<HandedFile> whole_archives;
    /// These are the folders whose names the source code mentions. Each path ends in a slash.
    std::map<std::string, const UploadedFile*> named_folders;
    /// This collects the names that were looked up in `named_`. If the source code turns out to mention one
    /// of these names, the hand-in is read again.
    std::set<std::string> asked_names;

private:
    bool is_named(const std::string& path) {
        const Words paths = possible_paths(path, platform_);
        return std::ranges::any_of(paths, [&](const fs::path& one) {
            return named_.has(*asked_names.insert(one.filename()).first);
        });
    }

    bool is_covered(const Words& parts) {
        if (std::ranges::none_of(parts, is_given_only_if_named)) return false;
        asked_names.insert(parts.begin(), parts.end());
        return named_.covers(parts);
    }

    FileKind kind_of(const std::string& path) {
        const FileKind kind = kinds_.of(path);
        return kind == FileKind::stray && is_named(path) ? FileKind::data : kind;
    }

    /// Records a folder if the source code mentions its name. `parts` may end in a file that is left out, as
    /// "out/.gitkeep" does.
    void note_folder(Words parts, const std::string& archive, const UploadedFile& upload) {
        while (!parts.empty() && is_left_out(parts)) parts.pop_back();
        if (!parts.empty() && is_named(parts.back()))
            named_folders[archive + join(parts, "/") + "/"] = &upload;
    }

    HandedFile read(HandedFile file, const fs::path& path) {
        const Fd source = open_or_throw(AT_FDCWD, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
        const Bytes size = file_size(source.get());
        make_room(file, size);
        file.content = read_at(source.get(), 0, size);
        return file;
    }

    void add_hidden(const UploadedFile& upload) {
        note_folder(upload.parts, "", upload);
        walk_submission(upload.path, upload.parts,
                        [&](const fs::path& path, const Words& parts, bool is_folder) {
                            if (!is_covered(parts)) return false;
                            const HandedFile file{join(parts, "/"), FileKind::data, "", "", &upload};
                            if (!is_folder) attempt(file, [&] { files.push_back(read(file, path)); });
                            return true;
                        });
    }

    /// Runs `step`, which reads `file`. If the step fails, all that it added is replaced by one faulty file,
    /// because half of an archive must not be graded.
    template <class Step>
    void attempt(HandedFile file, Step step) {
        const std::size_t before = files.size();
        try {
            return step();
        } catch (const InputError& error) {
            file.fault = error.diagnostics().front().message;
        } catch (const std::system_error& error) {
            file.fault = "cannot be read: " + error.code().message();
        }
        files.resize(before);
        files.push_back(std::move(file));
    }

    static void refuse_rar(const std::string& name) {
        if (ascii_lower(name).ends_with(".rar")) refuse_file("is a RAR archive, which is not unpacked");
    }

    void make_room(const HandedFile& file, Bytes size) {
        // A file that is read only because the source code mentions it counts against separate limits, so
        // that it cannot crowd out other data.
        const bool is_extra = file.kind == FileKind::data && (kinds_.of(file.name) != FileKind::data ||
                                                              is_left_out(parts_of_entry(file.name)));
        const FileKind kind = is_extra ? FileKind::stray : file.kind;
        const bool is_notebook = kind == FileKind::source && runner::is_notebook(file.name);
        Bytes& used = is_notebook ? in_notebooks_ : used_[kind];
        const Bytes most = is_notebook                 ? max_notebooks
                           : kind == FileKind::source  ? max_source
                           : kind == FileKind::archive ? max_in_inner_archives
                                                       : max_data;
        if (size > most - used) refuse_file(fmt::format("{} {}", past_the_limit, format_size(most)));
        if (kind == FileKind::source && ++sources_ > max_sources)
            refuse_file(fmt::format("{} {} source files", past_the_limit, max_sources));
        if (kind <= FileKind::data && ++data_files_[kind] > max_data_files)
            refuse_file(fmt::format("{} {} other files", past_the_limit, max_data_files));
        used += size;
    }

    std::vector<HandedFile> read_entries(ArchiveReader& reader, const HandedFile& archive) {
        std::vector<HandedFile> entries;
        while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
            if (++entries_ > max_entries) refuse_file(fmt::format("holds more than {} files", max_entries));
            if (entry->size > max_unpacked - unpacked_)
                refuse_file("unpacks to more than " + format_size(max_unpacked));
            unpacked_ += entry->size;
            Words parts = parts_of_entry(entry->name);
            if (parts.empty()) continue;
            if (const std::string fault = rename_icloud_placeholder(parts); !fault.empty()) {
                if (!is_left_out(parts))
                    entries.push_back({join(parts, "/"), kinds_.of(parts.back()), "", fault});
                continue;
            }
            const bool is_folder = entry->is_folder || entry->name.ends_with('/');
            const bool is_hidden = is_left_out(parts);
            if (is_folder || is_hidden) note_folder(parts, archive.name + "/", *archive.upload);
            if (is_folder || (is_hidden && (entry->link || !is_covered(parts)))) continue;
            HandedFile& file = entries.emplace_back(
                HandedFile{entry->name, is_hidden ? FileKind::data : kind_of(parts.back())});
            file.link = entry->link.value_or("");
            if (entry->link) file.fault = "is a link, and links are not followed";
            if (file.kind == FileKind::stray || entry->link) continue;
            try {
                make_room(file, entry->size);
            } catch (const InputError& error) {
                file.fault = error.diagnostics().front().message;
                continue;
            }
            file.content = reader.content();
        }
        return entries;
    }

    void add_contents(ArchiveReader& reader, const HandedFile& archive, int depth) {
        std::vector<HandedFile> entries = read_entries(reader, archive);
        Words names;
        for (const HandedFile& entry : entries) names.push_back(entry.name);
        names = decode_file_names(names);
        // If a name occurs twice in an archive, the later entry is an update of the earlier one.
        std::map<std::string, HandedFile> latest;
        for (std::size_t at = 0; at < entries.size(); ++at) {
            const Words parts = parts_of_entry(names[at]);
            if (names[at].size() > 1024 ||
                std::ranges::any_of(parts, [](auto& part) { return part.size() > NAME_MAX; }))
                refuse_file("holds a file with an overlong name");
            entries[at].name = archive.name + "/" + join(parts, "/");
            entries[at].upload = archive.upload;
            latest[entries[at].name] = std::move(entries[at]);
        }
        if (latest.empty()) files.push_back({archive.name, FileKind::stray, "", "", archive.upload});
        for (auto& [name, file] : latest) {
            if (file.kind == FileKind::archive && file.fault.empty()) {
                add_inner_archive(std::move(file), depth + 1);
            } else {
                files.push_back(std::move(file));
            }
        }
    }

    void add_inner_archive(HandedFile archive, int depth) {
        if (is_named(archive.name)) whole_archives.push_back(archive);
        const std::string bytes = std::exchange(archive.content, "");
        attempt(archive, [&] {
            if (depth > deepest_nesting)
                refuse_file(fmt::format("lies within {} other archives", deepest_nesting));
            refuse_rar(archive.name);
            ArchiveReader reader(archive.name, bytes);
            add_contents(reader, archive, depth);
        });
    }

    const FileKinds& kinds_;
    const NamedFiles& named_;
    Platform platform_;
    std::map<FileKind, Bytes> used_;
    Bytes in_notebooks_ = 0;
    std::size_t sources_ = 0;
    std::map<FileKind, std::size_t> data_files_;
    std::size_t entries_ = 0;
    Bytes unpacked_ = 0;
};

/// Drops CMake's build folders and Python's virtual environments. A folder with a CMakeLists.txt stays,
/// because it was built in-source and holds the sources too.
void drop_build_folders(std::vector<HandedFile>& files) {
    std::set<std::string> built;
    for (const HandedFile& file : files) {
        const fs::path path = file.name;
        if (path.filename() == "CMakeCache.txt" || path.filename() == "pyvenv.cfg")
            built.insert(path.parent_path() / "");
    }
    built.erase("");
    for (const HandedFile& file : files) {
        if (const fs::path path = file.name; path.filename() == "CMakeLists.txt")
            built.erase(path.parent_path() / "");
    }
    std::erase_if(files, [&](const HandedFile& file) {
        for (std::size_t end = file.name.find('/'); end != std::string::npos;
             end = file.name.find('/', end + 1)) {
            if (built.contains(file.name.substr(0, end + 1))) return true;
        }
        return false;
    });
}

/// Sets a fault on each file whose name is also a folder's, which can happen only in an archive. `files` must
/// be sorted.
void fault_clashing_files(std::vector<HandedFile>& files) {
    for (HandedFile& file : files) {
        const auto inner = std::ranges::lower_bound(files, file.name + "/", {}, &HandedFile::name);
        if (inner != files.end() && inner->name.starts_with(file.name + "/"))
            file.fault = "is both a file and a folder";
    }
}

/// Reads "sum.py.txt" as "sum.py". Notepad adds ".txt" to a name, and Windows then hides that extension.
void take_text_files_for_sources(std::vector<HandedFile>& files, const FileKinds& kinds) {
    std::set<std::string> sources;
    for (const HandedFile& file : files) {
        if (file.kind == FileKind::source) sources.insert(file.name);
    }
    for (HandedFile& file : files) {
        if (!ascii_lower(file.name).ends_with(".txt") || sources.size() >= max_sources) continue;
        const std::string bare = fs::path(file.name).replace_extension();
        if (kinds.of(bare) != FileKind::source || !sources.insert(bare).second) continue;
        file.name = bare;
        file.kind = FileKind::source;
    }
}

/// Adds, as data files, the archives whose names the source code mentions. An archive that holds source code
/// is left out: the program came in that archive, and only a packing script mentions its name.
void add_whole_archives(std::vector<HandedFile>& files, std::vector<HandedFile> archives) {
    for (HandedFile& archive : archives) {
        const std::string folder = archive.name + "/";
        const auto is_a_source_in_it = [&](const HandedFile& file) {
            return file.kind == FileKind::source && file.name.starts_with(folder);
        };
        archive.kind = FileKind::data;
        if (std::ranges::none_of(files, is_a_source_in_it)) files.push_back(std::move(archive));
    }
}

/// Adds a placeholder for each of `folders` that has no file. `files` must be sorted.
void add_empty_folders(std::vector<HandedFile>& files,
                       const std::map<std::string, const UploadedFile*>& folders) {
    const std::size_t count = files.size();
    for (const auto& [folder, upload] : folders) {
        const std::span sorted(files.data(), count);
        auto inner = std::ranges::lower_bound(sorted, folder, {}, &HandedFile::name);
        while (inner != sorted.end() && inner->name.starts_with(folder) && inner->kind == FileKind::stray)
            ++inner;
        const bool is_empty = inner == sorted.end() || !inner->name.starts_with(folder);
        if (is_empty && files.size() - count < max_data_files)
            files.push_back({folder + folder_placeholder, FileKind::data, "", "", upload});
    }
}

bool may_name_files(const HandedFile& file, const FileKinds& kinds) {
    const std::string name = ascii_lower(fs::path(file.name).filename().native());
    return kinds.of(name) == FileKind::source || name == "makefile";
}

}  // namespace

std::string names_of(const HandedFiles& files) {
    constexpr std::size_t max_named = 4;
    Words names;
    for (const HandedFile* file : std::span(files).first(std::min(files.size(), max_named)))
        names.push_back(abridged(file->name, 100));
    if (files.size() > max_named) names.push_back(fmt::format("and {} more", files.size() - max_named));
    return join(names, ", ");
}

std::vector<HandedFile> unpack_hand_in(const HandIn& hand_in, const FileKinds& kinds) {
    NamedFiles named;
    // Only the source code shows which other files are needed, so the hand-in is read again as long as the
    // code mentions more files.
    for (int round = 0;; ++round) {
        Unpacker unpacker(kinds, named, hand_in.claim.platform);
        for (const UploadedFile& upload : hand_in.uploads) unpacker.add(upload);
        std::vector<HandedFile>& files = unpacker.files;
        drop_build_folders(files);
        copy_link_targets(files);
        take_text_files_for_sources(files, kinds);
        convert_handed_notebooks(files);
        const auto is_named = [&](const std::string& name) { return named.has(name); };
        std::erase_if(unpacker.asked_names, is_named);
        for (const HandedFile& file : files) {
            if (!unpacker.asked_names.empty() && may_name_files(file, kinds))
                named.add_names_in(file.name, file.content);
        }
        if (round < longest_chain_of_names && std::ranges::any_of(unpacker.asked_names, is_named)) continue;
        std::ranges::stable_sort(files, {}, &HandedFile::name);
        fault_clashing_files(files);
        add_empty_folders(files, unpacker.named_folders);
        add_whole_archives(files, std::move(unpacker.whole_archives));
        return std::move(files);
    }
}

}  // namespace grader::course
