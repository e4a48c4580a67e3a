cmake_minimum_required(VERSION 3.25)
project(grader VERSION 0.1.0 LANGUAGES CXX)

option(GRADER_TESTS "Build the tests and benchmarks" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 sees overlapping copies in ordinary std::string code (GCC bug 105329).
    add_compile_options(-Wno-restrict)
endif()

# Parsing headers is most of the work for the compiler and for clang-tidy, so files are compiled in batches.
option(CMAKE_UNITY_BUILD "Compile each target's files in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)
find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
endif()

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS filesystem json url)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(seccomp REQUIRED libseccomp>=2.5)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl>=3)
find_library(csv_library NAMES libcsv.a csv REQUIRED)
# These libraries are loaded only by the commands that use them.
find_path(archive_headers archive.h REQUIRED)
find_path(curl_headers curl/curl.h REQUIRED)
find_path(nats_headers nats/nats.h REQUIRED)
find_path(mustache_headers kainjow/mustache.hpp REQUIRED)
find_path(codemirror_folder lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED)
find_path(katex_folder katex.min.js PATHS /usr/share/javascript/katex REQUIRED)

include(PreferArchives)
add_linked_library(with_icu SHARED ICU::i18n ICU::uc ARCHIVES icui18n icuuc icudata
                   HEADER unicode/timezone.h CALL "icu::TimeZone::createDefault()")
add_linked_library(with_openssl SHARED PkgConfig::openssl ARCHIVES ssl crypto
                   HEADER openssl/ssl.h CALL "SSL_CTX_new(TLS_method())")
add_linked_library(with_pugixml SHARED pugixml::pugixml ARCHIVES pugixml
                   HEADER pugixml.hpp CALL "pugi::xml_document().load_string(\"\")")
add_linked_library(with_sodium SHARED PkgConfig::sodium ARCHIVES sodium HEADER sodium.h CALL "sodium_init()")
add_linked_library(with_sqlite SHARED SQLite::SQLite3 ARCHIVES sqlite3 HEADER sqlite3.h CALL "sqlite3_initialize()")
add_linked_library(with_yaml SHARED $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>
                   ARCHIVES yaml-cpp HEADER yaml-cpp/yaml.h CALL "YAML::Load(\"\")")

add_subdirectory(grader)
add_subdirectory(reference)

if(GRADER_TESTS)
    enable_testing()
    add_subdirectory(problems)
    add_subdirectory(tests)
endif()
