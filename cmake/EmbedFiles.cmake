# embed_files(TARGET FUNCTION FOLDER [PATTERN...]) builds the files beneath FOLDER into the program, so that it
# works from anywhere. TARGET gets the function `std::map<std::string, std::string_view> FUNCTION()`, which returns
# their contents by their paths within FOLDER. The function is in the namespace of the target's area, or in that
# of `cli` for a program.
function(embed_files target function folder)
    get_filename_component(folder ${folder} ABSOLUTE)
    set(patterns ${ARGN})
    if(NOT patterns)
        set(patterns *)
    endif()
    list(TRANSFORM patterns PREPEND ${folder}/)
    file(GLOB_RECURSE paths FOLLOW_SYMLINKS CONFIGURE_DEPENDS ${patterns})
    list(FILTER paths EXCLUDE REGEX "/__pycache__/|~$")
    embed_paths(${target} ${function} ${folder} ${paths})
endfunction()

# embed_paths(TARGET FUNCTION FOLDER [PATH...]) does the same for a list of files, which the build may have yet
# to make.
function(embed_paths target function folder)
    set(paths ${ARGN})
    set(contents "")
    set(entries "")
    foreach(path IN LISTS paths)
        file(RELATIVE_PATH name ${folder} ${path})
        string(MD5 hash ${name})
        set(start ${function}_${hash})
        string(APPEND contents
               "asm(R\"(.pushsection .rodata\n${start}: .incbin \"${path}\"\n${start}_end: .popsection)\");\n"
               "extern \"C\" const char ${start}[], ${start}_end[];\n")
        string(APPEND entries "        {\"${name}\", {${start}, ${start}_end}},\n")
    endforeach()

    set(area cli)
    if(target MATCHES "^grader_(.+)")
        set(area ${CMAKE_MATCH_1})
    endif()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <map>
#include <string>
#include <string_view>

#pragma GCC visibility push(hidden)
@contents@#pragma GCC visibility pop

namespace grader::@area@ {
std::map<std::string, std::string_view> @function@() {
    return {
@entries@    };
}
}
]])
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
