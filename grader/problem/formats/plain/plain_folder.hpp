#pragma once

#include <set>
#include <string>

#include "problem/formats/icpc/metadata.hpp"

namespace grader::problem {

/// Without those in build folders and virtual environments.
std::set<std::string> plain_files_in(const fs::path& folder);

/// Reads the tests of a folder, at any depth, under the usual names: 1.in and 1.out or 1.ans, input1.txt and
/// output1.txt, input/1.txt and output/1.txt, or 01 and 01.a. Any other file that says how to judge
/// is an error.
void read_plain_folder(Package& package, const Metadata& metadata, const std::set<std::string>& files,
                       Diagnostics& diagnostics);

/// Whether a plain folder would take the file for an input by its name alone.
bool is_named_as_input(const std::string& file);

/// What goes with an input's name: "output1.txt" for "input1.txt", and "1.ans" for "1.in".
std::string answer_name_for(const fs::path& input);

}  // namespace grader::problem
