add_compile_definitions(GRADER_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" GRADER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_subdirectory(bench)
