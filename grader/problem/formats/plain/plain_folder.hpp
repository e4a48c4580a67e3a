// This file loads a plain folder of tests. The tests may be at any depth, under the usual names: 1.in with
// 1.out or 1.ans, input1.txt with output1.txt, input/1.txt with output/1.txt, or 01 with 01.a. The folder may
// borrow problem.yaml and the program folders of an ICPC package. Any other file that says how to judge is an
// error.
#pragma once

#include <string>

#include "problem/package/package.hpp"

namespace grader::problem {

/// Accepts every folder. load_plain_folder() then refuses a format that grader does not read, and names it.
bool is_plain_folder(const fs::path& root);

void load_plain_folder(Package& package, const Answers& answers, Diagnostics& diagnostics);

/// Returns whether a test's name makes it a sample: "sample1" and "examples/a" do, but "sampler" does not.
bool is_named_as_sample(const std::string& test);

/// Returns whether a plain folder would take the file for an input by its name alone.
bool is_named_as_input(const std::string& file);

/// Returns the answer's name for an input: "output1.txt" for "input1.txt", and "1.ans" for "1.in".
std::string answer_name_for(const fs::path& input);

}  // namespace grader::problem
