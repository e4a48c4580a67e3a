// Hand-ins as the works that similarity compares.
#pragma once

#include "course/assignment.hpp"
#include "course/downloads/versions.hpp"
#include "course/similarity/similarity.hpp"

namespace grader::course {

/// The sources among `files`, up to a size that lets those of a whole class stay in memory.
Files sources_to_compare(const HandedFiles& files);

/// The latest sources that are for this task, or for none. With no tasks, all.
Files sources_for_task(const std::vector<HandedFile>& files, const std::vector<Task>& tasks, std::size_t task,
                       Platform platform);

/// For each task, or once if there are none, the works of an earlier year. Their ids start with the name of
/// `path`. Throws InputError.
std::vector<std::vector<Document>> earlier_documents(const fs::path& path, const std::vector<Task>& tasks,
                                                     const FileKinds& kinds);

}  // namespace grader::course
