# These two libraries are loaded into Python and the JVM inside the sandbox. They are linked with nothing, so that they suit
# any version of the C library.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    return()
endif()

add_library(saver MODULE memory.cpp pause.cpp saver.cpp threads.cpp)
add_library(restorer MODULE restorer.cpp)
foreach(library IN ITEMS saver restorer)
    target_include_directories(${library} PRIVATE ${PROJECT_SOURCE_DIR}/grader)
    # The options keep out every call that the compiler would add by itself, in any kind of build.
    target_compile_options(${library} PRIVATE -O2 -fno-exceptions -fno-sanitize=all -fno-stack-protector
                           -fcf-protection=none -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS)
    target_link_options(${library} PRIVATE -nostdlib -s -Wl,-z,now,-z,noseparate-code)
    set_target_properties(${library} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden HAS_NO_RUNTIME ON UNITY_BUILD OFF)
    add_dependencies(grader_runner ${library})
endforeach()
target_link_options(restorer PRIVATE -Wl,--no-undefined)
set(snapshot_libraries ${CMAKE_CURRENT_BINARY_DIR}/saver.so ${CMAKE_CURRENT_BINARY_DIR}/restorer.so PARENT_SCOPE)
