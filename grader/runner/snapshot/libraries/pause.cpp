// This file pauses CPython or a JVM when it first asks about a certain file, and saves a snapshot there.
//
// LD_PRELOAD names the saver, so the program's calls of stat() arrive here.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/personality.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "runner/snapshot/image.hpp"
#include "runner/snapshot/libraries/saver.hpp"

// These functions are null unless the program is CPython 3.7 or later.
extern "C" {
[[gnu::weak]] int PyGILState_Ensure();
[[gnu::weak]] void PyGILState_Release(int state);
[[gnu::weak]] void PyOS_BeforeFork();
[[gnu::weak]] void PyOS_AfterFork_Child();
}

namespace grader::runner::image {
namespace {

char** program_arguments = nullptr;
Path pause_path;

/// Removes a variable from the environment, and from /proc/self/environ too.
void erase_variable(const char* name) {
    char* value = std::getenv(name);
    ::unsetenv(name);
    const std::size_t before_value = std::strlen(name) + 1;
    if (value != nullptr) std::memset(value - before_value, 0, before_value + std::strlen(value));
}

[[gnu::constructor]] void hide_from_program(int /*count*/, char** arguments) {
    require(::personality(0xffffffff) == ADDR_NO_RANDOMIZE, "this machine insists on random addresses");
    program_arguments = arguments;
    const char* path = std::getenv(pause_variable);
    require(path != nullptr && std::strlen(path) < pause_path.size(), "the path to pause at is too long");
    std::ranges::copy(std::string_view(path), pause_path.begin());
    for (const char* name : {pause_variable, "LD_PRELOAD", "GLIBC_TUNABLES"}) erase_variable(name);
    ::close(descriptor);
}

/// To Python, a restored process is the child of a fork. So it seeds the module `random` again, for example.
void pause_python() {
    const int state = PyGILState_Ensure();
    PyOS_BeforeFork();
    save_process(program_arguments);
    PyOS_AfterFork_Child();
    PyGILState_Release(state);
}

/// The Java Native Interface's specification fixes the index of each function in an object's table.
template <class Result, std::size_t index, class... Arguments>
Result call_jni(void* object, Arguments... arguments) {
    void* function = (*static_cast<void***>(object))[index];
    return reinterpret_cast<Result (*)(void*, Arguments...)>(function)(object, arguments...);
}

/// Calls WarmUp.run(), if the working folder has that class.
void warm_up_java(void* machine) {
    static std::array<char, 0x4000> code;
    const int file = ::open(".grader/WarmUp.class", O_RDONLY);
    if (file < 0) return;
    const auto size = static_cast<int>(::read(file, code.data(), code.size()));
    ::close(file);

    constexpr int version_1_8 = 0x00010008;
    constexpr std::size_t get_env = 6;
    constexpr std::size_t define_class = 5;
    constexpr std::size_t get_static_method_id = 113;
    constexpr std::size_t call_static_void_method_a = 143;
    constexpr std::size_t exception_check = 228;
    void* thread = nullptr;
    require(call_jni<int, get_env>(machine, &thread, version_1_8) == 0, "it is not in a Java thread");
    void* type = call_jni<void*, define_class>(thread, "grader/snapshot/WarmUp", nullptr, code.data(), size);
    require(type != nullptr, "the class WarmUp cannot be loaded");
    void* method = call_jni<void*, get_static_method_id>(thread, type, "run", "()V");
    call_jni<void, call_static_void_method_a>(thread, type, method, nullptr);
    require(!call_jni<bool, exception_check>(thread), "the class WarmUp has failed");
}

void pause_java() {
    const auto list_machines =
        reinterpret_cast<int (*)(void**, int, int*)>(::dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs"));
    void* machine = nullptr;
    int count = 0;
    require(list_machines != nullptr && list_machines(&machine, 1, &count) == 0 && count == 1,
            "it is neither CPython 3.7 or later nor a JVM");
    warm_up_java(machine);
    save_process(program_arguments);
}

int stat_after_pause(const char* path, void* status) {
    if (pause_path[0] != '\0' && std::string_view(path).ends_with(pause_path.data())) {
        pause_path[0] = '\0';
        PyOS_BeforeFork != nullptr ? pause_python() : pause_java();
    }
    return static_cast<int>(::syscall(SYS_stat, path, status));
}

}  // namespace
}  // namespace grader::runner::image

extern "C" [[gnu::visibility("default")]] int stat64(const char* file, struct stat64* buf) noexcept {
    return grader::runner::image::stat_after_pause(file, buf);
}

/// A program that was built for glibc before 2.33 calls this function instead.
extern "C" [[gnu::visibility("default")]] int __xstat64(int /*version*/, const char* path,
                                                        struct stat64* status) noexcept {
    return grader::runner::image::stat_after_pause(path, status);
}
