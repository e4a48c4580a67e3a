// This file groups the files of a platform's download, or of any folder of hand-ins, by student.
#pragma once

#include "base/temporary_folder.hpp"
#include "course/downloads/listing.hpp"
#include "course/roster/matching.hpp"

namespace grader::course {

/// In the layout `plain`, each student has a folder or a file. The layout `gradescope` is one student's
/// files.
enum class Layout { canvas, moodle, plain, gradescope, blackboard, brightspace };
const Words& layout_names();
/// Returns the platform that names the hand-ins in this layout, or Platform::none.
Platform platform_of(Layout layout);

/// This is a file of a hand-in, under the name that the student gave it.
struct UploadedFile : ListedFile {
    /// These three members hold what the platform says of the file. PlatformName describes them.
    std::uint64_t serial = 0;
    std::optional<bool> is_late{};
    std::string submitted{};
};

struct HandIn {
    Claim claim{};
    std::vector<UploadedFile> uploads{};
    /// This is true if files that were assigned to nobody, or to another name, may be this student's too. The
    /// choice of the student's programs then gets a doubt (see Choice::doubt).
    bool may_have_more = false;
};

struct HandIns {
    Layout layout = Layout::plain;
    std::vector<HandIn> all{};
    /// This folder holds the files that were copied out of archives.
    std::shared_ptr<TemporaryFolder> spool{};
};

struct HandInOptions {
    /// If this is unset, the layout is recognised by the names.
    std::optional<Layout> layout{};
    /// With several problems, these ids show that "jane_sum.py" is Jane's file for the problem "sum".
    Words problem_ids{};
    /// These are the instructor's own files, which are skipped if they are among the hand-ins.
    std::vector<fs::path> leave_out{};
    /// If this predicate is set, it helps to distinguish a student's folder from a folder that holds the
    /// class.
    std::function<bool(const std::string&)> is_on_roster{};
    /// A roster from Canvas settles which number in a file's name is the user's id.
    const Roster* roster = nullptr;
};

/// Throws InputError if `path` as a whole cannot be read, or its layout is not known.
HandIns find_hand_ins(const fs::path& path, const FileKinds& kinds, const HandInOptions& options,
                      Diagnostics& warnings);

}  // namespace grader::course
