# Each area is one static library, and may use only the areas that are added before it. The arguments are the
# libraries that its sources need.
function(add_area name)
    file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/helper/|/libraries/|/harnesses/|/manual/|/templates/")
    add_library(grader_${name} STATIC ${sources})
    get_property(areas GLOBAL PROPERTY GRADER_AREAS)
    list(TRANSFORM areas PREPEND grader_)
    list(REVERSE areas)
    target_link_libraries(grader_${name} PUBLIC ${areas} PRIVATE ${ARGN})
    set_property(GLOBAL APPEND PROPERTY GRADER_AREAS ${name})

    # A large folder is compiled as a batch of its own, and the small ones join the area's top level.
    set_target_properties(grader_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
    file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${name}/*)
    foreach(folder IN LISTS folders)
        set(batch ${sources})
        list(FILTER batch INCLUDE REGEX "^${name}/${folder}/")
        list(LENGTH batch size)
        if(size GREATER_EQUAL 9)
            set_source_files_properties(${batch} PROPERTIES UNITY_GROUP ${folder})
        endif()
    endforeach()
endfunction()

add_area(base Boost::filesystem Boost::url spdlog::spdlog ICU::i18n ICU::uc PkgConfig::sodium PkgConfig::uchardet PkgConfig::yaml PkgConfig::archive)
add_area(runner)
add_area(problem ICU::uc pugixml::pugixml PkgConfig::md4c)
add_area(judge pugixml::pugixml)
add_area(jobs PkgConfig::nats)
add_area(authoring pugixml::pugixml)
add_area(course ${csv_library})
add_area(contest SQLite::SQLite3)
add_area(site)
add_area(server PkgConfig::git2 PkgConfig::openssl)
add_area(cli CLI11::CLI11 PkgConfig::curl)

target_include_directories(grader_base PUBLIC .)
target_link_libraries(grader_base PUBLIC Boost::json fmt::fmt Threads::Threads)
target_compile_definitions(grader_base PUBLIC GRADER_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH bin_to_helper ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/grader)
file(RELATIVE_PATH helper_to_data ${CMAKE_INSTALL_FULL_LIBEXECDIR}/grader ${CMAKE_INSTALL_FULL_DATADIR}/grader)
target_compile_definitions(grader_base PRIVATE GRADER_BIN_TO_HELPER="${bin_to_helper}" GRADER_HELPER_TO_DATA="${helper_to_data}")
target_include_directories(grader_base SYSTEM PRIVATE ${mustache_headers} ${toml_headers})

# Each of these has a heavy header to itself, so a change nearby does not pay for it again.
set_source_files_properties(base/log.cpp base/process.cpp base/rational.cpp base/template.cpp base/toml.cpp base/url.cpp
                            jobs/stored_values.cpp contest/database/stored_records.cpp server/http/connection.cpp
                            server/http/server.cpp cli/command_line.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(EmbedFiles)
embed_files(grader_runner built_in_recipes runner/language/recipes *.yaml)
embed_files(grader_runner java_sources runner/snapshot/java)
embed_files(grader_problem latex_definitions problem/statement/assets)
embed_files(grader_judge harness_files judge/exercise/harnesses)
embed_files(grader_judge page_assets judge/reports/assets)
embed_files(grader_judge katex_files ${katex_folder} katex.min.css katex.min.js fonts/*.woff2)
embed_files(grader_authoring problem_templates authoring/templates)
embed_files(grader_authoring export_scripts authoring/export/scripts)
embed_files(grader_authoring print_assets authoring/print/assets)
embed_files(grader_course classroom_assets course/assets)
embed_files(grader_course similarity_assets course/similarity/assets)
embed_files(grader_contest setup_assets contest/config/assets)
embed_files(grader_contest migration_scripts contest/database/migrations)
embed_files(grader_site course_migration_scripts site/courses/migrations)
embed_files(grader_server web_assets server/pages/assets)
embed_files(grader_server web_templates server/pages/templates)
set(editor_modes clike go haskell javascript pascal python ruby rust shell)
list(TRANSFORM editor_modes REPLACE ".+" "mode/\\0/\\0.js")
embed_files(grader_server codemirror_files ${codemirror_folder} lib/codemirror.js lib/codemirror.css
            addon/display/placeholder.js addon/edit/matchbrackets.js addon/mode/simple.js ${editor_modes})

add_subdirectory(runner/snapshot/libraries)
embed_paths(grader_runner snapshot_libraries ${CMAKE_CURRENT_BINARY_DIR}/runner/snapshot/libraries ${snapshot_libraries})

# The helper is static and links none of the areas: it stays small enough to audit, starts fast, and
# adds little to the memory that each program inherits.
file(GLOB helper_sources CONFIGURE_DEPENDS runner/sandbox/helper/*.cpp)
add_executable(grader-sandbox ${helper_sources} runner/sandbox/protocol.cpp base/bundle.cpp base/fd.cpp)
target_include_directories(grader-sandbox PRIVATE . ${seccomp_INCLUDE_DIRS})
target_link_directories(grader-sandbox PRIVATE ${seccomp_STATIC_LIBRARY_DIRS})
target_link_libraries(grader-sandbox PRIVATE ${seccomp_STATIC_LIBRARIES})
target_link_options(grader-sandbox PRIVATE -static-pie)
set_target_properties(grader-sandbox PROPERTIES UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON HAS_NO_RUNTIME ON)

add_executable(grader cli/main.cpp)
target_link_libraries(grader PRIVATE grader_cli)
add_dependencies(grader grader-sandbox)

add_executable(write-portable-copy cli/archive/main.cpp)
target_link_libraries(write-portable-copy PRIVATE -Wl,--no-as-needed grader_cli)
add_dependencies(write-portable-copy grader)

add_executable(write-manual cli/manual/main.cpp cli/manual/completions.cpp cli/manual/man_page.cpp)
embed_files(write-manual manual_assets cli/manual/assets)
target_link_libraries(write-manual PRIVATE grader_cli)
set(manual_files grader.1 grader.bash _grader grader.fish)
list(TRANSFORM manual_files PREPEND ${PROJECT_BINARY_DIR}/manual/)
add_custom_command(OUTPUT ${manual_files} COMMAND write-manual ${PROJECT_BINARY_DIR}/manual DEPENDS write-manual)
add_custom_target(manual-files ALL DEPENDS ${manual_files})
