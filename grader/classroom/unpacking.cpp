#include "classroom/unpacking.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <map>
#include <set>

#include "base/archive_reader.hpp"
#include "base/base.hpp"
#include "base/display.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

constexpr int deepest_nesting = 4;
constexpr std::size_t most_entries = 50'000;
constexpr std::size_t most_sources = 500;
constexpr std::size_t most_data_files = 2'000;
constexpr Bytes most_unpacked = 2 * GiB;
constexpr Bytes most_source = 16 * MiB;
constexpr Bytes most_data = 32 * MiB;
constexpr Bytes most_in_inner_archives = 64 * MiB;

[[noreturn]] void refuse_file(std::string fault) {
    throw InputError("", std::move(fault));
}

bool is_left_out(const Words& parts) {
    const auto is_made_by_a_tool = [](const std::string& part) {
        return (is_litter(part) && (part.starts_with('.') || !part.ends_with('~'))) ||
               is_generated_folder(part);
    };
    // .NET writes sources of its own there.
    const bool is_dotnet_output = std::ranges::count(parts, "obj") > 0 && parts.back().ends_with(".cs");
    return std::ranges::any_of(parts, is_made_by_a_tool) || is_dotnet_output;
}

class Unpacker {
public:
    explicit Unpacker(const FileKinds& kinds) : kinds_(kinds) {}

    void add(const Upload& upload) {
        if (is_left_out(upload.parts) || (upload.type != Listed::Type::file && upload.fault.empty())) return;
        const std::string name = join(upload.parts, "/");
        HandedFile file{name, upload.type == Listed::Type::file ? kinds_.of(name) : FileKind::archive, "",
                        upload.fault, &upload};
        if (file.kind == FileKind::stray || !file.fault.empty()) return files.push_back(std::move(file));
        attempt(file, [&] {
            if (file.kind == FileKind::archive) {
                refuse_rar(name);
                ArchiveReader reader(upload.path, ArchiveReader::Formats::common);
                return add_contents(reader, file, 1);
            }
            const Fd source = open_or_throw(AT_FDCWD, upload.path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
            const Bytes size = file_size(source.get());
            make_room(file.kind, size);
            file.content = read_at(source.get(), 0, size);
            files.push_back(file);
        });
    }

    std::vector<HandedFile> files;

private:
    /// Half of an archive is no hand-in, so all of it gives way to the fault.
    template <class Read>
    void attempt(HandedFile file, Read read) {
        const std::size_t before = files.size();
        try {
            return read();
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

    void make_room(FileKind kind, Bytes size) {
        const Bytes most = kind == FileKind::source ? most_source
                           : kind == FileKind::data ? most_data
                                                    : most_in_inner_archives;
        if (size > most - used_[kind]) refuse_file(fmt::format("{} {}", past_the_limit, format_size(most)));
        if (kind == FileKind::source && ++sources_ > most_sources)
            refuse_file(fmt::format("{} {} source files", past_the_limit, most_sources));
        if (kind == FileKind::data && ++data_files_ > most_data_files)
            refuse_file(fmt::format("{} {} other files", past_the_limit, most_data_files));
        used_[kind] += size;
    }

    std::vector<HandedFile> read_entries(ArchiveReader& reader) {
        std::vector<HandedFile> entries;
        while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
            if (++entries_ > most_entries) refuse_file(fmt::format("holds more than {} files", most_entries));
            if (entry->size > most_unpacked - unpacked_)
                refuse_file("unpacks to more than " + format_size(most_unpacked));
            unpacked_ += entry->size;
            const Words parts = parts_of_entry(entry->name);
            if (entry->is_folder || entry->name.ends_with('/') || parts.empty() || is_left_out(parts))
                continue;
            HandedFile& file = entries.emplace_back(HandedFile{entry->name, kinds_.of(parts.back())});
            if (entry->link) file.fault = "is a link, and links are not followed";
            if (file.kind == FileKind::stray || entry->link) continue;
            try {
                make_room(file.kind, entry->size);
            } catch (const InputError& error) {
                file.fault = error.diagnostics().front().message;
                continue;
            }
            file.content = reader.content();
        }
        return entries;
    }

    void add_contents(ArchiveReader& reader, const HandedFile& archive, int depth) {
        std::vector<HandedFile> entries = read_entries(reader);
        Words names;
        for (const HandedFile& entry : entries) names.push_back(entry.name);
        names = decode_file_names(names);
        // A name that comes twice is a file that was updated.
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
    std::map<FileKind, Bytes> used_;
    std::size_t sources_ = 0;
    std::size_t data_files_ = 0;
    std::size_t entries_ = 0;
    Bytes unpacked_ = 0;
};

/// A folder that is built in place holds its sources too.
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

/// Only an archive can hold a file and a folder of one name. The files must be sorted.
void fault_clashing_files(std::vector<HandedFile>& files) {
    for (HandedFile& file : files) {
        const auto inner = std::ranges::lower_bound(files, file.name + "/", {}, &HandedFile::name);
        if (inner != files.end() && inner->name.starts_with(file.name + "/"))
            file.fault = "is both a file and a folder";
    }
}

/// Notepad adds ".txt" to a name, and Windows then hides that.
void take_text_files_for_sources(std::vector<HandedFile>& files, const FileKinds& kinds) {
    std::set<std::string> sources;
    for (const HandedFile& file : files) {
        if (file.kind == FileKind::source) sources.insert(file.name);
    }
    for (HandedFile& file : files) {
        if (!ascii_lower(file.name).ends_with(".txt") || sources.size() >= most_sources) continue;
        const std::string bare = fs::path(file.name).replace_extension();
        if (kinds.of(bare) != FileKind::source || !sources.insert(bare).second) continue;
        file.name = bare;
        file.kind = FileKind::source;
    }
}

}  // namespace

std::string names_of(const HandedFiles& files) {
    constexpr std::size_t most_named = 4;
    Words names;
    for (const HandedFile* file : std::span(files).first(std::min(files.size(), most_named)))
        names.push_back(abridged(file->name, 100));
    if (files.size() > most_named) names.push_back(fmt::format("and {} more", files.size() - most_named));
    return join(names, ", ");
}

std::vector<HandedFile> unpack_hand_in(const HandIn& hand_in, const FileKinds& kinds) {
    Unpacker unpacker(kinds);
    for (const Upload& upload : hand_in.uploads) unpacker.add(upload);
    drop_build_folders(unpacker.files);
    take_text_files_for_sources(unpacker.files, kinds);
    std::ranges::stable_sort(unpacker.files, {}, &HandedFile::name);
    fault_clashing_files(unpacker.files);
    return std::move(unpacker.files);
}

}  // namespace grader
