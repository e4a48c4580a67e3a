file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(grader-bench ${sources})
target_link_libraries(grader-bench PRIVATE http_client made_up_class)
add_dependencies(grader-bench grader)

foreach(problem curling floodit)
    add_executable(textbook-${problem} ${PROJECT_SOURCE_DIR}/problems/${problem}/submissions/accepted/textbook.cpp)
    # Example submissions are data, so neither the compiler's warnings nor the linter apply.
    target_compile_options(textbook-${problem} PRIVATE -w)
    set_target_properties(textbook-${problem} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_dependencies(grader-bench textbook-${problem} reference-${problem})
endforeach()
