// This file measures how much of its scratch space a run uses.
#pragma once

#include <sys/stat.h>

#include <functional>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace grader::runner::helper {

using FileVisitor = std::function<bool(const std::string& path, const struct stat& status)>;

/// Visits everything beneath `folder`, whatever its permissions, and follows no symlink. The paths are
/// relative to `folder`. Returns false as soon as a visit does, or if a path is too long for the kernel.
bool walk_folder(const std::string& folder, const FileVisitor& visit);

/// Opens a regular file of the run for reading, even if the program has taken that permission away.
Fd open_regardless_of_mode(const std::string& path);

class ScratchUsage {
public:
    /// The kernel enforces the limits if the run has its own tmpfs. An ordinary folder must be measured.
    ScratchUsage(std::string folder, bool is_tmpfs, Bytes size_limit, std::size_t file_limit)
        : folder_(std::move(folder)), is_tmpfs_(is_tmpfs), size_limit_(size_limit), file_limit_(file_limit) {}

    Bytes size_limit() const { return size_limit_; }
    /// Returns the space in use. For an ordinary folder, that is the figure from the last call of
    /// overflows().
    Bytes size() const;
    bool overflows();
    /// Counts a deleted or O_TMPFILE file toward the limits for as long as the program has it open or mapped.
    void keep_counting(const Fd& file);

private:
    std::string folder_;
    bool is_tmpfs_;
    Bytes size_limit_;
    std::size_t file_limit_;
    Bytes size_ = 0;
    std::vector<Fd> unnamed_files_;
    bool has_lost_count_ = false;
};

}  // namespace grader::runner::helper
