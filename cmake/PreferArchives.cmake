# Each shared library adds about 0.3 ms to the start of every command, so the distribution's archives are linked
# in where it has them. A packager who wants one copy of each library turns this off.
option(GRADER_PREFER_ARCHIVES "Link libraries statically where their archives are installed" ON)
include(CheckCXXSourceCompiles)

# add_linked_library(NAME SHARED target... ARCHIVES library... HEADER file CALL expression)
function(add_linked_library name)
    cmake_parse_arguments(LIBRARY "" "HEADER;CALL" "SHARED;ARCHIVES" ${ARGN})
    add_library(${name} INTERFACE)
    list(TRANSFORM LIBRARY_ARCHIVES REPLACE ".+" "-l:lib\\0.a" OUTPUT_VARIABLE CMAKE_REQUIRED_LIBRARIES)
    if(GRADER_PREFER_ARCHIVES)
        # Archives may need further libraries, or not be position-independent.
        check_cxx_source_compiles("#include <${LIBRARY_HEADER}>\nint main() { return !${LIBRARY_CALL}; }"
                                  GRADER_HAS_ARCHIVES_OF_${name})
    endif()
    if(GRADER_PREFER_ARCHIVES AND GRADER_HAS_ARCHIVES_OF_${name})
        target_link_libraries(${name} INTERFACE ${CMAKE_REQUIRED_LIBRARIES})
    else()
        target_link_libraries(${name} INTERFACE ${LIBRARY_SHARED})
    endif()
endfunction()

# find_boost(VERSION COMPONENT...): Boost must be told which kind to give, and conda-forge's has no archives.
macro(find_boost version)
    find_package(Boost ${version} REQUIRED CONFIG)
    set(Boost_USE_STATIC_LIBS OFF)
    if(GRADER_PREFER_ARCHIVES AND EXISTS ${Boost_DIR}/../../libboost_json.a)
        set(Boost_USE_STATIC_LIBS ON)
    endif()
    find_package(Boost ${version} REQUIRED CONFIG COMPONENTS ${ARGN})
endmacro()
