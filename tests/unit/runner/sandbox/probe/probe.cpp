// This file is the program that the sandbox's tests run. `probe ACTION ARG...` tries one thing, and exits
// with 0 if that worked and with 1 if it was refused. Every action is bounded.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <ctime>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace {

std::vector<std::string> arguments;

const char* text(std::size_t index = 0) {
    return arguments.at(index).c_str();
}

int number(std::size_t index = 0) {
    return std::stoi(arguments.at(index));
}

void spin(int milliseconds) {
    for (timespec now{}; now.tv_sec * 1000 + now.tv_nsec / 1'000'000 < milliseconds;) {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    }
}

void pause_for(int milliseconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

void fill(int mebibytes, int sharing = MAP_PRIVATE) {
    const std::size_t size = static_cast<std::size_t>(mebibytes) << 20;
    std::memset(mmap(nullptr, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0), 1, size);
}

pid_t in_child(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child != 0) return child;
    work();
    _exit(0);
}

void wait_for_children() {
    while (wait(nullptr) > 0) {
    }
}

bool write_megabytes(int fd, int count) {
    const std::string block(1 << 20, 'x');
    while (count > 0 && write(fd, block.data(), block.size()) == std::ssize(block)) --count;
    return count == 0;
}

bool send_to_port(int type) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(number()));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int fd = socket(AF_INET, type, 0);
    return connect(fd, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 && write(fd, "x", 1) == 1;
}

sockaddr_un socket_file(const char* path) {
    sockaddr_un address{AF_UNIX, {}};
    std::strncpy(address.sun_path, path, sizeof address.sun_path - 1);
    return address;
}

bool send_through_pair() {
    std::array<int, 2> pair{};
    sockaddr_un address = socket_file(text());
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair.data()) == 0 &&
           sendto(pair[0], "x", 1, 0, reinterpret_cast<sockaddr*>(&address), sizeof address) == 1;
}

bool signal_through_io() {
    std::array<int, 2> ends{};
    return pipe(ends.data()) == 0 && fcntl(ends[0], F_SETOWN, number()) == 0 &&
           fcntl(ends[0], F_SETFL, O_ASYNC) == 0 && write(ends[1], "x", 1) == 1;
}

bool clone_with(long flags) {
    const long child = syscall(SYS_clone, flags | SIGCHLD, 0, 0, 0, 0);
    if (child == 0) _exit(0);
    return child > 0;
}

bool print_file(const char* path) {
    std::ifstream file(path);
    if (file && file.peek() != EOF) std::cout << file.rdbuf();
    return file.is_open();
}

/// Prints what a program can see of its surroundings, except for the times at which they were made.
bool describe_surroundings() {
    for (const char* path : {".", "..", "probe"}) {
        struct stat status{};
        if (lstat(path, &status) != 0) return false;
        std::cout << path << ' ' << status.st_mode << ' ' << status.st_nlink << ' ' << (status.st_mtime == 1)
                  << '\n';
    }
    sigset_t pending;
    cpu_set_t cores;
    if (sigpending(&pending) != 0 || sched_getaffinity(0, sizeof cores, &cores) != 0) return false;
    std::cout << "signals " << sigisemptyset(&pending) << "\ncores " << CPU_COUNT(&cores) << '\n';
    return true;
}

bool print_scratch_birth() {
    struct stat status{};
    return stat("..", &status) == 0 && (std::cout << status.st_ctim.tv_sec << '.' << status.st_ctim.tv_nsec);
}

bool connect_to_socket_file() {
    const sockaddr_un address = socket_file(text());
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), reinterpret_cast<const sockaddr*>(&address),
                   sizeof address) == 0;
}

/// Prints the error, or 0, of each call that could tell something about a path.
bool inquire() {
    const auto report = [](long result) { std::cout << (result < 0 ? errno : 0) << ' '; };
    const char* path = text();
    struct stat status{};
    struct statx extended{};
    struct statfs space{};
    std::array<char, 64> target{};
    report(stat(path, &status));
    report(lstat(path, &status));
    report(fstatat(STDIN_FILENO, path, &status, AT_EMPTY_PATH));
    report(statx(AT_FDCWD, path, 0, STATX_SIZE, &extended));
    report(statfs(path, &space));
    report(access(path, F_OK));
    report(readlink(path, target.data(), target.size()));
    for (const int flags : {O_RDONLY, O_PATH, O_ACCMODE, O_WRONLY | O_CREAT | O_EXCL})
        report(open(path, flags, 0600));
    report(symlink(path, "pointer") == 0 ? stat("pointer", &status) : 0);
    report(link(path, "linked"));
    report(rename(path, "moved"));
    report(mkdir(path, 0700));
    report(rmdir(path));
    report(inotify_add_watch(inotify_init(), path, IN_OPEN));
    report(chdir(path));
    report(execl(path, path, nullptr));
    return true;
}

/// Fills shared memory 8 MiB at a time, and never has more than that resident.
void fill_shared_unseen() {
    constexpr std::size_t piece = std::size_t{8} << 20;
    const std::size_t size = static_cast<std::size_t>(number()) << 20;
    const int zero = arguments.size() > 1 ? open(text(1), O_RDWR) : -1;
    auto* region = static_cast<char*>(
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | (zero < 0 ? MAP_ANONYMOUS : 0), zero, 0));
    for (std::size_t at = 0; at < size; at += piece) {
        std::memset(region + at, 1, piece);
        madvise(region + at, piece, MADV_DONTNEED);
    }
    munmap(region + piece, size - piece);
    pause_for(20'000);
}

void fill_sockets() {
    const std::string block(1 << 18, 'x');
    for (std::array<int, 2> pair{}; socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair.data()) == 0;) {
        if (write(pair[0], block.data(), block.size()) < 0 || write(pair[1], block.data(), block.size()) < 0)
            return;
    }
    pause_for(20'000);
}

/// Keeps 40 deleted files of 1 MiB alive, each only by a mapping.
bool fill_deleted_files() {
    for (int i = 0; i < 40; ++i) {
        const int file = i % 2 == 0 ? open("gone", O_RDWR | O_CREAT, 0) : memfd_create("gone", 0);
        unlink("gone");
        if (!write_megabytes(file, 1) || mmap(nullptr, 1, PROT_READ, MAP_SHARED, file, 0) == MAP_FAILED)
            return false;
        close(file);
    }
    pause_for(20'000);
    return true;
}

int recurse(int depth) {
    volatile char frame[100] = {};
    return depth == 0 ? 0 : recurse(depth - 1) + frame[depth % 100] + frame[0];
}

using Actions = std::map<std::string, std::function<bool()>>;

Actions file_actions() {
    return {
        {"read", [] { return print_file(text()); }},
        {"list", [] { return opendir(text()) != nullptr; }},
        {"write", [] { return write(open(text(), O_WRONLY | O_CREAT, 0644), "changed", 7) == 7; }},
        {"truncate", [] { return truncate(text(), 0) == 0; }},
        {"truncate-on-open", [] { return open(text(), O_RDONLY | O_TRUNC) >= 0; }},
        {"remove", [] { return unlink(text()) == 0; }},
        {"rename", [] { return rename(text(), (arguments[0] + ".moved").c_str()) == 0; }},
        {"hard-link", [] { return link(text(), "linked") == 0 && print_file("linked"); }},
        {"symlink", [] { return symlink(text(), text(1)) == 0; }},
        {"chmod", [] { return chmod(text(), 0600) == 0; }},
        {"close-to-all", [] { return chmod(text(), 0) == 0; }},
        {"touch", [] { return utimensat(AT_FDCWD, text(), nullptr, 0) == 0; }},
        {"backdate",
         [] {
             const std::array<timespec, 2> times{{{1, 0}, {1, 0}}};
             return utimensat(AT_FDCWD, text(), times.data(), AT_SYMLINK_NOFOLLOW) == 0;
         }},
        {"write-and-remove", [] { return creat(text(), 0644) >= 0 && unlink(text()) == 0; }},
        {"write-unnamed", [] { return open(".", O_TMPFILE | O_WRONLY, 0600) >= 0; }},
        {"inquire", inquire},
        {"fill-deleted-files", fill_deleted_files},
        {"fill-and-delete-files",
         [] {
             for (int i = 0; i < 40; ++i) {
                 const int file = creat("gone", 0600);
                 if (unlink("gone") != 0 || !write_megabytes(file, 1) || close(file) != 0) return false;
             }
             return true;
         }},
        {"write-sparse-files",
         [] {
             for (int i = 0; i < 40; ++i) {
                 if (ftruncate(creat(std::to_string(i).c_str(), 0), 7 << 20) != 0) return false;
             }
             return chmod(".", 0) == 0 && chmod("/tmp", 0) == 0;
         }},
        {"watch", [] { return inotify_add_watch(inotify_init(), text(), IN_OPEN) >= 0; }},
        {"describe", describe_surroundings},
        {"print-ids", [] { return (std::cout << getpid() << ' ' << in_child([] {})).good(); }},
        {"print-scratch-birth", print_scratch_birth},
        {"set-attribute", [] { return setxattr(text(), "user.probe", "x", 1, 0) == 0; }},
        {"lock",
         [] {
             return flock(open(text(), O_RDONLY), LOCK_SH) == 0 &&
                    flock(open(text(), O_RDONLY), LOCK_EX | LOCK_NB) != 0;
         }},
        {"record-lock",
         [] {
             struct flock whole{};
             return fcntl(open(text(), O_RDONLY), F_SETLK, &whole) == 0;
         }},
        {"fill-files",
         [] {
             for (int i = 0; i < number(); ++i) {
                 if (!write_megabytes(creat(std::to_string(i).c_str(), 0644), 1)) return false;
             }
             return true;
         }},
        {"dig",
         [] {
             int depth = 0;
             while (depth < 3000 && mkdir("deeper", 0755) == 0 && chdir("deeper") == 0) ++depth;
             return mkdir("closed", 0) == 0;
         }},
        {"write-and-wait",
         [] { return write(creat(text(), 0666), "x", 1) == 1 && (pause_for(20'000), true); }},
        {"print-folder", [] { return (std::cout << get_current_dir_name()).good(); }},
        {"count-descriptors",
         [] {
             int count = 0;
             for (int fd = 0; fd < 256; ++fd) count += fcntl(fd, F_GETFD) >= 0 ? 1 : 0;
             return (std::cout << count).good();
         }},
    };
}

Actions reaching_actions() {
    return {
        {"tcp", [] { return send_to_port(SOCK_STREAM); }},
        {"udp", [] { return send_to_port(SOCK_DGRAM); }},
        {"datagram-pair", send_through_pair},
        {"socket-file", connect_to_socket_file},
        {"join-parent", [] { return setpgid(0, getpgid(getppid())) == 0 && getpgrp() != getpid(); }},
        {"kill", [] { return kill(number(), SIGUSR1) == 0; }},
        {"tgkill", [] { return tgkill(number(), number(), SIGUSR1) == 0; }},
        {"sigqueue", [] { return sigqueue(number(), SIGUSR1, {}) == 0; }},
        {"sigio", signal_through_io},
        {"limit-other",
         [] {
             const rlimit none{0, 0};
             return prlimit(number(), RLIMIT_CORE, &none, nullptr) == 0;
         }},
        {"renice", [] { return setpriority(PRIO_PROCESS, static_cast<id_t>(number()), 19) == 0; }},
        {"signal-parent", [] { return kill(getppid(), SIGRTMIN) == 0; }},
        {"kill-parent", [] { return kill(getppid(), SIGKILL) == 0; }},
        {"read-parent", [] { return print_file(("/proc/" + std::to_string(getppid()) + "/maps").c_str()); }},
        {"kill-child",
         [] {
             const pid_t child = in_child([] { pause_for(20'000); });
             int status = 0;
             return kill(child, SIGTERM) == 0 && wait(&status) == child && WTERMSIG(status) == SIGTERM;
         }},
        {"unshare", [] { return unshare(CLONE_NEWUSER) == 0; }},
        {"clone-namespace", [] { return clone_with(CLONE_NEWUSER); }},
        {"shared-memory", [] { return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, nullptr) == 0; }},
        {"call", [] { return syscall(number(), -1, 0, 0, 0, 0, 0) >= 0 || errno != ENOSYS; }},
        {"print-environment",
         [] {
             for (char** variable = environ; *variable != nullptr; ++variable) std::cout << *variable << '\n';
             return true;
         }},
        {"is-root", [] { return getuid() == 0 || geteuid() == 0 || getgid() == 0; }},
    };
}

/// These actions only use up resources, so they succeed unless the sandbox stops them.
std::map<std::string, std::function<void()>> spending_actions() {
    return {
        {"exit", [] { _exit(number()); }},
        {"abort", [] { abort(); }},
        {"raise", [] { raise(number()); }},
        {"echo", [] { std::cout << std::cin.rdbuf(), std::cerr << text(); }},
        {"spin", [] { spin(number()); }},
        {"spin-if-readable", [] { spin(access(text(), R_OK) == 0 ? 20'000 : 0); }},
        {"sleep", [] { pause_for(number()); }},
        {"spin-in-threads", [] { const std::jthread first(spin, number()), second(spin, number()); }},
        {"spin-in-unwaited-child",
         [] {
             std::array<int, 2> ends{};
             if (pipe(ends.data()) != 0) return;
             in_child([] { spin(number()); });
             close(ends[1]);
             char end_of_file = 0;
             if (read(ends[0], &end_of_file, 1) != 0) abort();
         }},
        {"spin-in-forgotten-children",
         [] {
             signal(SIGCHLD, SIG_IGN);
             for (int i = 0; i < 40; ++i) in_child([] { spin(100); }), wait_for_children();
         }},
        {"spin-in-brief-children",
         [] {
             signal(SIGCHLD, SIG_IGN);
             for (int i = 0; i < 100; ++i) in_child([] { spin(2), raise(SIGKILL); }), wait_for_children();
         }},
        {"spin-in-brief-threads",
         [] {
             for (int i = 0; i < 10; ++i) std::jthread(spin, number());
         }},
        {"spin-in-own-session", [] { in_child([] { setsid(), spin(20'000); }), wait_for_children(); }},
        {"fill-in-own-session",
         [] { in_child([] { setsid(), fill(number()), pause_for(20'000); }), wait_for_children(); }},
        {"fill-shared-unseen", fill_shared_unseen},
        {"fill-sockets", fill_sockets},
        {"fill-page-tables",
         [] {
             // Each byte that is read needs a page table of its own, of 4 KiB.
             constexpr std::size_t step = std::size_t{2} << 20;
             const std::size_t size = static_cast<std::size_t>(number()) * 256 * step;
             void* region = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
             madvise(region, size, MADV_NOHUGEPAGE);
             for (std::size_t at = 0; at < size; at += step)
                 pause_for(static_cast<volatile char*>(region)[at]);
             pause_for(20'000);
         }},
        {"look-often",
         [] {
             while (clock() < number() * (CLOCKS_PER_SEC / 1000) && access("missing", F_OK) != 0) {
             }
         }},
        {"fill", [] { fill(number()); }},
        {"fill-shared", [] { fill(number(), MAP_SHARED); }},
        {"reserve",
         [] {
             if (mmap(nullptr, std::size_t{8} << 30, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) == MAP_FAILED)
                 abort();
         }},
        {"fill-in-children",
         [] {
             for (int i = 0; i < 4; ++i) in_child([] { fill(number()), pause_for(20'000); });
             wait(nullptr);
         }},
        {"fill-then-fork",
         [] {
             fill(number());
             for (int i = 0; i < 4; ++i) in_child([] { pause_for(100); });
             wait_for_children();
         }},
        {"fill-and-print", [] { fill(number()), write_megabytes(STDOUT_FILENO, number(1)); }},
        {"recurse", [] { _exit(recurse(number())); }},
        {"flood", [] { write_megabytes(number(), 64); }},
        {"flood-regardless",
         [] { signal(SIGXFSZ, SIG_IGN), write_megabytes(STDOUT_FILENO, 64), spin(20'000); }},
        {"multiply",
         [] {
             int made = 0;
             while (made < 2000 && in_child([] { pause_for(20'000); }) > 0) ++made;
             std::cout << made << std::flush;
             pause_for(100);
         }},
        {"leave-daemon",
         [] {
             in_child([] { setsid(), setpgid(0, 0), in_child([] { pause_for(20'000); }); });
             wait_for_children();
         }},
        {"stay-with-child", [] { in_child([] { pause_for(20'000); }), pause_for(20'000); }},
    };
}

}  // namespace

int main(int count, char** words) try {
    arguments.assign(words + 2, words + count);
    for (const Actions& actions : {file_actions(), reaching_actions()}) {
        if (actions.contains(words[1])) return actions.at(words[1])() ? 0 : 1;
    }
    spending_actions().at(words[1])();
    return 0;
} catch (const std::exception&) {
    return 2;
}
