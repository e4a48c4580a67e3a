// All that a folder or an archive of hand-ins holds, as one flat list. No name in it is ever used as a path.
#pragma once

#include "base/files.hpp"
#include "base/instant.hpp"
#include "course/selection/file_kinds.hpp"

namespace grader::course {

struct ListedFile {
    /// A `checkout` is a folder called ".git". What is `hidden` is read only if a source names it.
    enum class Type { file, folder, checkout, hidden };

    /// The folders above it and its own name, in valid UTF-8.
    Words parts;
    Type type = Type::file;
    /// Where it can be read; empty for a large stray file in an archive.
    fs::path path{};
    std::optional<Instant> modified{};
    /// Why it cannot be read, as what follows its name.
    std::string fault{};
    /// The problem for which it was downloaded, if each has a download of its own.
    std::string problem_folder{};
    /// What a link points to.
    std::string link{};
    /// A hidden file must not pass for a student, so it is listed as the folder that holds it. These are the
    /// rest of its parts.
    Words hidden_parts{};
    /// This is true if the stored path was not in UTF-8, so that its encoding had to be guessed.
    bool has_guessed_name = false;
};

/// Gives a hidden file its own name and type, once it is known whose it is.
void reveal_hidden(ListedFile& entry);

/// Links are listed as faults, since one could lead to the answers or to a classmate's work.
std::vector<ListedFile> list_folder_of_hand_ins(const fs::path& folder,
                                                const std::vector<fs::path>& leave_out,
                                                bool is_one_hand_in = false);

/// Copies the files that may be needed into `spool`. Throws InputError if the archive as a whole is unusable.
std::vector<ListedFile> list_archive_of_hand_ins(const fs::path& archive, const FileKinds& kinds,
                                                 const fs::path& spool);

/// iCloud leaves ".sum.py.icloud" in place of a "sum.py" that is not downloaded. For such a file this gives
/// `parts` the real name and returns the fault; for any other it returns an empty string.
std::string rename_icloud_placeholder(Words& parts);

/// The parts of an archive's decoded entry name, without "." and "..".
Words parts_of_entry(std::string_view name);

}  // namespace grader::course
