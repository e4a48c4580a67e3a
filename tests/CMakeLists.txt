find_package(GTest REQUIRED CONFIG)
find_library(rapidcheck_library rapidcheck REQUIRED)
include(GoogleTest)

set(DEFAULT_VALIDATOR_CASES "" CACHE PATH "Kattis problemtools' tests of the default validator, to run as well")
add_compile_definitions(GRADER_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" GRADER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(test_support STATIC support/test_folder.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC grader_base GTest::gmock GTest::gtest_main PRIVATE PkgConfig::archive)

add_library(made_up_class STATIC support/made_up_class.cpp support/made_up_logic.cpp)
target_include_directories(made_up_class PUBLIC .)
target_link_libraries(made_up_class PUBLIC grader_course)

add_library(http_client STATIC support/client_socket.cpp support/http_client.cpp)
target_include_directories(http_client PUBLIC .)
target_link_libraries(http_client PUBLIC grader_server PRIVATE PkgConfig::openssl)

# Tests that do not study the cache share one, which starts empty, so that each self-test is compiled once.
set(test_cache ${CMAKE_CURRENT_BINARY_DIR}/cache)
add_test(NAME empty_the_shared_cache COMMAND ${CMAKE_COMMAND} -E rm -rf ${test_cache})
set_tests_properties(empty_the_shared_cache PROPERTIES FIXTURES_SETUP cache)
add_compile_definitions(GRADER_TEST_CACHE="${test_cache}")

# A sanitizer's report fails the run, even one from a grader whose failure a test expected.
if(GRADER_SANITIZERS)
    set(reports ${PROJECT_BINARY_DIR}/reports)
    add_test(NAME empty_the_reports COMMAND sh -c [[rm -rf "$0" && mkdir "$0"]] ${reports})
    # The leak check writes this line, and no report, when a test kills the grader in the middle of it.
    add_test(NAME no_sanitizer_reported
        COMMAND sh -c [[! grep -rv '==Unable to get registers from thread' "$0"]] ${reports})
    set_tests_properties(empty_the_reports PROPERTIES FIXTURES_SETUP cache)
    set_tests_properties(no_sanitizer_reported PROPERTIES FIXTURES_CLEANUP cache)
endif()
add_custom_target(test-programs)
add_custom_target(threaded-test-programs)

# THREADED: the preset tsan runs it.
function(add_test_program name)
    cmake_parse_arguments(PROGRAM "THREADED" "" "FOLDERS;LIBRARIES" ${ARGN})
    list(TRANSFORM PROGRAM_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${PROGRAM_FOLDERS})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE test_support ${PROGRAM_LIBRARIES})
    # Optimising GoogleTest's macros takes longer than the tests do.
    target_compile_options(${name} PRIVATE -O0)
    add_dependencies(test-programs ${name})
    set(label)
    if(PROGRAM_THREADED)
        add_dependencies(threaded-test-programs ${name})
        set(label LABELS threads)
    endif()
    # The fixed seed makes RapidCheck's property tests repeatable.
    gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 300 FIXTURES_REQUIRED cache ENVIRONMENT RC_PARAMS=seed=1 ${label})
endfunction()

function(add_test_as_ordinary_user program)
    add_test(NAME ${program}.as_ordinary_user
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/as_ordinary_user.sh $<TARGET_FILE:${program}> ${ARGN})
    set_tests_properties(${program}.as_ordinary_user PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 COST 100)
endfunction()

add_executable(sandbox-probe unit/runner/sandbox/probe/probe.cpp)
target_link_options(sandbox-probe PRIVATE -static)
set_target_properties(sandbox-probe PROPERTIES HAS_NO_RUNTIME ON)
add_test_program(sandbox-tests FOLDERS unit/runner/sandbox LIBRARIES grader_runner)
add_dependencies(sandbox-tests grader-sandbox sandbox-probe)
add_test_as_ordinary_user(sandbox-tests)

add_test_program(unit-tests THREADED FOLDERS unit unit/base unit/runner/cache unit/runner/exec unit/runner/language
                 unit/problem unit/problem/package unit/problem/statement unit/problem/compare unit/judge unit/judge/reports
                 unit/jobs unit/authoring LIBRARIES grader_authoring ${rapidcheck_library})
get_property(areas GLOBAL PROPERTY GRADER_AREAS)
list(JOIN areas " " areas)
target_compile_definitions(unit-tests PRIVATE GRADER_AREAS="${areas}")
target_compile_definitions(unit-tests PRIVATE DEFAULT_VALIDATOR_CASES="${DEFAULT_VALIDATOR_CASES}")
add_dependencies(unit-tests grader-sandbox sandbox-probe)

add_test_program(http-tests THREADED FOLDERS unit/server/http LIBRARIES http_client ${rapidcheck_library})
add_test_program(config-tests FOLDERS unit/contest/config e2e/contest_config LIBRARIES grader_contest)
target_sources(config-tests PRIVATE e2e/grader_fixture.cpp)
add_dependencies(config-tests grader)

add_test_program(reference-tests FOLDERS unit/reference
                 LIBRARIES curling_solver floodbig_solver floodit_solver oddstone_solver
                 ${rapidcheck_library})
target_compile_options(reference-tests PRIVATE -O1)
add_dependencies(reference-tests reference-curling reference-curlingpath reference-floodbig reference-floodit
                 reference-oddstone)

add_executable(kit-driver unit/authoring/kit/driver/driver.cpp)
target_include_directories(kit-driver PRIVATE ${PROJECT_SOURCE_DIR}/grader/authoring/kit)
set_target_properties(kit-driver PROPERTIES CXX_STANDARD 17)
add_test_program(kit-tests FOLDERS unit/authoring/kit)
add_dependencies(kit-tests kit-driver)

add_test_program(e2e-tests FOLDERS e2e e2e/olympiads LIBRARIES Boost::json pugixml::pugixml)
add_dependencies(e2e-tests grader sandbox-probe)
set(as_user_too Verdicts.*:*StandardLibraries*:*Confinement*:Interruption*:Exec.*:Doctor.*:Interactive.Accepts*:Communication.Each*)
# Confinement.RunsEveryLanguage/namespaces covers that.
set(every_language_again Verdicts.AcceptsEachLanguage*:*RunsEveryLanguage/landlock)
add_test_as_ordinary_user(e2e-tests --gtest_filter=${as_user_too}-${every_language_again})

add_executable(like-a-container support/like_a_container.cpp)
target_include_directories(like-a-container PRIVATE ${seccomp_INCLUDE_DIRS})
target_link_libraries(like-a-container PRIVATE ${seccomp_LINK_LIBRARIES})
add_test_program(course-tests THREADED FOLDERS unit/course unit/course/roster unit/course/similarity unit/course/term
                 e2e/course e2e/exercise LIBRARIES made_up_class ${rapidcheck_library})
target_sources(course-tests PRIVATE e2e/grader_fixture.cpp)
add_dependencies(course-tests grader like-a-container)

add_library(contest_fixture STATIC e2e/contest/fixture/api_user.cpp e2e/contest/fixture/contest_fixture.cpp
            e2e/contest/fixture/site_fixture.cpp e2e/grader_fixture.cpp)
target_link_libraries(contest_fixture PUBLIC test_support http_client)
target_compile_options(contest_fixture PRIVATE -O0)
add_dependencies(contest_fixture grader)
add_test_program(contest-tests THREADED FOLDERS unit/contest unit/server/pages unit/site e2e/contest e2e/api e2e/site
                 LIBRARIES contest_fixture ${rapidcheck_library})

find_program(nats_server nats-server PATHS /usr/sbin REQUIRED)
add_compile_definitions(NATS_SERVER="${nats_server}")
add_test_program(fault-tests THREADED FOLDERS e2e/faults e2e/nats LIBRARIES contest_fixture)

add_test_program(browser-tests FOLDERS browser LIBRARIES contest_fixture made_up_class)

add_library(fuzz_targets STATIC fuzz/class_targets.cpp fuzz/exercise_targets.cpp fuzz/input_files.cpp
            fuzz/message_targets.cpp fuzz/package_targets.cpp fuzz/text_targets.cpp)
target_include_directories(fuzz_targets PUBLIC .)
target_link_libraries(fuzz_targets PUBLIC grader_server)
target_compile_options(fuzz_targets PRIVATE -O0)
add_library(fuzz_entry OBJECT fuzz/libfuzzer_entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(GRADER_SANITIZERS MATCHES fuzzer)
    add_executable(grader-fuzz)
    target_link_libraries(grader-fuzz PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()

add_test_program(release-tests FOLDERS e2e/release LIBRARIES contest_fixture fuzz_targets)
target_compile_definitions(release-tests PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}" CPACK_PROGRAM="${CMAKE_CPACK_COMMAND}")
add_dependencies(release-tests manual-files write-portable-copy like-a-container)

add_subdirectory(bench)
