#include "base/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <map>
#include <set>

#include "base/archive_reader.hpp"
#include "base/base.hpp"
#include "base/display.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

constexpr int deepest_link_chain = 16;
constexpr std::size_t longest_entry_name = 1024;

std::string entry_name(const ArchiveReader::Entry& entry) {
    std::string name = replace_all(decode_file_names({entry.name}).front(), "\\", "/");
    while (name.starts_with("./")) name.erase(0, 2);
    return name;
}

/// A Listing checks a zip by its headers alone, and works out the name under which each file is unpacked.
class Listing {
public:
    Listing(const fs::path& path, const ArchiveLimits& limits, const std::set<std::string>& kept_names)
        : path_(path), limits_(limits), kept_names_(kept_names) {
        ArchiveReader zip(path, ArchiveReader::Formats::zip);
        std::size_t count = 0;
        while (const auto entry = zip.next()) {
            if (++count > limits_.entries) too_many();
            add(*entry);
        }
        for (const auto& [name, size] : sizes_) place(name, name);
        for (const auto& [name, target] : links_) follow(name, target, 0);
        refuse_clashes();
        drop_wrapping_folders();
    }

    /// Maps each file's name in the zip to its unpacked names. A file has several names if symlinks lead to
    /// it.
    std::map<std::string, std::vector<std::string>> names;

private:
    void add(const ArchiveReader::Entry& entry) {
        std::string name = entry_name(entry);
        const bool is_folder = entry.is_folder || name.ends_with('/');
        if (name.ends_with('/')) name.pop_back();
        if (is_folder && (name.empty() || name == ".")) return;
        if (!is_safe_relative_path(name)) leaves("path", name);
        const std::vector<std::string> parts = split(name, '/');
        const auto is_overlong = [](const std::string& part) { return part.size() > NAME_MAX; };
        if (name.size() > longest_entry_name || std::ranges::any_of(parts, is_overlong))
            refuse("has the overlong name " + in_quotes(name), "shorten it");
        std::string target;
        if (entry.link) {
            target = (fs::path(name).parent_path() / decode_file_names({*entry.link}).front() / "")
                         .lexically_normal();
            target.pop_back();
            if (!is_safe_relative_path(target)) leaves("link", name);
        }
        const auto is_left_out = [&](const std::string& part) {
            return is_junk_file(part) && !kept_names_.contains(part);
        };
        if (is_folder || std::ranges::any_of(parts, is_left_out)) return;
        if (sizes_.contains(name) || links_.contains(name)) clash(name);
        if (entry.link) {
            links_[name] = target;
        } else {
            sizes_[name] = entry.size;
        }
    }

    /// Records that the zip entry named `stored` is unpacked as `name`, and counts that copy toward the
    /// limits.
    void place(const std::string& name, const std::string& stored) {
        if (!placed_.insert(name).second) clash(name);
        if (placed_.size() > limits_.entries) too_many();
        const Bytes size = sizes_.at(stored);
        if (size > limits_.total_size - total_) {
            refuse("unpacks to more than " + format_size(limits_.total_size), "leave out what is not needed");
        }
        total_ += size;
        names[stored].push_back(name);
    }

    /// Resolves the symlink `name`. If `target` is a file, `name` becomes a copy of that file. If `target` is
    /// a folder, each file in the folder gets a copy beneath `name`.
    void follow(const std::string& name, const std::string& target, int depth) {
        if (depth > deepest_link_chain || ++links_followed_ > limits_.entries) {
            refuse("has links that loop, at " + in_quotes(name), "remove them");
        }
        if (sizes_.contains(target)) return place(name, target);
        if (const auto link = links_.find(target); link != links_.end())
            return follow(name, link->second, depth + 1);
        for (fs::path above = fs::path(target).parent_path(); !above.empty(); above = above.parent_path()) {
            if (const auto link = links_.find(above); link != links_.end())
                return follow(name, link->second + target.substr(above.native().size()), depth + 1);
        }
        const std::string folder = target + "/";
        bool found = false;
        const auto follow_inner = [&](const auto& entries) {
            for (auto at = entries.lower_bound(folder); at != entries.end() && at->first.starts_with(folder);
                 ++at) {
                found = true;
                follow(name + at->first.substr(target.size()), at->first, depth + 1);
            }
        };
        follow_inner(sizes_);
        follow_inner(links_);
        if (!found) refuse("has a link that leads nowhere: " + in_quotes(name), "zip the file itself");
    }

    /// Throws if one name is both a file and a folder, as with "a" and "a/b".
    void refuse_clashes() const {
        for (const std::string& name : placed_) {
            const auto inner = placed_.lower_bound(name + "/");
            if (inner != placed_.end() && inner->starts_with(name + "/")) clash(name);
        }
    }

    void drop_wrapping_folders() {
        if (placed_.empty()) return;
        const std::string& first = *placed_.begin();
        const std::string shared(first.begin(), std::ranges::mismatch(first, *placed_.rbegin()).in1);
        std::size_t length = shared.rfind('/') + 1;
        // data/sample and data/secret are part of a problem package's layout, so they are never dropped.
        for (const char* tests : {"/data/sample/", "/data/secret/"})
            length = std::min(length, ("/" + first).find(tests));
        for (auto& [stored, copies] : names) {
            for (std::string& name : copies) name.erase(0, length);
        }
    }

    [[noreturn]] void refuse(std::string message, std::string hint) const {
        throw InputError(path_, std::move(message), std::move(hint));
    }
    [[noreturn]] void leaves(std::string_view kind, const std::string& name) const {
        refuse(fmt::format("has a {} that leaves the archive: {}", kind, in_quotes(name)),
               "zip the files themselves, from inside their folder");
    }
    [[noreturn]] void clash(const std::string& name) const {
        refuse("holds " + in_quotes(name) + " twice", "zip it again");
    }
    [[noreturn]] void too_many() const {
        refuse(fmt::format("holds more than {} files", limits_.entries), "leave out what is not needed");
    }

    fs::path path_;
    ArchiveLimits limits_;
    const std::set<std::string>& kept_names_;
    std::map<std::string, Bytes> sizes_;
    std::map<std::string, std::string> links_;
    std::set<std::string> placed_;
    std::size_t links_followed_ = 0;
    Bytes total_ = 0;
};

}  // namespace

bool is_archive_name(const fs::path& path) {
    const std::string ending = ascii_lower(path.extension().native());
    return ending == ".zip" || ending == ".kpp";
}

void read_archive(const fs::path& path, const ArchiveLimits& limits, const std::function<void(File)>& visit,
                  const std::set<std::string>& kept_names) {
    const Listing listing(path, limits, kept_names);
    ArchiveReader zip(path, ArchiveReader::Formats::zip);
    while (const auto entry = zip.next()) {
        const auto found = listing.names.find(entry_name(*entry));
        if (found == listing.names.end()) continue;
        const std::string content = zip.content();
        for (const std::string& name : found->second) visit({name, entry->executable, content});
    }
}

}  // namespace grader
