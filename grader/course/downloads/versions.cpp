#include "course/downloads/versions.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "course/downloads/version_marks.hpp"

namespace grader::course {
namespace {

/// Returns the index of the path component that the student uploaded. Canvas adds a version mark only to that
/// component, and not to a folder above it or a file within it.
std::size_t uploaded_part(const Words& parts) {
    return static_cast<std::size_t>(std::find_if(parts.begin(), parts.end() - 1, has_archive_ending) -
                                    parts.begin());
}

bool came_packed(const HandedFile& file) {
    return file.kind == FileKind::archive || file.name.starts_with(join(file.upload->parts, "/") + "/");
}

/// This describes one of several uploads that may stand for the same file.
struct UploadVersion {
    const UploadedFile* upload = nullptr;
    /// These are the upload's names with fewer and fewer marks. An archive's names lack their extension,
    /// since a zip may replace a tar.
    Words names{};
    int number = 0;
};

UploadVersion version_of(const HandedFile& file, Platform platform) {
    const Words& parts = file.upload->parts;
    const std::string folder = join(std::span(parts).first(parts.size() - 1), "/") + "/";
    UploadVersion version{file.upload};
    for (const UnmarkedName& name : names_before_marks(parts.back(), platform)) {
        version.names.push_back(folder + (came_packed(file) ? stem_of_upload(name.name) + "/" : name.name));
        version.number = name.number;
    }
    return version;
}

bool came_later(const UploadVersion& version, const UploadVersion& other, Platform platform) {
    // Moodle suggests the name "sum (1).py" for a second "sum.py". On other platforms, that mark does not
    // show which upload is later.
    if (platform == Platform::moodle) return other.number >= 0 && version.number > other.number;
    return version.upload->serial > other.upload->serial;
}

/// Returns whether Canvas made the marks of two uploads. The student may have chosen them, as in "part-1.c"
/// and "part-2.c". `has_original` says that there is also an upload without any mark.
bool is_renamed(const UploadVersion& later, const UploadVersion& earlier, bool has_original) {
    return later.number >= uuid_mark_number || std::ranges::count(later.names, earlier.names.front()) > 0 ||
           (has_original && later.number > earlier.number);
}

}  // namespace

Words possible_paths(const std::string& path, Platform platform) {
    Words parts = split(path, '/');
    if (parts.empty()) return {path};
    const std::size_t uploaded = uploaded_part(parts);
    const std::vector<UnmarkedName> names = names_before_marks(parts[uploaded], platform);
    for (std::string& part : parts) part = without_version_marks(part, Platform::none).name;
    Words paths = {path};
    for (const UnmarkedName& name : names) {
        parts[uploaded] = name.name;
        if (std::string earlier = join(parts, "/"); earlier != paths.back())
            paths.push_back(std::move(earlier));
    }
    return paths;
}

std::string unmarked_path(const std::string& path, Platform platform) {
    return possible_paths(path, platform).back();
}

bool is_of_later_attempt(const HandedFile& file, const HandedFile& other, Platform platform) {
    // Canvas flags a whole attempt as late, so a late file and a punctual file are from different attempts.
    return file.upload->serial > other.upload->serial &&
           (platform == Platform::blackboard || platform == Platform::brightspace ||
            file.upload->is_late != other.upload->is_late);
}

bool supersedes(const HandedFile& file, const HandedFile& other, Platform platform, bool may_be_own_numbers) {
    const UploadVersion own = version_of(file, platform);
    const UploadVersion others = version_of(other, platform);
    if (!came_later(own, others, platform)) return false;
    const auto is_numbered = [](int number) { return number > 0 && number < uuid_mark_number; };
    const bool may_be_parts =
        platform == Platform::canvas && is_numbered(own.number) && is_numbered(others.number);
    if (own.number < others.number || (may_be_parts && may_be_own_numbers)) return false;
    const auto bare = [](std::string name) {
        if (name.ends_with('/')) name.back() = '.';
        return ascii_lower(fs::path(name).replace_extension().native());
    };
    // An archive may replace a loose file, or the reverse. But "sum.c" and "sum.py" side by side are two
    // programs.
    const bool may_change_ending = own.number != others.number || came_packed(file) != came_packed(other);
    return ascii_lower(own.names.back()) == ascii_lower(others.names.back()) ||
           (may_change_ending && bare(own.names.back()) == bare(others.names.back()));
}

HandedFiles latest_versions(const HandedFiles& files, Platform platform) {
    struct Versions {
        const UploadVersion* latest = nullptr;
        bool has_original = false;
    };
    std::map<const UploadedFile*, UploadVersion> versions;
    std::map<std::string, Versions> by_name;
    for (const HandedFile* file : files) {
        if (versions.contains(file->upload)) continue;
        const UploadVersion& version = versions[file->upload] = version_of(*file, platform);
        Versions& same = by_name[version.names.back()];
        if (same.latest == nullptr || came_later(version, *same.latest, platform)) same.latest = &version;
        same.has_original = same.has_original || version.names.size() == 1;
    }
    return those(files, [&](const HandedFile& file) {
        const UploadVersion& version = versions.at(file.upload);
        const Versions& same = by_name.at(version.names.back());
        return !came_later(*same.latest, version, platform) ||
               (platform == Platform::canvas && !is_renamed(*same.latest, version, same.has_original));
    });
}

}  // namespace grader::course
