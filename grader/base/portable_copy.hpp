// This file lists a portable copy of grader: one folder that runs on any Linux, because it has its own shared
// libraries and dynamic loader. The archive and the autograder for Gradescope each hold one.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

struct PortableFile {
    std::string name;
    std::filesystem::path source;
    bool executable = false;
};

/// Returns grader, its sandbox helper, and the loader and libraries of the running process.
std::vector<PortableFile> portable_files();

/// This script belongs in the same folder as those files, and starts grader from them. A flag tells the
/// loader where the libraries are, because a variable would reach the programs that grader starts. $ORIGIN
/// stands for the folder there, even if its name has a colon.
inline constexpr const char* portable_launcher_name = "start";
inline constexpr std::string_view portable_launcher = R"sh(#!/bin/sh
# This script starts grader with the libraries in its own folder. A link to it works too.
script=$(readlink -f -- "$0") || exit 3
folder=${script%/*}
exec "$folder/grader-loader" --library-path '$ORIGIN' "$folder/grader" "$@"
)sh";

}  // namespace grader
