# The presets asan, tsan and fuzz set this.
set(GRADER_SANITIZERS "" CACHE STRING "What -fsanitize= is given, such as address,undefined")
if(NOT GRADER_SANITIZERS)
    return()
endif()

set(with_runtime -fsanitize=${GRADER_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # As shared libraries, two runtimes do not both heed log_path.
    list(APPEND with_runtime -static-libasan -static-libubsan -static-libtsan)
endif()
# A static program cannot have a sanitizer's runtime, so it gets the checks that need none.
set(without_runtime -fsanitize=undefined -fsanitize-undefined-trap-on-error)
set(is_static "$<BOOL:$<TARGET_PROPERTY:HAS_NO_RUNTIME>>")
add_compile_options("$<${is_static}:${without_runtime}>" "$<$<NOT:${is_static}>:${with_runtime}>")
add_link_options("$<$<NOT:${is_static}>:${with_runtime}>")
add_compile_definitions(_GLIBCXX_ASSERTIONS)
