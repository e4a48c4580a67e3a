#include "runner/sandbox/helper/reuse.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "runner/sandbox/helper/namespaces.hpp"
#include "runner/sandbox/helper/workspace.hpp"

namespace grader::runner::helper {
namespace {

bool brings_only_a_program(const protocol::RunMessage& request) {
    return !request.brings_files && request.lent_name.empty() && request.fifo_count == 0 &&
           request.command.folders.empty() && request.command.start_folder.empty();
}

void describe_entry(int folder, const std::string& name, std::string& description) {
    struct stat status{};
    checked(::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW), "cannot look at " + name);
    wire::put(description, name);
    wire::put(description,
              std::array<std::uint64_t, 6>{status.st_ino, status.st_mode, status.st_nlink, status.st_uid,
                                           status.st_gid, static_cast<Bytes>(status.st_size)});
    for (const timespec& time : {status.st_atim, status.st_mtim, status.st_ctim})
        wire::put(description, std::array{time.tv_sec, time.tv_nsec});
}

/// Returns all that a program can see of the scratch folder, the working folder and the executable. In a
/// tmpfs, a folder's size reflects its number of entries.
std::string describe_scratch() {
    const Fd scratch = open_or_throw(AT_FDCWD, scratch_mount, O_PATH);
    const Fd working = open_or_throw(scratch.get(), working_folder_name, O_PATH | O_DIRECTORY | O_NOFOLLOW);
    std::string description;
    for (const char* name : {".", working_folder_name}) describe_entry(scratch.get(), name, description);
    for (const std::string& name : list_folder(working.get()))
        describe_entry(working.get(), name, description);
    return description;
}

/// A tmpfs assigns inode numbers in order, so a gap in these numbers reveals a file that was made, even if it
/// is gone.
std::uint64_t take_inode_number() {
    struct stat status{};
    checked(::fstat(open_or_throw(AT_FDCWD, scratch_mount, O_TMPFILE | O_WRONLY).get(), &status),
            "cannot look at a new file");
    return status.st_ino;
}

/// Signals that were sent to init stay queued, and would count against the next run's limit on pending
/// signals.
bool was_signalled() {
    sigset_t pending;
    ::sigpending(&pending);
    for (int signal = 1; signal < NSIG; ++signal) {
        if (signal != SIGCHLD && ::sigismember(&pending, signal) == 1) return true;
    }
    return false;
}

}  // namespace

NamespaceReuse::NamespaceReuse() : last_pid_(try_open(AT_FDCWD, "/proc/sys/kernel/ns_last_pid", O_WRONLY)) {}

void NamespaceReuse::begin(const protocol::RunMessage& request, bool has_copies) {
    first_request_.reset();
    has_hidden_init_ = false;
    // A program can change a copied file without a trace in the file's timestamps, so a folder with copies is
    // never reused.
    if (!last_pid_ || !brings_only_a_program(request) || has_copies) return;
    first_request_ = request;
    last_inode_ = take_inode_number();
    scratch_as_made_ = describe_scratch();
}

bool NamespaceReuse::make_ready() {
    if (!first_request_ || was_signalled()) return false;
    try {
        if (take_inode_number() != ++last_inode_ || describe_scratch() != scratch_as_made_) return false;
        // Init's files in /proc would reveal what the earlier runs used.
        if (!std::exchange(has_hidden_init_, true)) hide_init();
    } catch (const std::system_error&) {
        return false;
    }
    return ::pwrite(last_pid_.get(), "1", 1, 0) == 1;
}

bool NamespaceReuse::suits(const protocol::RunMessage& request) const {
    return first_request_ && brings_only_a_program(request) && !request.brings_program &&
           request.program_slot == first_request_->program_slot &&
           executable_of(request) == executable_of(*first_request_) &&
           request.command.may_write == first_request_->command.may_write &&
           request.command.limits.scratch == first_request_->command.limits.scratch;
}

}  // namespace grader::runner::helper
