// This file runs the programs in driver/, which use the kit as a setter's programs do.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "support/test_folder.hpp"

namespace grader::testing {

struct DriverRun {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs the driver's case `name` in the bench's folder. `language` is "cpp" or the name of a Python
/// interpreter. The kit writes its log of bounds to the file "overview" there.
inline DriverRun run_driver(const TestFolder& bench, const std::string& language, const std::string& name,
                            const std::string& arguments, const std::string& input = "") {
    const std::string program =
        language == "cpp" ? "'" + built_program("kit-driver").string() + "'"
                          : "PYTHONPATH='" GRADER_SOURCE_DIR "/grader/authoring/kit' " + language +
                                " -B '" GRADER_SOURCE_DIR "/tests/unit/authoring/kit/driver/driver.py'";
    bench.write("stdin", input);
    const std::string command = "cd '" + bench.path().string() +
                                "' && TEST_OVERVIEW_LOG=overview KIT_CASE=" + name + " " + program + " " +
                                arguments + " <stdin >stdout 2>stderr";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), bench.read("stdout"), bench.read("stderr")};
}

class InEachLanguage : public ::testing::TestWithParam<std::string> {
protected:
    DriverRun run(const std::string& name, const std::string& arguments, const std::string& input = "") {
        return run_driver(bench, GetParam(), name, arguments, input);
    }

    TestFolder bench;
};

#define INSTANTIATE_IN_EACH_LANGUAGE(suite)                                         \
    INSTANTIATE_TEST_SUITE_P(, suite, ::testing::Values("cpp", "python3", "pypy3"), \
                             [](const auto& language) { return language.param; })

}  // namespace grader::testing
