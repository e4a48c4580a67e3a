# This script runs at install time. It installs the files that depend on the prefix, or on what the checkout
# holds at that time. Install.cmake sets the variables `source`, `data` and `manual` for it.
cmake_policy(VERSION 3.25)
# Some examples have names outside ASCII, which CPack cannot pack in the C locale.
set(ENV{LC_ALL} C.UTF-8)
cmake_path(ABSOLUTE_PATH data BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})

# Debian's zsh looks for completions in vendor-completions under /usr, but in site-functions under /usr/local.
if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$" AND EXISTS /etc/debian_version)
    file(INSTALL ${manual}/_grader DESTINATION ${data}/zsh/vendor-completions)
else()
    file(INSTALL ${manual}/_grader DESTINATION ${data}/zsh/site-functions)
endif()

# Each link in an example is installed as a copy of its target, so that the example works wherever a user
# copies it. Files that running grader has made in the checkout, such as secret test data, are left out.
set(patterns problems/* testdata/class/* testdata/contest/* testdata/exercises/* testdata/packages/*
    testdata/site/* testdata/submissions/* testdata/sum/*)
list(TRANSFORM patterns PREPEND ${source}/)
file(GLOB_RECURSE examples FOLLOW_SYMLINKS RELATIVE ${source} ${patterns})
list(FILTER examples EXCLUDE REGEX "^problems/(CMakeLists.txt|common/)|/feats/|/__pycache__/")
list(FILTER examples EXCLUDE REGEX "^(testdata/contest/)?problems/[^/]+/data/(secret/|[.])")
list(FILTER examples EXCLUDE REGEX "^testdata/(contest|site)/(state/|slips.html)")
foreach(example IN LISTS examples)
    file(REAL_PATH ${source}/${example} original)
    cmake_path(GET example PARENT_PATH folder)
    cmake_path(GET example FILENAME name)
    file(INSTALL DESTINATION ${data}/grader/${folder} TYPE FILE MESSAGE_NEVER RENAME ${name} FILES ${original})
endforeach()
