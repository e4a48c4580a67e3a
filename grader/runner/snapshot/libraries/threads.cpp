// This file suspends the threads of a process for its image, and starts them again in a restored process.
//
// Each thread is sent a signal, and is saved inside the handler. The kernel has then put the thread's
// registers on its stack, and takes them from there when the restored thread returns from the handler.
#include <linux/futex.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <span>

#include "runner/snapshot/image.hpp"
#include "runner/snapshot/libraries/saver.hpp"

namespace grader::runner::image {
namespace {

/// Neither Python nor the JVM uses this real-time signal.
constexpr int suspending_signal = 57;

/// These are the members of glibc's struct pthread whose addresses the kernel must know.
struct ThreadDescriptor {
    std::array<char, 720> earlier_members;
    pid_t id;
    void* previous_robust_mutex;
    std::array<void*, 3> robust_list;
};

struct SavedThread {
    ThreadDescriptor* descriptor;
    std::array<char, 16> name;
    ucontext_t context;
};

/// The process's first thread has the index 0.
std::array<SavedThread, 64> threads;
std::atomic<std::size_t> later_threads = 0;
std::atomic<std::size_t> suspended_threads = 0;
std::atomic<bool> is_restored = false;
std::atomic<int> all_are_restored = 0;

/// A thread may signal another as soon as it goes on, so none goes on until all have their new ids.
void finish_restoring(SavedThread& thread) {
    ::syscall(SYS_set_robust_list, &thread.descriptor->robust_list, sizeof thread.descriptor->robust_list);
    if (&thread == threads.data()) {
        ::syscall(SYS_munmap, restorer_address, restorer_size);
        all_are_restored = 1;
        ::syscall(SYS_futex, &all_are_restored, FUTEX_WAKE_PRIVATE, INT_MAX);
        return;
    }
    ::prctl(PR_SET_NAME, thread.name.data());
    while (all_are_restored == 0) ::syscall(SYS_futex, &all_are_restored, FUTEX_WAIT_PRIVATE, 0, nullptr);
}

/// Saves the calling thread, and calls `next`, which must not return. This function returns in the restored
/// thread.
[[gnu::noinline]] void save_this_thread(void (*next)()) {
    const int error = errno;
    const long id = ::syscall(SYS_gettid);
    const std::size_t index = id == ::getpid() ? 0 : ++later_threads;
    require(index < threads.size(), "it has too many threads");
    SavedThread& thread = threads[index];
    thread.descriptor = static_cast<ThreadDescriptor*>(__builtin_thread_pointer());
    require(
        thread.descriptor->id == id && thread.descriptor->robust_list[0] == &thread.descriptor->robust_list,
        "its C library is unknown");
    stack_t stack{};
    require(::sigaltstack(nullptr, &stack) == 0 && stack.ss_flags == SS_DISABLE,
            "it has a stack for signals");
    ::prctl(PR_GET_NAME, thread.name.data());
    ::getcontext(&thread.context);
    if (!is_restored) next();
    finish_restoring(thread);
    errno = error;
}

void wait_for_exit() {
    ++suspended_threads;
    while (true) ::pause();
}

void signal_other_thread(const char* name) {
    const long id = std::strtol(name, nullptr, 10);
    if (id != ::syscall(SYS_gettid)) ::syscall(SYS_tgkill, ::getpid(), id, suspending_signal);
}

bool are_others_suspended() {
    // The threads are counted second, since a thread may start another just before it is suspended.
    const std::size_t suspended = suspended_threads;
    const char* line = std::strstr(read_proc_file("/proc/self/status"), "\nThreads:");
    return line != nullptr && std::strtoull(line + std::strlen("\nThreads:"), nullptr, 10) == suspended + 1;
}

void start_thread(SavedThread& thread) {
    constexpr int flags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SYSVSEM | CLONE_SIGHAND | CLONE_THREAD |
                          CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
    // The thread starts on the unused part of its own stack.
    char* stack = nullptr;
    std::memcpy(static_cast<void*>(&stack), &thread.context.uc_mcontext.gregs[REG_RSP], sizeof stack);
    const auto enter = [](void* context) { return ::setcontext(static_cast<ucontext_t*>(context)); };
    ThreadDescriptor* descriptor = thread.descriptor;
    require(
        ::clone(enter, stack - 256, flags, &thread.context, &descriptor->id, descriptor, &descriptor->id) > 0,
        "a thread cannot be started");
}

}  // namespace

void suspend_threads(void (*save)()) {
    struct sigaction action{};
    action.sa_handler = [](int) { save_this_thread(wait_for_exit); };
    action.sa_flags = SA_RESTART;
    ::sigaction(suspending_signal, &action, nullptr);
    // A thread that is suspended already has the signal blocked, and ignores it.
    for (int tries = 0; !are_others_suspended(); ++tries) {
        require(tries < 1000, "a thread does not stop");
        list_folder("/proc/self/task", signal_other_thread);
        ::usleep(1000);
    }
    save_this_thread(save);
}

const void* first_thread_pointer() {
    return threads[0].descriptor;
}

void resume_threads() {
    is_restored = true;
    pid_t& id = threads[0].descriptor->id;
    id = static_cast<pid_t>(::syscall(SYS_set_tid_address, &id));
    for (SavedThread& thread : std::span(threads).subspan(1, later_threads)) start_thread(thread);
    ::setcontext(&threads[0].context);
}

}  // namespace grader::runner::image
