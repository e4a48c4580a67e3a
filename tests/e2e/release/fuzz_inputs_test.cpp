// This file runs each fuzz target on its seed inputs, and on the inputs with which fuzzing found a fault.
#include "fuzz/targets.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(FuzzInputs, AreReadOrRefusedInTheProperWay) {
    const fs::path inputs = GRADER_SOURCE_DIR "/testdata/fuzz";
    EXPECT_EQ(entries_of(inputs).size(), fuzz::targets.size());
    for (const auto& [name, target] : fuzz::targets) {
        EXPECT_THAT(entries_of(inputs / name), Not(IsEmpty())) << name;
        for (const fs::path& input : entries_of(inputs / name))
            EXPECT_NO_THROW(target(read_file(input))) << input;
    }
}

}  // namespace grader::testing
