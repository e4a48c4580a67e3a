// This file lets one executable hold several of Unity's test files, each of which expects to be a program.
#pragma once

#include <string>
#include <vector>

#include "base/bundle.hpp"
#include "base/text.hpp"

namespace grader::judge {

struct UnitySuite {
    std::string file;
    /// The file's main, setUp and tearDown functions have this number at the end of their names.
    std::size_t number = 0;
};

/// Adds the source to `suites` if it has tests, and returns the compiler's options that rename its functions.
/// A source without a main function gets one that runs each function whose name starts with "test".
Words add_unity_suite(File& source, std::size_t number, std::vector<UnitySuite>& suites);

/// Returns the C source of the table of suites that the harness runs.
std::string unity_suite_table(const std::vector<UnitySuite>& suites);

}  // namespace grader::judge
