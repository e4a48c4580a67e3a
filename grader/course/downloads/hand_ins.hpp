// Sorting a download, or any folder of hand-ins, by whom each file is from.
#pragma once

#include "base/temporary_folder.hpp"
#include "course/downloads/listing.hpp"
#include "course/roster/matching.hpp"

namespace grader::course {

/// `plain` is a folder or a file for each student. `gradescope` is one student's files.
enum class Layout { canvas, moodle, plain, gradescope, blackboard, brightspace };
const Words& layout_names();
/// The platform that names the hand-ins in this layout, if any does.
Platform platform_of(Layout layout);

/// A file of a hand-in, under the name that the student gave it.
struct UploadedFile : ListedFile {
    /// What the platform says of it, as in PlatformName.
    std::uint64_t serial = 0;
    std::optional<bool> is_late{};
    std::string submitted{};
};

struct HandIn {
    Claim claim{};
    std::vector<UploadedFile> uploads{};
    /// Whether files that were given to nobody, or to another name, may be this student's too.
    bool may_have_more = false;
};

struct HandIns {
    Layout layout = Layout::plain;
    std::vector<HandIn> all{};
    /// Holds the files of an archive.
    std::shared_ptr<TemporaryFolder> spool{};
};

struct HandInOptions {
    /// Unset: by the names.
    std::optional<Layout> layout{};
    /// With several problems, "jane_sum.py" is Jane's.
    Words problem_ids{};
    /// The instructor's own files, should they lie among the hand-ins.
    std::vector<fs::path> leave_out{};
    /// If set, it tells a student's folder from one that holds the class.
    std::function<bool(const std::string&)> is_on_roster{};
    /// If it is Canvas's, it settles which number in a name is the user's id.
    const Roster* roster = nullptr;
};

/// Throws InputError if `path` as a whole cannot be read, or its layout is not known.
HandIns find_hand_ins(const fs::path& path, const FileKinds& kinds, const HandInOptions& options,
                      Diagnostics& warnings);

}  // namespace grader::course
