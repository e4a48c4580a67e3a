# One static library for each layer, lowest first. A layer may use only those in the rows above its own.
function(add_layer name)
    cmake_parse_arguments(LAYER "" "" "USES;PRIVATE" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(grader_${name} STATIC ${sources})
    list(TRANSFORM LAYER_USES PREPEND grader_)
    target_link_libraries(grader_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_PRIVATE})
endfunction()

add_layer(base PRIVATE Boost::filesystem spdlog::spdlog ICU::i18n ICU::uc PkgConfig::sodium PkgConfig::yaml ${CMAKE_DL_LIBS})
target_include_directories(grader_base SYSTEM PRIVATE ${archive_headers})
target_include_directories(grader_base PUBLIC .)
target_link_libraries(grader_base PUBLIC fmt::fmt Threads::Threads)
target_compile_definitions(grader_base PUBLIC GRADER_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH bin_to_helper ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/grader)
file(RELATIVE_PATH bin_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/grader)
target_compile_definitions(grader_base PRIVATE GRADER_BIN_TO_HELPER="${bin_to_helper}" GRADER_BIN_TO_DATA="${bin_to_data}")

add_layer(model USES base)
add_layer(sandbox USES base)
add_layer(cache USES base)
add_layer(compare USES base)
add_layer(roster USES base PRIVATE ${csv_library})

add_layer(exec USES sandbox cache)
add_layer(package USES model compare PRIVATE Boost::json pugixml::pugixml)

add_layer(contest USES model)

add_layer(language USES exec model)
add_layer(http USES base PRIVATE Boost::url PkgConfig::openssl)
set_source_files_properties(http/loop.cpp http/request_parser.cpp http/url.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_layer(store USES contest PRIVATE SQLite::SQLite3)
target_link_libraries(grader_store PUBLIC Boost::json)

add_layer(judge USES language compare)

add_layer(report USES model PRIVATE pugixml::pugixml)
target_link_libraries(grader_report PUBLIC Boost::json)
target_include_directories(grader_report SYSTEM PRIVATE ${mustache_headers})

add_layer(queue USES judge store)

add_layer(client USES http report)
target_include_directories(grader_client SYSTEM PRIVATE ${curl_headers})

add_layer(fleet USES http queue)
target_include_directories(grader_fleet SYSTEM PRIVATE ${nats_headers})

add_layer(statement USES language package report PRIVATE PkgConfig::md4c)
add_layer(similarity USES language report)
add_layer(setup USES contest roster report)

add_layer(authoring USES judge package report statement)

add_layer(workshop USES authoring)
add_layer(classroom USES authoring http roster similarity)

add_layer(service USES authoring queue setup)

add_layer(web USES http service similarity)
add_layer(api USES http service)

add_layer(cli USES api classroom client fleet web workshop PRIVATE CLI11::CLI11)

add_layer(manual USES cli)

# Each of these has a heavy header to itself, so a change nearby does not pay for it again.
set_source_files_properties(base/log.cpp base/process.cpp base/rational.cpp cli/command_line.cpp
                            report/template.cpp store/stored_form.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(EmbedFiles)
embed_files(grader_language built_in_recipes language/recipes *.yaml)
embed_files(grader_workshop problem_templates workshop/templates)
embed_files(grader_report page_assets report/assets)
embed_files(grader_report katex_files ${katex_folder} katex.min.css katex.min.js fonts/*.woff2)
embed_files(grader_statement latex_definitions statement/assets)
embed_files(grader_similarity similarity_assets similarity/assets)
embed_files(grader_setup setup_assets setup/assets)
embed_files(grader_classroom classroom_assets classroom/assets)
embed_files(grader_manual manual_assets manual/assets)
embed_files(grader_store migration_scripts store/migrations)
embed_files(grader_web web_assets web/assets)
embed_files(grader_web web_templates web/templates)
set(editor_modes clike go haskell javascript pascal python ruby rust shell)
list(TRANSFORM editor_modes REPLACE ".+" "mode/\\0/\\0.js")
embed_files(grader_web codemirror_files ${codemirror_folder} lib/codemirror.js lib/codemirror.css
            addon/display/placeholder.js addon/edit/matchbrackets.js addon/mode/simple.js ${editor_modes})

# The helper is static and links none of the layers: it stays small enough to audit, starts fast, and
# adds little to the memory that each program inherits.
file(GLOB helper_sources CONFIGURE_DEPENDS sandbox/helper/*.cpp)
add_executable(grader-sandbox ${helper_sources} sandbox/protocol.cpp base/bundle.cpp base/fd.cpp)
target_include_directories(grader-sandbox PRIVATE . ${seccomp_INCLUDE_DIRS})
target_link_directories(grader-sandbox PRIVATE ${seccomp_STATIC_LIBRARY_DIRS})
target_link_libraries(grader-sandbox PRIVATE ${seccomp_STATIC_LIBRARIES})
target_link_options(grader-sandbox PRIVATE -static-pie)
set_target_properties(grader-sandbox PROPERTIES UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON HAS_NO_RUNTIME ON)

add_executable(grader cli/main.cpp)
target_link_libraries(grader PRIVATE grader_cli)
add_dependencies(grader grader-sandbox)

add_executable(write-manual manual/main.cpp)
target_link_libraries(write-manual PRIVATE grader_manual)
set(manual_files grader.1 grader.bash _grader grader.fish)
list(TRANSFORM manual_files PREPEND ${PROJECT_BINARY_DIR}/manual/)
add_custom_command(OUTPUT ${manual_files} COMMAND write-manual ${PROJECT_BINARY_DIR}/manual DEPENDS write-manual)
add_custom_target(manual-files ALL DEPENDS ${manual_files})
