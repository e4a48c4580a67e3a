// This file reads one student's files, including the files in archives.
#pragma once

#include <algorithm>
#include <set>

#include "course/downloads/hand_ins.hpp"

namespace grader::course {

/// A file's fault starts with these words if the file is unread only because the hand-in is too large.
inline constexpr const char* past_the_limit = "takes the hand-in past";

struct HandedFile {
    /// An archive counts as a folder in this path, as in "sum.zip/src/main.c".
    std::string name;
    FileKind kind = FileKind::stray;
    /// The content is empty for a file of the kind FileKind::stray.
    std::string content{};
    /// This says why the file cannot be read, in words that follow its name: "is not a regular file".
    std::string fault{};
    /// This is the upload that the file is, or the archive that it came in.
    const UploadedFile* upload = nullptr;
    /// This is the target of a symlink.
    std::string link{};
};

using HandedFiles = std::vector<const HandedFile*>;

template <class Test>
HandedFiles those(const HandedFiles& files, Test test) {
    HandedFiles kept;
    std::ranges::copy_if(files, std::back_inserter(kept),
                         [&](const HandedFile* file) { return test(*file); });
    return kept;
}

/// Keeps only the files that pass `test`. If no file passes, all files stay.
template <class Test>
void prefer(HandedFiles& files, Test test) {
    if (HandedFiles kept = those(files, test); !kept.empty()) files = std::move(kept);
}

inline bool holds(const HandedFiles& files, const HandedFile& file) {
    return std::ranges::count(files, &file) > 0;
}

/// Use this set for many files, where `holds` would take quadratic time.
using HandedFileSet = std::set<const HandedFile*>;

/// Lists the names of the first few files, for a message.
std::string names_of(const HandedFiles& files);

/// Reads a hand-in. Nothing that a student handed in makes this throw; the trouble is recorded in a file's
/// `fault`. Documents, hidden files, the output of tools and Node packages are normally not read. Such a
/// file, or an archive without sources, is read as data if the source code mentions its name.
std::vector<HandedFile> unpack_hand_in(const HandIn& hand_in, const FileKinds& kinds);

}  // namespace grader::course
