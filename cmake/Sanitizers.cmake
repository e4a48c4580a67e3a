# This file adds the flags for sanitizers. The presets asan, tsan and fuzz set GRADER_SANITIZERS.
set(GRADER_SANITIZERS "" CACHE STRING "What -fsanitize= is given, such as address,undefined")
if(NOT GRADER_SANITIZERS)
    return()
endif()

set(with_runtime -fsanitize=${GRADER_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The runtimes are linked statically, because only one of two shared runtimes obeys the option log_path.
    list(APPEND with_runtime -static-libasan -static-libubsan -static-libtsan)
endif()
# A static program, whose target sets HAS_NO_RUNTIME, cannot link a sanitizer's runtime. Such a program gets
# only UBSan's checks, which trap and so need no runtime.
set(without_runtime -fsanitize=undefined -fsanitize-undefined-trap-on-error)
set(is_static "$<BOOL:$<TARGET_PROPERTY:HAS_NO_RUNTIME>>")
add_compile_options("$<${is_static}:${without_runtime}>" "$<$<NOT:${is_static}>:${with_runtime}>")
add_link_options("$<$<NOT:${is_static}>:${with_runtime}>")
add_compile_definitions(_GLIBCXX_ASSERTIONS)
