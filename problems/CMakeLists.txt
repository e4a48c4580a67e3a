# grader builds these programs itself. They are listed here so that warnings and the linter cover them.
file(GLOB sources CONFIGURE_DEPENDS */generators/*/*.cpp */input_validators/*/*.cpp)
add_library(problem_tools OBJECT ${sources})
target_compile_options(problem_tools PRIVATE -O0)
set_target_properties(problem_tools PROPERTIES UNITY_BUILD OFF)
