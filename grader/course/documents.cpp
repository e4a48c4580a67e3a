#include "course/documents.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "course/selection/file_matching.hpp"

namespace grader::course {

Files sources_to_compare(const HandedFiles& files) {
    constexpr Bytes max_compared = 256 * KiB;
    Files sources;
    Bytes left = max_compared;
    for (const HandedFile* file : files) {
        if (file->kind != FileKind::source || !file->fault.empty() || left == 0) continue;
        // The file is decoded before it is cut, because a cut within a character would break the detection of
        // the file's encoding.
        const std::string text = decode_text(file->content);
        sources.push_back({file->name, false, abridged(text, left)});
        left -= std::min<Bytes>(left, text.size());
    }
    return sources;
}

Files sources_for_task(const std::vector<HandedFile>& files, const std::vector<Task>& tasks, std::size_t task,
                       Platform platform) {
    HandedFiles wanted;
    for (const HandedFile& file : files) {
        const std::vector<std::size_t> owners = tasks_of_path(file.name, tasks, platform);
        if (owners.empty() || std::ranges::count(owners, task) > 0) wanted.push_back(&file);
    }
    return sources_to_compare(latest_versions(wanted, platform));
}

std::vector<std::vector<Document>> earlier_documents(const fs::path& path, const std::vector<Task>& tasks,
                                                     const FileKinds& kinds) {
    Diagnostics unheard;
    HandInOptions options;
    for (const Task& task : tasks) options.problem_ids.push_back(task.id);
    const HandIns found = find_hand_ins(path, kinds, options, unheard);
    std::vector<std::vector<Document>> documents(std::max<std::size_t>(tasks.size(), 1));
    for (const HandIn& hand_in : found.all) {
        const std::vector<HandedFile> files = unpack_hand_in(hand_in, kinds);
        for (std::size_t task = 0; task < documents.size(); ++task) {
            Files sources = sources_for_task(files, tasks, task, hand_in.claim.platform);
            if (!sources.empty())
                documents[task].push_back({stem_of_upload(base_name(path)) + "/" + hand_in.claim.id,
                                           hand_in.claim.name, std::move(sources), true});
        }
    }
    if (std::ranges::all_of(documents, &std::vector<Document>::empty))
        throw InputError(path, "holds no source files",
                         "give the hand-ins of an earlier year, as a folder or a zip");
    return documents;
}

}  // namespace grader::course
