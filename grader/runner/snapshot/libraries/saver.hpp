// This file declares the parts of the saver, the library that writes the image of the process that loads it.
//
// The saver allocates nothing, because that would change the memory while it is being saved, and because a
// stopped thread may hold the allocator's lock.
#pragma once

#include <sys/types.h>

namespace grader::runner::image {

/// Writes the image to standard output, and exits. The call returns in each process that restores the image.
void save_process(char** arguments);

/// Exits with `refusal_status`, and writes the reason to standard error.
[[noreturn]] void refuse(const char* reason);

inline void require(bool condition, const char* reason) {
    if (!condition) refuse(reason);
}

/// Returns the text of a file of /proc, which is valid until the next call.
char* read_proc_file(const char* path);

/// Calls `visit` with each name in the folder, except for "." and "..".
void list_folder(const char* path, void (*visit)(const char* name));

/// Stops every other thread, and then calls `save`, which must not return. This function returns, and the
/// other threads go on, after resume_threads().
void suspend_threads(void (*save)());
/// Returns the thread pointer of the process's first thread, once the threads are suspended.
const void* first_thread_pointer();
/// Starts the other threads in a restored process, and lets the caller go on as the first thread.
void resume_threads();

/// Writes the memory, and exits. The restorer will call `resume` with the given thread pointer.
[[noreturn]] void write_image(char** arguments, const void* thread_pointer, void (*resume)());

}  // namespace grader::runner::image
