#pragma once

#include "e2e/contest/fixture/contest_fixture.hpp"

namespace grader::testing {

inline const fs::path build_folder = fs::path(GRADER_BIN_DIR).parent_path();
inline constexpr const char* make_archive = GRADER_SOURCE_DIR "/cmake/packaging/make_archive.sh";

/// This fixture installs the build, moves the installation to "usr", and runs the grader that is there.
class InstalledTest : public GraderTest {
protected:
    void SetUp() override {
        ASSERT_THAT(start_program({CMAKE_PROGRAM, "--install", build_folder, "--prefix", "first"}).wait(),
                    ExitsWith(0));
        fs::rename(files.path("first"), files.path("usr"));
        program = {files.path("usr/bin/grader")};
        environment["PATH"].insert(0, files.path("usr/bin:"));
    }
};

}  // namespace grader::testing
