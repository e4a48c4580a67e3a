// This file carries out a program's system calls on files, within the limits of its FileView. Init, the
// process that supervises the run, makes each call itself, on a path that it has resolved, because the
// program could change a path after it was checked.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "runner/sandbox/helper/file_view.hpp"
#include "runner/sandbox/helper/scratch_usage.hpp"

namespace grader::runner::helper {

/// A FileId identifies a file, whatever its name.
struct FileId {
    dev_t device = 0;
    ino_t inode = 0;

    /// The result matches no file if `fd` is -1.
    static FileId of(int fd);
    bool operator==(const FileId&) const = default;
};

/// GivenFiles are the files from outside the sandbox that a program inherits as open descriptors.
struct GivenFiles {
    /// These are standard input and the lent file.
    std::array<FileId, 2> readable;
    /// These are standard output, standard error, and any FIFOs that other sandboxes share.
    std::vector<FileId> writable;
};

class FileCalls {
public:
    FileCalls(const FileView& view, const RunProcesses& run, ScratchUsage& usage, const GivenFiles& given)
        : view_(view), run_(run), usage_(usage), given_(given) {}

    /// Returns the calls that take a path. They need supervising only under Landlock.
    static std::vector<std::string_view> path_calls();
    /// Returns the calls that change a file's mode, owner or times.
    static std::vector<std::string_view> metadata_calls();

    /// Answers a call of either list. Throws std::system_error with the errno that the call must fail with.
    void serve(const Notification& call);

private:
    struct Arguments;
    struct Handler;
    static const std::vector<Handler>& handlers();
    static std::vector<std::string_view> names_of(bool metadata);

    ResolvedPath resolve(const Arguments& call, bool follows_last_link) const;
    Fd file_of(const Arguments& call, int flags) const;
    Fd own_file_of(const Arguments& call, int flags) const;
    std::string entry_of(const Arguments& call, bool is_new) const;
    void check_opening(const ResolvedPath& file, int flags) const;

    void open(const Arguments& call);
    void stat(const Arguments& call);
    void statx(const Arguments& call);
    void statfs(const Arguments& call);
    void access(const Arguments& call);
    void readlink(const Arguments& call);
    void enter(const Arguments& call);
    void mkdir(const Arguments& call);
    void mknod(const Arguments& call);
    void unlink(const Arguments& call);
    void rename(const Arguments& call);
    void link(const Arguments& call);
    void symlink(const Arguments& call);
    void truncate(const Arguments& call);
    void chmod(const Arguments& call);
    void chown(const Arguments& call);
    void set_times(const Arguments& call);

    const FileView& view_;
    const RunProcesses& run_;
    ScratchUsage& usage_;
    GivenFiles given_;
};

}  // namespace grader::runner::helper
