// An area of grader/ may include only itself and the areas that the build adds before it.
#include <algorithm>

#include "base/text.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Areas, IncludeOnlyEarlierOnes) {
    const Words areas = split_words(GRADER_AREAS);
    const fs::path root = GRADER_SOURCE_DIR "/grader";
    std::size_t includes = 0;
    for (const std::string& file : files_beneath(root)) {
        const bool is_built_elsewhere = file.starts_with("authoring/kit/") ||
                                        file.starts_with("authoring/templates/") ||
                                        contains(file, "/harnesses/");
        if (!file.ends_with("pp") || is_built_elsewhere) continue;
        const auto area = std::ranges::find(areas, split(file, '/').front());
        ASSERT_NE(area, areas.end()) << file << " is in no area";
        for (const std::string& line : split(read_file(root / file), '\n')) {
            if (!line.starts_with("#include \"")) continue;
            const std::string used = split(split(line, '"')[1], '/').front();
            EXPECT_LE(std::ranges::find(areas, used), area) << file << ": " << line;
            ++includes;
        }
    }
    EXPECT_GT(includes, 100);
}

}  // namespace grader::testing
