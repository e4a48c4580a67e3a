# grader builds these programs itself. This file lists them so that warnings and the linter cover them.
set(paths)
foreach(packages * ${PROJECT_SOURCE_DIR}/grader/authoring/templates/*)
    file(GLOB found CONFIGURE_DEPENDS ${packages}/generators/*.cpp ${packages}/generators/*/*.cpp
         ${packages}/input_validators/*/*.cpp ${packages}/output_validator/*.cpp)
    list(APPEND paths ${found})
endforeach()

# Packages share programs through links, and each program needs compiling only once.
set(sources)
foreach(path IN LISTS paths)
    file(REAL_PATH ${path} source)
    list(APPEND sources ${source})
endforeach()
list(REMOVE_DUPLICATES sources)

add_library(problem_tools OBJECT ${sources})
target_compile_options(problem_tools PRIVATE -O0)
set_target_properties(problem_tools PROPERTIES UNITY_BUILD OFF)
