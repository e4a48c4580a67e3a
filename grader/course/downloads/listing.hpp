// This file lists all that a folder or an archive of hand-ins holds, as one flat list. No name from an
// archive is ever used as a path to write a student's file to.
#pragma once

#include "base/files.hpp"
#include "base/timestamp.hpp"
#include "course/selection/file_kinds.hpp"

namespace grader::course {

struct ListedFile {
    /// A `checkout` is a folder called ".git". A `hidden` file is read only if its name occurs in the
    /// student's source code.
    enum class Type { file, folder, checkout, hidden };

    /// These are the folders above the file and the file's own name, in valid UTF-8.
    Words parts;
    Type type = Type::file;
    /// The file can be read at this path. The path is empty for a large document in an archive.
    fs::path path{};
    std::optional<Timestamp> modified{};
    /// This says why the file cannot be read, in words that follow its name: "is not a regular file".
    std::string fault{};
    /// If each problem has a download of its own, this is the id of the file's problem.
    std::string problem_folder{};
    /// This is the target of a symlink.
    std::string link{};
    /// A hidden file must not be mistaken for a student's hand-in, so `parts` ends at the folder that holds
    /// the file. These are the remaining components of the path.
    Words hidden_parts{};
    /// This is true if the stored path was not in UTF-8, so that its encoding had to be guessed.
    bool has_guessed_name = false;
};

/// Gives a hidden file its whole name and its type. Call this once the file's student is known.
void reveal_hidden(ListedFile& entry);

/// Lists a folder. Symlinks are listed with a `fault`, since a symlink could lead to the answers or to a
/// classmate's work.
std::vector<ListedFile> list_folder_of_hand_ins(const fs::path& folder,
                                                const std::vector<fs::path>& leave_out,
                                                bool is_one_hand_in = false);

/// Copies the files that may be needed into `spool`. Throws InputError if the archive as a whole is unusable.
std::vector<ListedFile> list_archive_of_hand_ins(const fs::path& archive, const FileKinds& kinds,
                                                 const fs::path& spool);

/// iCloud leaves ".sum.py.icloud" in place of a "sum.py" that is not downloaded. For such a file, this puts
/// the real name into `parts` and returns the text for ListedFile::fault. For any other file, it returns an
/// empty string.
std::string rename_icloud_placeholder(Words& parts);

/// Splits an archive's entry name into its parts, and drops "." and "..".
Words parts_of_entry(std::string_view name);

}  // namespace grader::course
