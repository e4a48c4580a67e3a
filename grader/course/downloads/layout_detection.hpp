// This file finds the level of folders at which each name is one student's, and determines whether a platform
// gave those names.
#pragma once

#include <map>

#include "course/downloads/hand_ins.hpp"

namespace grader::course {

/// This groups listed files by the first component of their paths.
using TopEntries = std::map<std::string, std::vector<ListedFile>>;

struct DetectedLayout {
    Layout layout = Layout::plain;
    TopEntries tops{};
    std::shared_ptr<TemporaryFolder> spool{};
};

/// Throws InputError for a layout that is not known.
DetectedLayout find_class_level(const fs::path& path, const FileKinds& kinds, const HandInOptions& options);

bool is_folder(const std::vector<ListedFile>& top);

}  // namespace grader::course
