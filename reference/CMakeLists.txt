# Each solver is a library, which the tests link, and a program around it.
add_library(curling_solver STATIC curling/board.cpp curling/relaxed_game.cpp curling/solver.cpp)
add_library(floodit_solver STATIC floodit/board.cpp floodit/patches.cpp floodit/solver.cpp)
add_library(floodbig_solver STATIC floodbig/board.cpp floodbig/patch_graph.cpp floodbig/solver.cpp)
add_library(oddstone_solver STATIC oddstone/solver.cpp)
add_library(curlingpath_solver ALIAS curling_solver)

foreach(problem IN ITEMS curling floodit floodbig oddstone)
    target_include_directories(${problem}_solver PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    # The loops over rows gain from vectorisation. SLP vectorisation is off, because packing a cell's two
    # coordinates into one vector slows the search.
    target_compile_options(${problem}_solver PRIVATE "$<$<CONFIG:Release>:-O3;-fno-tree-slp-vectorize>")
endforeach()

foreach(problem IN ITEMS curling curlingpath floodit floodbig oddstone)
    add_executable(reference-${problem} ${problem}/main.cpp)
    target_link_libraries(reference-${problem} PRIVATE ${problem}_solver)
    # The C++ library is linked statically, because loading it would take about as long as solving a whole
    # test.
    target_link_options(reference-${problem} PRIVATE -static-libstdc++ -static-libgcc)
endforeach()
