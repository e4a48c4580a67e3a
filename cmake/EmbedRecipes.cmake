# Builds the language recipes into the program, so that it works from any folder.
function(embed_recipes target folder)
    file(GLOB recipes CONFIGURE_DEPENDS ${folder}/*.yaml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipes})
    set(entries "")
    foreach(recipe IN LISTS recipes)
        get_filename_component(code ${recipe} NAME_WE)
        file(READ ${recipe} text)
        string(APPEND entries "        {\"${code}\", R\"yaml(${text})yaml\"},\n")
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/built_in_recipes.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "language/recipe.hpp"

std::map<std::string, std::string_view> grader::built_in_recipes() {
    return {
@entries@    };
}
]])
    target_sources(${target} PRIVATE ${source})
endfunction()
