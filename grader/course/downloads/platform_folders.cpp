#include "course/downloads/platform_folders.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "course/downloads/canvas.hpp"

namespace grader::course {
namespace {

/// Canvas comes last, because the other platforms' names may have the shape of Canvas's names too.
constexpr std::array platform_layouts = {Layout::moodle, Layout::blackboard, Layout::brightspace,
                                         Layout::canvas};

PlatformFolders folders_named_by(Layout layout, const std::map<Words, std::set<std::string>>& contents,
                                 const std::vector<ListedFile>& all, const FileKinds& kinds, bool is_wanted) {
    const Platform platform = platform_of(layout);
    PlatformFolders found{layout};
    std::set<std::string> owners;
    for (const auto& [folder, names] : contents) {
        if (layout == Layout::canvas && !is_wanted && !are_canvas_names(names)) continue;
        for (const std::string& name : names) {
            const std::optional<PlatformName> read = read_platform_name(name, platform);
            if (!read) continue;
            found.folders.insert(folder);
            owners.insert(read->claim.id);
            ++found.count;
        }
    }
    if (found.count == 0 || found.folders.contains({}) || (layout != Layout::canvas && owners.size() > 1))
        return found;
    // The platform's names are in a subfolder, where one student's own files may have such names by chance or
    // from an earlier download. So the layout is accepted only if most source files have such names.
    std::ptrdiff_t majority = 0;
    for (const ListedFile& entry : all) {
        const std::size_t depth = std::min(found.depth_of(entry.parts), entry.parts.size() - 1);
        if (entry.type == ListedFile::Type::file && kinds.of(entry.parts.back()) >= FileKind::source)
            majority += read_platform_name(entry.parts[depth], platform) ? 1 : -1;
    }
    return majority > 0 ? found : PlatformFolders();
}

}  // namespace

std::size_t PlatformFolders::depth_of(const Words& parts) const {
    for (std::size_t depth = std::min(parts.size(), deepest_download); depth > 0; --depth) {
        const Words start(parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(depth));
        const auto next = folders.lower_bound(start);
        if (next != folders.end() && next->size() >= depth &&
            std::equal(start.begin(), start.end(), next->begin()))
            return depth;
    }
    return 0;
}

bool is_named_by_a_platform(const std::string& name) {
    return std::ranges::any_of(platform_layouts, [&](Layout layout) {
        return read_platform_name(name, platform_of(layout)).has_value();
    });
}

PlatformFolders find_platform_folders(const std::vector<ListedFile>& all, const FileKinds& kinds,
                                      std::optional<Layout> wanted) {
    std::map<Words, std::set<std::string>> contents;
    for (const ListedFile& entry : all) {
        Words folder;
        for (const std::string& part :
             std::span(entry.parts).first(std::min(entry.parts.size(), deepest_download + 1))) {
            contents[folder].insert(part);
            if (is_named_by_a_platform(part)) break;
            folder.push_back(part);
        }
    }
    PlatformFolders best;
    for (const Layout layout : platform_layouts) {
        if (wanted.value_or(layout) != layout) continue;
        PlatformFolders found = folders_named_by(layout, contents, all, kinds, wanted.has_value());
        if (found.count > best.count) best = std::move(found);
    }
    return best;
}

}  // namespace grader::course
