#include "course/downloads/listing.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "base/archive_reader.hpp"
#include "base/base.hpp"
#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/fd.hpp"
#include "base/named_files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::course {
namespace {

constexpr std::size_t max_listed = 500'000;
constexpr std::size_t max_in_one_folder = 20'000;
constexpr std::size_t deepest_listed = 32;
constexpr Bytes largest_spooled_file = GiB;
constexpr Bytes largest_spooled_extra = 32 * MiB;
constexpr Bytes largest_spool = 32 * GiB;
constexpr const char* link_fault = "is a link, and links are not followed";

/// Returns whether a name that looks like a hidden or backup file must still be listed. An editor's backup
/// may be all that a student handed in, and in Moodle's download a student's name may start with a dot.
bool is_someones_backup(std::string_view name) {
    return name.starts_with('.') ? !name.starts_with("._") && contains(name, "_assignsubmission_")
                                 : name.ends_with('~');
}

bool is_hidden_part(std::string_view name) {
    return (is_junk_file(name) && !is_someones_backup(name)) || name.starts_with("~$");
}

class FolderLister {
public:
    explicit FolderLister(const std::vector<fs::path>& leave_out) : leave_out_(leave_out) {
        for (const fs::path& path : leave_out) {
            struct stat status{};
            if (::stat(path.c_str(), &status) == 0) left_out_.emplace_back(status.st_dev, status.st_ino);
        }
    }

    void add_contents(const fs::path& folder, const Words& parts) {
        Words names = list_folder(open_or_throw(AT_FDCWD, folder, O_RDONLY | O_DIRECTORY).get());
        if (parts.size() > deepest_listed)
            throw std::length_error(fmt::format("lies more than {} folders deep", deepest_listed));
        if (!parts.empty() && names.size() > max_in_one_folder)
            throw std::length_error(fmt::format("has more than {} entries", max_in_one_folder));
        std::ranges::sort(names);
        const Words decoded = decode_file_names(names);
        for (std::size_t at = 0; at < names.size(); ++at) {
            ListedFile entry{parts, ListedFile::Type::file, folder / names[at]};
            entry.parts.push_back(decoded[at]);
            entry.has_guessed_name = valid_utf8(entry.path.native()) != entry.path.native();
            entry.fault = rename_icloud_placeholder(entry.parts);
            add(std::move(entry));
        }
    }

    std::vector<ListedFile> all;

private:
    void add_hidden(ListedFile entry) {
        const auto lies_in_it = [&](const fs::path& path) {
            std::error_code error;
            const fs::path real = fs::canonical(entry.path, error);
            return error || is_within(fs::weakly_canonical(path, error), real);
        };
        if (std::ranges::any_of(leave_out_, lies_in_it)) return;
        if (struct stat status{}; ::lstat(entry.path.c_str(), &status) == 0)
            entry.modified = from_unix_time(status.st_mtime);
        entry.type = ListedFile::Type::folder;
        entry.hidden_parts = {entry.parts.back()};
        entry.parts.pop_back();
        all.push_back(std::move(entry));
    }

    void add(ListedFile entry) {
        const std::string name = entry.parts.back();
        if (is_given_only_if_named(name) && !is_someones_backup(name)) add_hidden(entry);
        if (name != ".git" && is_hidden_part(name)) return;
        try {
            struct stat status{};
            checked(::lstat(entry.path.c_str(), &status), "cannot read");
            if (std::ranges::count(left_out_, std::pair(status.st_dev, status.st_ino)) > 0) return;
            entry.modified = from_unix_time(status.st_mtime);
            if (S_ISLNK(status.st_mode)) {
                entry.fault = link_fault;
                entry.link = fs::read_symlink(entry.path);
            } else if (name == ".git") {
                entry.type = ListedFile::Type::checkout;
            } else if (S_ISDIR(status.st_mode)) {
                entry.type = ListedFile::Type::folder;
                if (std::error_code error; fs::exists(entry.path / ".grader/written", error)) return;
                if (entry.parts.size() == 1 || !is_generated_folder(name))
                    add_contents(entry.path, entry.parts);
            } else if (!S_ISREG(status.st_mode)) {
                entry.fault = "is not a regular file";
            }
        } catch (const std::system_error& error) {
            entry.fault = "cannot be read: " + error.code().message();
        } catch (const std::length_error& limit) {
            entry.fault = limit.what();
        }
        all.push_back(std::move(entry));
    }

    std::vector<fs::path> leave_out_;
    std::vector<std::pair<dev_t, ino_t>> left_out_;
};

/// Cuts an entry's path off at the first hidden or generated component. What remains still shows who handed
/// in.
void cut_at_litter(ListedFile& entry) {
    Words& parts = entry.parts;
    const auto is_generated = [&](const std::string& part) {
        return &part != &parts.front() && is_generated_folder(part);
    };
    const auto litter = std::ranges::find_if(
        parts, [&](const std::string& part) { return is_hidden_part(part) || is_generated(part); });
    if (litter == parts.end()) return;
    if (*litter == ".git") {
        entry = {{parts.begin(), litter + 1}, ListedFile::Type::checkout, entry.path};
    } else {
        if (is_given_only_if_named(*litter) && std::ranges::count(parts, "site-packages") == 0)
            entry.hidden_parts = {litter, parts.end()};
        parts.erase(litter, parts.end());
        entry.type = ListedFile::Type::folder;
    }
}

void spool_entry(ArchiveReader& reader, const fs::path& path, ListedFile& entry) {
    const Fd file = open_or_throw(AT_FDCWD, path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    try {
        reader.read([&](std::string_view piece) { write_all(file.get(), piece); });
        entry.path = path;
    } catch (const InputError&) {
        entry.fault = "is damaged in the archive of hand-ins";
    }
}

/// Copies a document or a hidden file out of the archive. Such a file is needed only if the source code
/// mentions its name, so damage to it is not recorded as a fault.
void spool_extra(ArchiveReader& reader, const ArchiveReader::Entry& stored, const fs::path& path,
                 ListedFile& entry) {
    if (stored.is_folder || stored.name.ends_with('/') || stored.link || stored.size > largest_spooled_extra)
        return;
    spool_entry(reader, path, entry);
    entry.fault.clear();
}

/// Copies a file of a zipped checkout, if git needs the file to find the time of a commit. Returns the copy
/// of the ".git" folder.
fs::path spool_git_file(ArchiveReader& reader, const ArchiveReader::Entry& stored, const fs::path& spool) {
    const Words parts = parts_of_entry(stored.name);
    const auto inner = std::ranges::find(parts, ".git") + 1;
    fs::path repository = spool / Digest::of(join({parts.begin(), inner}, "/")).hex();
    const std::string name = join({inner, parts.end()}, "/");
    const bool is_needed = name == "HEAD" || name == "packed-refs" || name == "shallow" ||
                           name.starts_with("refs/") ||
                           (name.starts_with("objects/") && !name.starts_with("objects/info"));
    if (!is_needed || stored.is_folder || stored.link || stored.size > largest_spooled_file)
        return repository;
    try {
        // Git requires this folder even if all refs are in packed-refs.
        if (name == "HEAD") fs::create_directories(repository / "refs");
        fs::create_directories((repository / name).parent_path());
        ListedFile unused;
        spool_entry(reader, repository / name, unused);
    } catch (const std::system_error&) {
        // ignored: the time of this hand-in is then unknown.
    }
    return repository;
}

}  // namespace

void reveal_hidden(ListedFile& entry) {
    if (entry.hidden_parts.empty()) return;
    for (std::string& part : std::exchange(entry.hidden_parts, {})) entry.parts.push_back(std::move(part));
    entry.type = ListedFile::Type::hidden;
}

std::string rename_icloud_placeholder(Words& parts) {
    constexpr std::string_view ending = ".icloud";
    if (parts.empty()) return "";
    std::string& name = parts.back();
    if (name.size() <= ending.size() + 1 || name[0] != '.' || name[1] == '.' || name[1] == '_' ||
        !name.ends_with(ending))
        return "";
    name = name.substr(1, name.size() - ending.size() - 1);
    return "is only iCloud's placeholder; download the file";
}

Words parts_of_entry(std::string_view name) {
    Words parts = split(replace_all(name, "\\", "/"), '/');
    std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "." || part == ".."; });
    return parts;
}

std::vector<ListedFile> list_folder_of_hand_ins(const fs::path& folder,
                                                const std::vector<fs::path>& leave_out, bool is_one_hand_in) {
    FolderLister lister(leave_out);
    try {
        lister.add_contents(folder, {});
    } catch (const std::system_error& error) {
        throw InputError(folder, "cannot be read: " + error.code().message(), "check its permissions");
    }
    if (is_one_hand_in) std::ranges::for_each(lister.all, reveal_hidden);
    std::erase_if(lister.all, [](const ListedFile& entry) { return entry.parts.empty(); });
    return std::move(lister.all);
}

std::vector<ListedFile> list_archive_of_hand_ins(const fs::path& archive, const FileKinds& kinds,
                                                 const fs::path& spool) {
    ArchiveReader reader(archive, ArchiveReader::Formats::common);
    std::vector<ListedFile> all;
    Words names;
    Bytes total = 0;
    while (const std::optional<ArchiveReader::Entry> stored = reader.next()) {
        total += std::min(stored->size, largest_spooled_file);
        if (all.size() == max_listed || total > largest_spool) {
            throw InputError(
                archive,
                fmt::format("holds more than {} files or {}", max_listed, format_size(largest_spool)),
                "unpack it, and give the folder");
        }
        ListedFile& entry = all.emplace_back(ListedFile{parts_of_entry(names.emplace_back(stored->name))});
        cut_at_litter(entry);
        if (entry.type == ListedFile::Type::checkout) entry.path = spool_git_file(reader, *stored, spool);
        if (entry.type != ListedFile::Type::file && entry.hidden_parts.empty()) continue;
        entry.modified = from_unix_time(stored->modified);
        const fs::path spooled = spool / fmt::format("{:x}", random_number());
        if (!entry.hidden_parts.empty()) {
            spool_extra(reader, *stored, spooled, entry);
            continue;
        }
        if (stored->is_folder || stored->name.ends_with('/')) {
            entry.type = ListedFile::Type::folder;
        } else if (stored->link) {
            entry.fault = link_fault;
            entry.link = *stored->link;
        } else if (stored->size > largest_spooled_file) {
            entry.fault = "is larger than " + format_size(largest_spooled_file);
        } else if (kinds.of(stored->name) != FileKind::stray) {
            spool_entry(reader, spooled, entry);
        } else {
            spool_extra(reader, *stored, spooled, entry);
        }
    }
    const Words decoded = decode_file_names(names);
    for (std::size_t at = 0; at < all.size(); ++at) {
        all[at].parts = parts_of_entry(decoded[at]);
        all[at].has_guessed_name = valid_utf8(names[at]) != names[at];
        if (std::string fault = rename_icloud_placeholder(all[at].parts); !fault.empty()) {
            all[at] = {all[at].parts, ListedFile::Type::file, {}, all[at].modified, std::move(fault)};
        }
        cut_at_litter(all[at]);
        if (all[at].type != ListedFile::Type::file) all[at].fault.clear();
    }
    std::erase_if(all, [](const ListedFile& entry) { return entry.parts.empty(); });
    return all;
}

}  // namespace grader::course
