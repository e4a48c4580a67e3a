#include "course/downloads/links.hpp"

#include <algorithm>
#include <iterator>

namespace grader::course {
namespace {

HandedFiles files_at(const std::string& target, const std::vector<HandedFile>& files) {
    HandedFiles found;
    const std::string folder = target + "/";
    for (const HandedFile& file : files) {
        if (file.fault.empty() && file.kind != FileKind::stray &&
            (file.name == target || file.name.starts_with(folder)))
            found.push_back(&file);
    }
    return found;
}

}  // namespace

void copy_link_targets(std::vector<HandedFile>& files) {
    constexpr int max_links = 100;
    // Even an empty copy counts as this size, so that symlinks to folders cannot multiply the files without
    // bound.
    constexpr Bytes least_size = 32 * KiB;
    Bytes room = 32 * MiB;
    int links = 0;
    std::vector<HandedFile> copies;
    std::set<std::string> copied;
    for (const HandedFile& link : files) {
        if (link.link.empty() || ++links > max_links) continue;
        std::string target = (fs::path(link.name).parent_path() / link.link / "").lexically_normal();
        target.pop_back();
        const HandedFiles found = files_at(target, files);
        Bytes size = 0;
        for (const HandedFile* file : found) size += std::max<Bytes>(file->content.size(), least_size);
        if (found.empty() || size > room) continue;
        room -= size;
        copied.insert(link.name);
        for (const HandedFile* file : found) {
            HandedFile& copy = copies.emplace_back(*file);
            copy.name = link.name + file->name.substr(target.size());
            if (file->name == target) copy.kind = link.kind == FileKind::source ? link.kind : FileKind::data;
        }
    }
    std::erase_if(files, [&](const HandedFile& file) { return copied.contains(file.name); });
    std::ranges::move(copies, std::back_inserter(files));
}

}  // namespace grader::course
