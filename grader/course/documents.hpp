// This file turns hand-ins into the documents that the similarity check compares.
#pragma once

#include "course/assignment.hpp"
#include "course/downloads/versions.hpp"
#include "course/similarity/similarity.hpp"

namespace grader::course {

/// Returns the sources among `files`, cut to a size that lets the sources of a whole class stay in memory.
Files sources_to_compare(const HandedFiles& files);

/// Returns the latest versions of the sources that belong to this task or to no task. If `tasks` is empty,
/// all sources are included.
Files sources_for_task(const std::vector<HandedFile>& files, const std::vector<Task>& tasks, std::size_t task,
                       Platform platform);

/// Reads the hand-ins of an earlier year, and returns a list of documents for each task, or a single list if
/// there are no tasks. Each document's id starts with the name of `path`. Throws InputError.
std::vector<std::vector<Document>> earlier_documents(const fs::path& path, const std::vector<Task>& tasks,
                                                     const FileKinds& kinds);

}  // namespace grader::course
