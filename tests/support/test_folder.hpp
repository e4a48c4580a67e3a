// This file has the helpers that most tests share: a temporary folder, matchers, and checks of errors and
// processes.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/files.hpp"
#include "base/temporary_folder.hpp"

namespace grader::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

struct ZipEntry {
    std::string name;
    /// The content of a link is its target.
    std::string content;
    bool is_link = false;
};

/// A TestFolder is a temporary folder for one test's files.
class TestFolder {
public:
    fs::path path(const std::string& name = "") const {
        return name.empty() ? folder_.path() : folder_.path() / name;
    }
    fs::path write(const std::string& name, std::string_view content, mode_t mode = 0644) const;
    fs::path zip(const std::string& name, const std::vector<ZipEntry>& entries) const;
    std::string read(const std::string& name) const { return read_file(path(name)); }

private:
    TemporaryFolder folder_;
};

/// Returns the path of a program that was built beside the running test.
fs::path built_program(const std::string& name);

/// Returns the diagnostics of the InputError that `work` throws, one on each line. The result is empty if
/// `work` does not throw.
template <class Work>
std::string refusal_of(Work work) {
    std::string messages;
    try {
        work();
    } catch (const InputError& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) messages += to_string(diagnostic) + "\n";
    }
    return messages;
}

/// Returns whether an error from the sandbox says that the kernel does not allow that kind of sandbox. No
/// other failure is a reason to skip a test.
bool is_refused_by_kernel(std::string_view error);

/// Encodes ASCII text as UTF-16LE with a byte-order mark, which Windows calls "Unicode".
std::string as_utf16(std::string_view ascii);

/// Returns the ids of the live processes that have `text` in their command line.
std::vector<pid_t> processes_with(const std::string& text);

/// Polls `condition` for up to half a minute, and returns whether it came true.
bool eventually(const std::function<bool()>& condition);

}  // namespace grader::testing
