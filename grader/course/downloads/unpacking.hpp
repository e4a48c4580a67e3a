// Reading one student's files, those in archives included.
#pragma once

#include <algorithm>
#include <set>

#include "course/downloads/hand_ins.hpp"

namespace grader::course {

/// How the fault of a file starts that is unread only because the hand-in is too large.
inline constexpr const char* past_the_limit = "takes the hand-in past";

struct HandedFile {
    /// An archive counts as a folder: "sum.zip/src/main.c".
    std::string name;
    FileKind kind = FileKind::stray;
    /// Empty for a stray file.
    std::string content{};
    /// Why it cannot be read, as what follows its name.
    std::string fault{};
    /// The file that it came in.
    const UploadedFile* upload = nullptr;
    /// What a link points to.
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

/// Keeps those that pass, unless none does.
template <class Test>
void prefer(HandedFiles& files, Test test) {
    if (HandedFiles kept = those(files, test); !kept.empty()) files = std::move(kept);
}

inline bool holds(const HandedFiles& files, const HandedFile& file) {
    return std::ranges::count(files, &file) > 0;
}

/// For many files, where `holds` would take quadratic time.
using HandedFileSet = std::set<const HandedFile*>;

/// The first few, for a message.
std::string names_of(const HandedFiles& files);

/// Never throws for what a student handed in: that ends up in a file's `fault`. Hidden files and what
/// tools made are left out. But a document, a hidden file, a package of Node or an archive without sources is
/// data if a source names it.
std::vector<HandedFile> unpack_hand_in(const HandIn& hand_in, const FileKinds& kinds);

}  // namespace grader::course
