// This file finds students whose work may be split over several loose files of a flat folder. There, each
// file counts as a hand-in of its own, so "jane.py" would be graded without its "jane_helper.py".
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "course/downloads/hand_ins.hpp"

namespace grader::course {

/// A file that is directly in the folder of hand-ins, under a name that no platform gave it.
struct LooseFile {
    std::string name;
    /// The path is empty if the file cannot be read.
    fs::path path;
    /// This is the index of the hand-in that the file was given to.
    std::size_t hand_in = 0;
};

/// Sets `may_have_more` on two hand-ins, and warns, if one's name extends the other's ("jane_helper" and
/// "jane"), or if a source in one imports, includes, calls or names a loose file of the other.
void mark_related_loose_files(std::vector<HandIn>& hand_ins, const std::vector<LooseFile>& files,
                              const FileKinds& kinds, const HandInOptions& options, const fs::path& path,
                              Diagnostics& warnings);

}  // namespace grader::course
