#include "runner/snapshot/libraries/saver.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/personality.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string_view>

#include "runner/snapshot/image.hpp"

namespace grader::runner::image {
namespace {

/// This is the kernel's form of struct sigaction. The C library's own call refuses two of the signals.
struct SignalAction {
    std::uint64_t handler;
    std::array<std::uint64_t, 3> other_members;
};

struct OpenFile {
    int descriptor;
    int flags;
    off_t position;
    std::int64_t changed_ns;
    Path path;
};

char** main_arguments = nullptr;
std::array<SignalAction, NSIG> signal_actions;
std::array<OpenFile, 64> open_files;
std::size_t open_file_count = 0;

void exchange_action(std::size_t signal, const SignalAction* wanted, SignalAction* current) {
    ::syscall(SYS_rt_sigaction, signal, wanted, current, sizeof(std::uint64_t));
}

std::int64_t change_time_of_file(int file) {
    struct stat status{};
    require(::syscall(SYS_fstat, file, &status) == 0 && S_ISREG(status.st_mode),
            "it has a pipe or the like open");
    return change_time_of(status);
}

/// Only two kinds of file can be opened again in another run: a toolchain's file that is open for reading,
/// and a socket whose other end is closed, which Java's library keeps.
void save_open_file(int file) {
    require(open_file_count < open_files.size(), "it has too many open files");
    const int flags = ::fcntl(file, F_GETFL) | (::fcntl(file, F_GETFD) == FD_CLOEXEC ? O_CLOEXEC : 0);
    OpenFile& saved = open_files[open_file_count++] = {file, flags, ::lseek(file, 0, SEEK_CUR), 0, {}};
    if (char byte = 0; ::recv(file, &byte, 1, MSG_DONTWAIT) == 0) return;
    saved.changed_ns = change_time_of_file(file);
    Path link;
    std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", file);
    require(::readlink(link.data(), saved.path.data(), saved.path.size() - 1) > 0,
            "an open file has no path");
    const std::string_view path = saved.path.data();
    require((flags & O_ACCMODE) == O_RDONLY && !path.starts_with(std::getenv("TMPDIR")) &&
                !path.starts_with("/proc/"),
            "it has one of the run's files open");
}

int open_again(const OpenFile& saved) {
    if (saved.path[0] == '\0') {
        std::array<int, 2> ends{};
        const int type = SOCK_STREAM | (saved.flags & SOCK_CLOEXEC);
        require(::socketpair(AF_UNIX, type, 0, ends.data()) == 0, "a socket cannot be made");
        ::close(ends[1]);
        return ends[0];
    }
    const int file = ::open(saved.path.data(), saved.flags);
    require(change_time_of_file(file) == saved.changed_ns, "a file has changed");
    ::lseek(file, saved.position, SEEK_SET);
    return file;
}

void restore_open_file(const OpenFile& saved) {
    const int file = open_again(saved);
    if (file == saved.descriptor) return;
    ::dup3(file, saved.descriptor, saved.flags & O_CLOEXEC);
    ::close(file);
}

/// Gives the new process what the kernel, and not the memory, held of the saved process.
void resume() {
    ::close(descriptor);
    for (const OpenFile& file : std::span(open_files.data(), open_file_count)) restore_open_file(file);
    for (std::size_t signal = 1; signal < signal_actions.size(); ++signal) {
        if (signal_actions[signal].handler != 0) exchange_action(signal, &signal_actions[signal], nullptr);
    }
    // The programs that this one starts get random addresses again.
    ::personality(0);
    resume_threads();
}

/// The process must have done nothing that an image cannot hold.
void save() {
    require(::waitpid(-1, nullptr, WNOHANG) < 0, "it has a child process");
    require(::lseek(STDOUT_FILENO, 0, SEEK_END) == 0 && ::lseek(STDERR_FILENO, 0, SEEK_END) == 0,
            "it has printed");
    list_folder(std::getenv("TMPDIR"), [](const char* name) {
        require(std::string_view(name) == "work", "it has made a temporary file");
    });
    for (int file = STDERR_FILENO + 1; file < 1024; ++file) {
        if (::fcntl(file, F_GETFD) >= 0) save_open_file(file);
    }
    write_image(main_arguments, first_thread_pointer(), resume);
}

}  // namespace

void refuse(const char* reason) {
    ::write(STDERR_FILENO, reason, std::strlen(reason));
    ::_exit(refusal_status);
}

char* read_proc_file(const char* path) {
    static std::array<char, 0x200000> text;
    const int file = ::open(path, O_RDONLY);
    std::size_t size = 0;
    for (ssize_t count = 1; count > 0; size += static_cast<std::size_t>(count)) {
        count = ::read(file, &text[size], text.size() - 1 - size);
        require(count >= 0, "/proc cannot be read");
    }
    require(size + 1 < text.size(), "it has too many mappings");
    text[size] = '\0';
    ::close(file);
    return text.data();
}

void list_folder(const char* path, void (*visit)(const char* name)) {
    const int folder = ::open(path, O_RDONLY | O_DIRECTORY);
    alignas(dirent64) std::array<char, 4096> entries;
    const long size = ::syscall(SYS_getdents64, folder, entries.data(), entries.size());
    require(size > 0, "a folder cannot be listed");
    ::close(folder);
    for (const char* next = entries.data(); next < entries.data() + size;) {
        const auto* entry = reinterpret_cast<const dirent64*>(next);
        if (const std::string_view name = entry->d_name; name != "." && name != "..") visit(entry->d_name);
        next += entry->d_reclen;
    }
}

void save_process(char** arguments) {
    main_arguments = arguments;
    for (std::size_t signal = 1; signal < signal_actions.size(); ++signal)
        exchange_action(signal, nullptr, &signal_actions[signal]);
    suspend_threads(save);
}

}  // namespace grader::runner::image
